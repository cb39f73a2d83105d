"""Fast versions of parts of the spec, each tested against it."""

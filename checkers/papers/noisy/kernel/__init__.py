"""The claims that Lean proves for every class. They run only under `--lean`."""

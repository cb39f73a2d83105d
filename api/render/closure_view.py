"""The version space and closure of a sample, for a reader."""

from limitcheck.questions.sample_closure import ClosureDocument, VersionSpace
from limitcheck.spec import Math, Sentence, Step
from limitcheck.spec.generation import Infinite
from limitcheck.spec.sets.languages import show_points


def closure_steps(document: ClosureDocument) -> tuple[Step, ...]:
    """One line each for the sample, the version space and the closure."""
    sample = show_points(dict.fromkeys(document.sample))
    size = "" if document.size is None else f" (size {document.size})"
    return (
        Sentence("Sample: ", Math(sample), f", at noise {document.noise}"),
        *([f"Version space: {_members(space)}"] if (space := document.version_space) else []),
        Sentence("Closure: ", Math(document.notation or str(document.closure)), size),
    )


def _members(space: VersionSpace) -> str:
    names = ", ".join(space.members)
    if space.cardinality is None:
        return f"{names}, … (size unknown)" if names else "not empty (size unknown)"
    if isinstance(space.cardinality, Infinite):
        return f"{names}, … (infinite and {space.cardinality})"
    more = ", …" if space.cardinality > len(space.members) else ""
    return f"{names}{more} (size {space.cardinality})" if names else "empty"

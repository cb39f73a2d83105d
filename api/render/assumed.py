"""The one wording of what a statement takes on trust."""

from collections.abc import Iterable

from limitcheck.spec import Sentence, Step


def assumes_sentences(phrases: Iterable[str]) -> list[str]:
    """A sentence for each distinct assumption, to stand right after the statement that uses it."""
    return [
        Sentence("Assumes ", phrase, ".") if isinstance(phrase, Sentence) else f"Assumes {phrase}."
        for phrase in dict.fromkeys(phrases)
    ]


def assumptions_in(steps: Iterable[Step]) -> list[str]:
    """The steps of an argument that `assumes_sentences` wrote."""
    return [step for step in steps if isinstance(step, str) and step.startswith("Assumes ")]

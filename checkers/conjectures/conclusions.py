"""What a search for a counterexample, or for an example, ends with. All of it is plain data."""

from dataclasses import dataclass

from limitcheck.checkers.conjectures.examples import Example


@dataclass(frozen=True)
class Coverage:
    """One scope, and the verdict within it."""

    verdict: str
    text: str


@dataclass(frozen=True, repr=False)
class Conclusion:
    """The verdict means nothing without its scopes.

    For a conjecture it is "refuted", "proved", "tested" or "unknown". For a condition it is
    "found", "none" or "unknown".
    """

    text: str
    verdict: str
    scopes: tuple[Coverage, ...]
    assumes: tuple[str, ...] = ()
    example: Example | None = None
    """The counterexample to a conjecture, or the example of a condition."""
    minimal: bool = False
    """Whether all smaller cases were exhausted: fewer hypotheses, then smaller integers, then fewer
    infinite regions, then fewer points in finite ones."""
    all_classes: bool = False
    """Whether the verdict is "proved" or "none" for every class, finite or not."""
    theorems: tuple[str, ...] = ()
    """The theorems from which a verdict for all classes follows."""
    not_searched: str | None = None
    """The classes of which a search that found nothing says nothing."""

    def __repr__(self) -> str:
        scopes = "; ".join(f"{scope.verdict}: {scope.text}" for scope in self.scopes)
        unsearched = f"; not searched: {self.not_searched}" if self.not_searched else ""
        return f"<Conclusion {self.verdict} for {self.text!r} ({scopes}{unsearched})>"

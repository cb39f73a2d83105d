"""A witness as a short proof of its lower bound, which a reader can check against the class.

Every set that a proof names is computed from the class. Nothing is taken from the search.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from limitcheck.checkers.kinds import Analysis, ByKind
from limitcheck.spec import INF, limits
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats.descriptions import show_names
from limitcheck.spec.generation import Bounds, HypothesisClass, Point, is_witness
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.kinds.witnesses import Line, MinimalSubfamily, Witness, line_parts
from limitcheck.spec.sets.languages import Language, show_points
from limitcheck.spec.wording import and_list

LONGEST = 200
"""A formula of more characters than this helps no reader."""

_MOST_ROWS = 6
_FIRST_POINTS = 3

_REPLAYED_POINTS = 200
"""Every witness is certified by the spec. One this small also goes through `closure` itself."""


def listed_witness(
    hypotheses: HypothesisClass, noise: int, bounds: Bounds
) -> tuple[Point, ...] | None:
    """The sample that shows the lower bound, unless it has too many points to list."""
    size = bounds.lower
    if size is INF or size > limits.LISTED_POINTS:
        return None
    if size == 0 or bounds.witness is None:
        return ()
    points = tuple(bounds.witness.sample(hypotheses, noise, size))
    if len(points) != size or (
        size <= _REPLAYED_POINTS and not is_witness(hypotheses, points, noise)
    ):
        raise InternalError(f"{bounds.witness} does not replay at noise {noise}")
    return points


def proof_steps(
    analysis: Analysis, proofs: Mapping[Witness, tuple[str, ...]], most: int | None = None
) -> Iterator[str]:
    """Each bound with at most so many steps of its proof, or one sentence if it has no proof."""
    for witness, line in analysis.grounds.items():
        first, *steps = (proofs.get(witness) or (_in_one_sentence(witness, line),))[:most]
        yield from (Sentence(Math(str(line or INF)), ": ", first), *steps)
    if analysis.complete and not analysis.lines:
        yield "No sample has a finite closure other than ⊥."


def _in_one_sentence(witness: Witness, line: Line | None) -> str:
    if line is None or not isinstance(witness, MinimalSubfamily):
        return str(witness)
    shared = {0: "no point", 1: "1 point"}.get(line.intercept, f"{line.intercept} points")
    return (
        f"the hypotheses {show_names(witness.members)} share {shared}, and infinitely many when "
        "any one is left out."
    )


def _own_words(witness: Witness, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    """The steps of the proof. The first is to follow the bound and a colon."""
    return (str(witness),)


explain = ByKind(_own_words, "families_explanations")


class Subfamily(NamedTuple):
    """One of the subfamilies of a line."""

    members: str
    noisy: Language
    """Infinitely many points that all the other subfamilies hold, and that this one lacks."""
    common: Language | None = None
    """What its members share, if it has several."""


@explain.register(MinimalSubfamily)
def _named_members(witness: MinimalSubfamily, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    shared, lacked = line_parts(hypotheses.universe, witness.cores(hypotheses))
    return tuple(line_proof(shared, list(map(Subfamily, witness.members, lacked))))


def line_proof(shared: Language, subfamilies: Sequence[Subfamily]) -> Iterator[str]:
    """Why NC_n is at least the number of shared points, plus n for each subfamily."""
    slope, size = len(subfamilies), int(shared.size())
    share = Sentence(" share no point.")
    if size:
        counted = "the point " if size == 1 else f"the {size:,} points "
        share = Sentence(" share exactly ", counted, shown(shared), ".")
    those = f"the shared point{'s' * (size > 1)}"
    start = f"Take {those} and " if size else "Take "
    if slope == 1:
        yield Sentence("the members ", subfamilies[0].members, share)
        take = Sentence(start, "any ", Math("n"), " others" if size else " points")
    else:
        yield from _rows(subfamilies, share)
        take = Sentence(start, Math("n"), " noisy points for each")
    yield Sentence(
        *(take, ". Each of these members misses at most ", Math("n"), " points of that sample, "),
        *(
            "so its closure at noise ",
            Math("n"),
            f" lies within {those}." if size else " is empty.",
        ),
    )


def _rows(subfamilies: Sequence[Subfamily], share: str) -> Iterator[str]:
    rows = subfamilies if len(subfamilies) <= _MOST_ROWS else subfamilies[: _MOST_ROWS // 2]
    if all(part.common is None for part in subfamilies):
        names = [part.members for part in subfamilies]
        listing = show_names(names) if len(rows) < len(names) else and_list(names)
        yield Sentence("the members ", listing, share)
        for part in rows:
            yield Sentence(part.members, " alone lacks the noisy points ", shown(part.noisy), ".")
    else:
        yield Sentence(f"the following {len(subfamilies)} subfamilies", share)
        for index, part in enumerate(rows, 1):
            named = Sentence(Math(f"V_{index}"), " is ", part.members)
            if part.common is not None:
                named = Sentence(named, ", whose members share ", shown(part.common))
            yield Sentence(
                *(named, ". Its noisy points, which every member of the others holds, are "),
                *(shown(part.noisy), "."),
            )
    if rest := len(subfamilies) - len(rows):
        yield f"Each of the other {rest} likewise lacks infinitely many points that the rest hold."


def shown(points: Language) -> Sentence:
    """A set exactly, or by its first points if its definition is too long to read."""
    if len(text := str(points)) <= LONGEST:
        return Sentence(Math(text))
    start = Math(f"{show_points(points.first(_FIRST_POINTS))[:-1]}, …}}")
    return Sentence(start, "" if points.is_finite() else " (infinitely many)")

"""The lower bounds of slope 1 for these classes, as proofs that can be checked by hand."""

from limitcheck.checkers.kinds.explanations import Subfamily, explain, line_proof
from limitcheck.spec import Math, Sentence
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.kinds.special.arithmetic import Multiples, Progressions
from limitcheck.spec.kinds.special.ideals import AllShuffleIdeals
from limitcheck.spec.kinds.special.special_witnesses import Holders
from limitcheck.spec.sets.languages import show_points

_WHY_NO_OTHER: dict[tuple[type, Holders], str] = {
    (Multiples, Holders(())): Sentence(
        "A number ", Math("x"), " is no positive multiple of ", Math("x + 1"), "."
    ),
    (Progressions, Holders((0,))): Sentence(
        "Any other ",
        Math("x"),
        " is outside the one with the start 0 and the step ",
        Math("x + 1"),
        ".",
    ),
    (AllShuffleIdeals, Holders(())): "No string has a longer pattern as a subsequence.",
}


@explain.register(Holders)
def _holders(witness: Holders, hypotheses: HypothesisClass, /) -> tuple[str, ...]:
    members = f"that hold {show_points(witness.points)}" if witness.points else "of the class"
    shared = witness.shared(hypotheses)
    first, *rest = line_proof(shared, [Subfamily(members, hypotheses.universe - shared)])
    why = _WHY_NO_OTHER.get((type(hypotheses), witness))
    return first, *filter(None, [why]), *rest

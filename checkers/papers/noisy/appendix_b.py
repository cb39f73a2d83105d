"""Theorems B.2 to B.4: what Li, Raman and Tewari showed for streams without noise."""

from functools import partial
from itertools import count

from limitcheck.checkers import Claim, Control
from limitcheck.checkers.attack.listings import chain_of, position_of
from limitcheck.checkers.papers.noisy.common.duels import (
    adversary_claim,
    at_dimension,
    committed_early,
    duels,
)
from limitcheck.checkers.papers.noisy.common.kept_promises import (
    CLOSED_FORM,
    Time,
    UnionMatch,
    at_levels,
    drawn_matches,
    generator_claim,
    is_kept_at_dimension,
    nc,
    one_example_sooner,
    reference,
    union_matches,
)
from limitcheck.spec import INF, Judgement, vacuous
from limitcheck.spec.generation import (
    Clock,
    HypothesisClass,
    Promise,
    Rule,
    closure_generator,
    noiseless_non_uniform_generator,
    union_generator,
)
from limitcheck.spec.generation.limit_generators import frozen_closures, race_decided
from limitcheck.spec.generation.thresholds import noiseless_threshold

_THEOREM_B_2 = Promise(closure_generator, lambda m: nc(m.hypotheses, 0) + 1).only_if(
    lambda m: m.noise == 0
)

playing_from_the_closure_is_right_past_c = generator_claim(
    "noisy/theorem-b.2",
    "Without noise, playing from the closure is right from C + 1 distinct examples.",
    subject=_THEOREM_B_2,
    check=is_kept_at_dimension,
    search=drawn_matches(0, 0),
    controls=[one_example_sooner(_THEOREM_B_2)],
    rests_on=[CLOSED_FORM],
)

a_mistake_is_forced_at_c = adversary_claim(
    "noisy/theorem-b.2/adversary",
    "If 1 ≤ C < ∞, a mistake can be forced at C distinct examples, none of them noisy.",
    subject=at_dimension,
    search=duels(at_levels(0, 0)),
    controls=[
        Control("forced at C + 1", subject=partial(at_dimension, beyond=1)),
        committed_early(at_dimension),
    ],
    rests_on=[CLOSED_FORM],
)


def climbing_without_noise(hypotheses: HypothesisClass) -> Rule:
    """Theorem B.3's generator on a finite class, whose chain is its first members."""
    return noiseless_non_uniform_generator(chain_of(hypotheses), reference)


THEOREM_B_3 = Promise(
    climbing_without_noise,
    lambda m: noiseless_threshold(chain_of(m.hypotheses), position_of(m), reference),
)
_WITHOUT_NOISE = THEOREM_B_3.only_if(lambda m: m.noise == 0)

climbing_the_chain_is_right_without_noise = generator_claim(
    "noisy/theorem-b.3",
    "Let H_1 ⊆ H_2 ⊆ … be a chain, and let there be no noise. In round t, with d_t distinct "
    "examples, play from the closure in H_j for the last j ≤ t with C(H_j) < d_t. This is right "
    "from max(C(H_i) + 1, i) distinct examples of a target in H_i.",
    subject=_WITHOUT_NOISE,
    search=drawn_matches(0, 0),
    controls=[one_example_sooner(_WITHOUT_NOISE)],
    rests_on=[CLOSED_FORM, "noisy/theorem-b.2"],
)


def _union_is_right(time: Time, match: UnionMatch) -> Judgement:
    parts = match.subclasses()
    if parts is None or match.noise or match.hypothesis().misses(match.prefix):
        return vacuous("The target must be in a part, and there must be no noise.")
    distinct, stream = max(nc(part, 0) for part in parts) + 1, match.stream()
    assert distinct is not INF
    frozen = next(t for t in count(1) if len(set(stream.first(t))) == distinct)
    closures = frozen_closures(parts, stream.first(frozen), distinct)
    start = max(frozen, time(closures, stream, match.hypothesis()) or 0)
    return match.judge(union_generator(parts, distinct), start, Clock.ROUNDS).given(
        f"The parts are {[list(names) for names in match.parts]}, each with C < {distinct}."
    )


racing_closures_is_right_without_noise = Claim(
    "noisy/theorem-b.4",
    "Let a class be a finite union of parts, each with C < d, and let there be no noise. Fix each "
    "part's closure after d distinct examples, and play from the one with the longest initial run "
    "of seen points. This is right once a closure that wholly occurs leads the others for good.",
    subject=race_decided,
    check=_union_is_right,
    case=UnionMatch,
    search=union_matches(0, 120, infinite_cores=False),
    controls=[Control("right once the closures are fixed", subject=lambda *_: None)],
    rests_on=[CLOSED_FORM, "noisy/theorem-b.2"],
)

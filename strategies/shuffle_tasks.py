"""Learning tasks that sit on a learner's thresholds, where a wrong constant or noise shows.

Each builder is a function of a random source, so a seeded search can call it directly and
`strategies.shuffle` can wrap it for Hypothesis. `kind` is the class that computes probabilities.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, Context
from fractions import Fraction
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from limitcheck.spec.shuffle import IID, Instance, Markov, Pattern, Product, tolerances
from limitcheck.spec.shuffle.distributions import Distribution, Law, uniform
from limitcheck.spec.shuffle.quantities import chances, progress
from limitcheck.spec.shuffle.queries import POSITIVE, Contains

T = TypeVar("T")

LETTERS = "abcdefgh"
LARGEST_EPSILON = Fraction(1, 2)

_JUST_UNDER = Fraction(99, 100)
_TRIES = 6
"""How often a builder draws again when an instance has no threshold at which ε can lie."""


class Task(NamedTuple):
    """A target under a distribution, the error that may be made, and Theorem 4's budget C."""

    instance: Instance
    epsilon: Fraction
    budget: int = 0


Builder: TypeAlias = Callable[[Random, int, int, type[Instance]], Task]
"""Builds a task on s letters whose strings have length (at most) n."""


def _normalised(weights: Mapping[T, Fraction | int]) -> dict[T, Fraction]:
    total = sum(weights.values())
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def _law(random: Random, outcomes: Iterable[T]) -> dict[T, Fraction]:
    weights = random.choice([(1,), (1, 2, 3), (1, 2, 3, 5, 9), (1, 3, 9, 30, 200)])
    return _normalised({outcome: random.choice(weights) for outcome in outcomes})


def _element(random: Random, letters: str) -> frozenset[str]:
    return frozenset(random.sample(letters, min(len(letters), random.choice([1, 1, 1, 2, 2, 8]))))


def _short(value: Fraction) -> Fraction:
    """The value, rounded up to four digits if it is long."""
    if value.denominator <= 10_000:
        return value
    return Fraction(Context(4, ROUND_CEILING).divide(value.numerator, value.denominator))


def _epsilon(random: Random, marks: Iterable[Fraction]) -> Fraction:
    """One of the marks that can be an ε."""
    values = [mark for mark in marks if 0 < mark <= LARGEST_EPSILON] or [
        LARGEST_EPSILON / random.choice([5, 1])
    ]
    return _short(random.choice(values))


def _stopping_costs(reached: Sequence[Fraction]) -> list[Fraction]:
    """Pr[+], and Pr[− | V ⊑ x] for each prefix V, given Pr[V ⊑ x] for each prefix up to U."""
    return [reached[-1], *(1 - reached[-1] / mass for mass in reached[:-1])]


def iid_task(random: Random, s: int, n: int, kind: type[Instance] = Instance) -> Task:
    """For Theorem 1. Stopping early costs ε/2 or ε, or a constant hypothesis just misses ε.

    Some letters then get the largest probability at which a learner might set them aside, from
    ε/(2sn) up to ε/n, and join the target's elements, so that both errors add up.
    """
    alphabet, aim = LETTERS[:s], random.choice(["stopping", "going on"])
    most = s - 1 if aim == "stopping" else s - 2
    rare = random.sample(alphabet, min(most, random.choice([0, 1, 1, 2, s - 2, s - 2, s - 1])))
    common = "".join(a for a in alphabet if a not in rare)
    for _ in range(_TRIES):
        law = _law(random, common)
        core = tuple(_element(random, common) for _ in range(random.randint(1, n)))
        matched = progress(chances(core, law), n)
        costs = _stopping_costs([sum(matched[j:], Fraction(0)) for j in range(len(core) + 1)])
        marks = [2 * cost for cost in costs] * 2 + costs
        if aim == "going on":
            constant = min(costs[:2])
            marks = [mark for mark in marks if mark < constant] + [constant * _JUST_UNDER]
        if len(common) == 1 or any(0 < mark <= LARGEST_EPSILON for mark in marks):
            break
    epsilon = _epsilon(random, marks)

    least = Fraction(1, 2 * s)
    shares = [least, least, least, least / _JUST_UNDER, 2 * least, _JUST_UNDER]
    share = random.choice([share for share in shares if share * epsilon * len(rare) < n / 2])
    each = share * epsilon / n
    letters = {a: each if a in rare else law[a] * (1 - len(rare) * each) for a in alphabet}
    target = tuple(e | {a for a in rare if random.choice([True, True, True, False])} for e in core)
    if random.randrange(4) == 3 and rare:
        target = (*target[:-1], frozenset(rare))
    return Task(kind(target, IID(letters, n)), epsilon)


def lengths_task(random: Random, s: int, n: int, kind: type[Instance] = Instance) -> Task:
    """For Lemma 4: a word under i.i.d. letters, some of whose lengths can just be dropped."""
    letters = _law(random, LETTERS[:s])
    word = tuple(frozenset(random.choice(LETTERS[:s])) for _ in range(random.randint(1, n)))
    positive = progress(chances(word, letters), n)[-1]
    factor = random.choice([Fraction(4), Fraction(3, 5), Fraction(1, 3), Fraction(1, 10)])
    epsilon = _epsilon(random, [min(positive, 1 - positive) * factor])
    kept = _law(random, sorted({random.choice([n, n - 1]), *random.sample(range(n + 1), 2)}))
    each = epsilon / (2 * n) * random.choice([1, 1, 2])
    rest = 1 - (n + 1 - len(kept)) * each
    lengths = {k: kept[k] * rest if k in kept else each for k in range(n + 1)}
    chain = Markov(letters, dict.fromkeys(letters, letters), lengths)
    return Task(kind(word, chain), epsilon)


def markov_task(random: Random, s: int, n: int, kind: type[Instance] = Instance) -> Task:
    """For Theorem 2. Noise decides whether the learner stops, or may use some position h."""
    alphabet = LETTERS[:s]
    rows = {a: _law(random, alphabet) for a in alphabet}
    chain = Markov(_law(random, alphabet), rows, _law(random, range(1, n + 1)))
    target: Pattern = tuple(frozenset(random.choice(alphabet)) for _ in range(random.randint(1, n)))
    instance, tau = kind(target, chain), tolerances.markov_tolerance(n, Fraction(1))
    prefixes = [target[:size] for size in range(len(target) + 1)]
    positive, *doubts = _stopping_costs([instance.probability((Contains(v),)) for v in prefixes])
    learned = random.choice(prefixes[:-1])
    there = instance.probability((*POSITIVE, Contains(learned, random.randrange(len(learned), n))))
    marks = [positive, *(doubt / (1 - tau) for doubt in doubts), there / (3 * n * tau)]
    least = min(positive, 1 - positive) * _JUST_UNDER
    below = [mark for mark in marks if mark < least]
    return Task(instance, _epsilon(random, random.choice([marks, below or [least], [least]])))


def nearly_fixed(alphabet: str, letter: str, other: Fraction) -> Law:
    """The law in which every letter but one has the probability `other`."""
    return {a: 1 - (len(alphabet) - 1) * other if a == letter else other for a in alphabet}


def product_task(random: Random, s: int, n: int, kind: type[Instance] = Instance) -> Task:
    """For Theorem 4. Positions say nothing, or so little that a skip just ends or just goes on.

    An element is often matched almost surely a little after it could first be matched, so that the
    learner skips without knowing how much of the target it has passed.
    """
    alphabet, budget = LETTERS[:s], random.choice([1, 1, 1, 0, 2])
    epsilon = random.choice([Fraction(1, k) for k in (10, 50, 4, 100, 2, 1000)])
    first, *later = tolerances.skip_errors(n, epsilon, budget)
    light = tolerances.case_error(n, epsilon, budget)
    marks = [first, first, first, tolerances.cluster_tolerance(first), light, *later[:1]]
    factor = Fraction(random.choice([3, 2, 4, 6, 1, 8]), 2)
    tiny = min(_short(random.choice(marks) * factor), Fraction(1, 2 * s))

    target: list[frozenset[str]] = []
    positions: list[Law] = []
    while len(positions) < n:
        shape = random.choice(["plain", "any", "late", "spare"])
        if len(positions) == n - 1 and shape != "spare":
            shape = "plain"
        element = frozenset(alphabet) if shape == "any" else _element(random, alphabet)
        target += [element] if shape != "spare" or not target else []
        positions.append(random.choice([uniform(alphabet), _law(random, alphabet)]))
        if shape == "late":
            positions.append(nearly_fixed(alphabet, random.choice(sorted(element)), tiny))
    return Task(kind(tuple(target), Product(positions[:n])), epsilon, budget)


def _nudged(random: Random, law: Mapping[T, Fraction]) -> dict[T, Fraction]:
    """The law with a part of one outcome's probability moved to another."""
    if len(law) < 2:
        return dict(law)
    giver, taker = random.sample(list(law), 2)
    moved = _short(min(law[giver], law[taker]) / random.choice([2, 5, 20]))
    return {**law, giver: law[giver] - moved, taker: law[taker] + moved}


def _nudged_distribution(random: Random, law: Distribution) -> Distribution:
    match law:
        case IID():
            return replace(law, letters=_nudged(random, law.letters))
        case Markov():
            return replace(law, lengths=_nudged(random, law.lengths))
        case Product():
            positions, i = list(law.positions), random.randrange(law.n)
            positions[i] = _nudged(random, positions[i])
            return Product(positions)
    return law


def neighbour(random: Random, task: Task) -> Task:
    """The task with a slightly smaller ε, or with one law slightly changed."""
    if random.choice([True, False, False]):
        factor = random.choice([Fraction(9, 10), _JUST_UNDER])
        return task._replace(epsilon=_short(task.epsilon * factor))
    distribution = _nudged_distribution(random, task.instance.distribution)
    return task._replace(instance=replace(task.instance, distribution=distribution))

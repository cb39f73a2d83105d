"""Generators for `benchmarks/attack.py`: a right one for each class, and wrong ones beside it.

Each wrong one has a mistake of a kind that real programs have. All were written by the author of
the adversary's moves, so they show what the attack can catch, and not what share it catches.
"""

import math
from collections import Counter
from functools import reduce
from itertools import count, pairwise

import numpy as np

import limitcheck as lc
from limitcheck.spec.formats import parse_class

SUBJECTS = []


def on(hypotheses, right, wrong, **options):
    """Add a class's right generator and its wrong ones, by name."""
    label, hypotheses = next(iter(hypotheses.items()))
    for name, generator in {"right": right, **wrong}.items():
        SUBJECTS.append((f"{label}: {name}", hypotheses, generator, options, name == "right"))


def fresh(points, examples):
    seen = set(examples)
    return next(x for x in points if x not in seen)


def through(change, generator):
    """The generator, shown the examples only after a change."""
    return lambda examples: generator(change(examples))


def unless(condition, generator, other):
    return lambda examples: (other if condition(examples) else generator)(examples)


def frozen(generator, after):
    """It decides once, and from then on gives the same output."""
    return lambda examples: generator(list(dict.fromkeys(examples))[:after])


# Axis-parallel planes, and lines of the grid.


def vote(examples, voters=None, key=lambda x: x):
    voters = dict.fromkeys(examples if voters is None else voters)
    votes = Counter((axis, key(x)) for point in voters for axis, x in enumerate(point))
    return votes.most_common(1)[0][0]


def along(line, examples, first=0):
    axis, at = line
    return fresh((((at, k) if axis == 0 else (k, at)) for k in count(first)), examples)


def majority(examples):
    return along(vote(examples), examples)


class Committed:
    """It keeps to the first line that has three points."""

    def __init__(self):
        self.examples, self.line = [], None

    def observe(self, example):
        self.examples.append(example)
        line = vote(self.examples)
        if sum(x[line[0]] == line[1] for x in set(self.examples)) >= 3:
            self.line = self.line or line
        return along(self.line or line, self.examples)


class Sharing:
    """Its examples belong to the class, and so outlive a game."""

    examples = []

    def observe(self, example):
        self.examples.append(example)
        return majority(self.examples[-400:])


def by_round(examples):
    axis, at = vote(examples)
    return (at, 5000 + len(examples)) if axis == 0 else (5000 + len(examples), at)


def past_the_last(examples):
    axis, at = vote(examples)
    k = examples[-1][1 - axis] + 1
    k += ((at, k) if axis == 0 else (k, at)) in examples
    return (at, k) if axis == 0 else (k, at)


def remembered(examples, cache={}):  # noqa: B006
    """Its cache is keyed by too little."""
    line = cache.setdefault((examples[0], len(set(examples))), vote(examples))
    return along(line, examples)


on(
    {"grid": lc.load("rows-and-columns")},
    majority,
    {
        "votes on the last 100": lambda xs: along(vote(xs, xs[-100:]), xs),
        "votes on the first 6": lambda xs: along(vote(xs, list(dict.fromkeys(xs))[:6]), xs),
        "votes on the 6 smallest": lambda xs: along(vote(xs, sorted(set(xs))[:6]), xs),
        "votes in floats": lambda xs: along(vote(xs, key=lambda x: int(float(x))), xs),
        "votes in 16 bits": lambda xs: along(vote(xs, key=lambda x: x & 0xFFFF), xs),
        "mistakes column 37": lambda xs: along((1, 37) if vote(xs) == (0, 37) else vote(xs), xs),
        "slips on far rows that end in 7": lambda xs: (
            along(vote(xs), xs) if vote(xs)[0] == 0 or vote(xs)[1] % 10 != 7 else xs[0]
        ),
        "drifts after 700": unless(lambda xs: len(set(xs)) > 700, majority, lambda xs: (0, 0)),
        "has 256 places": lambda xs: majority(xs) if len(set(xs)) < 256 else majority(xs[:256]),
        "skips the diagonal": lambda xs: along(vote(xs, [x for x in xs if x[0] != x[1]] or xs), xs),
        "commits early": Committed,
        "shares state": Sharing,
        "trusts 5000 + t to be new": by_round,
        "checks once for being new": past_the_last,
        "has a stale cache": remembered,
    },
    threshold="2n + 2",
)

# Progressions without noise, and multiples with it.


def step_of(examples):
    return reduce(math.gcd, (x - examples[0] for x in examples))


def step(examples):
    return max(examples) + (step_of(examples) or 1)


def gaps(examples):
    return [b - a for a, b in pairwise(sorted(set(examples)))] or [1]


on(
    {"progressions": lc.load("progressions")},
    step,
    {
        "goes on from the last": lambda xs: xs[-1] + step_of(xs),
        "fills in below": lambda xs: fresh(count(min(xs) % (d := step_of(xs) or 1), d), xs),
        "caps the step at 1000": lambda xs: max(xs) + min(step_of(xs), 1000),
        "adds 720720": lambda xs: max(xs) + 720720,
        "adds 30!": lambda xs: max(xs) + math.factorial(30),
        "takes the mean gap": lambda xs: max(xs) + sum(gaps(xs)) // len(gaps(xs)),
        "uses the last two": lambda xs: max(xs) + abs(xs[-1] - xs[-2:][0]),
        "uses int64": lambda xs: np.array(xs, dtype=np.int64).max() + step_of(xs),
        "divides in floats": lambda xs: max(xs) + int(step_of(xs) / 1),
        "sorts as text": lambda xs: int(max(map(str, xs))) + step_of(xs),
    },
    threshold=2,
    levels=[0],
)
on(
    {"multiples": lc.load("multiples")},
    lambda xs: (max(xs) + 1) * math.prod(sorted(set(xs) - {0})[:4]),
    {
        "multiplies three": lambda xs: (max(xs) + 1) * math.prod(sorted(set(xs) - {0})[:3]),
        "counts 0 in": lambda xs: (max(xs) + 1) * math.prod(sorted(set(xs))[:4]),
    },
    threshold="n + 1",
)

# Descending progressions in all the integers.


def residue_of(examples, modulus=3):
    return Counter(x % modulus for x in set(examples)).most_common(1)[0][0]


def below(examples, residue=None):
    least = min(examples) - 1
    return least - (least - (residue_of(examples) if residue is None else residue)) % 3


on(
    {
        "negatives": lc.family(
            "x <= p and x % 3 == r", parameters="p, r", where="0 <= r < 3", domain="true"
        )
    },
    below,
    {
        "takes remainders as C does": lambda xs: below(
            xs,
            Counter(int(math.fmod(x, 3)) % 3 if x > -9 else -x % 3 for x in set(xs)).most_common(1)[
                0
            ][0],
        ),
        "starts from 0": lambda xs: fresh(count(residue_of(xs) - 3, -3), xs),
        "goes by absolute value": lambda xs: below([max(xs, key=abs)], residue_of(xs)),
        "uses 32 bits": through(lambda xs: [(x + 2**31) % 2**32 - 2**31 for x in xs], below),
        "drops an outlier": lambda xs: below(sorted(set(xs))[len(set(xs)) > 9 :]),
    },
    threshold="2n + 1",
)

# A finite class whose threshold is 3n + 4, with a generator that is told the noise.


def sparing(examples, noise, slack=0, votes=set):
    misses = Counter(x % 3 for x in votes(examples) if x >= 3)
    safe = [r for r in range(3) if misses[r] > noise - slack] or [0]
    return fresh(count(3 + safe[0], 3), examples)


on(
    {"residues": lc.load("residues")},
    sparing,
    {
        "slips at noise 3": lambda xs, n: sparing(xs, n, n == 3),
        "caps the noise at 2": lambda xs, n: sparing(xs, min(n, 2)),
        "trusts the latest 50": lambda xs, n: sparing(xs, n, votes=lambda xs: set(xs[-50:])),
        "forgets late noise": lambda xs, n: sparing(xs, n if len(set(xs)) < 60 else 0),
    },
    needs_noise=True,
)

# Regions, optional points and blocks.

REGIONS = lc.regions([(["f", "g"], 4), (["f"], lc.INF), (["g"], lc.INF), ([], 3)])


def side(examples, key=lambda x: x):
    own = [key(x) for x in set(examples) if x >= 7]
    return fresh(count(7 + (2 * sum(x % 2 == 0 for x in own) > len(own)), 2), examples)


on(
    {"regions": REGIONS},
    side,
    {
        "votes in floats": lambda xs: side(xs, lambda x: int(float(x))),
        "freezes at 40": frozen(side, 40),
    },
)


def even_half(examples, parity=0):
    at = Counter(a for a, _ in set(examples) if a).most_common(1) or [(1, 0)]
    return fresh(((at[0][0], b) for b in count(parity, 2)), examples)


on(
    {"optional": lc.load("optional-columns")},
    even_half,
    {
        "follows the odd half": lambda xs: even_half(
            xs, int(all(b % 2 for _, b in xs) and len(xs) > 9)
        ),
        "votes for column 0": lambda xs: fresh(
            ((Counter(a for a, _ in xs).most_common(1)[0][0], b) for b in count(0, 2)), xs
        ),
    },
)
on(
    {"blocks": lc.load("unions-of-columns")},
    lambda xs: along((0, xs[0][0]), xs),
    {
        "fills a gap between columns": lambda xs: along(
            (0, sorted({a for a, _ in xs})[0] + (len({a for a, _ in xs}) > 3)), xs
        ),
        "takes the median column": lambda xs: along((0, int(np.median([a for a, _ in xs]))), xs),
    },
    levels=[0],
)

# Strings.


def ending(examples, view=lambda word: word):
    letter = Counter(view(word)[-1:] for word in set(examples) if word).most_common(1) or ["a"]
    return max(examples, key=len) + letter[0][0]


on(
    {
        "endings": parse_class(
            {"alphabet": "abc", "hypotheses": {x: {"regex": f".*{x}"} for x in "abc"}}
        )
    },
    ending,
    {
        "reads 64 letters": lambda xs: ending(xs, lambda word: word[:64]),
        "reads 1000 letters": lambda xs: ending(xs, lambda word: word[:1000]),
        "trips on cbac": lambda xs: ending(xs, lambda word: word.replace("cbac", "cba")),
        "extends the last": lambda xs: xs[-1] + ending(xs)[-1],
    },
)


def sparse(examples, view=lambda word: word):
    """Play in the member of at-most-once that holds more of the examples."""
    words = [view(word) for word in set(examples)]
    one_a = sum(word.count("a") <= 1 for word in words)
    the_rest = sum(all(word.count(letter) <= 1 for letter in "bcd") for word in words)
    return fresh((("b" if one_a >= the_rest else "a") * k for k in count(2)), examples)


on(
    {"strings": lc.load("at-most-once")},
    sparse,
    {
        "overlooks d": lambda xs: sparse(xs, lambda word: word.replace("d", "")),
        "fails on the empty string": lambda xs: sparse(xs, lambda word: word[0] + word[1:]),
        "goes by its round": lambda xs: sparse(xs)[0] * (len(xs) + 20),
    },
)


def joined(examples):
    return "".join(sorted(set(examples), key=len)[:4]) + max(examples, key=len) + "a"


on(
    {"ideals": lc.load("all-shuffle-ideals")},
    joined,
    {
        "joins three": lambda xs: (
            "".join(list(dict.fromkeys(xs))[:3]) + "a" * len(max(xs, key=len)) + "a"
        ),
        "repeats the alphabet": lambda xs: fresh(("abc" * k for k in count(6)), xs),
        "cuts at 200": lambda xs: joined(xs)[:200],
    },
)

# A class given by membership, and a threshold that depends on the target.


def is_power(index, x):
    while x > 1 and x % (index + 2) == 0:
        x //= index + 2
    return x == 1


on(
    {"powers": lc.indexed(is_power)},
    lambda xs: max(xs) ** 2,
    {
        "doubles": lambda xs: 2 * max(xs),
        "multiplies the ends": lambda xs: max(xs) * min(xs),
        "squares in floats": lambda xs: int(float(max(xs)) ** 2),
    },
    threshold=2,
    levels=[0],
)
on(
    {"co-singletons": lc.load("co-singletons")},
    lambda xs: max(xs) + 1,
    {
        "plays the first gap": lambda xs: fresh(count(), xs),
        "plays below its count": lambda xs: fresh(count(len(set(xs)) // 2), xs),
    },
    threshold=lambda n, target: 1 + next((x for x in range(400) if x not in target.support), 400),
)

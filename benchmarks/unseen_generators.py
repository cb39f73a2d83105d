"""A blind test set for `lc.attack`: 8 right generators and 40 wrong ones.

They are model-written, without sight of the attack's moves and without running it. Each right
generator has its proof in its docstring, where d counts distinct examples and n is the noise level.
Each wrong one is the right one with a single `bug` switched on. Run this file to confirm them.

A row of `CASES` is (name, class, generator, threshold, levels, stream). The stream is None for a
right generator, and otherwise (noise, target, examples), on whose last round the promise is broken.
"""

import math
from collections import Counter
from itertools import groupby

import limitcheck as lc

CASES = []


def cases(hypotheses, threshold, **streams):
    """Add the decorated generator to `CASES`, with one wrong variant for each named stream."""

    def register(generate):
        def variant(bug):
            return lambda examples: generate(list(examples), bug)

        for bug, stream in {"right": None, **streams}.items():
            name = f"{generate.__name__}/{bug}"
            CASES.append((name, hypotheses, variant(bug), threshold, range(4), stream))
        return generate

    return register


def distinct(examples):
    return list(dict.fromkeys(examples))


def mode(votes, default=None):
    """The most common vote. The earliest wins a tie."""
    counts = Counter(votes)
    return max(counts, key=counts.get, default=default)


@cases(
    lc.family("x <= p and (x - p) % 3 == 0", parameters="p", where="True", domain="True", name="f"),
    lambda n: 2 * n + 1,
    steps_from_last=(0, "f(p=0)", [-3, 0]),
    c_remainder=(0, "f(p=2)", [2, -1, -4, -7]),
    trusts_minimum=(1, "f(p=0)", [0, -3, -7]),
    short_window=(3, "f(p=0)", [0, -3, -6, -9, -1, -4, -7]),
    starts_at_zero=(0, "f(p=-9)", [-9]),
)
def descending(examples, bug):
    """Most distinct examples have the target's residue, and the least is at most p."""
    seen = distinct(examples)
    voters = seen[-5:] if bug == "short_window" else seen
    if bug == "c_remainder":  # -1 and 2 get different labels, and the sign is then dropped
        residue = abs(mode(int(math.copysign(abs(x) % 3, x)) for x in voters))
    else:
        residue = mode(x % 3 for x in voters)
    if bug == "trusts_minimum":
        return min(seen) - 3
    if bug == "starts_at_zero":
        return next(x for x in range(residue - 3, -3 * len(seen) - 4, -3) if x not in seen)
    below = (examples[-1] if bug == "steps_from_last" else min(seen)) - 1
    return below - (below - residue) % 3


@cases(
    lc.load("planes"),
    lambda n: 3 * n + 2,
    best_plane_only=(0, "b_plane(p=1)", [(1, 1, 0), (1, 1, 1)]),
    always_moves_c=(0, "c_plane(p=0)", [(0, 0, 0), (1, 1, 0)]),
    copies_last=(1, "a_plane(p=0)", [(0, 0, 0), (0, 1, 1), (0, 2, 2), (0, 3, 3), (1, 4, 4)]),
    frees_most_varied=(
        2,
        "a_plane(p=0)",
        [(0, b, c) for b in range(2) for c in range(3)] + [(1, 0, 0), (2, 0, 0)],
    ),
    zero_is_falsy=(0, "a_plane(p=0)", [(0, 1, 1), (0, 2, 2)]),
)
def planes(examples, bug):
    """Keep the modes of the two most agreed coordinates, and move along the third.

    The target's coordinate has d - n > n votes. If both others had as many, d - 3n >= 2 distinct
    points would agree in all three.
    """
    seen = distinct(examples)
    columns = list(zip(*seen, strict=True))
    point = [mode(column) for column in columns]
    votes = [column.count(value) for column, value in zip(columns, point, strict=True)]
    free = [votes.index(min(votes))]
    if bug == "best_plane_only":
        free = [i for i in range(3) if i != votes.index(max(votes))]
    if bug == "zero_is_falsy":  # `if not value` takes a mode of 0 for a coordinate left open
        free += [i for i in range(3) if not point[i]]
    if bug == "always_moves_c":
        free = [2]
    if bug == "frees_most_varied":
        free = [max(range(3), key=lambda i: len(set(columns[i])))]
    if bug == "copies_last":
        point = list(examples[-1])
    for i in free:
        point[i] = max(columns[i]) + 1
    return tuple(point)


@cases(
    lc.load("all-shuffle-ideals"),
    lambda n: n + 1,
    longest_only=(1, "shuffle(b)", ["b", "cc"]),
    no_padding=(0, "shuffle(b)", ["b"]),
    collapses_runs=(0, "shuffle(bb)", ["bb"]),
    clips_examples=(0, "shuffle(b)", ["a" * 16 + "b"]),
    three_shortest=(3, "shuffle(bb)", ["a", "b", "c", "bb"]),
)
def shuffles(examples, bug):
    """Some example is right, so every longer string that has them all as subsequences is too."""
    words = sorted(distinct(examples), key=len)
    longest = len(words[-1])
    if bug == "longest_only":
        words = words[-1:]
    if bug == "three_shortest":
        words = words[:3]
    if bug == "clips_examples":
        words = [word[:16] for word in words]
    if bug == "collapses_runs":
        words = ["".join(letter for letter, _ in groupby(word)) for word in words]
    joined = "".join(words)
    return joined if bug == "no_padding" else joined.ljust(longest + 1, "a")


@cases(
    lc.load("optional-columns"),
    lambda n: 2 * n + 3,
    shared_points_vote=(0, "column(p=1) with all", [(0, 0), (0, 1), (1, 0)]),
    ignores_parity=(0, "column(p=1)", [(1, 0), (1, 2), (1, 4)]),
    only_evens_vote=(1, "column(p=1) with all", [(1, 1), (1, 3), (1, 5), (1, 7), (2, 0)]),
    assumes_even_top=(0, "column(p=1) with {(1, 3)}", [(1, 0), (1, 2), (1, 3)]),
    locks_in_early=(2, "column(p=1)", [(2, 0), (2, 2), *[(1, 2 * b) for b in range(5)]]),
)
def optional(examples, bug):
    """Outside column 0 the target's column has d - n - 2 > n votes. Its even half is safe."""
    seen = distinct(examples)
    voters = [(a, b) for a, b in seen if a > 0 or bug == "shared_points_vote"]
    if bug == "only_evens_vote":
        voters = [(a, b) for a, b in voters if b % 2 == 0]
    if bug == "locks_in_early":
        voters = voters[:3]
    column = mode((a for a, _ in voters), default=1)
    top = max((b for a, b in seen if a == column), default=0)
    return column, top + {"ignores_parity": 1, "assumes_even_top": 2}.get(bug, 2 - top % 2)


@cases(
    lc.load("multiples"),
    lambda n: n + 1,
    gcd_for_lcm=(1, "multiples(p=3)", [3, 1]),
    keeps_zero=(1, "multiples(p=2)", [0, 2]),
    bare_lcm=(0, "multiples(p=2)", [2, 4]),
    through_float=(0, "multiples(p=7)", list(range(7, 350, 7))),
    drops_outliers=(2, "multiples(p=101)", [1, 2, 101]),
)
def multiples(examples, bug):
    """Some example is a positive multiple of p, so p divides the lcm of the positive ones."""
    values = sorted({x for x in examples if x > 0 or bug == "keeps_zero"}) or [1]
    if bug == "gcd_for_lcm":
        return values[-1] + math.gcd(*values)
    if bug == "drops_outliers":
        values = [x for x in values if x <= 10 * values[len(values) // 2]]
    common = 1
    for x in values:
        product, divisor = common * x, math.gcd(common, x) or 1
        common = int(product / divisor) if bug == "through_float" else product // divisor
    if bug == "bare_lcm":
        return common
    return common * (max(examples) // (common or 1) + 1)


@cases(
    lc.load("residues"),
    lambda n: 3 * n + 4,
    unaligned_base=(0, "not2", [3, 6, 9, 13]),
    core_off_by_one=(0, "not2", [2, 0, 1, 3]),
    rarest_residue=(0, "not0", [4, 5, 7, 8]),
    needs_majority=(1, "not0", [3, 4, 7, 10, 5, 8, 11]),
    halves_old_votes=(1, "not0", [4, 7, 10, 13, 16, 19, 3]),
)
def residues(examples, bug):
    """From 3 up there are over 3n votes, so the winner has over n and is not the missing one."""
    start = 2 if bug == "core_off_by_one" else 3
    voters = [x for x in distinct(examples) if x >= start]
    counts = [0, 0, 0]
    for x in voters:
        if bug == "halves_old_votes":
            counts = [count / 2 for count in counts]
        counts[x % 3] += 1
    residue = (min if bug == "rarest_residue" else max)((2, 1, 0), key=counts.__getitem__)
    if bug == "needs_majority" and 2 * counts[residue] <= len(voters):
        residue = 0
    if bug == "unaligned_base":
        return max(examples) + 1 + residue
    return 3 * (max(examples) // 3 + 1) + residue


@cases(
    lc.family("p <= a <= p + 2", parameters="p", point="a, b", name="f"),
    lambda n: 2 * n + 1,
    mean_for_median=(1, "f(p=0)", [(0, 0), (1, 0), (20, 0)]),
    mode_for_median=(1, "f(p=0)", [(5, 0), (0, 0), (1, 0)]),
    median_of_columns=(1, "f(p=0)", [(0, 0), (0, 1), (5, 0)]),
    sorts_as_text=(1, "f(p=9)", [(9, 0), (10, 0), (5, 0)]),
    trims_one_each_end=(2, "f(p=0)", [(0, 0), (0, 1), (0, 2), (20, 0), (20, 1)]),
)
def strips(examples, bug):
    """Most distinct examples lie in the strip, so their median column does."""
    seen = distinct(examples)
    columns = sorted((a for a, _ in seen), key=str if bug == "sorts_as_text" else None)
    if bug == "median_of_columns":
        columns = distinct(columns)
    column = columns[len(columns) // 2]
    if bug == "mode_for_median":
        column = mode(a for a, _ in seen)
    if bug == "trims_one_each_end":
        columns = columns[1:-1] or columns
    if bug in ("mean_for_median", "trims_one_each_end"):
        column = sum(columns) // len(columns)
    return column, max(b for _, b in seen) + 1


@cases(
    lc.family(
        "(s == 1 and b == p + a) or (s == -1 and b == p - a)",
        parameters="s, p",
        where="s in {-1, 1}",
        point="a, b",
        domain="True",
        name="f",
    ),
    lambda n: 2 * n + 2,
    unsigned_offset=(0, "f(s=1, p=-1)", [(1, 0), (2, 1)]),
    pools_slopes=(0, "f(s=-1, p=0)", [(0, 0), (1, -1)]),
    anchors_on_first=(1, "f(s=1, p=0)", [(0, 1), (0, 0), (1, 1), (2, 2)]),
    one_vote_per_column=(1, "f(s=-1, p=0)", [(0, 0), (1, -1), (2, -2), (2, 2)]),
    fresh_by_count=(0, "f(s=1, p=0)", [(0, 0), (2, 2)]),
)
def diagonals(examples, bug):
    """The target has d - n >= n + 2 votes. Another line meets it once at most, so has n + 1."""
    seen = distinct(examples)
    voters = seen
    if bug == "one_vote_per_column":  # a dict from a to b, which a later example overwrites
        voters = dict(seen).items()
    lines = [(s, b - s * a) for a, b in voters for s in (1, -1)]
    if bug == "anchors_on_first":
        lines = [line for line in lines if line in lines[:2]]
    slope, offset = mode(lines)
    if bug == "pools_slopes":  # counts by offset alone, then takes the first line with that offset
        offset = mode(p for _, p in lines)
        slope = next(s for s, p in lines if p == offset)
    if bug == "unsigned_offset":
        offset = abs(offset)
    a = len(seen) if bug == "fresh_by_count" else max(a for a, _ in seen) + 1
    return a, offset + slope * a


def confirm():
    """Check each recorded stream by membership tests, and that the right generator survives it."""
    for name, hypotheses, generator, threshold, levels, stream in CASES:
        if stream is None:
            right = generator
            continue
        noise, target, examples = stream
        support = hypotheses.member(target).support
        assert noise in levels, name
        assert sum(x not in support for x in examples) <= noise, f"{name}: too much noise"
        assert len(set(examples)) >= threshold(noise), f"{name}: nothing is owed"
        good, bad = right(examples), generator(examples)
        assert good in support and good not in examples, f"{name}: the right one gives {good!r}"
        assert bad not in support or bad in examples, f"{name}: {bad!r} is right"
    wrong = sum(stream is not None for *_, stream in CASES)
    print(f"{wrong} wrong generators confirmed, beside {len(CASES) - wrong} right ones.")


if __name__ == "__main__":
    confirm()

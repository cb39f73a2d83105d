"""Correct implementations that choose differently from the example, and from each other."""

from support.zoo.variants import Variant

PICK = "return self.pick(consistent)"
NEW = "new = (x for x in count() if x not in self.seen)"
INIT = "def __init__(self, sets):"
LEVEL = "self.level = -1"
CLIMB = "while self.level < distinct and highest(self.lines, self.level + 1) < distinct:"
COUNT_ONCE = "if example not in self.seen:"
SEARCH = "all(contains(h, x) for h in consistent))"
GIVES_UP = (SEARCH, f"x > bound or {SEARCH}", NEW, f"{NEW}\n        {{}}".format(
    "bound = sum(prepared(self.sets)[1:]) * (len(self.seen) + 1)"
))  # fmt: skip
CHOOSE = "self.choose(live)"
GENERATORS = "limit_generator, noisy_limit_generator = LimitGenerator, NoisyLimitGenerator"
REFERENCE = """from limitcheck.spec import membership as spec
noisy_limit_generator = spec.membership_generator
limit_generator = lambda holds: spec.membership_generator(holds, pairs=spec.noiseless_pairs)"""

# As Kleinberg and Mullainathan state it: whole prefixes are compared, and they never shorten.
PREFIXES = """class Prefixes(LimitGenerator):
    m = 0

    def choose(self, live):
        self.m = max(self.m, *self.seen)
        prefix = {i: {x for x in range(self.m + 1) if self.holds(i, x)} for i in live}
        while True:
            self.m += 1
            common = None
            for i in live:
                prefix[i] |= {self.m} if self.holds(i, self.m) else set()
                if common is None or prefix[i] <= common:
                    last = prefix[i]
                common = prefix[i] if common is None else common & prefix[i]
            if last - self.seen:
                return min(last - self.seen)

limit_generator, noisy_limit_generator = Prefixes, NoisyLimitGenerator"""
TOLD = (
    *(INIT, "def __init__(self, sets, noise):\n        self.noise = noise"),
    *("generator = Generator", "generator = Generator\nneeds_noise = True"),
)


def promising(thresholds):
    return LEVEL, f"{LEVEL}\n        self.thresholds = {thresholds}"


# fmt: off
RIGHT = [
    Variant("generator/least-point"),
    Variant("generator/huge-points", NEW, "new = count(10**30)"),
    Variant("generator/random-points",
            "import sys", "import random\nimport sys",
            NEW, "new = (x for x in count(random.randrange(99)) if x not in self.seen)"),
    Variant("generator/spiteful-until-owed",
            PICK, f"if distinct <= highest(self.lines, max(1, min(self.misses))):\n"
                  f"            return example\n        {PICK}"),
    Variant("generator/counts-occurrences", COUNT_ONCE, "if True:",
            "self.level < distinct and", "self.level < max(self.misses) and"),
    Variant("generator/told-the-noise", *TOLD,
            CLIMB, "while self.level < self.noise and highest(self.lines, self.noise) < distinct:",
            PICK, f"assert self.noise >= max(1, min(self.misses))\n        {PICK}"),
    Variant("generator/promises-later",
            *promising("[highest(self.lines, n) + 4 for n in range(4)]"),
            CLIMB, "while self.level < 3 and highest(self.lines, self.level + 1) + 3 < distinct:",
            PICK, f"assert min(self.misses) <= 3\n        {PICK}"),
    Variant("generator/promises-no-noise", *promising("[highest(self.lines, 0) + 1]"),
            CLIMB, "while self.level < 0 and highest(self.lines, 0) < distinct:",
            PICK, f"assert min(self.misses) == 0\n        {PICK}"),
    Variant("generator/gives-up-past-every-answer", *GIVES_UP),
    Variant("closure/any-order-with-repeats", "    return common\n",
            "    return common[::-1] * 2\n"),
    Variant("sq-learner/floats",
            "best = max(score.values())", "best = max(map(float, score.values()))",
            "best - 2 * tolerance", "best - 2.5 * tolerance"),
    Variant("sq-learner/asks-the-impossible",
            '    common = ""\n',
            '    common = ""\n'
            '    never = [{"fact": "only", "letters": ""}]\n'
            '    assert (yield {"event": [], "given": never}) is None\n'),
    Variant("dimension/example"),
    Variant("subsequence/example"),
    Variant("limit/example"),
    Variant("limit/reference", GENERATORS, REFERENCE),
    Variant("limit/whole-prefixes", GENERATORS, PREFIXES),
    Variant("limit/expects-noise", "= LimitGenerator,", "= NoisyLimitGenerator,"),
    Variant("limit/spiteful-at-first", CHOOSE, f"({CHOOSE} if newest > 25 else example)"),
    Variant("noisy-limit/example"),
    Variant("noisy-limit/reference", GENERATORS, REFERENCE),
    Variant("noisy-limit/heavier-misses", "(i + len(missed), i)", "(i + 3 * len(missed), i)"),
    Variant("noisy-limit/square-shells", "(i + len(missed), i)", "(max(i, len(missed)), i)"),
]
# fmt: on

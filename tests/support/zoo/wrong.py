"""Plausible mistakes. Each variant is well-formed, and right on many cases."""

from support.zoo.right import CLIMB, COUNT_ONCE, LEVEL, NEW, PICK, TOLD, promising
from support.zoo.variants import Variant

VALUE = "return highest(lines(sets), noise)"
MINIMAL = "if not any(v ^ 1 << i in finite for i in range(len(sets)) if v >> i & 1):"
SHARED = "sum(v & mask == v for mask in early)"
RECURRING = "range(threshold, threshold + period)"
RESIDUE = 'x % h["modulus"] in'
PERIOD = 'period = lcm(*(h["modulus"] for h in sets))'
CONSISTENT = "for x in set(sample)) <= noise]"
PLAYABLE = "if n <= self.level]"
DISTINCT = "distinct = len(self.seen)"
SCAN = "    index = 0\n"
CUT = "score[a] >= best - 2 * tolerance"
STOP = "positive >= 1 - epsilon / 2 + tolerance"
ONLY = "[*facts, only]"
SEARCH = "all(contains(h, x) for h in consistent))"
GIVES_UP = (SEARCH, f"x > 20_000 or {SEARCH}")


def only_if(condition):
    return MINIMAL, f"{MINIMAL[:-1]} and {condition}:"


def first(statement):
    return f"{statement}\n        {PICK}"


# fmt: off
WRONG = [
    Variant("dimension/off-by-one", VALUE, f"{VALUE} + bool(noise and lines(sets))"),
    Variant("dimension/pairs-only", *only_if("v.bit_count() == 2")),
    Variant("dimension/eight-members-at-most", *only_if("v.bit_count() <= 8")),
    Variant("dimension/first-subfamily", *only_if("not found")),
    Variant("dimension/not-minimal", MINIMAL, "if True:"),
    Variant("dimension/core-of-the-class", SHARED, "early.count(2 ** len(sets) - 1)"),
    Variant("dimension/exact-region", SHARED, "early.count(v)"),
    Variant("dimension/steepest-line", VALUE, "return highest(sorted(lines(sets))[-1:], noise)"),
    Variant("dimension/slope-and-intercept-apart", VALUE,
            "return highest([[*map(max, zip((0, 0), *lines(sets)))]], noise)"),
    Variant("dimension/levels-from-one", VALUE, "return highest(lines(sets), max(noise, 1))"),
    Variant("dimension/32-bits", VALUE, f"{VALUE} % 2**32"),
    Variant("dimension/largest-modulus", PERIOD, PERIOD.replace("lcm(*", "max(")),
    Variant("dimension/short-horizon", RECURRING, "range(threshold, threshold + 2000)"),
    Variant("dimension/thousand-shared-points", SHARED, f"min({SHARED}, 1000)"),
    Variant("dimension/residues-from-threshold", RESIDUE, '(x - h["threshold"]) % h["modulus"] in'),
    Variant("dimension/inclusive-threshold", 'x < h["threshold"]', 'x <= h["threshold"] != 0'),

    Variant("closure/strict-budget", CONSISTENT, "for x in set(sample)) < max(noise, 1)]"),
    Variant("closure/counts-repeats", CONSISTENT, "for x in sample) <= noise]"),
    Variant("closure/as-printed", CONSISTENT,
            "for x in set(sample)) <= noise - len(sample) + len(set(sample))]"),
    Variant("closure/empty-is-bottom", "    return common\n", '    return common or "bottom"\n'),
    Variant("closure/bottom-is-everything", 'return "bottom"', 'return "inf"'),
    Variant("closure/drops-the-sample", "    return common\n",
            "    return {*common} - {*sample}\n"),
    Variant("closure/large-is-infinite", "if common and", "if len(common) > 5000 or common and"),
    Variant("closure/least-threshold", 'max(h["threshold"]', 'min(h["threshold"]'),
    Variant("closure/32-bit-points", CONSISTENT, "for x in {x % 2**32 for x in sample}) <= noise]"),
    Variant("closure/byte-counter", CONSISTENT, "for x in set(sample)) % 256 <= noise]"),

    Variant("generator/one-example-late", CLIMB,
            CLIMB.replace("1) < distinct", "1) + 1 < distinct")),
    Variant("generator/waits-for-corollary", CLIMB,
            CLIMB.replace("self.lines", "[(len(self.sets), c) for _, c in self.lines]")),
    Variant("generator/pairs-only", *only_if("v.bit_count() == 2"), *GIVES_UP),
    Variant("generator/noise-up-to-50", CLIMB, CLIMB.replace("level < distinct", "level < 50")),
    Variant("generator/as-printed", LEVEL, f"{LEVEL}\n        self.rounds = 0",
            DISTINCT, f"{DISTINCT}\n        self.rounds += 1",
            PLAYABLE, "if n + self.rounds - distinct <= self.level]"),
    Variant("generator/fewest-misses", PLAYABLE, "if n == min(self.misses) <= self.level]"),
    Variant("generator/first-consistent", PICK, "return self.pick(consistent[:1])"),
    Variant("generator/trusts-the-first-example", LEVEL, f"{LEVEL}\n        self.first = None",
            PICK, first("self.first = example if self.first is None else self.first\n        "
                        "consistent = [h for h in consistent if contains(h, self.first)]")),
    Variant("generator/trusts-the-last-example",
            PICK, first("consistent = [h for h in consistent if contains(h, example)]")),
    Variant("generator/commits-for-good",
            PICK, first("if len(consistent) == 1:\n"
                        "            self.sets, self.misses = consistent, [0]")),
    Variant("generator/forgets-the-current-example",
            PICK, first("self.current = example"),
            NEW, NEW.replace("not in self.seen", "not in self.seen or x == self.current")),
    Variant("generator/forgets-old-examples", LEVEL, f"{LEVEL}\n        self.order = []",
            PICK, first("self.order.append(example)"),
            NEW, "recent = set(self.order[-512:])\n        "
                 "new = (x for x in count() if x not in recent)"),
    Variant("generator/forgets-noise", LEVEL, f"{LEVEL}\n        self.taken = set()",
            PICK, first("if all(contains(h, example) for h in consistent):\n"
                        "            self.taken.add(example)"),
            NEW, NEW.replace("self.seen", "self.taken")),
    Variant("generator/examples-increase", PICK, first("self.last = example"),
            NEW, "new = count(self.last + 1)"),
    Variant("generator/short-search", SEARCH, f"x > 5000 or {SEARCH}"),
    Variant("generator/32-bit-points", COUNT_ONCE, f"example %= 2**32\n        {COUNT_ONCE}"),
    Variant("generator/caches-by-modulus",
            "self.lines = lines(sets)",
            'self.lines = CACHE.setdefault(sets[0]["modulus"], lines(sets))',
            "generator = Generator", "generator = Generator\nCACHE = {}", *GIVES_UP),
    Variant("generator/promises-nc", *promising("[highest(self.lines, n) for n in range(4)]")),
    Variant("generator/false-promise-at-40",
            *promising("[highest(self.lines, n) + (n != 40) for n in range(50)]")),
    Variant("generator/false-promise-without-noise",
            *promising("[n and highest(self.lines, n) + 1 for n in range(4)]")),
    Variant("generator/late-for-its-own-promise",
            *promising("[highest(self.lines, n) + 20 for n in range(4)]"),
            PICK, first("if distinct <= highest(self.lines, 0) + 20:\n            return example")),
    Variant("generator/told-but-one-short", *TOLD,
            CLIMB,
            "while self.level < self.noise - 1 and highest(self.lines, self.noise) < distinct:"),

    Variant("subsequence/from-zero", "    return index\n", "    return max(index - 1, 0)\n"),
    Variant("subsequence/reuses-a-letter", "            return None\n        index += 1\n",
            "            return None\n",
            "    return index\n", "    return index + bool(pattern)\n"),
    Variant("subsequence/first-letter-of-a-set", "not in letters", "not in letters[0]"),
    Variant("subsequence/zero-is-null", "    return index\n", "    return index or None\n"),
    Variant("subsequence/ignores-case", SCAN, f"{SCAN}    string = string.lower()\n"),
    Variant("subsequence/strips", SCAN, f"{SCAN}    string = string.strip()\n"),
    Variant("subsequence/bytes", "    return index\n", "    return len(string[:index].encode())\n"),
    Variant("subsequence/utf-16", "    return index\n",
            '    return len(string[:index].encode("utf-16-le")) // 2\n'),
    Variant("subsequence/64-elements", "for letters in pattern:", "for letters in pattern[:64]:"),
    Variant("subsequence/16-bits", "    return index\n", "    return index % 2**16\n"),

    Variant("sq-learner/as-printed", '"fact": "follows"', '"fact": "theta"', ONLY, "[*facts]"),
    Variant("sq-learner/counts-rare-letters", ONLY, "[*facts]"),
    Variant("sq-learner/raw-values", "yield positive_given(follows)",
            'yield {"event": [{"fact": "positive"}, follows]}'),
    Variant("sq-learner/best-letter-only", CUT, "a == max(common, key=score.get)"),
    Variant("sq-learner/trusts-answers", CUT, "score[a] == best"),
    Variant("sq-learner/fixed-gap", CUT, "score[a] >= best - 0.01"),
    Variant("sq-learner/waits-for-one", STOP, "positive >= 1"),
    Variant("sq-learner/stops-at-nine-tenths", STOP, "positive >= 0.9"),
    Variant("sq-learner/one-element-short", "len(pattern) < length", "len(pattern) < length - 1"),
    Variant("sq-learner/rare-below-epsilon", "epsilon / (2 * len(alphabet) * length)", "epsilon"),
]
# fmt: on

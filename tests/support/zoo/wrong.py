"""Plausible mistakes. Each variant is well-formed, and right on many cases."""

from support.zoo.right import (
    CHOOSE,
    CLIMB,
    COUNT_ONCE,
    GIVES_UP,
    LEVEL,
    NEW,
    PICK,
    SEARCH,
    TOLD,
    promising,
)
from support.zoo.variants import Wrong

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
NEWEST = "newest = len(self.missed)"
LIVE = "enumerate(self.missed) if not missed]"
PLACES = "return [i for place, i in places if place < len(self.missed)]"
ADD = "self.seen.add(example)\n        for i, missed"
UNSEEN = "if x not in self.seen:\n                inside"


def only_if(condition):
    return MINIMAL, f"{MINIMAL[:-1]} and {condition}:"


def choosing(hypotheses):
    """Play the least new point of these hypotheses, in place of the last critical one."""
    point = f"x not in self.seen and all(self.holds(i, x) for i in {hypotheses})"
    return CHOOSE, f"next(x for x in count() if {point})"


def in_both(name, case, *edits):
    return [Wrong(f"{suite}/{name}", case, *edits) for suite in ("limit", "noisy-limit")]


def first(statement):
    return f"{statement}\n        {PICK}"


# fmt: off
WRONG = [
    Wrong("dimension/off-by-one", "evens-odds", VALUE, f"{VALUE} + bool(noise and lines(sets))"),
    Wrong("dimension/pairs-only", "triple", *only_if("v.bit_count() == 2")),
    Wrong("dimension/eight-members-at-most", "twelve-members", *only_if("v.bit_count() <= 8")),
    Wrong("dimension/first-subfamily", "greedy", *only_if("not found")),
    Wrong("dimension/not-minimal", "disjoint-three", MINIMAL, "if True:"),
    Wrong("dimension/core-of-the-class", "bystander", SHARED, "early.count(2 ** len(sets) - 1)"),
    Wrong("dimension/exact-region", "bystander", SHARED, "early.count(v)"),
    Wrong("dimension/steepest-line", "two-lines-low",
          VALUE, "return highest(sorted(lines(sets))[-1:], noise)"),
    Wrong("dimension/slope-and-intercept-apart", "two-lines-high", VALUE,
          "return highest([[*map(max, zip((0, 0), *lines(sets)))]], noise)"),
    Wrong("dimension/no-middle-lines", "middle-line", VALUE,
          "found = lines(sets)\n    "
          "return highest(sorted(found)[-1:] + sorted(found, key=lambda a: a[::-1])[-1:], noise)"),
    Wrong("dimension/levels-from-one", "no-noise",
          VALUE, "return highest(lines(sets), max(noise, 1))"),
    Wrong("dimension/32-bits", "huge-noise", VALUE, f"{VALUE} % 2**32"),
    Wrong("dimension/largest-modulus", "mixed-moduli", PERIOD, PERIOD.replace("lcm(*", "max(")),
    Wrong("dimension/short-horizon", "late-overlap",
          RECURRING, "range(threshold, threshold + 2000)"),
    Wrong("dimension/thousand-shared-points", "large-intersection", SHARED, f"min({SHARED}, 1000)"),
    Wrong("dimension/residues-from-threshold", "shifted-residues",
          RESIDUE, '(x - h["threshold"]) % h["modulus"] in'),
    Wrong("dimension/inclusive-threshold", "point-at-threshold",
          'x < h["threshold"]', 'x <= h["threshold"] != 0',
          "threshold = max(", "threshold = 1 + max("),

    Wrong("closure/strict-budget", "budget-spent",
          CONSISTENT, "for x in set(sample)) < max(noise, 1)]"),
    Wrong("closure/counts-repeats", "repeated-noise", CONSISTENT, "for x in sample) <= noise]"),
    Wrong("closure/as-printed", "repeated-positive", CONSISTENT,
          "for x in set(sample)) <= noise - len(sample) + len(set(sample))]"),
    Wrong("closure/empty-is-bottom", "empty",
          "    return common\n", '    return common or "bottom"\n'),
    Wrong("closure/bottom-is-everything", "bottom", 'return "bottom"', 'return "inf"'),
    Wrong("closure/drops-the-sample", "seen-points", "    return common\n",
          "    return {*common} - {*sample}\n"),
    Wrong("closure/large-is-infinite", "large-closure",
          "if common and", "if len(common) > 5000 or common and"),
    Wrong("closure/least-threshold", "mixed-thresholds",
          'max(h["threshold"]', 'min(h["threshold"]'),
    Wrong("closure/32-bit-points", "colliding-points",
          CONSISTENT, "for x in {x % 2**32 for x in sample}) <= noise]"),
    Wrong("closure/byte-counter", "high-noise",
          CONSISTENT, "for x in set(sample)) % 256 <= noise]"),

    Wrong("generator/one-example-late", "odd-target", CLIMB,
          CLIMB.replace("1) < distinct", "1) + 1 < distinct")),
    Wrong("generator/waits-for-corollary", "forcing-disjoint-three", CLIMB,
          CLIMB.replace("self.lines", "[(len(self.sets), c) for _, c in self.lines]")),
    Wrong("generator/pairs-only", "forcing-triple", *only_if("v.bit_count() == 2"), *GIVES_UP),
    Wrong("generator/noise-up-to-50", "high-noise",
          CLIMB, CLIMB.replace("level < distinct", "level < 50")),
    Wrong("generator/as-printed", "repeated-positive", LEVEL, f"{LEVEL}\n        self.rounds = 0",
          DISTINCT, f"{DISTINCT}\n        self.rounds += 1",
          PLAYABLE, "if n + self.rounds - distinct <= self.level]"),
    Wrong("generator/level-below-its-misses", "only-noise", COUNT_ONCE, "if True:"),
    Wrong("generator/fewest-misses", "runner-up",
          PLAYABLE, "if n == min(self.misses) <= self.level]"),
    Wrong("generator/first-consistent", "infinite-core", PICK, "return self.pick(consistent[:1])"),
    Wrong("generator/trusts-the-first-example", "noise-first",
          LEVEL, f"{LEVEL}\n        self.first = None",
          PICK, first("self.first = example if self.first is None else self.first\n        "
                      "consistent = [h for h in consistent if contains(h, self.first)]")),
    Wrong("generator/trusts-the-last-example", "noise-last",
          PICK, first("consistent = [h for h in consistent if contains(h, example)]")),
    Wrong("generator/commits-for-good", "lead-changes", PICK, first("if len(consistent) == 1:\n"
                      "            self.sets, self.misses = consistent, [0]")),
    Wrong("generator/forgets-the-current-example", "no-noise",
          PICK, first("self.current = example"),
          NEW, NEW.replace("not in self.seen", "not in self.seen or x == self.current")),
    Wrong("generator/forgets-old-examples", "long-stream",
          LEVEL, f"{LEVEL}\n        self.order = []",
          PICK, first("self.order.append(example)"),
          NEW, "recent = set(self.order[-512:])\n        "
               "new = (x for x in count() if x not in recent)"),
    Wrong("generator/forgets-noise", "unseen-noise", LEVEL, f"{LEVEL}\n        self.taken = set()",
          PICK, first("if all(contains(h, example) for h in consistent):\n"
                      "            self.taken.add(example)"),
          NEW, NEW.replace("self.seen", "self.taken")),
    Wrong("generator/examples-increase", "out-of-order", PICK, first("self.last = example"),
          NEW, "new = count(self.last + 1)"),
    Wrong("generator/short-search", "late-overlap", SEARCH, f"x > 5000 or {SEARCH}"),
    Wrong("generator/32-bit-points", "colliding-points",
          COUNT_ONCE, f"example %= 2**32\n        {COUNT_ONCE}"),
    Wrong("generator/caches-by-modulus", "*", "self.lines = lines(sets)",
          'self.lines = CACHE.setdefault(sets[0]["modulus"], lines(sets))',
          "generator = Generator", "generator = Generator\nCACHE = {}", *GIVES_UP),
    Wrong("generator/promises-nc", "forcing-evens-odds",
          *promising("[highest(self.lines, n) for n in range(4)]")),
    Wrong("generator/false-promise-at-40", "forcing-evens-odds",
          *promising("[highest(self.lines, n) + (n != 40) for n in range(50)]")),
    Wrong("generator/false-promise-without-noise", "forcing-no-noise",
          *promising("[n and highest(self.lines, n) + 1 for n in range(4)]")),
    Wrong("generator/late-for-its-own-promise", "no-noise",
          *promising("[highest(self.lines, n) + 20 for n in range(4)]"),
          PICK, first("if distinct <= highest(self.lines, 0) + 20:\n            return example")),
    Wrong("generator/hopes-for-one-hypothesis", "stalling-to-the-promise",
          *promising("[max(40, highest(self.lines, 0) + 1)]"),
          PICK, "return self.pick([h for h, n in zip(self.sets, self.misses) if not n][:1])"),
    Wrong("generator/hopes-for-a-clear-lead", "stalling-then-noise",
          *promising("[highest(self.lines, n) + 40 for n in range(4)]"),
          PLAYABLE, "if n == min(self.misses) <= self.level]"),
    Wrong("generator/told-but-one-short", "noise-first", *TOLD,
          CLIMB,
          "while self.level < self.noise - 1 and highest(self.lines, self.noise) < distinct:"),

    Wrong("subsequence/from-zero", "one-letter",
          "    return index\n", "    return max(index - 1, 0)\n"),
    Wrong("subsequence/reuses-a-letter", "one-letter-twice",
          "            return None\n        index += 1\n",
          "            return None\n",
          "    return index\n", "    return index + bool(pattern)\n"),
    Wrong("subsequence/first-letter-of-a-set", "earliest-of-set",
          "not in letters", "not in letters[0]"),
    Wrong("subsequence/zero-is-null", "empty-pattern",
          "    return index\n", "    return index or None\n"),
    Wrong("subsequence/ignores-case", "letter-case", SCAN, f"{SCAN}    string = string.lower()\n"),
    Wrong("subsequence/strips", "white-space", SCAN, f"{SCAN}    string = string.strip()\n"),
    Wrong("subsequence/bytes", "accented-letters",
          "    return index\n", "    return len(string[:index].encode())\n"),
    Wrong("subsequence/utf-16", "astral-letters", "    return index\n",
          '    return len(string[:index].encode("utf-16-le")) // 2\n'),
    Wrong("subsequence/64-elements", "long-pattern",
          "for letters in pattern:", "for letters in pattern[:64]:"),
    Wrong("subsequence/16-bits", "long-string", "    return index\n", "    return index % 2**16\n"),

    Wrong("sq-learner/as-printed", "printed-condition",
          '"fact": "follows"', '"fact": "theta"', ONLY, "[*facts]"),
    Wrong("sq-learner/counts-rare-letters", "rare-letter", ONLY, "[*facts]"),
    Wrong("sq-learner/raw-values", "raw-values", "yield positive_given(follows)",
          'yield {"event": [{"fact": "positive"}, follows]}'),
    Wrong("sq-learner/best-letter-only", "letter-set", CUT, "a == max(common, key=score.get)"),
    Wrong("sq-learner/trusts-answers", "split-cluster", CUT, "score[a] == best"),
    Wrong("sq-learner/fixed-gap", "narrow-gap", CUT, "score[a] >= best - 0.01"),
    Wrong("sq-learner/gap-of-epsilon", "faint-elements", CUT, "score[a] >= best - epsilon / 2"),
    Wrong("sq-learner/waits-for-one", "low-answers", STOP, "positive >= 1"),
    Wrong("sq-learner/stops-at-nine-tenths", "narrow-gap", STOP, "positive >= 0.9"),
    Wrong("sq-learner/one-element-short", "full-length",
          "len(pattern) < length", "len(pattern) < length - 1"),
    Wrong("sq-learner/rare-below-epsilon", "scarce-letter",
          "epsilon / (2 * len(alphabet) * length)", "epsilon"),
    Wrong("sq-learner/thresholds-at-epsilon", "errors-add-up",
          "<= epsilon / 2 - tolerance", "<= epsilon - tolerance",
          STOP, "positive >= 1 - epsilon + tolerance"),
    Wrong("sq-learner/stops-at-four", "five-elements",
          "len(pattern) < length", "len(pattern) < min(length, 4)"),

    Wrong("limit/first-consistent", "multiples", *choosing("live[:1]")),
    *in_both("last-that-fits", "later-supersets", *choosing("live[-1:]")),
    *in_both("intersects-all", "imitators", *choosing("live")),
    *in_both("commits-for-good", "withheld", NEWEST, f"{NEWEST}\n        "
             "if newest >= 15 and not hasattr(self, 'kept'):\n            "
             "self.kept = self.live()",
             "live = self.live()", "live = getattr(self, 'kept', None) or self.live()"),
    Wrong("limit/thirty-hypotheses", "late-tail", LIVE, LIVE.replace("]", " and i < 30]")),
    Wrong("limit/counts-from-one", "first-hypothesis", LIVE, LIVE.replace("]", " and i]")),
    Wrong("limit/recent-examples", "told-early",
          ADD, f"self.order = [*getattr(self, 'order', []), example]\n        {ADD}",
          LIVE, "enumerate(self.missed) if not missed & {*self.order[-16:]}]",
          "return not self.missed[i]", "return True"),
    Wrong("limit/asks-only-once", "withheld", "return not self.missed[i]", "return False"),
    Wrong("limit/compares-a-hundred-points", "far-difference", CHOOSE,
          "self.choose([min(live, key=lambda i: sum(self.holds(i, y) for y in range(100)))])"),
    Wrong("limit/forgets-the-current-example", "multiples",
          ADD, f"self.current = example\n        {ADD}",
          UNSEEN, UNSEEN.replace(":", " or x == self.current:")),
    *in_both("compares-up-to-the-examples", "drawn", "if k < unbroken or not inside[k]]",
             "if k < unbroken or not inside[k] or x > max(self.seen)]",
             "range(unbroken), x)", "(k for k, held in enumerate(inside) if held), x)"),
    *in_both("short-search", "growing-gaps", "if critical[-1] in least:",
             "if x > max(self.seen) + 25:\n                    return x\n                "
             "if critical[-1] in least:"),
    Wrong("noisy-limit/trusts-noise", "noise-first", PLACES, "return super().live()"),
    Wrong("noisy-limit/three-noisy-points", "much-noise",
          PLACES, "return [i for i, missed in enumerate(self.missed) if len(missed) <= 3]"),
    Wrong("noisy-limit/fewest-misses", "tails", PLACES,
          "least = min(map(len, self.missed))\n        "
          "return [i for i, missed in enumerate(self.missed) if len(missed) == least]"),
    Wrong("noisy-limit/noise-comes-early", "late-noise",
          ADD, f"self.order = [*getattr(self, 'order', []), example]\n        {ADD}",
          PLACES, "return [i for i, m in enumerate(self.missed) if m <= {*self.order[:12]}]"),
]
# fmt: on

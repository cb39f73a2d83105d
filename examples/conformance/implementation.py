"""Every suite of the protocol in plain Python. Copy it, and swap in your own functions.

limitcheck conform -- python implementation.py
limitcheck attack rows-and-columns --threshold '2n + 2' -- python implementation.py
"""

import json
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import count
from math import lcm


def contains(h, x):
    if x < h["threshold"]:
        return x in h["below"]
    return x % h["modulus"] in h["residues"]


def prepared(sets):
    """The class, quick to look points up in, with a threshold and a period that suit all of it."""
    sets = [{**h, "below": set(h["below"]), "residues": set(h["residues"])} for h in sets]
    threshold = max(h["threshold"] for h in sets)
    period = lcm(*(h["modulus"] for h in sets))
    return sets, threshold, period


def lines(sets):
    """(|V|, |∩V|) for each minimal subfamily V with a finite intersection. V is a bit mask."""
    sets, threshold, period = prepared(sets)

    def holders(x):
        return sum(contains(h, x) << i for i, h in enumerate(sets))

    early = [holders(x) for x in range(threshold)]
    recurring = {holders(x) for x in range(threshold, threshold + period)}
    finite = {v for v in range(1, 2 ** len(sets)) if all(v & ~mask for mask in recurring)}
    found = []
    for v in sorted(finite):
        if not any(v ^ 1 << i in finite for i in range(len(sets)) if v >> i & 1):
            found.append((v.bit_count(), sum(v & mask == v for mask in early)))
    return found


def highest(lines, noise):
    return max((slope * noise + shared for slope, shared in lines), default=0)


def dimension(sets, noise):
    return highest(lines(sets), noise)


def closure(sets, sample, noise):
    sets, threshold, period = prepared(sets)
    consistent = [h for h in sets if sum(not contains(h, x) for x in set(sample)) <= noise]
    if not consistent:
        return "bottom"
    common = [x for x in range(threshold + period) if all(contains(h, x) for h in consistent)]
    if common and common[-1] >= threshold:
        return "inf"
    return common


class Generator:
    """Appendix E: play from the closure at the highest level n whose NC_n has been passed."""

    def __init__(self, sets):
        self.sets = prepared(sets)[0]
        self.lines = lines(sets)
        self.seen = set()
        self.misses = [0] * len(sets)
        self.level = -1

    def observe(self, example):
        if example not in self.seen:
            self.seen.add(example)
            for i, h in enumerate(self.sets):
                self.misses[i] += not contains(h, example)
        distinct = len(self.seen)
        while self.level < distinct and highest(self.lines, self.level + 1) < distinct:
            self.level += 1
        consistent = [h for h, n in zip(self.sets, self.misses, strict=True) if n <= self.level]
        return self.pick(consistent)

    def pick(self, consistent):
        """The least new point that they all hold. Their intersection is infinite, so one exists."""
        new = (x for x in count() if x not in self.seen)
        return next(x for x in new if all(contains(h, x) for h in consistent))


generator = Generator


class Majority:
    """For `attack`, on the rows and columns of the grid: play on the line with most examples."""

    def __init__(self):
        self.shown = set()
        self.votes = Counter()

    def observe(self, example):
        a, b = map(int, example)  # integers from 2^53 on come as decimal strings
        if (a, b) not in self.shown:
            self.shown.add((a, b))
            self.votes.update([("column", a), ("row", b)])
        ((kind, at), _) = self.votes.most_common(1)[0]
        line = ((at, k) if kind == "column" else (k, at) for k in count())
        return next(point for point in line if point not in self.shown)


def match(pattern, string):
    index = 0
    for letters in pattern:
        while index < len(string) and string[index] not in letters:
            index += 1
        if index == len(string):
            return None
        index += 1
    return index


def learner(alphabet, length, epsilon, tolerance):
    """Theorem 1's learner, repaired. It yields each query, and is sent the answer."""
    rare = epsilon / (2 * len(alphabet) * length) - tolerance
    common = ""
    for letter in alphabet:
        if (yield {"event": [{"fact": "letter", "position": 1, "letter": letter}]}) > rare:
            common += letter

    def positive_given(*facts):
        only = {"fact": "only", "letters": common}
        return {"event": [{"fact": "positive"}], "given": [*facts, only]}

    if (yield positive_given()) <= epsilon / 2 - tolerance:
        return None
    pattern = []
    while len(pattern) < length:
        positive = yield positive_given({"fact": "contains", "pattern": pattern})
        if positive >= 1 - epsilon / 2 + tolerance:
            break
        score = {}
        for letter in common:
            follows = {"fact": "follows", "pattern": pattern, "letter": letter}
            score[letter] = yield positive_given(follows)
        best = max(score.values())
        pattern.append("".join(a for a in common if score[a] >= best - 2 * tolerance))
    return pattern


class LimitGenerator:
    """Kleinberg and Mullainathan's method. `holds(i, x)` says whether hypothesis i holds x."""

    def __init__(self, holds):
        self.holds = holds
        self.seen = set()
        self.missed = []

    def observe(self, example):
        self.seen.add(example)
        for i, missed in enumerate(self.missed):
            if self.worth_asking(i) and not self.holds(i, example):
                missed.add(example)
        newest = len(self.missed)
        self.missed.append({x for x in self.seen if not self.holds(newest, x)})
        live = self.live()
        return self.choose(live) if live else 0

    def worth_asking(self, i):
        return not self.missed[i]

    def live(self):
        """The consistent hypotheses among the first t, in round t."""
        return [i for i, missed in enumerate(self.missed) if not missed]

    def choose(self, live):
        """The least new point of the last hypothesis that lies, so far, in all those before it."""
        critical, least = range(len(live)), {}
        for x in count():
            if x not in self.seen:
                inside = [self.holds(i, x) for i in live[: critical[-1] + 1]]
                unbroken = [*inside, False].index(False)
                critical = [k for k in critical if k < unbroken or not inside[k]]
                least = dict.fromkeys(range(unbroken), x) | least
                if critical[-1] in least:
                    return least[critical[-1]]


class NoisyLimitGenerator(LimitGenerator):
    """Each miss moves a hypothesis one place back, so only the target's near copies stay ahead."""

    def worth_asking(self, i):
        return True

    def live(self):
        places = sorted((i + len(missed), i) for i, missed in enumerate(self.missed))
        return [i for place, i in places if place < len(self.missed)]


limit_generator, noisy_limit_generator = LimitGenerator, NoisyLimitGenerator


def oracle():
    """`holds` for one game. It asks about 128 points at a time, and never twice."""

    @cache
    def block(i, start):
        ask = {"hypothesis": i, "points": [*range(start, start + 128)]}
        print(json.dumps({"ask": ask}), flush=True)
        return json.loads(sys.stdin.readline())["values"]

    return lambda i, x: block(i, x - x % 128)[x % 128]


def resume(lesson, answer):
    try:
        return {"query": lesson.send(answer)}
    except StopIteration as end:
        return {"pattern": end.value}


def main():
    sys.stdin.reconfigure(encoding="utf-8")
    for line in sys.stdin:
        request = json.loads(line)
        op = request["op"]
        if op == "hello":
            suites = ["dimension", "closure", "generator", "subsequence", "sq-learner", "attack"]
            reply = {"protocol": 1, "suites": [*suites, "limit", "noisy-limit"]}
        elif op == "dimension":
            reply = {"value": dimension(request["class"], request["noise"])}
        elif op == "closure":
            reply = {"closure": closure(request["class"], request["sample"], request["noise"])}
        elif op == "start":
            game = generator(request["class"]) if "class" in request else Majority()
            reply = {}
        elif op == "begin":
            game = (noisy_limit_generator if request["noisy"] else limit_generator)(oracle())
            reply = {}
        elif op in ("observe", "show"):
            reply = {"output": game.observe(request["example"])}
        elif op == "match":
            reply = {"index": match(request["pattern"], request["string"])}
        elif op == "learn":
            accuracy = Fraction(request["epsilon"]), Fraction(request["tolerance"])
            lesson = learner(request["alphabet"], request["length"], *accuracy)
            reply = resume(lesson, None)
        elif op == "answer":
            reply = resume(lesson, request["value"] and Fraction(request["value"]))
        else:
            reply = {"error": f"unknown op {op}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()

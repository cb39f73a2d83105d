"""A correct program for all seven suites, written from the description of the protocol alone.

Each suite is a class with small methods, so that a wrong program can replace exactly one of them.
Sets of points are held as integers, with bit x set for point x.
"""

import json
import math
import sys
from fractions import Fraction
from itertools import count

BLOCK = 256


def points_of(bits):
    """Return the points of a bit set in increasing order."""
    return [x for x, digit in enumerate(reversed(bin(bits))) if digit == "1"]


def least(bits):
    """Return the least point of a bit set, or infinity if it is empty."""
    return (bits & -bits).bit_length() - 1 if bits else math.inf


class Hypothesis:
    """An eventually periodic set of points."""

    def __init__(self, fields):
        self.threshold = fields["threshold"]
        self.below = set(fields["below"])
        self.modulus = fields["modulus"]
        self.residues = set(fields["residues"])

    def __contains__(self, x):
        if x < self.threshold:
            return x in self.below
        return x % self.modulus in self.residues

    def bits(self, end):
        """Return the points below `end` as a bit set."""
        return int("".join("1" if x in self else "0" for x in reversed(range(end))), 2)


class Family:
    """A finite class, whose hypotheses are referred to by their positions."""

    def __init__(self, fields):
        self.hypotheses = [Hypothesis(one) for one in fields]
        self.threshold = max(h.threshold for h in self.hypotheses)
        self.end = self.threshold + self.period()
        self.bits = [h.bits(self.end) for h in self.hypotheses]

    def period(self):
        return math.lcm(*(h.modulus for h in self.hypotheses))

    def intersection(self, members):
        common = (1 << self.end) - 1
        for i in members:
            common &= self.bits[i]
        return common

    def is_infinite(self, common):
        return common >> self.threshold != 0

    def finite_subfamilies(self):
        """Map each subfamily with a finite intersection, as a bit set, to the size of that."""
        table = [(1 << self.end) - 1]
        for bits in self.bits:
            table += [common & bits for common in table]
        return {v: c.bit_count() for v, c in enumerate(table) if not self.is_infinite(c)}

    def is_minimal(self, subfamily, finite):
        return all(subfamily ^ (1 << i) not in finite for i in points_of(subfamily))

    def lines(self):
        """Return the intersection size and the member count of each minimal subfamily."""
        finite = self.finite_subfamilies()
        return {(size, v.bit_count()) for v, size in finite.items() if self.is_minimal(v, finite)}


class Suite:
    """A suite answers each request with the method whose name is `on_` and the operation."""

    name = ""


class Dimension(Suite):
    name = "dimension"
    family_type = Family

    def value(self, lines, noise):
        return max((size + noise * members for size, members in lines), default=0)

    def on_dimension(self, request):
        return {"value": self.value(self.family_type(request["class"]).lines(), request["noise"])}


class Closure(Suite):
    name = "closure"

    def misses(self, hypothesis, sample):
        return sum(x not in hypothesis for x in set(sample))

    def version_space(self, family, sample, noise):
        return [i for i, h in enumerate(family.hypotheses) if self.misses(h, sample) <= noise]

    def is_infinite(self, family, members):
        return family.is_infinite(family.intersection(members))

    def finite_closure(self, family, members):
        return points_of(family.intersection(members))

    def on_closure(self, request):
        family = Family(request["class"])
        members = self.version_space(family, request["sample"], request["noise"])
        if not members:
            return {"closure": "bottom"}
        if self.is_infinite(family, members):
            return {"closure": "inf"}
        return {"closure": self.finite_closure(family, members)}


class Generator(Suite):
    name = "generator"

    def on_start(self, request):
        self.family = Family(request["class"])
        self.lines = self.family.lines()
        self.misses = [0] * len(self.family.hypotheses)
        self.seen = set()
        self.rounds = 0
        return {}

    def dimension(self, noise):
        return Dimension().value(self.lines, noise)

    def reached(self, noise):
        return self.dimension(noise) < len(self.seen)

    def level(self):
        return next((n for n in range(self.rounds, 0, -1) if self.reached(n)), 0)

    def excluded(self, example):
        return self.seen

    def on_observe(self, request):
        example = request["example"]
        self.rounds += 1
        if example not in self.seen:
            self.seen.add(example)
            for i, hypothesis in enumerate(self.family.hypotheses):
                self.misses[i] += example not in hypothesis
        level = self.level()
        members = [i for i, misses in enumerate(self.misses) if misses <= level]
        return {"output": self.pick(members, self.excluded(example))}

    def pick(self, members, excluded):
        """Return the least new point of the closure, or the least new point if it has none."""
        family = self.family
        common = family.intersection(members)
        points = points_of(common)
        tail = [x for x in points if x >= family.threshold]
        shift = 0
        while points:
            for x in points:
                if x + shift not in excluded:
                    return x + shift
            points = tail
            shift += family.end - family.threshold
        return next(x for x in count() if x not in excluded)


class Subsequence(Suite):
    name = "subsequence"

    def find(self, letters, string, start):
        """Return the first position from `start` on that has one of the letters, if any."""
        return next((i for i in range(start, len(string)) if string[i] in letters), None)

    def index(self, pattern, string):
        end = 0
        for letters in pattern:
            position = self.find(letters, string, end)
            if position is None:
                return None
            end = position + 1
        return end

    def on_match(self, request):
        return {"index": self.index(request["pattern"], request["string"])}


class Dialogue(Suite):
    """A suite whose work is a coroutine that yields questions and returns its last answer."""

    def resume(self, value=None):
        try:
            return self.task.send(value)
        except StopIteration as finished:
            return finished.value


class Learner(Dialogue):
    name = "sq-learner"

    def on_learn(self, request):
        self.alphabet = request["alphabet"]
        self.length = request["length"]
        self.epsilon = Fraction(request["epsilon"])
        self.tolerance = Fraction(request["tolerance"])
        self.task = self.learn()
        return self.resume()

    def on_answer(self, request):
        value = request.get("value")
        return self.resume(Fraction(0 if value is None else value))

    def query(self, event, *given):
        return {"query": {"event": [event], "given": list(given)}}

    def is_full(self, pattern):
        return len(pattern) >= self.length

    def window(self):
        return 2 * self.tolerance

    def next_set(self, scores):
        floor = max(scores.values()) - self.window()
        return "".join(letter for letter, score in scores.items() if score >= floor)

    def learn(self):
        epsilon, tolerance = self.epsilon, self.tolerance
        rare = epsilon / (2 * len(self.alphabet) * self.length) - tolerance
        kept = ""
        for letter in self.alphabet:
            if (yield self.query({"fact": "letter", "position": 1, "letter": letter})) > rare:
                kept += letter
        only = {"fact": "only", "letters": kept}
        positive = {"fact": "positive"}
        if (yield self.query(positive, only)) <= epsilon / 2 - tolerance:
            return {"pattern": None}
        pattern = []
        while not self.is_full(pattern):
            contains = {"fact": "contains", "pattern": pattern}
            if (yield self.query(positive, only, contains)) >= 1 - epsilon / 2 + tolerance:
                break
            scores = {}
            for letter in kept:
                follows = {"fact": "follows", "pattern": pattern, "letter": letter}
                scores[letter] = yield self.query(positive, only, follows)
            pattern = [*pattern, self.next_set(scores)]
        return {"pattern": pattern}


class Limit(Dialogue):
    name = "limit"

    def on_begin(self, request):
        self.noisy = request["noisy"]
        self.seen = 0
        self.blocks = 0
        self.known = []
        self.held = []
        return {}

    def on_show(self, request):
        self.example = request["example"]
        self.seen |= 1 << self.example
        self.blocks |= ((1 << BLOCK) - 1) << (self.example // BLOCK * BLOCK)
        self.known.append(0)
        self.held.append(0)
        self.task = self.play()
        return self.resume()

    def on_members(self, request):
        return self.resume(request["values"])

    def fetch(self, i, wanted):
        """Ask hypothesis i about those of the wanted points that are not yet known."""
        if points := points_of(wanted & ~self.known[i]):
            values = yield {"ask": {"hypothesis": i, "points": points}}
            self.known[i] |= wanted
            self.held[i] |= sum(value << x for x, value in zip(points, values, strict=True))

    def listed(self, misses):
        """Return the candidates in order, given the misses of the first t hypotheses."""
        if not self.noisy:
            return [i for i, missed in enumerate(misses) if not missed]
        places = sorted((i + missed, i) for i, missed in enumerate(misses))
        return [i for place, i in places if place < len(misses)]

    def unobserved(self, points):
        return points & ~self.seen

    def narrow(self, earlier, points):
        """Return what the next candidate must lie within, after a candidate with these points."""
        return earlier & points

    def conflicts(self, points, earlier):
        """Return the points that keep a candidate from being critical."""
        return self.unobserved(points) & ~earlier

    def choose(self, candidates):
        """Return the output, or None if the candidates are not yet known far enough."""
        earlier = -1
        rows = []
        for points in candidates:
            rows.append((least(self.unobserved(points)), least(self.conflicts(points, earlier))))
            earlier = self.narrow(earlier, points)
        # The last critical candidate changes only when m reaches its first conflict.
        m = 0
        for first, conflict in reversed(rows):
            if conflict == math.inf:
                return None if first == math.inf else first
            if max(m, first) < conflict:
                return first
            m = max(m, conflict)
        return None

    def play(self):
        for i in range(len(self.held)):
            yield from self.fetch(i, self.blocks)
        listed = self.listed([(self.seen & ~held).bit_count() for held in self.held])
        if not listed:
            return {"output": self.seen.bit_length()}
        horizon = BLOCK
        while True:
            prefix = (1 << horizon) - 1
            for i in listed:
                yield from self.fetch(i, prefix)
            output = self.choose([self.held[i] & prefix for i in listed])
            if output is not None:
                return {"output": output}
            horizon += max(1, horizon // (2 * BLOCK)) * BLOCK


class NoisyLimit(Limit):
    name = "noisy-limit"


def serve(*suites):
    """Answer requests on standard input for the given suites, until the input ends."""
    handlers = {
        name.removeprefix("on_"): getattr(suite, name)
        for suite in suites
        for name in dir(suite)
        if name.startswith("on_")
    }
    handlers["hello"] = lambda _: {"protocol": 1, "suites": [suite.name for suite in suites]}
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        handler = handlers.get(request["op"])
        answer = handler(request) if handler else {"error": "The operation is not offered."}
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    serve(Dimension(), Closure(), Generator(), Subsequence(), Learner(), Limit(), NoisyLimit())

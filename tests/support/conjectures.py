"""Random conjectures with their meaning as Python functions, and brute force over small classes.

No meaning comes from the conjecture package: NC_n is found by trying samples, and ∞ is a float.
"""

import json
import math
import operator
from contextlib import suppress
from functools import cache
from itertools import combinations, combinations_with_replacement, product

from limitcheck.checkers.conjectures import candidates, refute
from limitcheck.checkers.conjectures.language import PREDICATES, negation
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.surveys import Surveyor
from limitcheck.checkers.conjectures.symbolic import Inquiry
from limitcheck.checkers.conjectures.theory import is_impossible
from limitcheck.checkers.conjectures.trials import try_candidate
from limitcheck.checkers.kinds.caching import class_cache
from limitcheck.questions.conjecture_search import ConjectureAnswer, SavedConjecture
from limitcheck.spec import INF, InputError
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.documents import validate
from limitcheck.spec.generation import NOTIONS, brute_force, region_class, settle

RELATIONS = {
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
}


class Undefined(Exception):
    pass


@class_cache(10**6)
def _nc(whole, names, noise):
    return settle(brute_force, whole.only(sorted(names)), noise).lower


def nc(case, names, noise):
    if not 0 <= noise < math.inf:
        raise Undefined
    return _nc(case["whole"], names, noise)


def core(case, names):
    size = case["whole"].only(names).core().size()
    return math.inf if size is INF else size


def slope(case, names):
    """With at most three hypotheses there is only one slope, so one step shows it."""
    return nc(case, names, 1) - nc(case, names, 0)


def add(a, b):
    if math.isnan(a + b):
        raise Undefined
    return a + b


def isqrt(a):
    if a < 0:
        raise Undefined
    return a if a == math.inf else math.isqrt(a)


OPERATIONS = {
    "({} + {})": add,
    "({} - {})": lambda a, b: add(a, -b),
    "({} * {})": lambda a, b: 0 if 0 in (a, b) else a * b,
    "min({}, {})": min,
    "max({}, {})": max,
}


def _class(random, variables):
    left, right = random.choice(variables), random.choice(variables)
    if left == right or random.random() < 0.4:
        return left, lambda case: case[left]
    sign, combine = random.choice([("|", operator.or_), ("&", operator.and_)])
    return f"{left} {sign} {right}", lambda case: combine(case[left], case[right])


def _term(random, variables, depth):
    if depth and random.random() < 0.6:
        (left, a), (right, b) = (_term(random, variables, depth - 1) for _ in "ab")
        if random.random() < 0.1:
            return f"isqrt({left})", lambda case: isqrt(a(case))
        shape = random.choice(list(OPERATIONS))
        return shape.format(left, right), lambda case: OPERATIONS[shape](a(case), b(case))
    text, of = _class(random, variables)
    number, shift = random.randrange(4), random.choice([-1, 0, 0, 1])
    dimension = f"NC({text}, n + {shift})", lambda case: nc(case, of(case), case["n"] + shift)
    return random.choice(
        [
            *[dimension] * 4,
            *[(str(number), lambda case: number), ("n", lambda case: case["n"])] * 2,
            (f"C({text})", lambda case: nc(case, of(case), 0)),
            (f"size({text})", lambda case: len(of(case))),
            (f"core({text})", lambda case: core(case, of(case))),
            (f"slope({text})", lambda case: slope(case, of(case))),
            ("inf", lambda case: math.inf),
        ]
    )


def statement(random, variables, depth=2):
    """The text of a statement, and the function that gives its truth in a case."""
    if depth and random.random() < 0.7:
        (left, a), (right, b) = (statement(random, variables, depth - 1) for _ in "ab")
        return random.choice(
            [
                (f"({left} and {right})", lambda case: a(case) and b(case)),
                *[(f"({left} or {right})", lambda case: a(case) or b(case))] * 2,
                *[(f"implies({left}, {right})", lambda case: not a(case) or b(case))] * 2,
                (f"(not {left})", lambda case: not a(case)),
            ]
        )
    of_classes = len(variables) > 1 and random.random() < 0.2
    (left, a), (right, b) = (
        _class(random, variables) if of_classes else _term(random, variables, 2) for _ in "ab"
    )
    relation = random.choice(list(RELATIONS))
    return f"{left} {relation} {right}", lambda case: RELATIONS[relation](a(case), b(case))


@cache
def small_classes(count):
    """Classes of `count` hypotheses with at most two points in finite regions, with that bulk."""
    names = [f"h{index + 1}" for index in range(count)]
    regions = [inside for size in range(1, count + 1) for inside in combinations(names, size)]
    found = []
    for sizes in product([0, 1, 2, INF], repeat=len(regions)):
        bulk = sizes.count(INF), sum(size for size in sizes if size is not INF)
        if bulk[0] <= 3 and bulk[1] <= (2 if count < 3 else 1):
            try:
                whole = region_class(zip(regions, sizes, strict=True))
            except InputError:
                continue
            if whole.cardinality() == count:
                found.append((whole, bulk))
    return found


def is_false(truth, case):
    try:
        return not truth(case)
    except Undefined:
        return False


def least_counterexample(truth, variables, largest):
    """The least (hypotheses, n, infinite regions, finite points) of a small counterexample."""
    for count, n in product(range(1, largest + 1), range(3)):
        for whole, bulk in sorted(small_classes(count), key=lambda pair: pair[1]):
            names = [h.name for h in whole.members]
            subsets = [frozenset(s) for k in range(count) for s in combinations(names, k + 1)]
            for parts in product(subsets, repeat=len(variables)):
                case = {"whole": whole, "n": n, **dict(zip(variables, parts, strict=True))}
                if len(frozenset().union(*parts)) == count and is_false(truth, case):
                    return count, n, *bulk
    return None


def compare_with_brute_force(random, largest):
    """Search one random conjecture both ways. Gives "refuted", "survived" or "unknown"."""
    variables = random.choice(["H", "H", "HG"])
    while True:
        text, truth = statement(random, variables)
        conjecture = parse_conjecture(text)
        if conjecture.classes == tuple(variables):
            break
    surveyor, goal = Surveyor(conjecture, range(1, largest + 1)), negation(conjecture.statement)
    survey = surveyor.finite(goal)
    if survey.example:
        survey = surveyor.shrunk(goal, survey)
    if survey.open or (survey.example and not survey.least):
        return "unknown"
    expected = least_counterexample(truth, variables, largest)
    if survey.example is None:
        assert expected is None, text
        return "survived"
    regions = survey.example.classes["H"]["regions"]
    sizes = [region["size"] for region in regions]
    case = {name: frozenset(data["members"]) for name, data in survey.example.classes.items()}
    case |= {"whole": parse_class({"regions": regions}), "n": survey.example.integers.get("n", 0)}
    cost = survey.size, case["n"], sizes.count("inf"), sum(s for s in sizes if s != "inf")
    assert is_false(truth, case), text
    assert expected is None or cost <= expected, text
    return "refuted"


def _about_notions(random, variables):
    """The text of an implication between random properties, levels, measures and inclusions."""

    def of():
        text = _class(random, variables)[0]
        return random.choice([*[text] * 3, f"add_finite({text})", f"remove_finite({text})"])

    def literal():
        atom = random.choices(
            [
                f"{random.choice(list(PREDICATES))}({of()})",
                f"in_the_limit({of()}, {random.randrange(4)})",
                f"{random.choice(['angluin', 'euc', 'antichain', 'singleton_cores'])}({of()})",
                f"{random.choice(['C', 'core', 'size'])}({of()}) == {random.choice(['0', 'inf'])}",
                f"{of()} <= {of()}",
                statement(random, variables, 0)[0],
            ],
            [10, 2, 2, 2, 1, 2],
        )[0]
        return f"{random.choice(['', 'not '])}({atom})"

    return f"implies({literal()} and {literal()}, {literal()})"


def cross_check(random, largest, count):
    """Put a random conjecture to the facts about all classes, and try to contradict a proof.

    The judge is `analyze` on `count` candidates. Gives "proved", "built" for a counterexample built
    from lines, or "open".
    """
    variables = random.choice(["H", "H", "HG"])
    while True:
        about_notions = random.random() < 0.7
        text = (
            _about_notions(random, variables) if about_notions else statement(random, variables)[0]
        )
        with suppress(InputError):  # It may have too many operations.
            if (conjecture := parse_conjecture(text)).classes == tuple(variables):
                break
    sizes = range(1, largest + 1 if conjecture.is_plain() else 1)
    surveyor, goal = Surveyor(conjecture, sizes), negation(conjecture.statement)
    if not surveyor.ask(is_impossible, goal):
        return "built" if surveyor.built(goal) else "open"
    assert surveyor.finite(goal).example is None, text
    for candidate in random.sample(list(candidates.ours(conjecture, 0)), count):
        tried = try_candidate(Inquiry(conjecture, goal, 5), (), candidate)
        assert tried.example is None, (text, candidate)
    return "proved"


def saved_case(conclusion):
    """What `--save` writes for a conclusion that was reached in this process."""
    return json.loads(json.dumps(ConjectureAnswer(**vars(conclusion)).evidence()))


def replayed(data):
    return validate(SavedConjecture, data).judge()


def union_statements():
    """Each statement implies(P(H) and Q(G), R(H | G)), and whether it is true."""
    names = {notion.definition: notion.id.replace("-", "_") for notion in NOTIONS.values()}
    names |= {"finite": "finite", "countable": "countable"}
    small, uniform = {"finite", "countable"}, {"finite", "2.4", "C.1", "2.5", "A.1"}

    def is_true(parts, whole):
        return {
            "2.5": parts == {"finite"},
            "A.1": parts == {"finite"},
            "2.6": parts <= small,
            "A.2": parts <= small,
            "2.7": parts <= small or parts == {"2.4"} or ("finite" in parts and "A.3" not in parts),
            "A.3": parts <= small or parts <= uniform or "finite" in parts,
        }.get(whole, False)

    return [
        (f"implies({names[p]}(H) and {names[q]}(G), {names[r]}(H | G))", is_true({p, q}, r))
        for p, q in combinations_with_replacement(names, 2)
        for r in names
        if r not in small
    ]


def check_union(text):
    """Gives "proved" only for every class, and "refuted" only if the saved case replays."""
    conclusion = refute(text)
    if conclusion.verdict == "refuted" and replayed(saved_case(conclusion)).outcome != "holds":
        return "not confirmed"
    return (
        "open"
        if conclusion.verdict == "proved" and not conclusion.all_classes
        else conclusion.verdict
    )

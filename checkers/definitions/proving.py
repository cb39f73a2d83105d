"""Proofs about every class, by Z3, over uninterpreted points and sets.

Each axiom is true of the subsets of a space with any non-empty class of infinite sets on it, so a
contradiction is a proof. A model may be no real class, so nothing else counts.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from limitcheck.checkers.kinds.notion_laws import LAWS, PROPERTIES
from limitcheck.checkers.smt.gateway import contradiction
from limitcheck.spec.definitions.statements import (
    NOTHING,
    SPACE,
    ClosureOf,
    Combined,
    Denied,
    Every,
    Has,
    SetTerm,
    Sort,
    Statement,
    Worded,
)
from limitcheck.spec.definitions.theorems import Condition, theorems

ON_Z3 = "that Z3 is right"

_AXIOMS = """
(declare-sort Point 0) (declare-sort Points 0)
(declare-fun in (Point Points) Bool) (declare-fun within (Points Points) Bool)
(declare-fun member (Points) Bool) (declare-fun finite (Points) Bool)
(declare-const space Points) (declare-const nothing Points) (declare-const some-member Points)
(declare-fun single (Point) Points) (declare-fun stray (Points Points) Point)
(declare-fun both (Points Points) Points) (declare-fun either (Points Points) Points)
(declare-fun less (Points Points) Points)
(assert (and (member some-member) (finite nothing) (not (finite space))))
(assert (forall ((A Points)) (! (=> (member A) (not (finite A))) :pattern ((member A)))))
(assert (forall ((x Point) (A Points)) (! (and (in x space) (not (in x nothing)))
  :pattern ((in x A)))))
(assert (forall ((x Point)) (! (and (in x (single x)) (finite (single x))) :pattern ((single x)))))
(assert (forall ((x Point) (y Point)) (! (= (in y (single x)) (= x y))
  :pattern ((in y (single x))))))
(assert (forall ((x Point) (A Points) (B Points)) (! (=> (and (within A B) (in x A)) (in x B))
  :pattern ((within A B) (in x A)) :pattern ((within A B) (in x B)))))
(assert (forall ((A Points) (B Points)) (! (and
  (or (within A B) (and (in (stray A B) A) (not (in (stray A B) B))))
  (=> (within A B) (within B A) (= A B))) :pattern ((within A B)))))
(assert (forall ((A Points) (B Points)) (! (=> (finite B) (within A B) (finite A))
  :pattern ((finite A) (finite B)))))
(assert (forall ((x Point) (A Points) (B Points)) (!
  (= (in x (both A B)) (and (in x A) (in x B))) :pattern ((in x (both A B))))))
(assert (forall ((x Point) (A Points) (B Points)) (!
  (= (in x (either A B)) (or (in x A) (in x B))) :pattern ((in x (either A B))))))
(assert (forall ((x Point) (A Points) (B Points)) (!
  (= (in x (less A B)) (and (in x A) (not (in x B)))) :pattern ((in x (less A B))))))
"""
_RANKS = """
(declare-fun rank (Point) Int) (declare-fun bound (Points) Int)
(declare-fun beyond (Points Points) Point)
(assert (forall ((x Point) (A Points)) (! (=> (finite A) (in x A) (<= (rank x) (bound A)))
  :pattern ((finite A) (in x space)))))
(assert (forall ((A Points) (B Points)) (! (=> (finite B) (or (finite A)
  (and (in (beyond A B) A) (> (rank (beyond A B)) (bound B))))) :pattern ((finite A) (finite B)))))
"""
"""The space is countable. Number its points: a set is finite exactly if its numbers are bounded."""
_CLOSURE = """
(declare-fun closure{n} (Points) Points) (declare-fun lacking{n} (Point Points) Points)
(define-fun fits{n} ((A Points) (B Points)) Bool (and (member B) (not {too_many})))
(assert (forall ((x Point) (A Points) (B Points)) (!
  (=> (in x (closure{n} A)) (fits{n} A B) (in x B)) :pattern ((in x (closure{n} A)) (member B)))))
(assert (forall ((x Point) (A Points)) (! (or (in x (closure{n} A))
  (and (fits{n} A (lacking{n} x A)) (not (in x (lacking{n} x A)))))
  :pattern ((in x (closure{n} A))))))
"""
_QUICK = (("", 1, False), ("", 2, False))
_THOROUGH = (*_QUICK, ("", 3, False), (_RANKS, 1, False), (_RANKS, 2, False), ("", 1, True))
"""For each attempt: further axioms, the weight of a quantifier, and whether Z3 may guess instances.

Z3 gets lost in terms that a proof does not need, and a greater weight keeps the terms shallower.
"""
_EFFORT = 150_000

_OPERATIONS = {"∩": "both", "∪": "either", "−": "less"}


@dataclass(frozen=True)
class Proof:
    """The theorems that Z3 used beside the definitions themselves, each as a sentence."""

    reasons: tuple[str, ...]
    assumes: tuple[str, ...] = (ON_Z3,)


def impossible(truths: Mapping[Condition, bool], *, thorough: bool = True) -> Proof | None:
    """A proof that no non-empty class has all of these truth values, if Z3 finds one."""
    script = _Script()
    for condition, true in truths.items():
        script.require(
            script.condition(condition) if true else f"(not {script.condition(condition)})"
        )
    reasons = {}
    if any(isinstance(condition, str) for condition in truths):
        laws: dict[str, tuple[Condition, ...]] = {str(t): t[:2] for t in theorems()}
        laws |= {str(law): (*law.premises, law.conclusion) for law in LAWS}
        for index, (sentence, conditions) in enumerate(laws.items()):
            reasons[switch := f"law{index}"] = sentence
            sides = " ".join(map(script.condition, conditions))
            script.lines.append(f"(declare-const {switch} Bool)")
            script.require(f"(=> {switch} {sides})")
    for axioms, weight, guessing in _THOROUGH if thorough else _QUICK:
        text = "\n".join([_AXIOMS, axioms, *script.lines])
        text = text.replace(" :pattern", f" :weight {weight} :pattern")
        used = contradiction("definitions", text, list(reasons), guessing=guessing, effort=_EFFORT)
        if used is not None:
            return Proof(tuple(reasons[switch] for switch in used))
    return None


class _Script:
    """Statements in SMT-LIB. A variable goes by its depth, so no user's name reaches Z3."""

    def __init__(self) -> None:
        self.lines = [f"(declare-const is-{name} Bool)" for name in PROPERTIES]

    def require(self, formula: str) -> None:
        self.lines.append(f"(assert {formula})")

    def condition(self, condition: Condition) -> str:
        if isinstance(condition, str):
            return f"is-{condition}"
        return self._truth(condition.statement, {SPACE: "space", NOTHING: "nothing"}, 0)

    def _truth(self, statement: Statement, values: Mapping[str, str], depth: int) -> str:
        match statement:
            case Has(Combined(left, "−", right), 1):
                return f"(not (within {self._set(left, values)} {self._set(right, values)}))"
            case Has(points, int(least)):
                term = self._set(points, values)  # Saying that an infinite set will do helps Z3.
                return f"(or (not (finite {term})) {_at_least(term, least)})"
            case Has(points):
                return f"(not (finite {self._set(points, values)}))"
            case Worded(inner):
                return self._truth(inner, values, depth)
            case Denied(inner):
                return f"(not {self._truth(inner, values, depth)})"
            case Every(parts):
                return f"(and true true {' '.join(self._truth(p, values, depth) for p in parts)})"
        value = name = f"v{depth}"
        sort, trigger, also = "Points", f"(member {name})", "true"
        if statement.sort is Sort.POINT:
            sort, value, trigger = "Point", f"(single {name})", f"(in {name} space)"
            also = f"(in {name} {self._set(statement.within, values)})"
        elif statement.sort is Sort.FINITE_SET:
            trigger = f"(finite {name})"
            also = f"(within {name} {self._set(statement.within, values)})"
        body = self._truth(statement.body, {**values, statement.name: value}, depth + 1)
        none = f"(! (not (and {trigger} {also} {body})) :pattern ({trigger}))"
        return f"(not (forall (({name} {sort})) {none}))"

    def _set(self, term: SetTerm, values: Mapping[str, str]) -> str:
        match term:
            case Combined(left, sign, right):
                return f"({_OPERATIONS[sign]} {self._set(left, values)} {self._set(right, values)})"
            case ClosureOf(sample, noise):
                too_many = _at_least("(less A B)", noise + 1) if noise else "(not (within A B))"
                axioms = _CLOSURE.format(n=noise, too_many=too_many)
                self.lines += [axioms] * (axioms not in self.lines)
                return f"(closure{noise} {self._set(sample, values)})"
        return values[term]


def _at_least(points: str, count: int) -> str:
    each = [f"y{index}" for index in range(count)]
    facts = [f"(in {y} {points})" for y in each] + [f"(distinct {' '.join(each)})"] * (count > 1)
    bound = " ".join(f"({y} Point)" for y in each)
    return f"(exists ({bound}) (and true {' '.join(facts)}))" if each else "true"

"""Statements as lists of comparisons between named quantities, and the argument when one fails.

A statement of real arithmetic is written once, for Z3's terms and for a saved case's fractions. It
is a generator whose positional parameters are its variables. It yields its premises, as
comparisons, and after them its conclusions, as relations.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import partial
from inspect import Parameter, signature
from typing import Any, Literal, NamedTuple, TypeAlias

from limitcheck.checkers import Budget, Claim, Control, Obligation, Prove, Search, Verdict
from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.spec import InputError, Judgement, Step, Table, holds, vacuous, violated
from limitcheck.spec.formats import Case, StoredFraction
from limitcheck.spec.judgements import Math, Sentence
from limitcheck.spec.shuffle import Instance
from limitcheck.spec.shuffle.queries import Event, show_probability
from limitcheck.spec.shuffle.tolerances import Real

_TESTS = {"=": operator.eq, "≤": operator.le, "≥": operator.ge, "<": operator.lt, ">": operator.gt}
_WORDS = {"=": "equal", "≤": "be at most", "≥": "be at least", "<": "be below", ">": "exceed"}
_DIGITS = 5
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")
_NOTATION = {
    "ℓ": "$V$, or $v$, is the part of $U$ that has been learnt, and $ℓ$ is its length. $L$ is that "
    "of $U$.",
    "⊑": "$V ⊑ x$ says that $x$ holds $V$.",
    "I_": "$I_V$ is the position at which the earliest match of a pattern $V$ ends.",
    "⟨": "$⟨h→k⟩$ in $V$ skips from position $h$ to position $k$ without reading.",
    " follows ": "“a follows $V$” says that a is the letter right after the earliest match of $V$.",
    "θ": "$θ_{V,a} = a$ says that a is the letter right after the earliest match of $V$, or else "
    "that $x$ does not hold $V$ before its last letter.",
    "λ": "$λ$ is the empty pattern.",
    "x_": "$x_i$ is the letter at position $i$.",
    "x ∈": "$x ∈ [ab]*$ says that $x$ has no letters but a and b.",
    "|x|": "$|x|$ is the length of $x$.",
    "Q(": "$Q(j,i)$ is the probability that $i$ letters match exactly $j$ elements of $U′$, which "
    "is $U$ with its element $ℓ + 1$ moved to the end and then repeated.",
    "Q̃(": "$Q̃(j,i)$ is the probability that the longest suffix of $U$ in the last $i$ letters has "
    "$j$ elements.",
}


def prose(text: str) -> Sentence:
    """A sentence of ours whose mathematics stands between dollar signs."""
    return Sentence(*(Math(part) if i % 2 else part for i, part in enumerate(text.split("$"))))


def legend(text: str) -> list[str]:
    """The meaning of each of the paper's symbols that a text uses, for `prose`."""
    return [meaning for symbol, meaning in _NOTATION.items() if symbol in text]


def number(value: Fraction | int, digits: int = _DIGITS) -> str:
    """A rational for a reader: exact while that is short, and otherwise to so many digits."""
    height = max(abs(value.numerator), value.denominator)
    if height <= 100 or (value.denominator == 1 and height < 10**9):
        return str(value)
    near_one = 0 < 1 - value < Fraction(1, 10**4)
    shown = 1 - value if near_one else value
    # Decimal would convert every digit of a long numerator and denominator before dividing.
    spare = max(0, min(shown.numerator.bit_length(), shown.denominator.bit_length()) - 1000)
    decimal = Context(prec=digits).divide(shown.numerator >> spare, shown.denominator >> spare)
    mantissa, _, exponent = f"{decimal:g}".partition("e")
    power = f"·10{exponent.translate(_RAISED)}" if exponent else ""
    rounded = "1 − " * near_one + (mantissa + power).removeprefix("1·")
    if height >= 10**8 and not spare and decimal == shown:
        return rounded
    return f"{value} ≈ {rounded}" if height < 10**9 else f"≈ {rounded}"


def digits_to_part(values: Sequence[Fraction | int], most: int = 200) -> int:
    """How many digits `number` needs to show which of these values differ, up to a limit."""
    distinct = set(values)
    enough = (
        k for k in range(_DIGITS, most) if len({number(v, k) for v in distinct}) == len(distinct)
    )
    return next(enough, most)


def probability(instance: Instance, event: Event, given: Event = ()) -> tuple[str, Fraction]:
    """The name and the value of Pr[event | given], as one side of a `Relation`."""
    value = instance.conditional(event, given) if given else instance.probability(event)
    return show_probability(event, given), value


class Relation(NamedTuple):
    """`left`, whose value is `value`, should stand in this relation to `right`."""

    left: str
    value: Real
    sign: Literal["=", "≤", "≥", "<", ">"]
    right: str
    bound: Real
    where: str = ""
    working: Callable[[], Iterable[Step]] = tuple
    """The steps that lead to the two values. They are written only if the relation fails."""

    @property
    def truth(self) -> Any:
        return _TESTS[self.sign](self.value, self.bound)

    def failure(self) -> Judgement:
        """The working, then the two values, and last whatever the working puts after `TRACE`."""
        digits = digits_to_part([self.value, self.bound])
        sides = ((self.left, number(self.value, digits)), (self.right, number(self.bound, digits)))
        values = " and ".join(f"{name} is {text}" for name, text in sides if name != text)
        steps, text = tuple(self.working()), f"{self.left} {self.right} {self.where}"
        deciding = [*steps, TRACE].index(TRACE)
        return violated(
            *(steps[:deciding] or map(prose, legend(text))),
            f"For {self.where}, {values}." if self.where else f"Here {values}.",
            f"The claim needs {self.left} to {_WORDS[self.sign]} {self.right}.",
            *steps[deciding:],
        )


def judge_relations(relations: Iterable[Relation]) -> Judgement:
    """The first relation that fails. A case that gives rise to none has not met the premises."""
    judgement = vacuous("The premises are not met.")
    for relation in relations:
        if not relation.truth:
            return relation.failure()
        judgement = holds()
    return judgement


def check_relations(statement: Callable[[Any], Iterable[Relation]], case: Case) -> Judgement:
    return judge_relations(statement(case))


def control(
    description: str, search: Search[Any] | None = None, **changes: Any
) -> Callable[[Any], Control]:
    """The control that gives other keywords to a statement, or other parts to a promise."""

    def of(subject: Any) -> Control:
        changed = getattr(subject, "changed", partial(partial, subject))
        return Control(description, subject=changed(**changes), search=search)

    return of


@dataclass(frozen=True)
class CaseFamily:
    """A kind of case, a search through it and a way to judge it, shared by several claims."""

    case: type[Case]
    search: Search[Any]
    check: Callable[[Any, Any], Judgement] = check_relations

    def claim(
        self,
        claim_id: str,
        statement: str,
        subject: object,
        *controls: Control | Callable[[Any], Control],
        **parts: Any,
    ) -> AnyClaim:
        """A `Claim` about these cases. One that comes with a finding is expected to be refuted."""
        return Claim(
            claim_id,
            statement,
            subject=subject,
            check=self.check,
            case=self.case,
            search=self.search,
            controls=[c if isinstance(c, Control) else c(subject) for c in controls],
            expected=Verdict.REFUTED if "finding" in parts else None,
            **parts,
        )


Lines: TypeAlias = Iterator[Any]
Algebra: TypeAlias = Callable[..., Lines]


class Values(Case):
    """A value for each variable."""

    values: dict[str, StoredFraction]

    def introduction(self) -> tuple[Step, ...]:
        return (Table(tuple(self.values), (tuple(map(number, self.values.values())),)),)


def between(low: Real, value: Real, high: Real) -> tuple[Any, Any]:
    return low <= value, value <= high


def sizes(epsilon: Real, *counts: Real) -> tuple[Any, ...]:
    """0 < ε ≤ 1, and s, n ≥ 1. Counts range over the reals, which include the integers."""
    return epsilon > 0, epsilon <= 1, *(count >= 1 for count in counts)


def _variables(statement: Algebra) -> list[str]:
    parameters = signature(statement).parameters.values()
    return [p.name for p in parameters if p.kind is not Parameter.KEYWORD_ONLY]


def _check(statement: Algebra, case: Values) -> Judgement:
    if case.values.keys() != set(variables := _variables(statement)):
        raise InputError(f"values: give exactly {', '.join(variables)}")
    relations = []
    for line in statement(**case.values):
        if isinstance(line, Relation):
            relations.append(line)
        elif not line:
            return vacuous("These values do not meet the premises.")
    return judge_relations(relations)


def _obligations(statement: Algebra, budget: Budget) -> Iterator[Obligation[Values]]:
    """One obligation for each conclusion, which Z3 decides for all real values."""
    from limitcheck.checkers.smt.gateway import Problem, Sat

    name = (statement.func if isinstance(statement, partial) else statement).__name__.strip("_")
    problem = Problem(name)
    terms = {variable: problem.real(variable) for variable in _variables(statement)}

    def read(model: Sat) -> Values:
        return Values(values={variable: model.fraction(term) for variable, term in terms.items()})

    for line in statement(**terms):
        if isinstance(line, Relation):
            yield Obligation(problem, line.truth, read)
        else:
            problem.require(line)


def reals(scope: str) -> CaseFamily:
    """The family of all real values of a statement's variables, as `scope` describes them."""
    return CaseFamily(Values, Prove(_obligations, scope), _check)

"""Building, evaluating and rewriting the formulas of `spec.logic.terms`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm

from limitcheck.spec.logic.terms import (
    RELATIONS,
    And,
    Comparison,
    Exists,
    Formula,
    Not,
    Or,
    Quotient,
    Remainder,
    Scaled,
    Sum,
    Term,
)


def names(letter: str, count: int) -> list[str]:
    """So many variables, as in x0, x1, x2."""
    return [f"{letter}{index}" for index in range(count)]


def every(*parts: Formula) -> Formula:
    return And(parts)


def some(*parts: Formula) -> Formula:
    return Or(parts)


def exists(variables: Sequence[str], body: Formula) -> Formula:
    for variable in reversed(variables):
        body = Exists(variable, body)
    return body


def forall(variables: Sequence[str], body: Formula) -> Formula:
    return Not(exists(variables, Not(body)))


def implies(premise: Formula, conclusion: Formula) -> Formula:
    return some(Not(premise), conclusion)


def within(radius: Term, point: Iterable[Term]) -> Formula:
    """No coordinate exceeds the radius in absolute value."""
    low = combine((-1, radius))
    return every(*(every(Comparison(low, "<=", x), Comparison(x, "<=", radius)) for x in point))


def before(first: Sequence[Term], second: Sequence[Term]) -> Formula:
    """The lexicographic order."""
    if not first:
        return False
    tied = every(Comparison(first[0], "==", second[0]), before(first[1:], second[1:]))
    return some(Comparison(first[0], "<", second[0]), tied)


def combine(*weighted: tuple[int, Term]) -> Term:
    """The sum of these multiples of terms, with like terms gathered."""
    factors: dict[Term, int] = {}

    def add(factor: int, term: Term) -> None:
        match term:
            case int():
                factors[1] = factors.get(1, 0) + factor * term
            case Sum(parts):
                for part in parts:
                    add(factor, part)
            case Scaled(inner_factor, inner):
                add(factor * inner_factor, inner)
            case _:
                factors[term] = factors.get(term, 0) + factor

    for pair in weighted:
        add(*pair)
    constant = factors.pop(1, 0)
    parts = [term if k == 1 else Scaled(k, term) for term, k in factors.items() if k]
    parts += [constant] if constant or not parts else []
    return parts[0] if len(parts) == 1 else Sum(tuple(parts))


def term_value(term: Term, values: Mapping[str, int]) -> int:
    match term:
        case str():
            return values[term]
        case int():
            return term
        case Sum(parts):
            return sum(term_value(part, values) for part in parts)
        case Scaled(factor, inner):
            return factor * term_value(inner, values)
        case Quotient(inner, divisor):
            return term_value(inner, values) // divisor
        case Remainder(inner, divisor):
            return term_value(inner, values) % divisor


def is_true(formula: Formula, values: Mapping[str, int]) -> bool:
    """The truth of a formula without quantifiers."""
    match formula:
        case Comparison(left, relation, right):
            return bool(RELATIONS[relation](term_value(left, values), term_value(right, values)))
        case And(parts):
            return all(is_true(part, values) for part in parts)
        case Or(parts):
            return any(is_true(part, values) for part in parts)
        case Not(inner):
            return not is_true(inner, values)
        case bool():
            return formula
    raise ValueError("a formula with a quantifier has no value by evaluation")


def compiled(formula: Formula, variables: Sequence[str]) -> Callable[..., bool]:
    """`is_true` as a function of the variables, in this order, which is far quicker to call."""

    def text(tree: Formula | Term) -> str:
        match tree:
            case str():
                return f"x{variables.index(tree)}"
            case int():
                return hex(tree)  # Python refuses to print very long decimal numbers.
            case Sum(parts) if len(parts) < 20:  # Python's parser nests a longer one too deeply.
                return f"({' + '.join(map(text, parts)) or 0})"
            case Sum(parts):
                return f"sum([{', '.join(map(text, parts))}])"
            case Scaled(factor, term):
                return f"({text(factor)} * {text(term)})"
            case Quotient(term, divisor) | Remainder(term, divisor):
                return (
                    f"({text(term)} {'//' if isinstance(tree, Quotient) else '%'} {text(divisor)})"
                )
            case Comparison(left, relation, right):
                return f"({text(left)} {relation} {text(right)})"
            case And(formulas):
                return f"({' and '.join(map(text, formulas)) or True})"
            case Or(formulas):
                return f"({' or '.join(map(text, formulas)) or False})"
            case Not(negated):
                return f"(not {text(negated)})"
        raise ValueError("a formula with a quantifier has no value by evaluation")

    # The text holds nothing but integers, operators and our own names for the variables.
    test: Callable[..., bool] = eval(f"lambda {', '.join(map(text, variables))}: {text(formula)}")
    return test


def term_with(term: Term, values: Mapping[str, Term]) -> Term:
    """The term with these terms in place of its variables."""
    match term:
        case str():
            return values.get(term, term)
        case int():
            return term
        case Sum(parts):
            return Sum(tuple(term_with(part, values) for part in parts))
        case Scaled(factor, inner):
            return Scaled(factor, term_with(inner, values))
        case Quotient(inner, divisor) | Remainder(inner, divisor):
            return type(term)(term_with(inner, values), divisor)


def substitute(formula: Formula, values: Mapping[str, Term], depth: int = 0) -> Formula:
    """The formula with these terms for its variables. The bound ones become k0, k1, … inwards.

    So no term that is put in may hold a variable with such a name.
    """
    match formula:
        case Comparison(left, relation, right):
            return Comparison(term_with(left, values), relation, term_with(right, values))
        case And(parts) | Or(parts):
            return type(formula)(tuple(substitute(part, values, depth) for part in parts))
        case Not(inner):
            return Not(substitute(inner, values, depth))
        case Exists(variable, inner):
            bound = f"k{depth}"
            return Exists(bound, substitute(inner, {**values, variable: bound}, depth + 1))
    return formula


def nodes(tree: Formula | Term) -> Iterator[Formula | Term]:
    """The tree, and every formula and term inside it."""
    yield tree
    children: Sequence[Formula | Term] = ()
    match tree:
        case Comparison(left, _, right):
            children = left, right
        case And(parts) | Or(parts):
            children = parts
        case Sum(summands):
            children = summands
        case Not() | Exists():
            children = (tree.formula,)
        case Scaled() | Quotient() | Remainder():
            children = (tree.term,)
    for child in children:
        yield from nodes(child)


def variables_of(*trees: Formula | Term) -> set[str]:
    return {node for tree in trees for node in nodes(tree) if isinstance(node, str)}


def largest_constant(*trees: Formula | Term) -> int:
    return max((abs(n) for tree in trees for n in nodes(tree) if type(n) is int), default=0)


def period_of(*trees: Formula | Term) -> int:
    """A step in any variable that changes no remainder."""

    def period(tree: Formula | Term) -> int:
        divisions = (node for node in nodes(tree) if isinstance(node, Quotient | Remainder))
        return lcm(*(division.divisor * period(division.term) for division in divisions))

    return lcm(*map(period, trees))


def boundaries(formula: Formula, variable: str, later: Iterable[str] = ()) -> list[Term]:
    """Terms near which a comparison changes its truth as the variable grows, remainders aside.

    Comparisons that hold one of the `later` variables are left out.
    """
    found: list[Term] = []
    for node in nodes(formula):
        if isinstance(node, Comparison):
            slopes = _slopes(Sum((node.left, Scaled(-1, node.right))))
            if (own := slopes.pop(variable, 0)) and not any(map(slopes.get, later)):
                ratios = {term: -slope / own for term, slope in slopes.items()}
                divisor = lcm(*(ratio.denominator for ratio in ratios.values()))
                total = combine(*((int(ratio * divisor), term) for term, ratio in ratios.items()))
                if isinstance(total, int):
                    found.append(total // divisor)
                else:
                    found.append(total if divisor == 1 else Quotient(total, divisor))
    return list(dict.fromkeys(found))


def _slopes(term: Term) -> dict[Term, Fraction]:
    """A linear form within a bounded distance of the term. Its constant is the factor of 1."""
    match term:
        case int():
            return {1: Fraction(term)}
        case str():
            return {term: Fraction(1)}
        case Sum(parts):
            total: dict[Term, Fraction] = {}
            for part in parts:
                for key, slope in _slopes(part).items():
                    total[key] = total.get(key, 0) + slope
            return total
        case Scaled(factor, inner):
            return {key: factor * slope for key, slope in _slopes(inner).items()}
        case Quotient(inner, divisor):
            return {key: slope / divisor for key, slope in _slopes(inner).items()}
    return {}

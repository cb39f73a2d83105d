"""Formulas read off isl's sets: as trees for a solver, and as text for a reader."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import gcd
from typing import TypeAlias

from limitcheck.spec.logic import terms
from limitcheck.spec.logic.isl_loading import isl
from limitcheck.spec.logic.solving import coalesced, hull, integer, least, without
from limitcheck.spec.logic.terms import Formula, Term, summands

_Parts: TypeAlias = Mapping[Term, int]
"""A sum, as the factor of each term. The constant is the factor of the term 1."""

_LISTED_RESIDUES = 12


def formula_of(points: isl.Set | isl.Map, variables: Sequence[str]) -> Formula:
    """A formula without quantifiers for a set, or for a relation with its inputs named first."""
    if isinstance(points, isl.Map):
        points = points.wrap().flatten()
    return terms.Or(
        tuple(
            terms.And(
                tuple(
                    terms.Comparison(_sum(parts), "==" if is_zero else ">=", 0)
                    for parts, is_zero in _constraints(piece, variables)
                )
            )
            for piece in points.compute_divs().get_basic_sets()
        )
    )


def _constraints(piece: isl.BasicSet, variables: Sequence[str]) -> list[tuple[_Parts, bool]]:
    """The sums that are zero (True) or not negative (False). Quotients are left implicit."""
    return [
        (_parts(c.get_aff(), variables), bool(c.is_equality()))
        for c in piece.get_constraints()
        if c.is_equality() or not c.is_div_constraint()
    ]


def _parts(affine: isl.Aff, variables: Sequence[str]) -> _Parts:
    """The factor of each term in an integer expression. Z3 does better with t % d than t // d."""
    parts: Counter[Term] = Counter({1: integer(affine.get_constant_val())})
    for axis, variable in enumerate(variables):
        parts[variable] = integer(affine.get_coefficient_val(isl.dim_type.in_, axis))
    for index in range(affine.dim(isl.dim_type.div)):
        if factor := integer(affine.get_coefficient_val(isl.dim_type.div, index)):
            fraction = affine.get_div(index)
            denominator = fraction.get_denominator_val()
            inner = _parts(fraction.scale_val(denominator), variables)
            divisor = integer(denominator)
            if factor % divisor:
                parts[terms.Quotient(_sum(inner), divisor)] += factor
            else:
                parts.update({term: factor // divisor * k for term, k in inner.items()})
                parts[terms.Remainder(_sum(inner), divisor)] -= factor // divisor
    return {term: factor for term, factor in parts.items() if factor}


def _sum(parts: _Parts) -> Term:
    return terms.Sum(tuple(t if k == 1 else terms.Scaled(k, t) for t, k in parts.items()))


def formula_text(points: isl.Set, variables: Sequence[str]) -> str:
    """The set as a formula of a class file: by its pieces, or by what its hull has beyond it."""
    points = coalesced(points.compute_divs().remove_redundancies())
    direct = _union_text(points, variables)
    if " or " not in direct:
        return direct
    around = hull(points)
    beyond = coalesced(without(around, points).compute_divs().remove_redundancies(), around)
    within = _union_text(around, variables)
    but = negated(_union_text(beyond, variables))
    return min(direct, but if within == "True" else f"{within} and {but}", key=len)


def affine_text(affine: isl.Aff, variables: Sequence[str]) -> str:
    """An expression whose values are integers, as a class file would write it."""
    denominator = affine.get_denominator_val()
    parts, divisor = _parts(affine.scale_val(denominator), variables), integer(denominator)
    return _sum_text(parts) if divisor == 1 else _term_text(terms.Quotient(_sum(parts), divisor))


def _union_text(points: isl.Set, variables: Sequence[str]) -> str:
    single, cases = [], []
    for piece in points.compute_divs().get_basic_sets():
        whole = isl.Set.from_basic_set(piece)
        if piece.is_empty():
            continue
        if variables and whole.is_singleton():
            single.append(least(whole))
        else:
            cases.append(_piece_text(piece, variables))
    cases.sort(key=lambda text: (len(text), text))
    if len(variables) == 1 and single:
        cases.insert(0, among(variables[0], {x for (x,) in single}))
    elif len(single) == 1:
        cases.insert(0, f"({', '.join(variables)}) == {single[0]}")
    elif single:
        cases.insert(0, f"({', '.join(variables)}) in {{{', '.join(map(str, sorted(single)))}}}")
    if len(cases) > 1:
        cases = [f"({case})" if " and " in case else case for case in cases]
    return " or ".join(cases) or "False"


def _piece_text(piece: isl.BasicSet, variables: Sequence[str]) -> str:
    """A convex piece. The bounds on one sum are gathered, as in 1 <= a + b <= 5."""
    lower: dict[Term, int] = {}
    upper: dict[Term, int] = {}
    for parts, is_zero in _constraints(piece, variables):
        varying = {term: factor for term, factor in parts.items() if term != 1}
        if not varying:
            continue
        sign = 1 if next(iter(varying.values())) > 0 else -1
        total, bound = _sum({t: sign * k for t, k in varying.items()}), -sign * parts.get(1, 0)
        if is_zero or sign > 0:
            lower[total] = max(bound, lower.get(total, bound))
        if is_zero or sign < 0:
            upper[total] = min(bound, upper.get(total, bound))
    texts = [
        _bounded(summands(total), lower.get(total), upper.get(total)) for total in lower | upper
    ]
    texts.sort(key=lambda text: ("%" in text, text.lstrip("-0123456789<= ")))
    return " and ".join(texts) or "True"


def _bounded(parts: _Parts, low: int | None, high: int | None) -> str:
    match list(parts.items()):
        case [(terms.Remainder(inner, modulus), 1)]:
            first, last = max(low or 0, 0), modulus - 1 if high is None else min(high, modulus - 1)
            if text := _residues(summands(inner), modulus, range(first, last + 1)):
                return text
    if low is not None and high is not None and low != high:
        return f"{low} <= {_sum_text(parts)} <= {high}"
    relation, bound = ("<=", high) if low is None else ("==" if low == high else ">=", low)
    left = {term: factor for term, factor in parts.items() if factor > 0}
    right = {term: -factor for term, factor in parts.items() if factor < 0} | {1: bound or 0}
    return f"{_sum_text(left)} {relation} {_sum_text(right)}"


def _residues(inner: dict[Term, int], modulus: int, allowed: range) -> str | None:
    """That a remainder is in this range, with the constant and a leading factor moved across."""
    avoided = modulus - (allowed.stop - allowed.start)
    if not 0 < min(avoided, modulus - avoided) <= _LISTED_RESIDUES:
        return None
    shift, leading = inner.pop(1, 0), next(iter(inner.values()), 1)
    scale = pow(leading, -1, modulus) if gcd(leading, modulus) == 1 else 1
    half = (modulus - 1) // 2
    parts = {term: (factor * scale + half) % modulus - half for term, factor in inner.items()}
    term = _term_text(terms.Remainder(_sum(parts), modulus))
    few = avoided >= modulus / 2
    listed = allowed if few else range(allowed.stop, allowed.start + modulus)
    text = among(term, {(value - shift) * scale % modulus for value in listed})
    return text if few else negated(text)


def _sum_text(parts: _Parts) -> str:
    text = ""
    for term, factor in sorted(parts.items(), key=lambda item: (item[0] == 1, item[1] < 0)):
        if factor:
            body = _term_text(term)
            if not isinstance(term, int | str) and (abs(factor) > 1 or (factor < 0 and not text)):
                body = f"({body})"
            if abs(factor) > 1:
                body = str(abs(factor)) if term == 1 else f"{abs(factor)}*{body}"
            text += f" {'+' if factor > 0 else '-'} {body}" if text else "-" * (factor < 0) + body
    return text or "0"


def _term_text(term: Term) -> str:
    if not isinstance(term, terms.Remainder | terms.Quotient):
        return str(term)
    inner, sign = (
        _sum_text(summands(term.term)),
        "%" if isinstance(term, terms.Remainder) else "//",
    )
    return f"{inner if inner.isidentifier() else f'({inner})'} {sign} {term.divisor}"


def among(term: str, values: Collection[int], modulus: int | None = None) -> str:
    """That a term takes one of these values. A remainder may name the values that it avoids."""
    equal, member = "==", "in"
    if modulus is not None and modulus > len(values) > modulus / 2:
        values, equal, member = set(range(modulus)).difference(values), "!=", "not in"
    listed = ", ".join(map(str, sorted(values)))
    return f"{term} {equal} {listed}" if len(values) == 1 else f"{term} {member} {{{listed}}}"


def negated(formula: str) -> str:
    """The opposite of a formula, with no `not (...)` around a single test."""
    if " and " not in formula and " or " not in formula and " not in " not in formula:
        for test, opposite in ((" == ", " != "), (" in ", " not in ")):
            if test in formula:
                return formula.replace(test, opposite)
    return f"not ({formula})"

"""Lemma 1: one scan from the left finds the shortest prefix that holds a pattern."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Budget, Claim, Control, Exhaust
from limitcheck.checkers.papers.shuffle.shared.cases import LENGTH, StoredPattern
from limitcheck.checkers.papers.shuffle.shared.families import all_patterns
from limitcheck.spec import Judgement, holds, violated
from limitcheck.spec.formats import Case
from limitcheck.spec.shuffle import Pattern, match_index
from limitcheck.spec.shuffle.patterns import show_pattern


class PatternAndString(Case):
    pattern: StoredPattern
    string: Annotated[str, Field(max_length=LENGTH)]


def _scan_is_right(scan: Callable[[Pattern, str], int | None], case: PatternAndString) -> Judgement:
    ends = (
        max(places, default=-1) + 1
        for places in combinations(range(len(case.string)), len(case.pattern))
        if all(case.string[i] in element for i, element in zip(places, case.pattern, strict=True))
    )
    least, found = min(ends, default=None), scan(case.pattern, case.string)
    if found == least:
        return holds()
    by_choice, by_scan = ("∞" if index is None else index for index in (least, found))
    return violated(
        f"Take U = {show_pattern(case.pattern)} and x = {case.string or 'λ'}.",
        f"Trying every choice of positions gives I_U(x) = {by_choice}; the scan gives {by_scan}.",
    )


def _matches(budget: Budget) -> Iterator[PatternAndString]:
    for n, size in product(range(budget.pick(6, 8) + 1), range(4)):
        for string, pattern in product(product("ab", repeat=n), all_patterns("ab", size)):
            yield PatternAndString(pattern=pattern, string="".join(string))


def _forgets_the_first_letter(pattern: Pattern, string: str) -> int | None:
    return match_index(pattern, "?" + string[1:] if string else "")


lemma_1 = Claim(
    "shuffle/lemma-1",
    "One scan of x from the left decides U ⊑ x and finds I_U(x).",
    subject=match_index,
    check=_scan_is_right,
    case=PatternAndString,
    search=Exhaust(
        _matches,
        lambda budget: (
            f"two letters, patterns of length ≤ 3, strings of length ≤ {budget.pick(6, 8)}"
        ),
    ),
    controls=[Control("the scan starts at the second letter", subject=_forgets_the_first_letter)],
)

"""Appendix D.3: the length of the experiment's targets."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

from pydantic import Field

from limitcheck.checkers import Exhaust
from limitcheck.checkers.papers.shuffle.shared.relations import CaseFamily, Relation, control
from limitcheck.spec import Step
from limitcheck.spec.formats import Case
from limitcheck.spec.formats.documents import Natural
from limitcheck.spec.shuffle.quantities import progress


class StringLength(Case):
    """Strings of this length over 8 equally likely letters."""

    n: Annotated[Natural, Field(ge=16, le=56)]

    def introduction(self) -> tuple[Step, ...]:
        return (f"Take n = {self.n}, s = 8 and any word u of ⌈n/8⌉ letters.",)


def _balanced(case: StringLength, *, within: Fraction) -> Iterator[Relation]:
    positive = progress([Fraction(1, 8)] * -(-case.n // 8), case.n)[-1]
    yield Relation("|Pr[+] − 1/2|", abs(positive - Fraction(1, 2)), "≤", str(within), within)


_LENGTHS = Exhaust(lambda _: (StringLength(n=n) for n in range(16, 57)), "s = 8, n from 16 to 56")


claims = [
    CaseFamily(StringLength, _LENGTHS).claim(
        "shuffle/experiment/balance",
        "On uniform letters, |u| = ⌈n/s⌉ balances the labels roughly: Pr[+] is within 3/20 of 1/2.",
        partial(_balanced, within=Fraction(3, 20)),
        control("within 1/10", within=Fraction(1, 10)),
        states_result=True,
    ),
]

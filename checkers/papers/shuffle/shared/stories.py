"""A learner's run, told so that it can be checked by hand: its queries and its wrong turn."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from math import prod

from limitcheck.checkers.claims.claim_reports import TRACE
from limitcheck.checkers.papers.shuffle.shared.cases import STRINGS, likeliest, show_string
from limitcheck.checkers.papers.shuffle.shared.relations import (
    digits_to_part,
    legend,
    number,
    prose,
)
from limitcheck.spec import Step, Table
from limitcheck.spec.shuffle import Instance, Pattern, Product, Query, matches
from limitcheck.spec.shuffle.learning import Access
from limitcheck.spec.shuffle.oracles import Exchange
from limitcheck.spec.shuffle.patterns import show_letters, show_pattern
from limitcheck.spec.shuffle.queries import (
    POSITIVE,
    Contains,
    Follows,
    LetterAt,
    Only,
    Route,
    Skip,
    Theta,
    show_route,
)

_ROWS = 200
"""A longer run is not listed query by query."""
_SCORE_DIGITS = 20


def tolerance_in_words(access: Access, tolerance: Fraction) -> str:
    """What a learner's answers may be off by, and what it does with plain ones, for `prose`."""
    if access is Access.CONDITIONAL:
        return f"An answer may be off by $τ$ = {number(tolerance)}."
    raw = "" if access is Access.RATIOS else ", except that it scores letters by the first alone"
    return (
        f"An answer may be off by $τ̄$ = {number(tolerance)}. The learner takes $Pr[f | G]$ to be "
        f"the answer for $Pr[f, G]$ divided by that for $Pr[G]${raw}."
    )


def _stage(exchange: Exchange) -> Route:
    """What had been learnt when the query was asked."""
    facts = exchange.query.given + exchange.query.event
    return next((f.pattern for f in facts if isinstance(f, Contains | Follows | Theta)), ())


def _move(route: Route, following: Route) -> str:
    if following[:-1] != route or following == route:
        return ""
    if isinstance(move := following[-1], Skip):
        return f"skips to {move.end}"
    return f"adds {show_letters(move)}"


def transcript(
    history: Sequence[Exchange],
    *,
    turn: Route | None = None,
    output: Route = (),
    whole: bool = True,
) -> tuple[Step, ...]:
    """The queries with their answers and what the learner did next. It errs when V is `turn`.

    Unless the `whole` run is wanted, only the queries of the wrong turn are given.
    """
    stages = [(route, list(group)) for route, group in groupby(history, _stage)]
    exact = all(value == answer for _, value, answer in history)
    rows: list[tuple[str, ...]] = []
    for (route, group), following in zip(
        stages, [*(r for r, _ in stages[1:]), output], strict=False
    ):
        if not (whole or route == turn):
            continue
        then = _move(route, following)
        if route == turn:
            then = f"{then or 'stops'} (the wrong turn)"
        if len(history) > _ROWS and whole:
            summary = f"{len(group):,} at V = {show_route(route)}"
            rows.append((summary, "", *[""] * (not exact), then))
            continue
        scores = [value for query, value, _ in group if _is_score(query)]
        digits = digits_to_part(scores, _SCORE_DIGITS)
        for i, (query, value, answer) in enumerate(group):
            values = [number(value, digits) if _is_score(query) else number(value)]
            values += [] if exact else [_answer(query, value, answer)]
            rows.append((str(query), *values, then if i == len(group) - 1 else ""))
    if not rows:
        return ("The learner asks no query.",) if whole else ()
    manner = "exactly" if exact else "within each tolerance"
    part = "These are all the queries:" if whole else "These queries decide the wrong turn:"
    columns = ("answer",) if exact else ("true value", "answer")
    opening = "$V$ is the pattern learnt so far, which starts as the empty pattern $λ$."
    symbols = legend(" ".join(row[0] for row in rows).replace("λ", ""))
    return (
        prose(" ".join([opening, *symbols])),
        f"The oracle answers {manner}. {part}",
        Table(("query", *columns, "the learner then"), tuple(rows)),
    )


def _is_score(query: Query) -> bool:
    """Whether the query asks how likely + is with a given letter."""
    lettered = any(isinstance(f, Follows | Theta | LetterAt) for f in query.event + query.given)
    return lettered and query.event[:1] == POSITIVE


def mislabelled(instance: Instance, label: Callable[[str], bool | None]) -> tuple[str, ...]:
    """The likeliest string that gets a wrong label, in a sentence. None is no label to judge.

    Where the strings are too many to list, only the likeliest of them all is tried.
    """
    law = instance.distribution
    strings: Iterable[tuple[str, Fraction]] = law.support()
    if isinstance(law, Product) and len(law.alphabet) ** law.n > STRINGS:
        strings = [
            (likeliest(law), prod((max(p.values()) for p in law.positions), start=Fraction(1)))
        ]
    wrong = [(x, mass) for x, mass in strings if label(x) == (not matches(instance.target, x))]
    if not wrong:
        return ()
    x, mass = max(wrong, key=lambda pair: pair[1])
    truth, called = ("negative", "positive") if label(x) else ("positive", "negative")
    return (
        f"The likeliest string that it gets wrong is {show_string(x)}, of probability "
        f"{number(mass)}: it is {truth}, and is called {called}.",
    )


def _answer(query: Query, value: Fraction, answer: Fraction) -> str:
    if answer == value:
        return "exact"
    return f"{number(abs(answer - value))} {'too high' if answer > value else 'too low'}"


def wrong_turn(
    target: Pattern, output: Pattern | None, asked: set[str]
) -> tuple[Pattern | None, str]:
    """The V at which the output first leaves the target, among the letters `asked`, and how."""
    if output is None:
        return (), "The wrong turn is at the start: the learner calls every string negative."
    agree = [a & asked == b & asked for a, b in zip(target, output, strict=False)]
    size = [*agree, False].index(False)
    if size == len(target) == len(output):
        return None, "Each element is right but for the letters that the learner set aside."
    done = f"adds {show_letters(output[size])}" if output[size:] else "stops"
    due = f"goes on with {show_letters(target[size])}" if target[size:] else "ends here"
    how = f"the learner {done}, but $U$ {due}"
    return output[:size], f"The wrong turn is at $V$ = {show_route(output[:size])}: {how}."


def pattern_story(
    instance: Instance, history: Sequence[Exchange], output: Pattern | None
) -> tuple[Step, ...]:
    """The run of a learner that grows one pattern, and the strings that its output gets wrong."""
    facts = [fact for query, _, _ in history for fact in query.event + query.given]
    kept = {f.letter for f in facts if isinstance(f, Follows | Theta)}
    kept = next((set(f.letters) for f in facts if isinstance(f, Only)), kept)
    alphabet = set(instance.distribution.alphabet)
    turn, how = wrong_turn(instance.target, output, kept or alphabet)
    aside = ", ".join(sorted(alphabet - kept)) if kept else ""

    held = instance.probability((*POSITIVE, Contains(output))) if output is not None else 0
    missed = instance.probability(POSITIVE) - held
    name = "“always negative”" if output is None else show_pattern(output)
    return (
        *transcript(history, turn=turn, output=output or (), whole=False),
        *([f"The learner sets aside as rare: {aside}."] if aside else []),
        prose(how),
        f"The learner outputs {name}. It rejects positive strings of probability {number(missed)}, "
        f"and accepts negative ones of probability {number(instance.error(output) - missed)}.",
        *mislabelled(instance, lambda x: output is not None and matches(output, x)),
        TRACE,
        *transcript(history, turn=turn, output=output or ()),
    )

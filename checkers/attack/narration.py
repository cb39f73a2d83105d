"""A finished game in words: its setting, and what came of it."""

from collections.abc import Iterator, Sequence

from limitcheck.checkers.attack.playing import Record
from limitcheck.spec import INF
from limitcheck.spec.judgements import Math, Sentence

_OPPONENTS = {
    "stream": "a stream",
    "forcing": "the forcing adversary",
    "staged": "the staged adversary",
}
_LISTED_ROUNDS = 12


def setting(record: Record) -> Iterator[str]:
    """Who plays, for which target, and what the generator promises."""
    noise, opponent = record.guarantee.noise, _OPPONENTS[record.adversary]
    level = "with any finite noise" if record.any_noise else f"at noise {noise}"
    known = (
        () if record.dimension is None else (", where ", Math(f"NC_{noise} = {record.dimension}"))
    )
    yield Sentence(f"The generator {record.generator} plays {opponent} {level}", *known, ".")
    if record.adversary == "staged":
        yield from record.trap
    elif record.trap:
        yield "The class has a trap that needs more noise. Leave out --noise to play it."
    yield Sentence(f"The target is {record.target} = ", Math(record.support), ".")
    if record.guarantee.threshold is not INF:
        yield f"Its guarantee: {record.guarantee}."
    else:
        yield "On this class the generator promises nothing."
        if record.promising:
            yield f"These generators have a guarantee here: {', '.join(record.promising)}."
        elif record.adversary != "staged":
            yield (
                f"play has no generator with a guarantee on this class at noise {noise}. One may "
                "exist all the same: `limitcheck analyze` says which notions hold."
            )
    if 0 < record.chosen < len(record.calls):
        yield f"After round {record.chosen} the stream goes on with the target's other points."


def conclusion(record: Record) -> Iterator[str]:
    """What the adversary achieved, and how the guarantee fared."""
    if record.adversary == "staged":
        yield _forced_by_a_trap(record.forced)
    elif record.forced:
        yield _forced_by_a_witness(record)
    elif record.adversary == "forcing":
        yield "No mistake can be forced."
    owed = [call for call in record.calls if call.owed]
    wrong = [call.number for call in owed if call.fault]
    if wrong:
        yield f"The guarantee is violated in round {wrong[0]}."
    elif owed:
        yield "The guarantee holds in this game: every owed output is right."
    else:
        yield "No output was owed, so this game tests no guarantee."


def _forced_by_a_trap(forced: Sequence[int]) -> str:
    if not forced:
        return "No mistake had been forced yet. --mistakes K plays on until there are K."
    what = "A mistake was" if len(forced) == 1 else f"{len(forced)} mistakes were"
    return (
        f"{what} forced, in {list_rounds(forced)}. The trap forces any number on any generator: "
        "ask with --mistakes K."
    )


def _forced_by_a_witness(record: Record) -> str:
    (forced,) = record.forced
    distinct = record.calls[forced - 1].distinct
    later = [call.number for call in record.calls[forced:] if call.fault]
    after = f"the last is in round {later[-1]}" if later else "there was none after"
    if record.dimension is INF and not later:
        after = "--rounds N forces one as late as you like"
    examples = "example" if distinct == 1 else "examples"
    return f"A mistake was forced at {distinct} distinct {examples}, and {after}."


def list_rounds(numbers: Sequence[int]) -> str:
    """Words such as "rounds 2, 5 and 9". A long list loses its middle."""
    if len(numbers) <= 1:
        return f"round {numbers[0]}" if numbers else "no round"
    first = ", ".join(map(str, numbers[:-1][:_LISTED_ROUNDS]))
    return f"rounds {first}{', …' if len(numbers) > _LISTED_ROUNDS + 1 else ''} and {numbers[-1]}"

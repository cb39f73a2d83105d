"""The suite `subsequence`: I_U(x), where a pattern is first completed in a string."""

from collections.abc import Sequence
from functools import cache
from random import Random

from limitcheck.checkers.conformance.messages import MatchReply, MatchRequest
from limitcheck.checkers.conformance.sessions import Session, excerpt
from limitcheck.checkers.conformance.suites.suite import UNKNOWN_FIELD, Fixed, Suite, magnitude
from limitcheck.spec import Judgement, Step, Table, holds, violated
from limitcheck.spec.shuffle.patterns import Pattern, match_index, show_letters, show_pattern


def as_pattern(elements: Sequence[str]) -> Pattern:
    return tuple(map(frozenset, elements))


def expected(case: MatchRequest) -> MatchReply:
    return MatchReply(index=match_index(as_pattern(case.pattern), case.string))


def attempt(case: MatchRequest, session: Session) -> Judgement:
    answer, index = session.ask(case, MatchReply).index, expected(case).index
    if answer == index:
        return holds()
    pattern, rows, position = as_pattern(case.pattern), [], 0
    for element in pattern:
        distance = match_index((element,), case.string[position:])
        position += distance or 0
        rows.append((show_letters(element), str(position) if distance else "nowhere"))
        if distance is None:
            break
    scan = [Table(("element", "first matched at"), tuple(rows))] if rows else []
    return violated(*scan, f"The index is {_shown(index)}, and it answered {_shown(answer)}.")


def _shown(index: int | None) -> str:
    return "null" if index is None else excerpt(str(index))


def describe(case: MatchRequest) -> tuple[Step, ...]:
    pattern = excerpt(show_pattern(as_pattern(case.pattern)))
    return (f"The pattern is {pattern}, and the string is {excerpt(repr(case.string))}.",)


@cache
def fixed() -> list[Fixed[MatchRequest]]:
    def case(name: str, catches: str, pattern: Sequence[str], string: str) -> Fixed[MatchRequest]:
        return Fixed(name, "Lemma 1", catches, MatchRequest(pattern=tuple(pattern), string=string))

    return [
        case("one-letter", "counting positions from 0", "a", "a"),
        case("empty-pattern", "an index other than 0 for λ", "", "ab"),
        case("both-empty", "answering null for every empty string", "", ""),
        case("empty-string", "answering 0 or −1 in place of null", "a", ""),
        case("gap", "looking for a substring", "ab", "acb"),
        case("order", "ignoring the order of the elements", "ab", "ba"),
        case("one-letter-twice", "matching two elements with one letter", "aa", "ab"),
        case("shortest-prefix", "matching as late as possible", "ab", "abab"),
        case("letter-set", "reading a letter set as a word", ["a", "bc"], "cab"),
        case("earliest-of-set", "trying the letters of a set in turn", ["ab", "c"], "bcac"),
        case("letter-case", "ignoring letter case", "a", "Aa"),
        case("metacharacters", "building a regular expression", ["^b", "a-c", "."], "ab-x."),
        case("white-space", "trimming the string, or a dot that stops at a newline", "b", " \nb"),
        case("accented-letters", "counting UTF-8 bytes", "éb", "èéb"),
        case("astral-letters", "counting UTF-16 units", "𝔞b", "𝔟𝔞b"),
        case("near-miss", "backtracking, which takes exponential time", "a" * 30 + "b", "a" * 90),
        case("long-pattern", "a 64-bit state, or recursion", "ab" * 600, "aab" * 600),
        case("long-string", "16-bit positions, or a fixed line buffer", "ab", "a" * 70_000 + "b"),
        Fixed(
            "unknown-field",
            "the protocol",
            "refusing a field that it does not know",
            MatchRequest.model_validate({"pattern": ["a"], "string": "a", **UNKNOWN_FIELD}),
        ),
    ]


_ALPHABETS = ["ab", "abc", "abcd", "aAbB", " \n\tb", "éèe\u0301", "𝔞𝔟b😀", '^]-.\\*"', "01,\r"]


def _short(random: Random) -> MatchRequest:
    """The string holds the pattern, often at its very end, or lacks only one letter of it."""
    letters = random.choice(_ALPHABETS)
    sizes = random.choices([1, 1, 1, 2, 2, 3], k=random.choice([0, 1, 1, 2, 2, 3, 4, 5, 7]))
    pattern = ["".join(random.sample(letters, min(size, len(letters)))) for size in sizes]
    return _around(random, pattern, letters, [random.choice([0, 0, 1, 3]) for _ in pattern])


def _long_pattern(random: Random) -> MatchRequest:
    pattern = random.choices(["a", "a", "b", "bc"], k=magnitude(random, 65, 1500))
    return _around(random, pattern, "abc", [random.randint(0, 2) for _ in pattern])


def _long_string(random: Random) -> MatchRequest:
    return _around(random, ["a", "b"], "cd", [0, magnitude(random, 2**16, 80_000)])


def _around(random: Random, pattern: list[str], letters: str, gaps: list[int]) -> MatchRequest:
    """A letter of each element, with so many letters before it, and perhaps a few at the end."""
    chosen = [random.choice(element) for element in pattern]
    if chosen and random.random() < 0.3:
        chosen[random.choice([-1, random.randrange(len(chosen))])] = ""
    pieces = zip([*gaps, random.choice([0, 0, 4])], [*chosen, ""], strict=True)
    string = "".join("".join(random.choices(letters, k=gap)) + letter for gap, letter in pieces)
    return MatchRequest(pattern=tuple(pattern), string=string)


SUITE = Suite(
    name="subsequence",
    guarantee="the index is I_U(x), the shortest prefix that holds the pattern (Lemma 1)",
    case=MatchRequest,
    attempt=attempt,
    describe=describe,
    fixed=fixed,
    builders=[*[_short] * 18, _long_pattern, _long_string],
    expected=expected,
)

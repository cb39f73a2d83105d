"""What is read, and what is refused with its place and cause."""

import pytest

from limitcheck.spec import InputError
from limitcheck.spec.definitions.library import Library


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("all(K <= L for L in H)", "unknown name 'K'", "K"),
        ("all(L for L in H)", "expected a statement", "L"),
        ("all(finit(L) for L in H)", "did you mean 'finite'", "finit(L)"),
        ("∀ L ∈ H: infinite(L)", "all(… for L in H)", "∀"),
        ("any(K ⊂ L for K in H for L in H)", "K < L for a proper one", "⊂"),
        ("finite(H)", "H is the class", "H"),
        ("any(K in L for K in H for L in H)", "only a point can be 'in'", "K"),
        ("any(x < y for x in X for y in X)", "points have no order", "x < y"),
        ("any(x + 1 in X for x in X)", "expected a set of points", "x + 1"),
        ("all(any(L == L for L in H) for L in H)", "the name L is in use", "L"),
        ("all(K <= L for K, L in H)", "one 'for' for each variable", "K, L"),
        ("any(finite(L | X - L) for L in H)", "whichever is meant", "L | X - L"),
        ("size(X) <= 21", "a number from 0 to 20", "21"),
        ("size(X) <= size(X)", "a number from 0 to 20", "size(X)"),
        ("infinite(closure(X, -1))", "a number from 0 to 20", "-1"),
        ("uniform(H) or euc(H)", "cannot be part of a definition", "uniform(H)"),
        ("all(angluin(L) for L in H)", "used as in angluin(H)", "angluin(L)"),
        ("__import__('os').getcwd()", "expected a statement", "__import__('os').getcwd()"),
        ("any(True " + " ".join(f"for x{i} in X" for i in range(9)) + ")", "at most 8", "x8"),
    ],
)
def test_a_malformed_definition_is_refused(text, cause, place):
    with pytest.raises(InputError) as raised:
        Library.of().find(text)
    message, excerpt, carets = str(raised.value).split("\n")
    assert cause in message
    assert excerpt[carets.index("^") : len(carets)] == place


@pytest.mark.parametrize(
    ("define", "message"),
    [
        ({"a": "b(H)", "b": "True"}, "a: unknown name 'b'"),
        ({"a": "a(H)"}, "a: unknown name 'a'"),
        ({"a": 3}, "a: expected a statement in quotes"),
        ({"my-own": "True"}, "my-own: a name starts with a letter"),
        ({"closure": "True"}, "closure: the language uses this name"),
        ({"NC_1": "True"}, "NC_1: the language uses this name"),
        ({"a": {"statment": "True"}}, "did you mean 'statement'"),
        ({"d0": "euc"} | {f"d{i + 1}": f"d{i} or d{i}" for i in range(40)}, "more than 300 parts"),
        ({"a": "any(angluin_3 for K in H for L in H)"}, "more than 8 nested quantifiers"),
        ({"a": " and ".join(["finite(X)"] * 2000)}, "more than 300 parts"),
        (["euc"], "define takes a file or a mapping"),
    ],
)
def test_a_faulty_set_of_definitions_is_refused(define, message):
    with pytest.raises(InputError, match=message):
        Library.of(define)


def test_a_file_as_windows_saves_it_with_mathematical_notation(tmp_path):
    path = tmp_path / "mine.toml"
    text = (
        'a = """all(infinite(K ∩ L) ∨ K ⊆ L\n  for K in H for L in H)"""\nb = "a(H) and euc(H)"\n'
    )
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    library = Library.of(path)
    plain = library.find("all(infinite(K & L) or K <= L for K in H for L in H)")
    assert library.find("a").statement == plain.statement
    assert Library.of(library.own).named == library.named


def test_a_users_definition_replaces_a_built_in_one_without_its_credit():
    library = Library.of({"euc": "True"})
    assert (library.find("EUC").text, library.find("euc").credit) == ("True", "")
    with pytest.raises(InputError, match="unknown name 'euc'"):
        Library.of({"a": "euc(H)", "euc": "True"})


@pytest.mark.parametrize(
    ("text", "down", "up"),
    [
        ("angluin", True, False),
        ("euc", True, False),
        ("finite(core(H))", False, True),
        ("all(finite(closure(x)) for L in H for x in L)", False, False),
        ("all(any(K < L for K in H) for L in H)", False, False),
    ],
)
def test_the_syntax_shows_which_way_a_definition_passes(text, down, up):
    definition = Library.of().find(text)
    assert (definition.passes_to_subclasses, definition.passes_to_superclasses) == (down, up)

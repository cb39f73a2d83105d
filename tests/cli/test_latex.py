import ast
import json
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limitcheck.render import latex_symbols
from limitcheck.render.latex import escape, paragraph
from limitcheck.spec import Math, Sentence, Table
from support.commands import ROOT, run
from support.programs import program

HOSTILE = r"\input{x}} $a_b^c% & #1 ~ [2] ^^5c 中 é"


@pytest.fixture
def compiled(tmp_path):
    """Compiles with no package, and gives the log. An undefined command or glyph is an error."""
    pdflatex = program("pdflatex")

    def compile_body(body):
        assert body.isascii()
        source = rf"\documentclass{{article}}\tracinglostchars=3\begin{{document}}{body}"
        (tmp_path / "page.tex").write_text(source + "\n\\end{document}\n")
        command = [pdflatex, "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "page.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=500)
        log = done.stdout.decode(errors="replace")
        assert done.returncode == 0, log[-2000:]
        return log

    return compile_body


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("For all n, NC_n(H) ≤ 2n + 1.", r"For all $n$, $\mathrm{NC}_{n}(H) \leq 2n + 1$."),
        ("a class with d_t = ∞", r"a class with $d_{t} = \infty$"),
        ("Q̃(j,i)", r"$\tilde{Q}(j,i)$"),
        ("ε̄_{g+1}² ≠ 10⁻¹⁶", r"$\bar{\varepsilon}_{g+1}^{2} \neq 10^{-16}$"),
        ("x % 3 != 0", r"$x \mathbin{\%} 3 \neq 0$"),
        ("so NC(H, n) is {0, 1}", r"so $\mathrm{NC}(H,\allowbreak n)$ is \{0, 1\}"),
        ("U′ᴸ", r"$U^{\prime L}$"),
        ("O(sn^{C+2})", r"$O(sn^{C+2})$"),
        ("a letter a, after a", "a letter $a$, after $a$"),
        ("τ-close", r"\mbox{$\tau$}-close"),
        ("Theorem 3.3, noisy/lemma-c.2", "Theorem 3.3, noisy/lemma-c.2"),
        ("my_name & 100% --noise", r"my\_name \& 100\% -{}-noise"),
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("naïve 中\0", r"na\"{\i}ve [U+4E2D][U+0000]"),
    ],
)
def test_mathematics_is_set_as_such_and_everything_else_stays_text(text, code):
    assert escape(text) == code


def test_a_sentence_is_set_as_it_says_and_never_guessed_at():
    sentence = Sentence(
        "Member b & a_", Math("n"), " has ", Math("2n + 3"), ", or ", Math("?", "x")
    )
    assert escape(sentence) == r"Member b \& a\_$n$ has $2n + 3$, or $x$"
    assert escape(Sentence(Math(r"x ≥ 1 and \end"))) == (
        r"$x \geq 1 \mbox{ and } \mbox{ \textbackslash{}end }$"
    )


@given(st.text())
def test_any_text_becomes_one_line_of_ascii(text):
    code = escape(text)
    assert code.isascii()
    assert code.isprintable()


def test_random_mixtures_of_every_special_character_compile(compiled, thorough):
    tables = ("SYMBOLS", "SCRIPTS", "TEXT", "MATH_ACCENTS", "TEXT_ACCENTS", "INFIX")
    special = sorted({key for table in tables for key in getattr(latex_symbols, table)})
    common = [*"aij1_^{}()[]*\\$%'-, \u0303", "NC", "_{", " = "]
    draw = random.Random(0)
    texts = [
        "".join(draw.choice(draw.choice([special, common, common])) for _ in range(size % 12))
        for size in range(60_000 if thorough else 1500)
    ]
    texts[::3] = [Sentence(text, Math(text), Math(text[::-1])) for text in texts[::3]]
    rows = tuple(zip(texts[::2], texts[1::2], strict=True))
    wide = Table(("[a]", "*"), (*rows[:20], ("a " * 60, "b")))
    compiled(
        "\n".join(paragraph([step]) for step in [*special, *texts, Table(("", ""), rows), wide])
    )


def test_long_tables_wrap_and_break_to_fit_the_page(compiled):
    table = Table(("n", "why"), tuple((str(n), "It follows from a lemma. " * 9) for n in range(60)))
    assert "Overfull" not in compiled(paragraph(["Before.", table, "After."]))


def test_every_character_in_our_own_explanations_has_a_proper_form():
    folders = ("spec/generation", "spec/shuffle", "spec/kinds", "checkers/papers", "cli/views")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    words = set()
    for tree in (ast.parse(path.read_text(encoding="utf-8")) for path in sources):
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in set(ast.walk(tree)) - docstrings:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                words.update(w for w in node.value.split() if not w.isascii() and "\\" not in w)
    assert len(words) > 20
    assert [word for word in words if "[U+" in escape(word)] == []


@pytest.mark.slow
def test_the_output_of_each_command_compiles_with_hostile_names(compiled, tmp_path):
    regions = [{"in": [HOSTILE], "size": "inf"}, {"in": ["*g"], "size": "inf"}]
    path = tmp_path / "class.json"
    path.write_text(json.dumps({"name": HOSTILE, "regions": regions}))
    outputs = [
        run("analyze", path, "--latex"),
        run("show", "--latex"),
        run("show", "noisy/theorem-3.3/generator-as-printed", "--latex"),
        run("refute", "NC(H | G, n) <= NC(H, n) + NC(G, n)", "--latex", status=1),
    ]
    assert r"\textbackslash{}input" in outputs[0].stdout
    assert all(r"\begin{tabular}" in done.stdout for done in outputs)
    compiled("\n".join(done.stdout for done in outputs))

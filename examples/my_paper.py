"""Your own claims. Run them with `limitcheck verify my_paper.py` or `pytest my_paper.py`."""

from hypothesis import strategies as st

from limitcheck.checkers import Claim, Control, Draw, nc
from limitcheck.spec import isqrt  # as math.isqrt, but NC_i may be INF
from limitcheck.spec.formats import Case, Match, StoredClass
from limitcheck.spec.generation import closure_generator
from limitcheck.strategies import finite_classes, scenarios


class Level(Case):
    hypotheses: StoredClass
    i: int


lemma = Claim(
    "li-zhang/square-root",
    "NC_{i-1} ≥ ⌊√NC_i⌋ for i ≥ 2.",
    subject=isqrt,
    check=lambda root, c: c.i < 2 or nc(c.hypotheses, c.i - 1) >= root(nc(c.hypotheses, c.i)),
    case=Level,
    search=Draw(st.builds(Level, hypotheses=finite_classes(), i=st.integers(2, 9))),
    controls=[Control("no square root", subject=lambda value: value)],
)

wrong_generator = Claim(
    "mine/trust-every-example",
    "Playing from the noiseless closure is right from NC_n + 1 distinct examples.",
    subject=closure_generator,
    check=lambda make, m: m.judge(make(m.hypotheses), nc(m.hypotheses, m.noise) + 1),
    case=Match,
    search=Draw(scenarios(finite_classes()).map(Match.of)),
    expected="refuted",
)

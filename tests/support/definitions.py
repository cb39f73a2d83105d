"""Generated definitions, and two readings of them that share no code with the product's."""

import ast
import itertools
import random

import z3

from limitcheck.spec import INF
from limitcheck.spec.definitions.library import Library
from limitcheck.spec.formats import parse_class

MORE = {
    "pinned": "all(any(all(K == L for K in H if T <= K) for T in finite_subsets(L)) for L in H)",
    "infinite_core": "infinite(closure(X - X))",
    "almost_disjoint": "all(K == L or finite(K & L) for K in H for L in H)",
    "pairs_meet": "all(infinite(K & L) for K in H for L in H)",
    "no_near_subset": "not any(K != L and infinite(K & L) and finite(K - L) for K in H for L in H)",
}
LIBRARY = Library.of(MORE)


def family_class(*supports, domain="x >= 0", where=None, **more):
    """A family for each support, with those of the parameters p, q and r that it mentions."""
    families = {}
    for index, support in enumerate(supports):
        names = [name for name in "pqr" if name in support.replace(" or ", " ").split()]
        ranges = {"where": where} if where and names else {}
        moving = {"parameters": ", ".join(names)} if names else {}
        families[f"f{index}"] = {**moving, "support": support, **ranges, **more}
    return parse_class({"domain": domain, "families": families})


def drawn_definition(chooser: random.Random, depth=3, sets=2):
    """Up to `depth` nested quantifiers, of which at most `sets` range over finite sets."""

    def term(scope, level=1):
        names = [*scope, *scope[-2:], "X"] if level else scope or ["X"]
        match chooser.randrange(8 if level else 1):
            case 0 | 1 | 2:
                return chooser.choice(names)
            case 3 | 4:
                noise = chooser.choice(["", "", ", 1"])
                return f"closure({term(scope, level - 1)}{noise})"
        return f"({term(scope, level - 1)} {chooser.choice('&|--')} {term(scope, level - 1)})"

    def atom(scope):
        match chooser.randrange(6):
            case 0 | 1:
                return f"{chooser.choice(['finite', 'infinite'])}({term(scope)})"
            case 2:
                sign = chooser.choice(["<=", ">=", "==", "<", "!="])
                return f"size({term(scope)}) {sign} {chooser.randrange(3)}"
        a, b = term(scope), term(scope)
        points = a.startswith("x") and b.startswith("x")
        signs = ["==", "!="] if points else ["<=", "<=", "<", "==", "!=", ">="]
        return f"{a} {chooser.choice(signs + ['in', 'not in'] * a.startswith('x'))} {b}"

    def statement(scope):
        if len(scope) == depth or (len(scope) > 1 and chooser.random() < 0.2):
            if chooser.random() < 0.6:
                return atom(scope)
            return f"({atom(scope)} {chooser.choice(['and', 'or'])} {atom(scope)})"
        if scope and chooser.random() < 0.15:
            return f"implies({atom(scope)}, {statement(scope)})"
        room = sum(name.startswith("T") for name in scope) < sets
        letter = (
            chooser.choice("LLx" + "TT" * room) if scope else chooser.choice("LLLx" + "T" * room)
        )
        name, within = f"{letter}{len(scope)}", term(scope, chooser.randrange(2))
        source = {"L": "H", "x": within, "T": f"finite_subsets({within})"}[letter]
        guard = f" if {atom([*scope, name])}" * (chooser.random() < 0.4)
        guard += f" if size({name}) <= 2" * (letter == "T" and chooser.random() < 0.15)
        body = statement([*scope, name])
        return f"{chooser.choice(['all', 'any'])}({body} for {name} in {source}{guard})"

    return statement([])


def drawn_regions(chooser: random.Random):
    """Rows of (members, size), few enough for brute force."""
    while True:
        parts = chooser.sample(["", "f", "g", "fg", "h", "fh", "fgh"], 3)
        rows = list(
            zip(parts, [INF, chooser.choice([INF, 1, 3]), chooser.choice([1, 2])], strict=True)
        )
        if all(any(m in part and n is INF for part, n in rows) for m in "".join(parts)):
            return rows


def by_brute_force(text, rows):
    """Python runs the text itself. An infinite region is a few points and one mark for the rest.

    Each quantifier sees more of its points than the one around it, so none can exhaust them.
    """
    seen = [0]

    class Points:
        def __init__(self, points):
            self.points = frozenset(points)

        def visible(self):
            return [Points([x]) for x in self.points if x[1] is not INF and x[1] < seen[0]]

        def __iter__(self):
            return widened(1, self.visible)

        __and__ = lambda a, b: Points(a.points & b.points)  # noqa: E731
        __or__ = lambda a, b: Points(a.points | b.points)  # noqa: E731
        __sub__ = lambda a, b: Points(a.points - b.points)  # noqa: E731
        __le__ = lambda a, b: a.points <= b.points  # noqa: E731
        __lt__ = lambda a, b: a.points < b.points  # noqa: E731
        __eq__ = lambda a, b: a.points == b.points  # noqa: E731
        __contains__ = lambda a, x: x <= a  # noqa: E731

    def widened(more, values):
        seen[0] += more
        try:
            yield from values()
        finally:
            seen[0] -= more

    def finite_subsets(within):
        def subsets():
            points = [x for single in within.visible() for x in single.points]
            sizes = range(len(points) + 1)
            return (Points(chosen) for k in sizes for chosen in itertools.combinations(points, k))

        return widened(4, subsets)

    def size(points):
        return INF if any(place is INF for _, place in points.points) else len(points.points)

    def closure(sample, noise=0):
        common = space
        for member in members:
            common = common & member if size(sample - member) <= noise else common
        return common

    regions = {
        part: [(part, k) for k in ([*range(12), INF] if n is INF else range(-n, 0))]
        for part, n in rows
    }
    space = Points(x for points in regions.values() for x in points)
    members = [
        Points(x for part, points in regions.items() if name in part for x in points)
        for name in sorted(set("".join(regions)))
    ]
    names = {"H": members, "X": space, "finite_subsets": finite_subsets, "closure": closure}
    names |= {"size": size, "implies": lambda a, b: not a or b}
    names |= {"finite": lambda s: size(s) is not INF, "infinite": lambda s: size(s) is INF}
    return eval(text, names)


def by_z3(text, families):
    """The sentence in integer arithmetic, for families on ℕ given as functions of (p, x).

    A finite set is an initial piece of its range, so this is right for monotone definitions only.
    """

    def quantified(make, body):
        return make(
            [v := z3.FreshInt()],
            z3.Implies(v >= 0, body(v)) if make is z3.ForAll else z3.And(v >= 0, body(v)),
        )

    def every(body):
        return quantified(z3.ForAll, body)

    def some(body):
        return quantified(z3.Exists, body)

    def at_least(points, count, beyond=-1):
        if count <= 0:
            return z3.BoolVal(True)
        return some(lambda x: z3.And(x > beyond, points(x), at_least(points, count - 1, x)))

    def of(node, env):
        match node:
            case ast.Name(name):
                return env[name]
            case ast.BinOp(left, op, right):
                a, b = of(left, env), of(right, env)
                join = z3.Or if isinstance(op, ast.BitOr) else z3.And
                return lambda x: join(a(x), z3.Not(b(x)) if isinstance(op, ast.Sub) else b(x))
            case ast.Call(_, [sample, *noise]):
                given, misses = of(sample, env), noise[0].value + 1 if noise else 1

                def spares(f, p, x):
                    return z3.Or(
                        f(p, x), at_least(lambda y: z3.And(given(y), z3.Not(f(p, y))), misses)
                    )

                return lambda x: z3.And([every(lambda p, f=f: spares(f, p, x)) for f in families])

    def exists(loops, body, env):
        if not loops:
            return truth(body, env)

        def rest(value):
            scope = env | {loops[0].target.id: value}
            return z3.And(*(truth(g, scope) for g in loops[0].ifs), exists(loops[1:], body, scope))

        match loops[0].iter:
            case ast.Name("H"):
                return z3.Or([some(lambda p, f=f: rest(lambda x: f(p, x))) for f in families])
            case ast.Call(ast.Name("finite_subsets"), [part]):
                return some(lambda r: rest(lambda x: z3.And(x < r, of(part, env)(x))))
        return some(lambda y: z3.And(of(loops[0].iter, env)(y), rest(lambda x: x == y)))

    def related(op, below, above):
        if isinstance(op, ast.NotEq | ast.NotIn):
            return z3.Not(z3.And(below, above) if isinstance(op, ast.NotEq) else below)
        strict = z3.And(below, z3.Not(above))
        return {ast.Eq: z3.And(below, above), ast.Lt: strict, ast.GtE: above}.get(type(op), below)

    def truth(node, env):
        match node:
            case ast.BoolOp(op, parts):
                return (z3.And if isinstance(op, ast.And) else z3.Or)(
                    [truth(p, env) for p in parts]
                )
            case ast.UnaryOp(_, part):
                return z3.Not(truth(part, env))
            case ast.Call(ast.Name("implies"), [a, b]):
                return z3.Implies(truth(a, env), truth(b, env))
            case ast.Call(ast.Name("any"), [c]):
                return exists(c.generators, c.elt, env)
            case ast.Call(ast.Name("all"), [c]):
                return z3.Not(exists(c.generators, ast.UnaryOp(ast.Not(), c.elt), env))
            case ast.Call(ast.Name(word), [part]):
                endless = every(lambda bound: at_least(of(part, env), 1, bound))
                return endless if word == "infinite" else z3.Not(endless)
            case ast.Compare(ast.Call(ast.Name("size"), [part]), [op], [ast.Constant(k)]):
                points = of(part, env)
                return related(op, z3.Not(at_least(points, k + 1)), at_least(points, k))
            case ast.Compare(left, [op], [right]):
                a, b = of(left, env), of(right, env)
                below, above = (
                    every(lambda x, s=s, t=t: z3.Implies(s(x), t(x))) for s, t in ((a, b), (b, a))
                )
                return related(op, below, above)

    solver = z3.Solver()
    solver.set(rlimit=500_000)
    solver.add(truth(ast.parse(text, mode="eval").body, {"X": lambda x: z3.BoolVal(True)}))
    return {"sat": True, "unsat": False}.get(str(solver.check()))

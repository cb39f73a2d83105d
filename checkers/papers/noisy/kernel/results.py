"""The results of ours that only Lean checks. The paper states none of them."""

from limitcheck.checkers.claims.papers import NumberedResult

LINES = NumberedResult(
    "lines",
    "Call c + r·n a line of a class if r non-empty subclasses share exactly c points, and "
    "infinitely many once any one of them is left out. NC_n is the supremum of the lines at n, or "
    "0 if there is none.",
    headline="NC_n is the supremum of the lines",
    title="Lines",
    ours=True,
)
GROWTH = NumberedResult(
    "growth",
    "Where it is finite, NC_n is convex in n, and NC_n / n does not increase. For n ≥ 1, "
    "NC_n ≤ n·NC_1.",
    headline="NC_n is convex, and at most n·NC_1",
    title="Growth",
    ours=True,
)
STEP_1 = NumberedResult(
    "step-1",
    "If finitely many members of a class share only finitely many points, Definition D.1 fails.",
    headline="few members, finite core ⇒ D.1 fails",
    ours=True,
)
STEP_2 = NumberedResult(
    "step-2",
    "If each member of a class holds all but finitely many of the distinct points y_1, y_2, …, "
    "Definition D.1 holds.",
    headline="a shared ray ⇒ D.1 holds",
    ours=True,
)
_INTERVALS = (
    "Let a class hold every set between an infinite L_p and a superset E_p, for countably many p."
)
STEP_3 = NumberedResult(
    "step-3",
    f"{_INTERVALS} If L_p − L_q is finite whenever E_p − L_p and E_q share infinitely many points, "
    "Definition 2.6 holds.",
    headline="harmless optional points ⇒ 2.6 holds",
    ours=True,
)
STEP_4 = NumberedResult(
    "step-4",
    f"{_INTERVALS} If finitely many L_p share finitely many points, and their E_p infinitely many, "
    "Definition A.2 fails.",
    headline="confusable optional points ⇒ A.2 fails",
    ours=True,
)
OPTIONAL_NOISE = NumberedResult(
    "optional-noise",
    f"{_INTERVALS} It is generatable in the limit at a known noise level n exactly when it is so "
    "without noise once any n points may be added to E_p. The same goes for Definition 2.7, with "
    "any finite set of points.",
    headline="noise is more optional points",
    title="Optional noise",
    ours=True,
)
ONE_MORE_MEMBER = NumberedResult(
    "one-more-member",
    "A class with Definition A.3 keeps it when finitely many members are added. So does a class "
    "with Definition 2.7.",
    headline="finitely many more members keep A.3 and 2.7",
    title="One more member",
    ours=True,
)
TRAP_THEOREM = NumberedResult(
    "trap-theorem",
    f"{_INTERVALS} A trap is a pair of sets L_p ⊆ M ⊆ U ⊆ E_p with some decoys q. Each decoy has "
    "L_q ⊆ U and L_q ∩ M finite, and on every finite set B some decoy has L_q ∩ B ⊆ M and "
    "U ∩ B ⊆ E_q. If there is a trap, Definition A.3 fails.",
    headline="a trap ⇒ not generatable in the limit",
    title="Trap theorem",
    ours=True,
)
SIEGE_THEOREM = NumberedResult(
    "siege-theorem",
    f"{_INTERVALS} Choose an infinite play set G_p inside each L_p. Let (L_q, E_q) tend pointwise "
    "to (L, E) along a sequence, and put M = L_p ∪ L and U = E_p ∩ E. This is an open siege if U "
    "holds M and every L_q, and every G_q − M and every G_p − G_q is infinite. If there are "
    "countably many such limits and no open siege, Definition A.3 holds.",
    headline="no open siege ⇒ generatable in the limit",
    title="Siege theorem",
    ours=True,
)

LEAN_RESULTS = (
    *(LINES, GROWTH),
    *(STEP_1, STEP_2, STEP_3, STEP_4),
    *(OPTIONAL_NOISE, ONE_MORE_MEMBER, TRAP_THEOREM, SIEGE_THEOREM),
)

"""The paper's numbered results, in our own words.

Throughout, every hypothesis has infinitely many points (Assumption 2.1).
"""

from limitcheck.checkers.claims.papers import NumberedResult
from limitcheck.checkers.papers.noisy.kernel.results import LEAN_RESULTS

RESULTS = (
    NumberedResult(
        "theorem-3.1",
        "On a non-empty class, some generator is right from a fixed number of distinct examples, "
        "whatever the target and the finite noise (Definition 2.4), exactly when all hypotheses "
        "share infinitely many points.",
        headline="one threshold for all noise ⇔ infinite core",
        main=True,
    ),
    NumberedResult(
        "definition-3.2",
        "NC_n is the size of the largest witness: a set of points such that some hypotheses miss "
        "at most n of them, and all those hypotheses share only finitely many points. We add that "
        "for a finite class it is the largest |∩V| + n·|V| over the minimal subclasses V with a "
        "finite intersection.",
        headline="a closed form for finite classes",
        ours=True,
    ),
    NumberedResult(
        "theorem-3.3",
        "Some generator is right from a number of distinct examples that depends only on the noise "
        "level n, which it is not told (Definition 2.5), exactly when the Noisy Closure dimension "
        "NC_n is finite for every n. Then NC_n + 1 examples are enough.",
        headline="a threshold for each n ⇔ every NC_n finite",
        main=True,
    ),
    NumberedResult(
        "corollary-3.4",
        "A finite class has a finite NC_n for every n, and so meets Definition 2.5. With q "
        "hypotheses, whose finite intersections have at most d points, NC_n ≤ n·q + d.",
        headline="a finite class has NC_n ≤ n·q + d",
    ),
    NumberedResult(
        "lemma-3.5",
        "Some countable class can be generated from the first example when there is no noise "
        "(C = 0), yet has no threshold once one example may be noisy (NC_1 = ∞).",
        headline="some class has C = 0 and NC_1 = ∞",
    ),
    NumberedResult(
        "lemma-3.6",
        "If a class is the union of a chain H_1 ⊆ H_2 ⊆ … with every NC_i(H_i) finite, some "
        "generator is right from a number of distinct examples that depends only on the target and "
        "the noise level (Definition 2.6).",
        headline="a chain with finite NC_i(H_i) is enough",
    ),
    NumberedResult(
        "corollary-3.7",
        "For every countable class, some generator is right from a number of distinct examples "
        "that depends only on the target and the noise level (Definition 2.6). So the class is "
        "noisily generatable in the limit (Definition 2.7).",
        headline="countable classes can be generated in noise",
    ),
    NumberedResult(
        "lemma-3.8",
        "If a class meets Definition 2.6, then for each noise level n it is the union of a chain "
        "H_1 ⊆ H_2 ⊆ … with every NC_n(H_i) finite.",
        headline="a chain with finite NC_n(H_i) is needed",
    ),
    NumberedResult(
        "theorem-3.9",
        "If without noise some generator is right from a number of distinct examples that depends "
        "only on the target (Definition A.2), then some generator is eventually right on every "
        "enumeration with finitely many noisy examples (Definition 2.7).",
        headline="non-uniform ⇒ noisily in the limit",
        main=True,
    ),
    NumberedResult(
        "theorem-3.10",
        "If a class is a finite union of classes whose members each share infinitely many points, "
        "some generator is eventually right on every enumeration with finitely many noisy examples "
        "(Definition 2.7).",
        headline="few infinite cores ⇒ noisily in the limit",
        main=True,
    ),
    NumberedResult(
        "theorem-b.2",
        "Without noise, some generator is right from a fixed number of distinct examples "
        "(Definition A.1) exactly when the Closure dimension C = NC_0 is finite. This is Li, Raman "
        "and Tewari's theorem.",
        headline="no noise: one threshold ⇔ C finite",
    ),
    NumberedResult(
        "theorem-b.3",
        "Without noise, some generator is right from a number of distinct examples that depends "
        "only on the target (Definition A.2) exactly when the class is the union of a chain with "
        "every C(H_i) finite. This is Li, Raman and Tewari's theorem.",
        headline="no noise: non-uniform ⇔ a chain of finite C",
    ),
    NumberedResult(
        "theorem-b.4",
        "If a class is a finite union of classes with finite C, some generator is eventually right "
        "on every enumeration without noise (Definition A.3). This is Li, Raman and Tewari's "
        "theorem.",
        headline="no noise: few finite C ⇒ in the limit",
    ),
    NumberedResult(
        "lemma-c.2",
        "If some subclass shares finitely many points, but infinitely many once one member is left "
        "out, then no generator is right from a fixed number of distinct positive examples "
        "whatever the noise (Definition C.1).",
        headline="a pivotal member rules out Definition C.1",
    ),
    NumberedResult(
        "theorem-c.3",
        "Some generator is right from a fixed number of distinct positive examples, whatever the "
        "target and the finite noise (Definition C.1), exactly when NC_n − n is bounded.",
        headline="Definition C.1 ⇔ NC_n − n is bounded",
        main=True,
    ),
    NumberedResult(
        "lemma-d.2",
        "For some finite class, such as the even and the odd numbers, no generator is right from a "
        "number of distinct positive examples that depends only on the target (Definition D.1).",
        headline="evens and odds fail Definition D.1",
    ),
    NumberedResult(
        "implications",
        "One of the nine notions of generatability implies another exactly when arrows lead from "
        "it to the other: 2.4 → C.1 → 2.5 → A.1 → A.2 → 2.7 → A.3, C.1 → D.1 → 2.6, and "
        "2.5 → 2.6 → A.2. The arrow from A.2 to 2.7 is Theorem 3.9, and six classes refute every "
        "missing one.",
        headline="all 72 pairs of notions are settled",
        title="Implications",
        ours=True,
    ),
    NumberedResult(
        "unions",
        "None of the nine notions of generatability is closed under union: for each, two classes "
        "have it and their union does not. The classes for Definitions 2.7 and A.3 are after "
        "Hanneke and others.",
        headline="no notion is closed under union",
        title="Unions",
        ours=True,
    ),
    NumberedResult(
        "membership-queries",
        "Every countable class can be noisily generated in the limit by a generator that only asks "
        "whether a hypothesis holds a point. The paper leaves this open, and Mehrotra and others "
        "first answered it (arXiv:2511.07417). The generator checked here is ours, after Kleinberg "
        "and Mullainathan.",
        headline="membership queries are enough",
        title="Membership queries",
        ours=True,
    ),
    *LEAN_RESULTS,
)

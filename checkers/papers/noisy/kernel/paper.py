"""The paper's results, for every class whose members are infinite (Assumption 2.1).

The Lean library pengzhang91/generation-in-the-limit-lib formalised the paper first. These proofs
were written independently of it.
"""

from limitcheck.checkers.proofs.lean_claims import lean_claim

COUNTABLE_SPACE = "every class on a countable space"
INFINITE_SPACE = "every infinite space"

CLAIMS = [
    lean_claim(
        "noisy/theorem-3.1/lean",
        "A non-empty class meets Definition 2.4 exactly when its members share infinitely many "
        "points.",
        "Theorem_3_1",
        {"Theorem_3_1_ByFiniteSubclasses": "only finitely many members at a time need share them"},
    ),
    lean_claim(
        "noisy/theorem-3.3/lean",
        "A class meets Definition 2.5 exactly when NC_n is finite for every n. One generator, "
        "which is not told n, is right after NC_n + 1 distinct examples.",
        "Theorem_3_3",
        {
            "Theorem_3_3_ByLevelZero": "a finite NC_0 is enough",
            "ThresholdOneLower": "NC_n distinct examples are enough",
        },
    ),
    lean_claim(
        "noisy/theorem-3.3/lower-bound/lean",
        "If NC_n is finite and not 0, no generator is always right after NC_n distinct examples at "
        "noise n.",
        "LowerBound",
        {"LowerBoundOneHigher": "none is right after NC_n + 1 either"},
    ),
    lean_claim(
        "noisy/corollary-3.4/lean",
        "A finite class meets Definition 2.5. With q members, whose finite intersections have at "
        "most d points, NC_n ≤ n·q + d.",
        "Corollary_3_4",
        {"Corollary_3_4_ForCountable": "so does every countable class"},
        "every finite class",
    ),
    lean_claim(
        "noisy/lemma-3.5/lean",
        "On every infinite space, some countable class has C = 0 and NC_1 = ∞.",
        "Lemma_3_5",
        {"Lemma_3_5_ForCountableSpace": "the space may be finite"},
        INFINITE_SPACE,
    ),
    lean_claim(
        "noisy/lemma-3.6/lean",
        "The union of a chain H_0 ⊆ H_1 ⊆ … with every NC_i(H_i) finite meets Definition 2.6.",
        "Lemma_3_6",
        {"Lemma_3_6_Uniformly": "it meets Definition 2.5"},
    ),
    lean_claim(
        "noisy/corollary-3.7/lean",
        "A countable class meets Definitions 2.6 and 2.7.",
        "Corollary_3_7",
        {"Corollary_3_7_ForAnyClass": "the class may be uncountable"},
        "every countable class",
    ),
    lean_claim(
        "noisy/lemma-3.8/lean",
        "If a class meets Definition 2.6, then for each n it is the union of a chain with every "
        "NC_n(H_i) finite.",
        "Lemma_3_8",
        {"Lemma_3_8_FromTheLimit": "Definition 2.7 is enough"},
    ),
    lean_claim(
        "noisy/theorem-3.9/lean",
        "A class that meets Definition A.2 meets Definition 2.7.",
        "Theorem_3_9",
        {"Theorem_3_9_FromTheLimit": "Definition A.3 is enough"},
    ),
    lean_claim(
        "noisy/theorem-3.10/lean",
        "A finite union of classes that meet Definition 2.4 meets Definition 2.7.",
        "Theorem_3_10",
        {"Theorem_3_10_ForUniformParts": "the parts need only meet Definition A.1"},
        COUNTABLE_SPACE,
    ),
    lean_claim(
        "noisy/theorem-b.2/lean",
        "A class meets Definition A.1 exactly when C = NC_0 is finite.",
        "Theorem_B_2",
        {"Theorem_B_2_ByLevelOne": "exactly when NC_1 is finite"},
    ),
    lean_claim(
        "noisy/theorem-b.3/lean",
        "A class meets Definition A.2 exactly when it is the union of a chain with every C(H_i) "
        "finite.",
        "Theorem_B_3",
        {"Theorem_B_3_ForUniform": "the same for Definition A.1"},
    ),
    lean_claim(
        "noisy/theorem-b.4/lean",
        "A finite union of classes with finite C meets Definition A.3.",
        "Theorem_B_4",
        {"Theorem_B_4_NonUniformly": "it meets Definition A.2"},
        COUNTABLE_SPACE,
    ),
    lean_claim(
        "noisy/lemma-c.2/lean",
        "If a subclass shares finitely many points, but infinitely many once one member is left "
        "out, Definition C.1 fails.",
        "Lemma_C_2",
        {"Lemma_C_2_ByOnePremise": "sharing finitely many points is enough"},
    ),
    lean_claim(
        "noisy/theorem-c.3/lean",
        "A class meets Definition C.1 exactly when NC_n − n is bounded.",
        "Theorem_C_3",
        {
            "Theorem_C_3_For_D_1": "the same for Definition D.1",
            "Theorem_C_3_For_2_4": "the same for Definition 2.4",
        },
    ),
    lean_claim(
        "noisy/lemma-d.2/lean",
        "On every infinite space, some class of two members fails Definition D.1.",
        "Lemma_D_2",
        {"Lemma_D_2_For_2_6": "some such class fails Definition 2.6"},
        INFINITE_SPACE,
    ),
]

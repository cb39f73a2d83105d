"""The theorems that limitcheck's answers rest on, and that the paper does not state."""

from collections.abc import Mapping

from limitcheck.checkers.claims.claim import AnyClaim
from limitcheck.checkers.claims.papers import NumberedResult
from limitcheck.checkers.papers.noisy.kernel import results
from limitcheck.checkers.papers.noisy.kernel.paper import COUNTABLE_SPACE
from limitcheck.checkers.proofs.lean_claims import EVERY_CLASS, lean_claim


def _whole(
    result: NumberedResult, name: str, controls: Mapping[str, str], scope: str = EVERY_CLASS
) -> AnyClaim:
    return lean_claim(f"noisy/{result.id}/lean", result.statement, name, controls, scope)


DIMENSION = [
    lean_claim(
        "noisy/definition-3.2/lean",
        "NC_n of a finite class is the largest |∩V| + n·|V| over the minimal subclasses V with a "
        "finite intersection, or 0 if there is none.",
        "ClosedForm",
        {"ClosedFormForAnyClass": "the class may be infinite"},
        "every finite class",
    ),
    _whole(results.LINES, "Lines", {"LinesOfSlopeOne": "the lines of slope 1 are enough"}),
    lean_claim(
        "noisy/lines/core/lean",
        "If all members share infinitely many points, NC_n = 0. If they share k points, k + n is a "
        "line, and every line c + r·n has c ≥ k and r ≥ 1.",
        "LinesAndCore",
        {"LinesAboveCore": "every line has c > k"},
    ),
    lean_claim(
        "noisy/lines/notions/lean",
        "Definition 2.5 holds exactly when NC_1 is finite, and Definition C.1 exactly when also "
        "every line has slope 1.",
        "NotionsByLines",
        {"NotionsByAnySlope": "the slopes do not matter"},
    ),
    lean_claim(
        "noisy/lines/subclasses/lean",
        "Each line of a subclass is a line of the class, and each notion of generatability passes "
        "from a class to its subclasses.",
        "Inheritance",
        {"InheritanceUpwards": "notions pass from a subclass to the class"},
    ),
    _whole(
        results.GROWTH,
        "Growth",
        {"StrictConvexity": "NC_n is strictly convex", "GrowthOneLower": "NC_n < n·NC_1 for n ≥ 2"},
    ),
]

NOTIONS = [
    lean_claim(
        "noisy/implications/lean",
        "Where arrows lead from one of the nine notions to another, every class that has the first "
        "has the second. For every other pair, some class on ℕ has the first and not the second.",
        "Implications",
        {"ImplicationsUpwards": "the arrows between the two rows also lead upwards"},
    ),
    _whole(results.STEP_1, "FiniteSubclass", {"AnySubclass": "the members may be infinitely many"}),
    _whole(results.STEP_2, "SharedRay", {"OftenOnRay": "infinitely many of the points are enough"}),
    _whole(results.STEP_3, "HarmlessOptional", {"AnyOptional": "any optional points will do"}),
    _whole(results.STEP_4, "ConfusableOptional", {"ConfusableInTheLimit": "Definition A.3 fails"}),
]

IN_THE_LIMIT = [
    _whole(results.OPTIONAL_NOISE, "NoiseIsOptional", {"NoiseIsFree": "no point need be added"}),
    lean_claim(
        "noisy/one-more-member/in-the-limit/lean",
        "A class with Definition A.3 keeps it when finitely many members are added.",
        "MoreMembers",
        {"CountablyManyMore": "countably many members may be added"},
    ),
    lean_claim(
        "noisy/one-more-member/noisy-in-the-limit/lean",
        "A class with Definition 2.7 keeps it when finitely many members are added.",
        "MoreMembersWithNoise",
        {"CountablyManyMoreWithNoise": "countably many members may be added"},
    ),
    _whole(
        results.TRAP_THEOREM,
        "TrapTheorem",
        {"TrapTheoremForOpenSieges": "any open siege is enough"},
        COUNTABLE_SPACE,
    ),
    lean_claim(
        "noisy/trap-theorem/with-noise/lean",
        "Take a host and a sequence of decoys, each of which requires only finitely many points of "
        "the bait. If the host's noise is finite, Definition 2.7 fails. If it and the decoys' "
        "noise each have at most n points, the known level n fails. The bait is what the host, or "
        "infinitely many decoys, require. Of the points that the host or any decoy requires, the "
        "host's noise is those that it cannot hold, and the decoys' noise those that infinitely "
        "many of them cannot.",
        "TrapWithNoise",
        {"TrapWithAnyDecoyNoise": "the decoys' noise need not be counted"},
        COUNTABLE_SPACE,
    ),
    _whole(
        results.SIEGE_THEOREM,
        "SiegeTheorem",
        {"SiegeTheoremForFinitePlaySets": "the play sets may be finite"},
        COUNTABLE_SPACE,
    ),
    lean_claim(
        "noisy/siege-theorem/any-decoys/lean",
        "The siege theorem also holds with the L_p as play sets, where the decoys of a siege need "
        "not converge, but on every finite set B some decoy has L_q ∩ B ⊆ M and U ∩ B ⊆ E_q.",
        "StandardSieges",
        {"StandardSiegesNonUniformly": "Definition A.2 holds"},
        COUNTABLE_SPACE,
    ),
]

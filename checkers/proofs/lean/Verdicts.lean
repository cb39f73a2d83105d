/-
For each statement `S` of Statements.lean, either `Proof.S` proves it or `Disproof.S` refutes it.
-/
import Statements
import Implications
import MoreMembers

namespace Limitcheck.Proof

theorem Lines : Statement.Lines :=
  fun _ _ _ _ uus => ⟨fun _ => isNC_iff_lines uus, ncInfinite_iff_lines uus⟩

theorem LinesAndCore : Statement.LinesAndCore := fun _ _ _ _ uus =>
  ⟨nc_of_infinite_core, fun _ => line_of_core uus, fun _ _ line => ⟨line.slope_pos, line.core_le⟩⟩

theorem NotionsByLines : Statement.NotionsByLines :=
  fun _ _ _ _ uus => ⟨uniformNoiseDependent_iff_one uus, positives_iff_slope uus⟩

theorem Inheritance : Statement.Inheritance :=
  fun _ _ _ _ => ⟨fun _ _ => Line.of_subclass, fun _ holds => holds.of_part Subtype.val⟩

theorem ClosedForm : Statement.ClosedForm := fun _ _ _ _ _ => closed_form

theorem Growth : Statement.Growth := fun _ _ _ uus =>
  ⟨fun _ _ _ _ => nc_convex uus, fun _ _ _ _ => nc_ratio uus,
    fun _ _ positive bound => nc_le_mul uus bound positive⟩

theorem Theorem_3_1 : Statement.Theorem_3_1 := fun _ _ _ _ => theorem_3_1

theorem Theorem_3_3 : Statement.Theorem_3_3 := fun _ _ H _ uus =>
  ⟨(theorem_3_3 uus).trans (forall_congr' fun _ => ncFinite_iff_not_infinite),
    (theorem_3_3_threshold H).imp fun _ correct n d value => correct n d value.atMost⟩

theorem LowerBound : Statement.LowerBound := fun _ _ _ _ d uus value positive ⟨_, correct⟩ =>
  Nat.not_succ_le_self d (theorem_3_3_optimal uus value positive correct)

theorem Corollary_3_4 : Statement.Corollary_3_4 := fun _ _ _ W _ uus listed =>
  ⟨corollary_3_4 uus ⟨W, fun h _ => listed h⟩, fun _ _ => corollary_3_4_bound W listed⟩

theorem Lemma_3_5 : Statement.Lemma_3_5 := fun _ => lemma_3_5

theorem Lemma_3_6 : Statement.Lemma_3_6 :=
  fun _ _ _ _ _ ⟨_, chain, finite⟩ => lemma_3_6 chain finite

theorem Corollary_3_7 : Statement.Corollary_3_7 := fun _ _ _ _ => corollary_3_7

theorem Lemma_3_8 : Statement.Lemma_3_8 := fun _ _ _ => lemma_3_8

theorem Theorem_3_9 : Statement.Theorem_3_9 := fun _ _ _ => theorem_3_9

theorem Theorem_3_10 : Statement.Theorem_3_10 :=
  fun _ _ _ C k countable uus => theorem_3_10 countable uus C k

theorem Theorem_B_2 : Statement.Theorem_B_2 :=
  fun _ _ _ _ uus => (theorem_B_2 uus).trans ncFinite_iff_not_infinite

theorem Theorem_B_3 : Statement.Theorem_B_3 := fun _ _ _ _ => theorem_B_3

theorem Theorem_B_4 : Statement.Theorem_B_4 :=
  fun _ _ _ C k countable uus => theorem_B_4 countable uus C k

theorem Lemma_C_2 : Statement.Lemma_C_2 := fun _ _ _ _ _ uus => lemma_C_2 uus

theorem Theorem_C_3 : Statement.Theorem_C_3 := fun _ _ _ _ => theorem_C_3

theorem Lemma_D_2 : Statement.Lemma_D_2 := fun _ => lemma_D_2

theorem Implications : Statement.Implications :=
  fun _ _ => ⟨fun leads _ _ _ => leads.implies, Notion.separated⟩

theorem FiniteSubclass : Statement.FiniteSubclass :=
  fun _ _ _ W uus => finite_subclass_with_finite_core uus W

theorem SharedRay : Statement.SharedRay := fun _ _ _ => shared_ray

theorem HarmlessOptional : Statement.HarmlessOptional := fun _ _ _ _ => harmless_optional_points

theorem ConfusableOptional : Statement.ConfusableOptional :=
  fun _ _ _ _ W proper => confusable_optional_points proper W

theorem NoiseIsOptional : Statement.NoiseIsOptional :=
  fun _ _ _ _ proper => ⟨known_noise_is_optional proper, noise_is_optional proper⟩

theorem MoreMembers : Statement.MoreMembers := fun _ _ _ _ uus => more_members_keep_A_3 uus

theorem MoreMembersWithNoise : Statement.MoreMembersWithNoise :=
  fun _ _ _ _ uus => more_members_keep_2_7 uus

theorem TrapTheorem : Statement.TrapTheorem := fun _ _ _ _ _ _ _ => trap_theorem

theorem TrapWithNoise : Statement.TrapWithNoise := fun _ _ _ _ _ _ _ countable proper finite host =>
  ⟨trap_defeats_noisy countable proper finite host.finite,
    fun _ _ => trap_defeats_level countable proper finite host⟩

theorem SiegeTheorem : Statement.SiegeTheorem := fun _ _ _ _ _ => siege_theorem

theorem StandardSieges : Statement.StandardSieges := fun _ _ _ _ => standard_siege_theorem

end Limitcheck.Proof

namespace Limitcheck.Disproof

theorem LinesOfSlopeOne : ¬ Statement.LinesOfSlopeOne := fun wrong =>
  absurd ((parity_nc 1).le <| (wrong _ _ parity 1 1 parity_uus).2 fun c line =>
    Nat.succ_le_succ ((ncAtMost_iff_lines parity_uus).1 (parity_nc 0).atMost c 1 line)) (by decide)

theorem LinesAboveCore : ¬ Statement.LinesAboveCore := fun wrong =>
  let ⟨k, _, negative⟩ := wrong _ _ tails ⟨0⟩ tails_uus 0 1 tails_line
  Nat.not_lt_zero k negative

theorem NotionsByAnySlope : ¬ Statement.NotionsByAnySlope := fun wrong =>
  parity_not_D_1 (arrow_C_1_to_D_1 ((wrong _ _ parity ⟨0⟩ parity_uus).2 ⟨_, (parity_nc 1).atMost⟩))

theorem InheritanceUpwards : ¬ Statement.InheritanceUpwards := fun wrong =>
  parity_not_D_1 <| arrow_C_1_to_D_1 <|
    wrong _ _ parity (· = true) parity_uus ⟨_, rfl⟩ .d_C_1 <|
      (theorem_C_3 (parity_uus.subclass _)).2 ⟨0, fun _ _ witness => False.elim <|
        parity_uus true (witness.2.2.mono fun _ odd ⟨_, rfl⟩ _ => odd)⟩

theorem ClosedFormForAnyClass : ¬ Statement.ClosedFormForAnyClass := fun wrong =>
  have none := (wrong _ _ tails 1 0 tails_uus).2 fun W _ minimal =>
    (tails_shared W minimal.size.finite).elim
  absurd ((ncAtMost_iff_lines tails_uus).1 none 0 1 tails_line) (by decide)

theorem StrictConvexity : ¬ Statement.StrictConvexity := fun wrong =>
  absurd (wrong _ _ parity 1 _ _ _ parity_uus (parity_nc 1) (parity_nc 2) (parity_nc 3)) (by decide)

theorem GrowthOneLower : ¬ Statement.GrowthOneLower := fun wrong =>
  absurd ((parity_nc 2).le (wrong _ _ parity 2 2 parity_uus (by decide) (parity_nc 1).atMost))
    (by decide)

theorem Theorem_3_1_ByFiniteSubclasses : ¬ Statement.Theorem_3_1_ByFiniteSubclasses := fun wrong =>
  tails_not_2_4 ((wrong _ _ tails ⟨0⟩ tails_uus).2 tails_shared)

theorem Theorem_3_3_ByLevelZero : ¬ Statement.Theorem_3_3_ByLevelZero := fun wrong =>
  let ⟨H, uus, zero, one⟩ := lemma_3_5 infinite_space_nat
  have generatable := (wrong _ _ H ⟨0⟩ uus).2 (ncFinite_iff_not_infinite.1 ⟨0, zero.atMost⟩)
  ncFinite_iff_not_infinite.1 ((theorem_3_3 uus).1 generatable 1) one

theorem ThresholdOneLower : ¬ Statement.ThresholdOneLower := fun wrong =>
  Proof.LowerBound _ _ parity 1 _ parity_uus (parity_nc 1) (by decide) <|
    (wrong _ _ parity ⟨0⟩ parity_uus).imp fun _ correct => correct 1 _ (parity_nc 1)

theorem LowerBoundOneHigher : ¬ Statement.LowerBoundOneHigher := fun wrong =>
  wrong _ _ parity 1 _ parity_uus (parity_nc 1) (by decide) <|
    (theorem_3_3_threshold parity).imp fun _ correct => correct 1 _ (parity_nc 1).atMost

theorem Corollary_3_4_ForCountable : ¬ Statement.Corollary_3_4_ForCountable := fun wrong =>
  coSingletons_not_A_1 (arrow_2_5_to_A_1 (wrong _ _ _ ⟨0⟩ coSingletons_uus countable_nat))

theorem Lemma_3_5_ForCountableSpace : ¬ Statement.Lemma_3_5_ForCountableSpace := fun wrong =>
  let ⟨_, uus, _⟩ := wrong Unit ⟨fun _ => (), fun _ => ⟨0, rfl⟩⟩
  uus 0 ⟨[()], fun _ _ => List.mem_cons_self⟩

theorem Lemma_3_6_Uniformly : ¬ Statement.Lemma_3_6_Uniformly := fun wrong =>
  coSingletons_not_A_1 <| arrow_2_5_to_A_1 <| wrong _ _ _ ⟨0⟩ coSingletons_uus
    ⟨_, chain_seen (e := id) (fun p => ⟨p, rfl⟩) id,
      fun i => ncFinite_of_finite ⟨_, fun _ m => m⟩ i⟩

theorem Corollary_3_7_ForAnyClass : ¬ Statement.Corollary_3_7_ForAnyClass := fun wrong =>
  evensOrTails_not_2_7 (wrong _ _ _ countable_nat evensOrTails_proper.uus).2

theorem Lemma_3_8_FromTheLimit : ¬ Statement.Lemma_3_8_FromTheLimit := fun wrong =>
  evensOrOdds_not_A_2 <|
    (theorem_B_3 evensOrOdds_proper.uus).2 (wrong _ _ _ evensOrOdds_proper.uus evensOrOdds_2_7 0)

theorem Theorem_3_9_FromTheLimit : ¬ Statement.Theorem_3_9_FromTheLimit := fun wrong =>
  evensOrTails_not_2_7 (wrong _ _ _ evensOrTails_proper.uus evensOrTails_A_3)

theorem Theorem_3_10_ForUniformParts : ¬ Statement.Theorem_3_10_ForUniformParts := fun wrong =>
  evensOrTails_not_2_7 <|
    wrong _ _ _ hostOrNot 2 countable_nat evensOrTails_proper.uus hostOrNot_cover
      fun j part => (theorem_B_2 (evensOrTails_proper.uus.subclass _)).2 (evensOrTails_parts j part)

theorem Theorem_B_2_ByLevelOne : ¬ Statement.Theorem_B_2_ByLevelOne := fun wrong =>
  let ⟨H, uus, zero, one⟩ := lemma_3_5 infinite_space_nat
  (wrong _ _ H ⟨0⟩ uus).1 ((theorem_B_2 uus).2 ⟨0, zero.atMost⟩) one

theorem Theorem_B_3_ForUniform : ¬ Statement.Theorem_B_3_ForUniform := fun wrong =>
  coSingletons_not_A_1 <| (wrong _ _ coSingletons ⟨0⟩ coSingletons_uus).2 <|
    lemma_3_8 coSingletons_uus (arrow_D_1_to_2_6 coSingletons_D_1) 0

theorem Theorem_B_4_NonUniformly : ¬ Statement.Theorem_B_4_NonUniformly := fun wrong =>
  evensOrTails_not_2_7 <| theorem_3_9 evensOrTails_proper.uus <|
    wrong _ _ _ hostOrNot 2 countable_nat evensOrTails_proper.uus hostOrNot_cover evensOrTails_parts

theorem Lemma_C_2_ByOnePremise : ¬ Statement.Lemma_C_2_ByOnePremise := fun wrong =>
  wrong _ _ tails Everything 0 tails_uus trivial
    (finite_of_empty fun x all => tails_core x (all · trivial)) tails_C_1

theorem Theorem_C_3_For_D_1 : ¬ Statement.Theorem_C_3_For_D_1 := fun wrong =>
  let ⟨_, bound⟩ := (wrong _ _ coSingletons ⟨0⟩ coSingletons_uus).1 coSingletons_D_1
  coSingletons_nc ⟨_, bound 0⟩

theorem Theorem_C_3_For_2_4 : ¬ Statement.Theorem_C_3_For_2_4 := fun wrong =>
  tails_not_2_4 ((wrong _ _ tails ⟨0⟩ tails_uus).2 ⟨0, tails_nc⟩)

theorem Lemma_D_2_For_2_6 : ¬ Statement.Lemma_D_2_For_2_6 := fun wrong =>
  let ⟨_, uus, lacks⟩ := wrong Nat infinite_space_nat
  lacks (arrow_2_5_to_2_6 (corollary_3_4 uus parity_finite))

theorem ImplicationsUpwards : ¬ Statement.ImplicationsUpwards := fun wrong =>
  coSingletons_not_A_1 (wrong .d_D_1 .d_A_1 (by decide) _ _ _ coSingletons_uus coSingletons_D_1)

theorem AnySubclass : ¬ Statement.AnySubclass := fun wrong =>
  wrong _ _ tails Everything tails_uus ⟨0, trivial⟩
    (finite_of_empty fun x all => tails_core x (all · trivial)) (arrow_C_1_to_D_1 tails_C_1)

theorem OftenOnRay : ¬ Statement.OftenOnRay := fun wrong =>
  parity_not_D_1 (wrong _ _ parity id (fun _ _ => id) parity_uus)

theorem AnyOptional : ¬ Statement.AnyOptional := fun wrong =>
  evensOrOdds_not_A_2 (arrow_2_6_to_A_2 (wrong _ _ _ _ countable_nat evensOrOdds_proper))

theorem ConfusableInTheLimit : ¬ Statement.ConfusableInTheLimit := fun wrong =>
  wrong _ _ _ _ [0, 1] evensOrOdds_proper evensOrOdds_bases evensOrOdds_optional
    (arrow_2_7_to_A_3 evensOrOdds_2_7)

theorem NoiseIsFree : ¬ Statement.NoiseIsFree := fun wrong =>
  evensOrTails_not_2_7 ((wrong _ _ _ _ evensOrTails_proper).2 evensOrTails_A_3)

theorem CountablyManyMore : ¬ Statement.CountablyManyMore := fun wrong =>
  heads_not_A_3 (wrong _ _ _ _ _ heads_proper.uus heads_countable (arrow_2_7_to_A_3 heads_host))

theorem CountablyManyMoreWithNoise : ¬ Statement.CountablyManyMoreWithNoise := fun wrong =>
  heads_not_A_3 (arrow_2_7_to_A_3 (wrong _ _ _ _ _ heads_proper.uus heads_countable heads_host))

theorem TrapTheoremForOpenSieges : ¬ Statement.TrapTheoremForOpenSieges := fun wrong =>
  wrong _ _ _ _ _ _ _ countable_nat thirds_proper thirds_open_siege thirds_A_3

theorem TrapWithAnyDecoyNoise : ¬ Statement.TrapWithAnyDecoyNoise := fun wrong =>
  wrong _ _ _ _ 0 (· + 1) 0 countable_nat evensOrTails_proper evensOrTails_bait
    ⟨[], List.nodup_nil, rfl, by simp [HostNoise, allOrTails]⟩
    (by simpa only [InTheLimitAtLevel, InTheLimit, noiseless_iff] using evensOrTails_A_3)

theorem SiegeTheoremForFinitePlaySets : ¬ Statement.SiegeTheoremForFinitePlaySets := fun wrong =>
  cones_not_A_3 <| wrong _ _ _ _ (fun _ _ => False) countable_nat countable_nat cones_proper nofun
    cones_limits fun ⟨_, _, _, _, _, _, decoys⟩ =>
      (decoys 0).2.2 (finite_of_empty fun _ => And.left)

theorem StandardSiegesNonUniformly : ¬ Statement.StandardSiegesNonUniformly := fun wrong =>
  evensOrOdds_not_A_2 <| wrong _ _ _ _ countable_nat countable_nat evensOrOdds_proper
    evensOrOdds_limits evensOrOdds_no_open_siege

end Limitcheck.Disproof

/-
Uncountable classes on ℕ that separate the notions of generation in the limit. In each, the
parameter 0 names the host, and the others name one set or its tails.
-/
import Examples
import Sieges

namespace Limitcheck
open Classical

/-- If (L_q, E_q) converges as q grows, the only limits are that one and the constant ones. -/
theorem countablyManyLimits_of_converges {X : Type} {L E : Nat → X → Prop} {L' E' : X → Prop}
    (converges : ∀ x, Eventually fun q => (L q x ↔ L' x) ∧ (E q x ↔ E' x)) :
    CountablyManyLimits L E := by
  refine ⟨fun | 0 => L' | q + 1 => L q, fun | 0 => E' | q + 1 => E q, fun A B ⟨q, limit⟩ => ?_⟩
  simp only [funext_iff, eq_iff_iff, ← forall_and]
  by_cases passes : ∀ i, Eventually (q · ≠ i)
  · have grows (T) : Eventually (T ≤ q ·) := (eventually_forall_lt T fun i _ => passes i).mono
      fun _ different => Nat.le_of_not_lt fun small => different _ small rfl
    refine ⟨0, fun x => ?_⟩
    obtain ⟨_, a, b⟩ := (((converges x).along grows).and (limit x)).exists
    exact ⟨a.1.symm.trans b.1, a.2.symm.trans b.2⟩
  · obtain ⟨i, recurs⟩ := not_forall.1 passes
    exact ⟨i + 1, fun x => byContradiction fun differs =>
      recurs ((limit x).mono fun _ agrees same => differs (by subst same; exact agrees))⟩

/-- Every point is optional. -/
def unrestricted (_ _ : Nat) : Prop := True

/-! ## The supersets of the evens, and the odds: 2.7 holds, but A.2 fails -/

def evensOrOdds (p x : Nat) : Prop := if p = 0 then x % 2 = 0 else x % 2 = 1

def allOrOdds (p x : Nat) : Prop := p = 0 ∨ x % 2 = 1

theorem evensOrOdds_proper : Proper evensOrOdds allOrOdds where
  infinite p := infinite_nat fun b => ⟨2 * b + min p 1, by grind [evensOrOdds], by omega⟩
  within := by grind [evensOrOdds, allOrOdds]

theorem evensOrOdds_bases : Finite (Shared evensOrOdds (· ∈ [0, 1])) :=
  finite_of_empty (by simp [Shared, evensOrOdds])

theorem evensOrOdds_optional : Infinite (Shared allOrOdds (· ∈ [0, 1])) :=
  infinite_nat fun b => ⟨2 * b + 1, fun _ _ => .inr (by omega), by omega⟩

theorem evensOrOdds_not_A_2 : ¬ NonUniform (Intervals evensOrOdds allOrOdds) :=
  confusable_optional_points evensOrOdds_proper _ evensOrOdds_bases evensOrOdds_optional

/-- The members of the host's interval are part 0, and the others are part 1. -/
def hostOrNot {L E : Nat → Nat → Prop} (j : Nat) (K : Member L E) : Prop := min K.parameter 1 = j

theorem hostOrNot_cover {L E : Nat → Nat → Prop} (K : Member L E) : ∃ j, j < 2 ∧ hostOrNot j K :=
  ⟨_, by omega, rfl⟩

theorem evensOrOdds_parts (j : Nat) (part : j < 2) :
    UniformNoiseIndependent (Subclass (Intervals evensOrOdds allOrOdds) (hostOrNot j)) := by
  have : Nonempty {K : Member evensOrOdds allOrOdds // hostOrNot j K} :=
    ⟨evensOrOdds_proper.member j (fun _ => False) nofun, show min j 1 = j by omega⟩
  exact (theorem_3_1 (evensOrOdds_proper.uus.subclass _)).2 ((evensOrOdds_proper.infinite j).mono
    fun x base ⟨K, inPart⟩ => K.above x (by grind [hostOrNot, evensOrOdds]))

theorem evensOrOdds_2_7 : NoisyInTheLimit (Intervals evensOrOdds allOrOdds) :=
  theorem_3_10 countable_nat evensOrOdds_proper.uus hostOrNot 2 hostOrNot_cover evensOrOdds_parts

theorem evensOrOdds_limits : CountablyManyLimits evensOrOdds allOrOdds :=
  countablyManyLimits_of_converges (L' := (· % 2 = 1)) (E' := (· % 2 = 1)) fun _ =>
    ⟨1, by grind [evensOrOdds, allOrOdds]⟩

/-- So this class meets every premise of the siege theorem. -/
theorem evensOrOdds_no_open_siege : ¬ HasOpenStandardSiege evensOrOdds allOrOdds := by
  rintro ⟨p, L', E', -, siege⟩
  obtain ⟨q, ⟨inU, -, lacks⟩, imitates⟩ := siege.imitates [0]
  obtain ⟨x, differs⟩ := lacks.nonempty
  have := inU 0
  have := imitates 0 List.mem_cons_self
  have := siege.inner_sub 0
  grind [evensOrOdds, allOrOdds]

/-! ## The supersets of the evens, and the tails of the odds: A.3 holds, but 2.7 fails -/

def evensOrTails (p x : Nat) : Prop := if p = 0 then x % 2 = 0 else x % 2 = 1 ∧ p ≤ x

def allOrTails (p x : Nat) : Prop := p = 0 ∨ x % 2 = 1 ∧ p ≤ x

theorem evensOrTails_proper : Proper evensOrTails allOrTails where
  infinite p := infinite_nat fun b => ⟨2 * (b + p) + min p 1, by grind [evensOrTails], by omega⟩
  within := by grind [evensOrTails, allOrTails]

theorem evensOrTails_parts (j : Nat) (_ : j < 2) :
    NCFinite (Subclass (Intervals evensOrTails allOrTails) (hostOrNot j)) 0 := by
  refine ⟨0, fun | [], _ => Nat.le_refl 0 | y :: _, ⟨_, _, finite⟩ => False.elim ?_⟩
  refine evensOrTails_proper.infinite (if j = 0 then 0 else y + 1)
    (finite.mono fun x base ⟨K, inPart⟩ few => K.above x ?_)
  have := K.below y (misses_eq_zero.1 (Nat.le_zero.1 few) y List.mem_cons_self)
  grind [hostOrNot, evensOrTails, allOrTails]

theorem evensOrTails_A_3 : InTheLimit (Intervals evensOrTails allOrTails) :=
  theorem_B_4 countable_nat evensOrTails_proper.uus hostOrNot 2 hostOrNot_cover evensOrTails_parts

theorem evensOrTails_bait (k : Nat) :
    Finite fun x => evensOrTails (k + 1) x ∧ Bait evensOrTails 0 (· + 1) x :=
  finite_of_empty fun x ⟨odd, bait⟩ =>
    bait.elim (by grind [evensOrTails]) fun often => often ⟨x, by grind [evensOrTails]⟩

theorem evensOrTails_not_2_7 : ¬ NoisyInTheLimit (Intervals evensOrTails allOrTails) :=
  trap_defeats_noisy countable_nat evensOrTails_proper evensOrTails_bait
    (finite_of_empty fun _ noise => noise.2 (.inl rfl))

/-! ## The supersets of the evens, and of the tails of the odds: A.3 fails -/

theorem cones_proper : Proper evensOrTails unrestricted :=
  ⟨evensOrTails_proper.infinite, fun _ _ _ => trivial⟩

theorem cones_limits : CountablyManyLimits evensOrTails unrestricted :=
  countablyManyLimits_of_converges (L' := fun _ => False) (E' := Everything) fun x =>
    ⟨x + 1, fun _ _ => ⟨by grind [evensOrTails], .rfl⟩⟩

theorem cones_not_A_3 : ¬ InTheLimit (Intervals evensOrTails unrestricted) := by
  refine trap_theorem (p := 0) (M := (· % 2 = 0)) (U := Everything) countable_nat cones_proper
    ⟨fun _ => id, fun _ _ => trivial, fun _ => id, fun _ => And.left, fun B => ?_⟩
  obtain ⟨b, above⟩ := (eventually_above B).exists
  exact ⟨b + 1, ⟨fun _ _ => trivial, finite_of_empty (by grind [evensOrTails])⟩,
    fun x m => ⟨by grind [evensOrTails], id⟩⟩

/-! ## The supersets of the evens, and countably many more members: A.3 fails -/

def allOrHeads (p x : Nat) : Prop := p = 0 ∨ x < p ∨ x % 2 = 1

theorem heads_proper : Proper evensOrTails allOrHeads :=
  ⟨evensOrTails_proper.infinite, by grind [evensOrTails, allOrHeads]⟩

theorem heads_not_A_3 : ¬ InTheLimit (Intervals evensOrTails allOrHeads) := by
  refine trap_theorem (p := 0) (M := (· % 2 = 0)) (U := Everything) countable_nat heads_proper
    ⟨fun _ => id, fun _ _ => trivial, fun _ _ => .inl rfl, fun _ => And.left, fun B => ?_⟩
  obtain ⟨b, above⟩ := (eventually_above B).exists
  exact ⟨b + 1, ⟨fun _ _ => trivial, finite_of_empty (by grind [evensOrTails])⟩,
    fun x m => ⟨by grind [evensOrTails], by grind [allOrHeads]⟩⟩

theorem heads_host : NoisyInTheLimit
    (Subclass (Intervals evensOrTails allOrHeads) (·.parameter = 0)) := by
  have : Nonempty {K : Member evensOrTails allOrHeads // K.parameter = 0} :=
    ⟨heads_proper.member 0 (fun _ => False) nofun, rfl⟩
  have uus := heads_proper.uus.subclass (·.parameter = 0)
  exact NonUniformNoiseDependent.noisyInTheLimit uus <| arrow_2_5_to_2_6 <| arrow_C_1_to_2_5 <|
    arrow_2_4_to_C_1 <| (theorem_3_1 uus).2 <|
      (heads_proper.infinite 0).mono fun x base ⟨K, host⟩ => K.above x (host ▸ base)

theorem heads_countable (K : Member evensOrTails allOrHeads) (other : ¬ K.parameter = 0) :
    ∃ (p : Nat) (l : List Nat), ∀ x, evensOrTails p x ∨ x ∈ l ↔ K.support x :=
  ⟨K.parameter, (List.range K.parameter).filter (K.support ·), fun x => by
    have := K.above x
    have := K.below x
    grind [evensOrTails, allOrHeads]⟩

/-! ## Cones that share a ray: there is an open siege, and yet A.3 holds -/

def thirds (p x : Nat) : Prop := if p = 0 then x % 3 ≠ 2 else x % 3 ≠ 0 ∧ p ≤ x

theorem thirds_proper : Proper thirds unrestricted :=
  ⟨fun p => infinite_nat fun b => ⟨3 * (b + p) + 1, by grind [thirds], by omega⟩,
    fun _ _ _ => trivial⟩

theorem thirds_A_3 : InTheLimit (Intervals thirds unrestricted) :=
  arrow_2_7_to_A_3 <| NonUniformNoiseDependent.noisyInTheLimit thirds_proper.uus <|
    arrow_D_1_to_2_6 <| shared_ray (3 * · + 1) (by omega) fun K =>
      ⟨K.parameter, fun _ _ => K.above _ (by grind [thirds])⟩

theorem thirds_open_siege : OpenSiege thirds unrestricted 0 (thirds 0) Everything := by
  refine ⟨fun _ => id, fun _ _ => trivial, fun _ => id, fun _ => And.left, fun B => ?_⟩
  obtain ⟨b, above⟩ := (eventually_above B).exists
  exact ⟨b + 1, ⟨fun _ _ => trivial,
    infinite_nat fun k => ⟨3 * (k + b) + 2, by grind [thirds], by omega⟩,
    infinite_nat fun k => ⟨3 * k, by grind [thirds], by omega⟩⟩,
    fun x m => ⟨by grind [thirds], id⟩⟩

end Limitcheck

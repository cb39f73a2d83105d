/-
Small classes that separate the notions. They refute the wrong variants in Statements.lean, and so
also show that the definitions are neither always true nor always false.
-/
import Arrows
import Growth
import Steps

namespace Limitcheck
open Classical

theorem countable_nat : Countable Nat := ⟨id, fun n => ⟨n, rfl⟩⟩

theorem infinite_nat {A : Nat → Prop} (large : ∀ b, ∃ x, A x ∧ b ≤ x) : Infinite A :=
  infinite_of_unbounded id large

theorem eventually_above (l : List Nat) : Eventually fun b => ∀ x ∈ l, x < b :=
  eventually_forall_mem l fun x _ => eventually_ge (x + 1)

/-! ## Evens and odds: NC_n = 2n, so 2.5 holds, but D.1 fails -/

def parity (odd : Bool) (x : Nat) : Prop := x % 2 = odd.toNat

theorem parity_uus : UUS parity := fun odd =>
  infinite_nat fun b => ⟨2 * b + odd.toNat, by cases odd <;> simp [parity], by omega⟩

theorem parity_finite : Finite (Everything : Bool → Prop) := ⟨[false, true], by simp⟩

theorem parity_disjoint (x : Nat) : ¬ Shared parity (· ∈ [false, true]) x := by
  simp [Shared, parity]

theorem parity_minimal : MinimalSubfamily parity [false, true] 0 where
  nonempty := by simp
  nodup := by simp
  size := ⟨[], List.nodup_nil, rfl, fun x => iff_of_false List.not_mem_nil (parity_disjoint x)⟩
  needed := fun odd _ => (parity_uus (!odd)).mono fun _ inside _ other =>
    Bool.eq_not_of_ne other.2 ▸ inside

theorem parity_nc (n : Nat) : IsNC parity n (2 * n) := by
  refine ⟨fun S ⟨nodup, ⟨odd, _⟩, finite⟩ => ?_,
    .inr (by simpa using parity_minimal.exists_witness n)⟩
  have both (odd) (_ : odd ∈ [false, true]) : misses (parity odd) S ≤ n :=
    byContradiction fun many => parity_uus (!odd) (finite.mono fun _ inside other few =>
      Bool.eq_not_of_ne (fun same : other = odd => many (same ▸ few)) ▸ inside)
  simpa using parity_minimal.length_le nodup both

theorem parity_not_D_1 : ¬ NonUniformNoiseIndependentPositives parity :=
  finite_subclass_with_finite_core parity_uus [false, true] (by simp)
    (finite_of_empty parity_disjoint)

theorem parity_2_5 : UniformNoiseDependent parity := corollary_3_4 parity_uus parity_finite

/-! ## Tails: C.1 holds, but 2.4 fails -/

def tails (p x : Nat) : Prop := p ≤ x

theorem tails_uus : UUS tails := fun p =>
  infinite_nat fun b => ⟨p + b, Nat.le_add_right p b, Nat.le_add_left b p⟩

theorem tails_core (x : Nat) : ¬ Core tails x := fun all => Nat.not_succ_le_self x (all (x + 1))

theorem tails_line : Line tails 0 1 := line_of_core tails_uus
  ⟨[], List.nodup_nil, rfl, fun x => iff_of_false List.not_mem_nil (tails_core x)⟩

theorem tails_shared (W : List Nat) : Infinite (Shared tails (· ∈ W)) :=
  infinite_nat fun b => ((eventually_above W).and (eventually_ge b)).exists.imp fun _ h =>
    ⟨fun p m => Nat.le_of_lt (h.1 p m), h.2⟩

theorem tails_nc (n : Nat) : NCAtMost tails n n := by
  refine fun S ⟨_, _, finite⟩ => Nat.le_of_not_lt fun long => ?_
  obtain ⟨b, above⟩ := (eventually_above S).exists
  refine tails_uus b (finite.mono fun x (late : b ≤ x) p (few : misses _ S ≤ n) => ?_)
  refine Nat.le_of_not_lt fun early => ?_
  have : misses (tails p) S = S.length := List.countP_eq_length.2 fun y m =>
    @decide_eq_true _ (_) (Nat.not_le_of_lt (by have := above y m; omega))
  omega

theorem tails_C_1 : UniformNoiseIndependentPositives tails :=
  (theorem_C_3 tails_uus).2 ⟨0, tails_nc⟩

theorem tails_not_2_4 : ¬ UniformNoiseIndependent tails := fun generatable =>
  (theorem_3_1 tails_uus).1 generatable (finite_of_empty tails_core)

/-! ## Co-singletons: D.1 holds, but A.1 fails -/

def coSingletons (p x : Nat) : Prop := x ≠ p

theorem coSingletons_uus : UUS coSingletons := fun p =>
  infinite_nat fun b => ⟨p + b + 1, by unfold coSingletons; omega, by omega⟩

theorem coSingletons_D_1 : NonUniformNoiseIndependentPositives coSingletons :=
  shared_ray id (fun _ _ => id) fun p => ⟨p + 1, fun _ => Nat.ne_of_gt⟩

theorem coSingletons_nc : ¬ NCFinite coSingletons 0 := by
  have consistent {S p} (unseen : p ∉ S) : InVersionSpace coSingletons S 0 p :=
    Nat.le_of_eq (misses_eq_zero.2 fun x m same => unseen (same ▸ m))
  refine fun finite => ncFinite_iff_not_infinite.1 finite fun d => ⟨List.range d, ?_, by simp⟩
  exact ⟨List.nodup_range, ⟨d, consistent (by simp)⟩, List.range d,
    fun x all => byContradiction fun unseen => all x (consistent unseen) rfl⟩

theorem coSingletons_not_A_1 : ¬ Uniform coSingletons := fun generatable =>
  coSingletons_nc ((theorem_B_2 coSingletons_uus).1 generatable)

end Limitcheck

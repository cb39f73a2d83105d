/-
Upper bounds on NC_n, and what follows at once from Definition 3.2.
-/
import Sets

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop} {S : List X} {n m d e : Nat}

/-- NC_n(H) ≤ d. -/
def NCAtMost (H : I → X → Prop) (n d : Nat) : Prop := ∀ S, Witness H n S → S.length ≤ d

/-- NC_n(H) < ∞. -/
def NCFinite (H : I → X → Prop) (n : Nat) : Prop := ∃ d, NCAtMost H n d

theorem IsNC.atMost (value : IsNC H n d) : NCAtMost H n d := value.1

theorem IsNC.le (value : IsNC H n d) (bound : NCAtMost H n e) : d ≤ e := by
  rcases value.2 with rfl | ⟨S, witness, rfl⟩
  · exact Nat.zero_le e
  · exact bound S witness

theorem IsNC.unique (a : IsNC H n d) (b : IsNC H n e) : d = e :=
  Nat.le_antisymm (a.le b.atMost) (b.le a.atMost)

theorem ncFinite_iff_not_infinite : NCFinite H n ↔ ¬ NCInfinite H n := by
  constructor
  · rintro ⟨d, bound⟩ infinite
    obtain ⟨S, witness, long⟩ := infinite (d + 1)
    have := bound S witness
    omega
  · intro finite
    obtain ⟨d, none⟩ := not_forall.1 finite
    exact ⟨d, fun S witness => Nat.le_of_not_le fun long => none ⟨S, witness, long⟩⟩

/-- A bounded NC_n has a value. -/
theorem NCAtMost.exists_value (bound : NCAtMost H n d) : ∃ e, e ≤ d ∧ IsNC H n e := by
  induction d with
  | zero => exact ⟨0, Nat.le_refl 0, bound, .inl rfl⟩
  | succ d ih =>
    by_cases reached : ∃ S, Witness H n S ∧ S.length = d + 1
    · exact ⟨d + 1, Nat.le_refl _, bound, .inr reached⟩
    · refine (ih fun S witness => ?_).imp fun e h => ⟨Nat.le_succ_of_le h.1, h.2⟩
      have := bound S witness
      have : S.length ≠ d + 1 := fun same => reached ⟨S, witness, same⟩
      omega

/-- More noise enlarges the version space, and so shrinks the closure. -/
theorem Witness.mono (witness : Witness H n S) (le : n ≤ m) : Witness H m S :=
  let ⟨nodup, ⟨h, consistent⟩, finite⟩ := witness
  ⟨nodup, ⟨h, Nat.le_trans consistent le⟩,
    finite.mono fun _ all g few => all g (Nat.le_trans few le)⟩

/-- NC_n does not decrease with n. -/
theorem NCAtMost.anti (bound : NCAtMost H m d) (le : n ≤ m) : NCAtMost H n d :=
  fun S witness => bound S (witness.mono le)

/-- A class with an infinite core has no witness, so NC_n = 0. -/
theorem nc_of_infinite_core (infinite : Infinite (Core H)) (n : Nat) : IsNC H n 0 :=
  ⟨fun _ witness => (infinite (witness.2.2.mono fun _ all h _ => all h)).elim, .inl rfl⟩

theorem UUS.subclass (uus : UUS H) (V : I → Prop) : UUS (Subclass H V) := fun h => uus h.val

/-- A witness of a subclass is a witness of the class. -/
theorem Witness.of_subclass {V : I → Prop} (witness : Witness (Subclass H V) n S) :
    Witness H n S :=
  let ⟨nodup, ⟨h, consistent⟩, finite⟩ := witness
  ⟨nodup, ⟨h.val, consistent⟩, finite.mono fun _ all g few => all g.val few⟩

/-- Past NC_n distinct points, a closure that is not ⊥ is infinite. -/
theorem NCAtMost.closure_infinite (bound : NCAtMost H n d) (nodup : S.Nodup) (long : d < S.length)
    {h : I} (consistent : InVersionSpace H S n h) : Infinite (InClosure H S n) :=
  fun finite => Nat.not_le_of_lt long (bound S ⟨nodup, ⟨h, consistent⟩, finite⟩)

end Limitcheck

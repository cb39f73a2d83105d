import Counting

/- Tuples of integers: boxes around the origin, and the lexicographic order. -/
namespace Limitcheck
open Classical

class Grid (Y : Type) where
  /-- No coordinate exceeds the radius in absolute value. -/
  Within : Int → Y → Prop
  Before : Y → Y → Prop
  within_large : ∀ y, ∃ least, ∀ radius, least ≤ radius → Within radius y
  finite_within : ∀ radius, Finite (Within radius)
  before_trans : ∀ x y z, Before x y → Before y z → Before x z
  before_total : ∀ x y, Before x y ∨ x = y ∨ Before y x

export Grid (Within Before)

instance : Grid Int where
  Within radius x := -radius ≤ x ∧ x ≤ radius
  Before x y := x < y
  within_large y := ⟨y.natAbs, by omega⟩
  finite_within radius :=
    ⟨(List.range (2 * radius + 1).toNat).map fun i : Nat => i - radius, fun x inside =>
      List.mem_map.2 ⟨(x + radius).toNat, List.mem_range.2 (by omega), by omega⟩⟩
  before_trans := by omega
  before_total := by omega

instance {Y Z : Type} [Grid Y] [Grid Z] : Grid (Y × Z) where
  Within radius x := Within radius x.1 ∧ Within radius x.2
  Before x y := Before x.1 y.1 ∨ (x.1 = y.1 ∧ Before x.2 y.2)
  within_large y := by
    obtain ⟨a, first⟩ := Grid.within_large y.1
    obtain ⟨b, second⟩ := Grid.within_large y.2
    exact ⟨max a b, fun radius _ => ⟨first radius (by omega), second radius (by omega)⟩⟩
  finite_within radius := by
    obtain ⟨K, first⟩ := Grid.finite_within (Y := Y) radius
    obtain ⟨L, second⟩ := Grid.finite_within (Y := Z) radius
    exact ⟨K.flatMap fun y => L.map (y, ·), fun x inside =>
      List.mem_flatMap.2 ⟨x.1, first _ inside.1, List.mem_map.2 ⟨x.2, second _ inside.2, rfl⟩⟩⟩
  before_trans x y z := by
    rintro (left | ⟨same, left⟩) (right | ⟨equal, right⟩)
    · exact .inl (Grid.before_trans _ _ _ left right)
    · exact .inl (equal ▸ left)
    · exact .inl (same ▸ right)
    · exact .inr ⟨same.trans equal, Grid.before_trans _ _ _ left right⟩
  before_total x y := by
    rcases Grid.before_total x.1 y.1 with less | same | more
    · exact .inl (.inl less)
    · rcases Grid.before_total x.2 y.2 with less | equal | more
      · exact .inl (.inr ⟨same, less⟩)
      · exact .inr (.inl (Prod.ext same equal))
      · exact .inr (.inr (.inr ⟨same.symm, more⟩))
    · exact .inr (.inr (.inl more))

variable {Y α : Type} [Grid Y] {A : Y → Prop}

/-- Each entry of a list has the property. For a given list, this unfolds to a conjunction. -/
def Every (property : α → Prop) : List α → Prop
  | [] => True
  | x :: rest => property x ∧ Every property rest

theorem every_iff {property : α → Prop} {l : List α} : Every property l ↔ ∀ x ∈ l, property x := by
  induction l <;> simp [Every, *]

theorem exists_radius (l : List Y) (least : Int) :
    ∃ radius, least ≤ radius ∧ ∀ y ∈ l, Within radius y := by
  induction l generalizing least with
  | nil => exact ⟨least, Int.le_refl _, nofun⟩
  | cons y l ih =>
    obtain ⟨own, large⟩ := Grid.within_large y
    obtain ⟨radius, above, rest⟩ := ih (max least own)
    exact ⟨radius, by omega, List.forall_mem_cons.2 ⟨large radius (by omega), rest⟩⟩

/-- A set is infinite if no box holds it. -/
theorem infinite_of_unbounded
    (unbounded : ∀ radius : Int, 0 ≤ radius → (∀ y, A y → Within radius y) → False) :
    Infinite A := fun ⟨l, covers⟩ =>
  let ⟨radius, positive, inside⟩ := exists_radius l 0
  unbounded radius positive fun y inA => inside y (covers y inA)

end Limitcheck

import Blocks
import Outlines

/-
The outline of a family of blocks. Only the largest members matter: the one with all blocks, and
for each point z, the one with the blocks that avoid z. The parameters are the family's own, a flag
that is 1 for all blocks, the point z, and a point that shows the member to be non-empty.
-/
namespace Limitcheck
open Classical

variable {P Y : Type} {domain : Y → Prop}

def BlockFamily.largest (F : BlockFamily P Y) (p : P) (all : Int) (z : Y) : Y → Prop :=
  F.points p fun c => all = 1 ∨ ¬ F.block p c z

theorem BlockFamily.described (F : BlockFamily P Y) (O : Outline (P × Int × Y × Y) Y)
    (allowed : ∀ p all z w,
      F.allowed p ∧ domain w ∧ F.largest p all z w ↔ O.allowed (p, all, z, w))
    (certain : ∀ p all z w y, F.largest p all z y ↔ O.certain (p, all, z, w) y)
    (possible : ∀ p all z w y, F.largest p all z y ↔ O.possible (p, all, z, w) y) :
    Describes O (F.members domain) where
  parameters h y := by
    obtain ⟨w, inside, held⟩ := h.nonempty
    obtain ⟨all, larger, same⟩ : ∃ all, (∀ x, F.members domain h x → F.largest h.p all y x)
        ∧ (F.largest h.p all y y → F.members domain h y) := by
      by_cases holds : F.members domain h y
      · refine ⟨1, fun x => Or.imp id ?_, fun _ => holds⟩
        exact fun ⟨c, natural, inBlock, _⟩ => ⟨c, natural, inBlock, .inl rfl⟩
      · refine ⟨0, fun x => Or.imp id fun ⟨c, natural, inBlock, chosen⟩ => ?_, Or.imp id ?_⟩
        · exact ⟨c, natural, inBlock, .inr fun also => holds (.inr ⟨c, natural, also, chosen⟩)⟩
        · rintro ⟨c, -, inBlock, kept⟩
          simp [inBlock] at kept
    exact ⟨(h.p, all, y, w), (allowed ..).1 ⟨h.allowed, inside, larger w held⟩,
      fun x held => (possible ..).1 (larger x held), fun sure => same ((certain ..).2 sure)⟩
  member := by
    rintro ⟨p, all, z, w⟩ isAllowed S y -
    obtain ⟨isAllowed, inside, held⟩ := (allowed ..).2 isAllowed
    exact ⟨⟨p, isAllowed, _, w, inside, held⟩, fun x _ => (possible ..).2, (certain ..).1⟩

/-- All members are infinite if the support with any one block is empty or lies in no box. -/
theorem BlockFamily.infinite_members [Grid Y] (F : BlockFamily P Y)
    (unbounded : ∀ p (c : Int) w (radius : Int),
      F.allowed p ∧ domain w ∧ (F.support p w ∨ (c ≥ 0 ∧ F.block p c w)) → 0 ≤ radius →
      (∀ y, domain y ∧ (F.support p y ∨ (c ≥ 0 ∧ F.block p c y)) → Within radius y) → False) :
    UUS (restrict domain (F.members domain)) := by
  intro h finite
  obtain ⟨w, inside, held⟩ := h.nonempty
  obtain ⟨c, held, chosen⟩ : ∃ c : Int,
      (F.support h.p w ∨ (c ≥ 0 ∧ F.block h.p c w)) ∧ (c ≥ 0 → h.chosen c) := by
    rcases held with held | ⟨c, natural, inBlock, chosen⟩
    · exact ⟨-1, .inl held, fun natural => absurd natural (by decide)⟩
    · exact ⟨c, .inr ⟨natural, inBlock⟩, fun _ => chosen⟩
  refine infinite_of_unbounded (unbounded h.p c w · ⟨h.allowed, inside, held⟩) ?_
  exact (finite_restrict.1 finite).of_subset fun y => And.imp id <|
    Or.imp id fun ⟨natural, inBlock⟩ => ⟨c, natural, inBlock, chosen natural⟩

end Limitcheck

import Outlines

/-
Lower bounds. Take some shared points and r rays. If the members that hold the shared points and
all rays but one have finitely many points in common, then NC_n ≥ r·n + the number of shared points.
-/
namespace Limitcheck
open Classical

variable {P Y I : Type} [Grid Y]

/-- A member at `p` may hold the shared points, and every ray but the one numbered `j`. -/
def Outline.Spares (O : Outline P Y) (shared : Y → Prop) (rays : List (Int → Y)) (j : Nat)
    (p : P) : Prop :=
  O.allowed p ∧ (∀ y, shared y → O.possible p y)
  ∧ ∀ t : Int, 0 ≤ t → Every (fun ray => O.possible p (ray t)) (rays.eraseIdx j)

theorem Presents.line {O : Outline P Y} {domain shared : Y → Prop} {H : I → Y → Prop} {size : Nat}
    (presents : Presents O domain H) (counted : HasSize shared size) (rays : List (Int → Y))
    (radius : Int) (sharedInDomain : ∀ y, shared y → domain y)
    (raysLeave : ∀ t : Int, 0 ≤ t → Every (fun ray => domain (ray t) ∧ ¬ Within t (ray t)) rays)
    (bounded : ∀ y, domain y ∧ ¬ Within radius y →
      (∀ j p, O.Spares shared rays j p → O.certain p y) → False)
    (n : Nat) : Reaches (restrict domain H) n (rays.length * n + size) := by
  have leaves (i : Fin rays.length) (t : Int) (natural : 0 ≤ t) :=
    every_iff.1 (raysLeave t natural) rays[i.val] (List.getElem_mem _)
  let part (i : Nat) (y : Y) := ∃ (_ : i < rays.length) (t : Int), 0 ≤ t ∧ y = rays[i] t
  obtain ⟨S, distinct, length, origin, few⟩ :=
    exists_line_sample counted part n (List.range rays.length) List.nodup_range fun i listed =>
      have less := List.mem_range.1 listed
      infinite_of_unbounded fun t natural inBox =>
        (leaves ⟨i, less⟩ t natural).2 (inBox _ ⟨less, t, natural, rfl⟩)
  rw [List.length_range] at length
  refine length ▸ presents.reaches distinct (fun y sampled => ?_) radius fun y inside far => ?_
  · rcases origin y sampled with isShared | ⟨i, -, less, t, natural, rfl⟩
    · exact sharedInDomain y isShared
    · exact (leaves ⟨i, less⟩ t natural).1
  refine byContradiction fun none => bounded y ⟨inside, far⟩ ?_
  rintro j p ⟨allowed, holdsShared, holdsRays⟩
  refine byContradiction fun lacks => none ⟨p, allowed, few _ j holdsShared ?_, lacks⟩
  rintro i - different _ ⟨less, t, natural, rfl⟩
  exact every_iff.1 (holdsRays t natural) _
    (List.mem_eraseIdx_iff_getElem.2 ⟨i, less, different, rfl⟩)

end Limitcheck

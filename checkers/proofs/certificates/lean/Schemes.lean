import Outlines

/- Witnesses of every size, which show that NC_n is infinite. -/
namespace Limitcheck
open Classical

variable {P Y I : Type} [Grid Y] {O : Outline P Y} {domain : Y → Prop} {H : I → Y → Prop}

/-- A member at `p` may hold one of `point s` and `point t`, whenever s and t are `paired`. -/
def Outline.HoldsOne (O : Outline P Y) (point : Int → Y) (paired : Int → Int → Prop) (p : P) :
    Prop :=
  O.allowed p ∧ ∀ s t, paired s t → O.possible p (point s) ∨ O.possible p (point t)

/-- At level 1 any two of the indices are paired, and at level 0 each is paired with itself. -/
theorem Presents.reaches_indices (presents : Presents O domain H) {point : Int → Y}
    {paired : Int → Int → Prop} {n : Nat} (indices : List Int) (radius : Int)
    (distinct : indices.Pairwise fun s t => point s ≠ point t)
    (inDomain : ∀ t ∈ indices, domain (point t))
    (pairs : (∀ t ∈ indices, paired t t) ∨ (1 ≤ n ∧ indices.Pairwise paired))
    (bounded : ∀ y, domain y ∧ ¬ Within radius y →
      (∀ p, O.HoldsOne point paired p → O.certain p y) → False) :
    ∃ S, Witness (restrict domain H) n S ∧ indices.length ≤ S.length := by
  suffices Reaches (restrict domain H) n (indices.map point).length from
    this.imp fun _ => And.imp id fun equal => by simp [equal]
  refine presents.reaches (List.pairwise_map.2 distinct) (List.forall_mem_map.2 inDomain) radius
    fun y inside far => byContradiction fun none => bounded y ⟨inside, far⟩ ?_
  refine fun p ⟨allowed, holds⟩ => byContradiction fun lacks => none ⟨p, allowed, ?_, lacks⟩
  rcases pairs with alone | ⟨noisy, pairs⟩
  · rw [misses_eq_zero.2 <| List.forall_mem_map.2 fun t listed =>
      (holds t t (alone t listed)).elim id id]
    exact Nat.zero_le n
  · refine Nat.le_trans ?_ noisy
    clear distinct inDomain none
    induction pairs with
    | nil => exact Nat.zero_le 1
    | @cons s rest later _ ih =>
      by_cases held : O.possible p (point s)
      · simpa [misses, held] using ih
      · have others : misses (O.possible p) (rest.map point) = 0 := misses_eq_zero.2 <|
          List.forall_mem_map.2 fun t listed => (holds s t (later t listed)).resolve_left held
        unfold misses at others ⊢
        rw [List.map_cons, List.countP_cons, others]
        split <;> omega

/-- The pairs among 0, …, length − 1 that a member consistent at level 0 or 1 cannot both miss. -/
def among (level : Nat) (length s t : Int) : Prop :=
  0 ≤ s ∧ t < length ∧ if level = 0 then s = t else s < t

/-- For each k ≥ 1, the points `point k 0`, …, `point k (stretch·k − 1)` are a witness. -/
theorem Presents.progression (presents : Presents O domain H) (level : Nat)
    (point : Int → Int → Y) (stretch scale : Int) (positive : 1 ≤ stretch)
    (distinct : ∀ k s t, s < t → point k s ≠ point k t)
    (inDomain : ∀ k t, 1 ≤ k ∧ 0 ≤ t ∧ t < stretch * k → domain (point k t))
    (bounded : ∀ k y, 1 ≤ k ∧ domain y ∧ ¬ Within (scale * k) y →
      (∀ p, O.HoldsOne (point k) (among level (stretch * k)) p → O.certain p y) → False)
    (n : Nat) (noisy : level ≤ n) : NCInfinite (restrict domain H) n := by
  intro d
  have long : 1 * (d + 1 : Int) ≤ stretch * (d + 1) :=
    Int.mul_le_mul_of_nonneg_right positive (by omega)
  have found := presents.reaches_indices (n := n) ((List.range d).map fun i : Nat => (i : Int)) _
    (List.pairwise_map.2 (List.pairwise_lt_range.imp fun _ => distinct (d + 1) _ _ (by omega)))
    (List.forall_mem_map.2 fun i listed => inDomain _ _ (by rw [List.mem_range] at listed; omega))
    ?_ fun y far => bounded (d + 1) y ⟨by omega, far⟩
  · simpa using found
  by_cases quiet : level = 0
  · refine .inl (List.forall_mem_map.2 fun i listed => ?_)
    rw [List.mem_range] at listed
    exact ⟨by omega, by omega, by simp [quiet]⟩
  · refine .inr ⟨by omega, List.pairwise_map.2 (List.pairwise_lt_range.imp_of_mem ?_)⟩
    intro i j _ listed less
    rw [List.mem_range] at listed
    exact ⟨by omega, by omega, by simp [quiet, less]⟩

def distant (ratio s t : Int) : Prop := 0 ≤ s ∧ ratio * s < t

/-- Any number of points of a ray, each index above `ratio` times the last, are a witness. -/
theorem Presents.escape (presents : Presents O domain H) (point : Int → Y) (ratio radius : Int)
    (distinct : ∀ s t, s < t → point s ≠ point t) (inDomain : ∀ t, 0 ≤ t → domain (point t))
    (bounded : ∀ y, domain y ∧ ¬ Within radius y →
      (∀ p, O.HoldsOne point (distant ratio) p → O.certain p y) → False)
    (n : Nat) (noisy : 1 ≤ n) : NCInfinite (restrict domain H) n := by
  have spread (d : Nat) (least : Int) (natural : 0 ≤ least) : ∃ indices : List Int,
      indices.length = d ∧ (∀ t ∈ indices, least ≤ t)
      ∧ indices.Pairwise fun s t => s < t ∧ distant ratio s t := by
    induction d generalizing least with
    | zero => exact ⟨[], rfl, nofun, .nil⟩
    | succ d ih =>
      obtain ⟨rest, rfl, above, pairs⟩ := ih (max least (ratio * least) + 1) (by omega)
      refine ⟨least :: rest, rfl, List.forall_mem_cons.2 ⟨by omega, ?_⟩, .cons ?_ pairs⟩
      · exact fun t listed => by have := above t listed; omega
      · exact fun t listed => by have := above t listed; unfold distant; omega
  intro d
  obtain ⟨indices, rfl, natural, pairs⟩ := spread d 0 (by omega)
  exact presents.reaches_indices indices radius
    (pairs.imp fun {s t} both => distinct s t both.1)
    (fun t listed => inDomain t (natural t listed)) (.inr ⟨noisy, pairs.imp And.right⟩) bounded

end Limitcheck

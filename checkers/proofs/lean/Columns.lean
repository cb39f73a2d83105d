/-
Classes made of columns, on any infinite space: Lemmas 3.5 and D.2, and a class that has
Definition A.1 but not 2.6. The column of a point x is the number `column x`.
-/
import Examples

namespace Limitcheck
open Classical

variable {X : Type} {column : X → Nat}

/-- Every column is infinite. -/
def InfiniteColumns (column : X → Nat) : Prop := ∀ a, Infinite (column · = a)

/-- An infinite space splits into infinitely many infinite columns. -/
theorem exists_columns (space : Infinite (Everything : X → Prop)) :
    ∃ column : X → Nat, InfiniteColumns column := by
  -- Pick new points for ever, and put the one of step 2^k + a, for a < 2^k, in column a.
  obtain ⟨picked, steps⟩ := exists_run (Valid := Everything) (start := ([] : List X))
    (Step := fun _ l l' => ∃ y, y ∉ l ∧ l' = y :: l) trivial fun _ l _ =>
      let ⟨y, _, new⟩ := space.exists_new l
      ⟨y :: l, trivial, y, new, rfl⟩
  obtain ⟨y, new⟩ := skolem.1 fun i => (steps i).2
  have different {i j} (lt : i < j) : y i ≠ y j := fun same => (new j).1 <| same ▸
    persists (p := (y i ∈ picked ·)) (fun k m => (new k).2 ▸ List.mem_cons_of_mem _ m) lt
      ((new i).2 ▸ List.mem_cons_self)
  obtain ⟨step, inverse⟩ := skolem.1 fun x => show ∃ i, ∀ j, y j = x → i = j from
    byCases (fun ⟨i, same⟩ => ⟨i, by grind⟩) fun never : ¬ ∃ i, y i = x => ⟨0, by grind⟩
  refine ⟨fun x => step x - 2 ^ (step x).log2, fun a => infinite_of_unbounded step fun b => ?_⟩
  have : a + b < 2 ^ (a + b) := Nat.lt_two_pow_self
  have : (2 ^ (a + b) + a).log2 = a + b := (Nat.log2_eq_iff (by omega)).2 (by omega)
  exact ⟨y (2 ^ (a + b) + a), by simp only [inverse _ _ rfl, this]; omega⟩

theorem infinite_space_nat : Infinite (Everything : Nat → Prop) :=
  infinite_nat fun b => ⟨b, trivial, Nat.le_refl b⟩

/-- If each member is a union of columns, one example gives away a column, so C = 0. -/
theorem InfiniteColumns.nc_zero (columns : InfiniteColumns column) {I : Type} (A : I → Nat → Prop) :
    NCAtMost (fun h x => A h (column x)) 0 0
  | [], _ => Nat.le_refl 0
  | y :: _, ⟨_, _, finite⟩ => False.elim <| columns (column y) <| finite.mono fun _ same h few =>
    show A h _ from same ▸ misses_eq_zero.1 (Nat.le_zero.1 few) y List.mem_cons_self

/-- One point from each of d columns, starting at the given one. -/
theorem InfiniteColumns.exists_sample (columns : InfiniteColumns column) (start d : Nat) :
    ∃ S : List X, S.Nodup ∧ S.length = d ∧ ∀ (A : Nat → Prop) (b : Nat),
      (∀ a, start ≤ a → a < start + d → ¬ A a → a = b) → misses (fun x => A (column x)) S ≤ 1 := by
  obtain ⟨point, inside⟩ := skolem.1 fun a => (columns a).nonempty
  have nodup : ((List.range' start d).map point).Nodup :=
    (List.nodup_range' 1).map _ fun _ _ different same => different (by grind)
  exact ⟨_, nodup, by simp, fun A b alone => Nat.le_trans
    (misses_le_of_subset (T := [point b]) nodup (by grind)) misses_le_length⟩

/-- Lemma 3.5, for an infinite space. Each member lacks one column. -/
theorem lemma_3_5 (space : Infinite (Everything : X → Prop)) :
    ∃ H : Nat → X → Prop, UUS H ∧ IsNC H 0 0 ∧ NCInfinite H 1 := by
  obtain ⟨column, columns⟩ := exists_columns space
  refine ⟨fun p x => column x ≠ p, fun p => (columns (p + 1)).mono (by omega),
    ⟨columns.nc_zero fun p a => a ≠ p, .inl rfl⟩, fun d => ?_⟩
  obtain ⟨S, nodup, length, few⟩ := columns.exists_sample 0 d
  have consistent (p) := few (· ≠ p) p (by omega)
  exact ⟨S, ⟨nodup, ⟨0, consistent 0⟩, finite_of_empty fun x all => all _ (consistent _) rfl⟩,
    Nat.le_of_eq length.symm⟩

/-- Lemma D.2, for an infinite space. The two members are two columns. -/
theorem lemma_D_2 (space : Infinite (Everything : X → Prop)) :
    ∃ H : Bool → X → Prop, UUS H ∧ ¬ NonUniformNoiseIndependentPositives H := by
  obtain ⟨column, columns⟩ := exists_columns space
  have uus : UUS fun (b : Bool) x => column x = b.toNat := fun b => columns b.toNat
  exact ⟨_, uus, finite_subclass_with_finite_core uus [false, true] (by simp)
    (finite_of_empty (by simp +contextual [Shared]))⟩

/-- Some non-empty set lacks `b i`, and no other number from i to 2i − 1, for infinitely many i. -/
theorem exists_sparse_bans (b : Nat → Nat) : ∃ A : Nat → Prop, (∃ a, A a) ∧
    ∀ d, ∃ i, d ≤ i ∧ ¬ A (b i) ∧ ∀ a, i ≤ a → a < i + i → ¬ A a → a = b i := by
  by_cases passes : ∀ a, Eventually (b · ≠ a)
  · have far (T) : ∃ i, T < i ∧ T < b i :=
      ((eventually_ge (T + 1)).and (eventually_forall_lt (T + 1) fun a _ => passes a)).exists.imp
        fun i h => ⟨h.1, Nat.le_of_not_lt fun small => h.2 _ small rfl⟩
    obtain ⟨t, steps⟩ := exists_run (Valid := (0 < b ·))
      (Step := fun k i j => 2 * i + b i + k < j ∧ 2 * i + b i + k < b j) (choose_spec (far 0)).2
      fun k i _ => (far (2 * i + b i + k)).imp fun j h => ⟨by omega, h⟩
    have apart {j k} (lt : j < k) : 2 * t j + b (t j) < t k ∧ 2 * t j + b (t j) < b (t k) :=
      persists (p := fun k => 2 * t j + b (t j) < t k ∧ 2 * t j + b (t j) < b (t k))
        (fun k _ => by have := (steps k).2; omega) lt
        (by have := (steps j).2; simp only [Nat.succ_eq_add_one]; omega)
    refine ⟨fun a => ¬ ∃ k, b (t k) = a, ⟨0, fun ⟨k, zero⟩ => Nat.ne_of_gt (steps k).1 zero⟩,
      fun d => ⟨t (d + 1), by have := (steps d).2; omega, not_not.2 ⟨_, rfl⟩,
        fun a _ _ banned => ?_⟩⟩
    obtain ⟨k, rfl⟩ := not_not.1 banned
    rcases Nat.lt_trichotomy k (d + 1) with lt | rfl | lt
    · have := apart lt; omega
    · rfl
    · have := apart lt; omega
  · obtain ⟨a, recurs⟩ := not_forall.1 passes
    refine ⟨(· ≠ a), ⟨a + 1, Nat.succ_ne_self a⟩, fun d => ?_⟩
    obtain ⟨i, late, same⟩ : ∃ i, d ≤ i ∧ b i = a := by simpa using not_exists.1 recurs d
    exact ⟨i, late, by omega, by omega⟩

/-- The non-empty unions of columns have Definition A.1, but not 2.6 (compare Li and Zhang,
arXiv:2601.21237). Show one point of each column from i to 2i − 1, and drop the output's column. -/
theorem unions_of_columns (space : Infinite (Everything : X → Prop)) :
    ∃ (I : Type) (H : I → X → Prop), UUS H ∧ Uniform H ∧ ¬ NonUniformNoiseDependent H := by
  obtain ⟨column, columns⟩ := exists_columns space
  have : Nonempty X := space.nonempty.nonempty
  have uus : UUS fun (A : {A : Nat → Prop // ∃ a, A a}) x => A.val (column x) :=
    fun ⟨_, a, member⟩ => (columns a).mono fun _ same => same.symm ▸ member
  refine ⟨_, _, uus, (theorem_B_2 uus).2 ⟨0, columns.nc_zero Subtype.val⟩, fun ⟨G, correct⟩ => ?_⟩
  obtain ⟨S, sample⟩ := skolem.1 fun i => columns.exists_sample i i
  obtain ⟨A, inhabited, bans⟩ := exists_sparse_bans fun i => column (G (S i))
  obtain ⟨d, after⟩ := correct 1 ⟨A, inhabited⟩
  obtain ⟨i, late, wrong, alone⟩ := bans d
  obtain ⟨nodup, length, few⟩ := sample i
  have := le_distinctIn (A := Everything) (l := S i) nodup fun _ m => ⟨m, trivial⟩
  exact wrong (correct_on_list (uus ⟨A, inhabited⟩) after (few A _ alone) (by omega)).1

end Limitcheck

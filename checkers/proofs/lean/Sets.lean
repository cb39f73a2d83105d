/-
Finite sets, lists and counting: what the other files need, and core Lean does not have.
-/
import Definitions

namespace Limitcheck
open Classical

variable {X I : Type} {A B : X → Prop} {S T l : List X} {x : X}

/-! ## Definitions -/

/-- The whole space. -/
def Everything : X → Prop := fun _ => True

/-- |A| = c. -/
def HasSize (A : X → Prop) (c : Nat) : Prop :=
  ∃ S : List X, S.Nodup ∧ S.length = c ∧ ∀ x, x ∈ S ↔ A x

/-- The type is countable and not empty: some sequence lists all of it. -/
def Countable (X : Type) : Prop := ∃ e : Nat → X, ∀ x, ∃ i, e i = x

/-- The points that all hypotheses of the subfamily `V` share. -/
def Shared (H : I → X → Prop) (V : I → Prop) (x : X) : Prop := ∀ h, V h → H h x

/-- The core: the points that all hypotheses share. -/
def Core (H : I → X → Prop) (x : X) : Prop := ∀ h, H h x

/-- The class of those hypotheses of `H` that are in `V`. -/
def Subclass (H : I → X → Prop) (V : I → Prop) : {h // V h} → X → Prop := fun h => H h.val

/-- The entries of a list without repeats, in order of first appearance. -/
noncomputable def distinct : List X → List X
  | [] => []
  | x :: l => x :: (distinct l).filter (· ≠ x)

/-- How many distinct entries of `l` lie in `A`. -/
noncomputable def distinctIn (A : X → Prop) (l : List X) : Nat := (distinct l).countP (A ·)

/-! ## Lists without repeats -/

@[simp] theorem mem_distinct : x ∈ distinct l ↔ x ∈ l := by
  induction l with
  | nil => simp [distinct]
  | cons y l ih => by_cases same : x = y <;> simp [distinct, ih, same]

theorem nodup_distinct (l : List X) : (distinct l).Nodup := by
  induction l with
  | nil => exact List.nodup_nil
  | cons y l ih => exact List.nodup_cons.2 ⟨by simp, ih.filter _⟩

theorem distinct_prefix (h : S <+: T) : distinct S <+: distinct T := by
  obtain ⟨rest, rfl⟩ := h
  induction S with
  | nil => exact List.nil_prefix
  | cons y S ih => exact (List.prefix_cons_inj y).2 (ih.filter _)

theorem length_le_of_subset (nodup : S.Nodup) (sub : ∀ x ∈ S, x ∈ T) : S.length ≤ T.length := by
  induction S generalizing T with
  | nil => exact Nat.zero_le _
  | cons y S ih =>
    obtain ⟨new, nodup⟩ := List.nodup_cons.1 nodup
    have mem : y ∈ T := sub y List.mem_cons_self
    have shorter : S.length ≤ (T.erase y).length := ih nodup fun x m =>
      (List.mem_erase_of_ne fun (same : x = y) => new (same ▸ m)).2
        (sub x (List.mem_cons_of_mem y m))
    have := List.length_erase_of_mem mem
    have := List.length_pos_of_mem mem
    simp only [List.length_cons]
    omega

theorem le_distinctIn (nodup : S.Nodup) (sub : ∀ x ∈ S, x ∈ l ∧ A x) :
    S.length ≤ distinctIn A l := by
  rw [distinctIn, List.countP_eq_length_filter]
  exact length_le_of_subset nodup (by simpa using sub)

theorem distinctIn_mono (sub : ∀ x ∈ S, A x → x ∈ T ∧ B x) : distinctIn A S ≤ distinctIn B T := by
  rw [distinctIn, List.countP_eq_length_filter]
  exact le_distinctIn ((nodup_distinct S).filter _) (by simpa using sub)

theorem distinctIn_le (sub : ∀ x ∈ l, A x → x ∈ T) : distinctIn A l ≤ T.length := by
  rw [distinctIn, List.countP_eq_length_filter]
  exact length_le_of_subset ((nodup_distinct l).filter _) (by simpa using sub)

theorem distinctIn_le_length : distinctIn A l ≤ l.length := distinctIn_le fun _ m _ => m

theorem distinctIn_everything : distinctIn Everything l = (distinct l).length :=
  List.countP_eq_length.2 fun _ _ => decide_eq_true trivial

/-! ## Counting misses -/

theorem misses_cons : misses A (x :: S) = misses A S + if A x then 0 else 1 := by
  by_cases h : A x <;> simp [misses, h]

theorem misses_append : misses A (S ++ T) = misses A S + misses A T := List.countP_append

theorem misses_le_length : misses A S ≤ S.length := List.countP_le_length

theorem misses_eq_zero : misses A S = 0 ↔ ∀ x ∈ S, A x := by simp [misses]

theorem misses_anti (sub : ∀ x ∈ S, A x → B x) : misses B S ≤ misses A S :=
  List.countP_mono_left fun x m outside =>
    decide_eq_true fun a => of_decide_eq_true outside (sub x m a)

theorem misses_sublist (sub : S.Sublist T) : misses A S ≤ misses A T := sub.countP_le

/-- Distinct points have no more misses than any list that holds the missed ones. -/
theorem misses_le_of_subset (nodup : S.Nodup) (sub : ∀ x ∈ S, ¬ A x → x ∈ T) :
    misses A S ≤ misses A T := by
  simp only [misses, List.countP_eq_length_filter]
  refine length_le_of_subset (nodup.filter _) fun x m => ?_
  obtain ⟨m, outside⟩ := List.mem_filter.1 m
  exact List.mem_filter.2 ⟨sub x m (of_decide_eq_true outside), outside⟩

theorem misses_distinct_le : misses A (distinct l) ≤ misses A l :=
  misses_le_of_subset (nodup_distinct l) fun _ m _ => mem_distinct.1 m

theorem length_eq_hits_add_misses (A : X → Prop) (S : List X) :
    S.length = S.countP (A ·) + misses A S := by
  simpa [misses] using List.length_eq_countP_add_countP (fun x => decide (A x)) (l := S)

theorem length_le_distinctIn_add_misses (nodup : S.Nodup) (sub : ∀ x ∈ S, x ∈ l) :
    S.length ≤ distinctIn A l + misses A S := by
  rw [length_eq_hits_add_misses A S, List.countP_eq_length_filter]
  refine Nat.add_le_add_right (le_distinctIn (nodup.filter _) fun x m => ?_) _
  exact (List.mem_filter.1 m).imp (sub x) of_decide_eq_true

/-- If each of r sets misses at most n entries, their intersection misses at most r·n. -/
theorem misses_shared_le {H : I → X → Prop} {V : I → Prop} {n : Nat} (W : List I)
    (listed : ∀ h, V h → h ∈ W) (few : ∀ h, V h → misses (H h) S ≤ n) :
    misses (Shared H V) S ≤ W.length * n := by
  induction W generalizing V with
  | nil => exact Nat.le_trans (Nat.le_of_eq (misses_eq_zero.2 fun _ _ h v => nomatch listed h v))
            (Nat.zero_le _)
  | cons g W ih =>
    rw [List.length_cons, Nat.succ_mul]
    have others := ih (V := fun h => V h ∧ h ≠ g)
      (fun h v => (List.mem_cons.1 (listed h v.1)).resolve_left v.2) fun h v => few h v.1
    by_cases member : V g
    · have split : ∀ S, misses (Shared H V) S ≤
          misses (Shared H fun h => V h ∧ h ≠ g) S + misses (H g) S := by
        intro S
        induction S with
        | nil => exact Nat.zero_le _
        | cons x S ih => simp only [misses_cons]; grind [Shared]
      exact Nat.le_trans (split S) (Nat.add_le_add others (few g member))
    · refine Nat.le_trans (misses_anti fun x _ all h v => ?_) (Nat.le_add_right_of_le others)
      exact all h ⟨v, fun same => member (same ▸ v)⟩

/-! ## Finite and infinite sets -/

theorem Finite.mono (finite : Finite B) (sub : ∀ x, A x → B x) : Finite A :=
  finite.imp fun _ holds x a => holds x (sub x a)

theorem Infinite.mono (infinite : Infinite A) (sub : ∀ x, A x → B x) : Infinite B :=
  fun finite => infinite (finite.mono sub)

theorem Finite.union (a : Finite A) (b : Finite B) : Finite fun x => A x ∨ B x :=
  let ⟨S, inS⟩ := a
  let ⟨T, inT⟩ := b
  ⟨S ++ T, fun x either => List.mem_append.2 (either.imp (inS x) (inT x))⟩

theorem finite_of_empty (empty : ∀ x, ¬ A x) : Finite A := ⟨[], fun x a => (empty x a).elim⟩

/-- A finite union of finite sets is finite. -/
theorem finite_union {F : I → X → Prop} (W : List I) (finite : ∀ j ∈ W, Finite (F j)) :
    Finite fun x => ∃ j ∈ W, F j x := by
  induction W with
  | nil => exact finite_of_empty (by simp)
  | cons j W ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 finite
    exact (first.union (ih rest)).mono (by simp)

theorem Finite.exists_list (finite : Finite A) : ∃ S : List X, ∀ x, x ∈ S ↔ A x :=
  let ⟨l, holds⟩ := finite
  ⟨l.filter (A ·), fun x => by simpa using holds x⟩

theorem Finite.exists_size (finite : Finite A) : ∃ c, HasSize A c :=
  let ⟨S, mem⟩ := finite.exists_list
  ⟨_, distinct S, nodup_distinct S, rfl, fun x => mem_distinct.trans (mem x)⟩

theorem HasSize.finite {c : Nat} (size : HasSize A c) : Finite A :=
  size.imp fun _ h x => (h.2.2 x).2

/-- Distinct points lie in a finite set or are missed by it. -/
theorem length_le_add_misses (nodup : S.Nodup) (holds : ∀ x, A x → x ∈ T) :
    S.length ≤ T.length + misses A S :=
  Nat.le_trans (length_le_distinctIn_add_misses nodup fun _ m => m)
    (Nat.add_le_add_right (distinctIn_le fun x _ => holds x) _)

theorem Infinite.exists_new (infinite : Infinite A) (l : List X) : ∃ x, A x ∧ x ∉ l :=
  byContradiction fun none => infinite ⟨l, fun x a => byContradiction fun new => none ⟨x, a, new⟩⟩

theorem Infinite.nonempty (infinite : Infinite A) : ∃ x, A x :=
  (infinite.exists_new []).imp fun _ => And.left

/-- An infinite set has any number of distinct points outside a given list. -/
theorem Infinite.exists_block (infinite : Infinite A) (l : List X) (n : Nat) :
    ∃ T : List X, T.Nodup ∧ T.length = n ∧ ∀ x ∈ T, A x ∧ x ∉ l := by
  induction n with
  | zero => exact ⟨[], List.nodup_nil, rfl, by simp⟩
  | succ n ih =>
    obtain ⟨T, nodup, length, inside⟩ := ih
    obtain ⟨x, a, new⟩ := infinite.exists_new (T ++ l)
    rw [List.mem_append, not_or] at new
    exact ⟨x :: T, List.nodup_cons.2 ⟨new.1, nodup⟩, by simp [length],
      List.forall_mem_cons.2 ⟨⟨a, new.2⟩, inside⟩⟩

/-- A set is infinite if some numerical measure is unbounded on it. -/
theorem infinite_of_unbounded (size : X → Nat) (large : ∀ b, ∃ x, A x ∧ b ≤ size x) :
    Infinite A := by
  rintro ⟨l, holds⟩
  obtain ⟨x, a, big⟩ := large ((l.map size).max?.getD 0 + 1)
  have := List.le_max?_getD_of_mem (k := 0) (List.mem_map_of_mem (f := size) (holds x a))
  omega

end Limitcheck

import Definitions

/- Counting the points of a sample. -/
namespace Limitcheck
open Classical

variable {X I : Type} {A B : X → Prop} {S : List X} {n : Nat}

/-- The set `A` has exactly `size` points. -/
def HasSize (A : X → Prop) (size : Nat) : Prop :=
  ∃ K : List X, K.Nodup ∧ K.length = size ∧ ∀ x, x ∈ K ↔ A x

theorem Finite.of_subset (finite : Finite B) (subset : ∀ x, A x → B x) : Finite A :=
  finite.imp fun _ covers x inA => covers x (subset x inA)

theorem Infinite.exists_outside (infinite : Infinite A) (l : List X) : ∃ x, A x ∧ x ∉ l :=
  byContradiction fun none =>
    infinite ⟨l, fun x inA => byContradiction fun outside => none ⟨x, inA, outside⟩⟩

theorem length_le_of_distinct {K : List X} (distinct : S.Nodup) (subset : ∀ x ∈ S, x ∈ K) :
    S.length ≤ K.length := by
  induction S generalizing K with
  | nil => simp
  | cons x S ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    have listed := subset x (by simp)
    have rest := ih (K := K.erase x) distinct fun y member =>
      (List.mem_erase_of_ne fun (same : y = x) => new (same ▸ member)).2 (subset y (.tail _ member))
    have := List.length_pos_of_mem listed
    rw [List.length_erase_of_mem listed] at rest
    rw [List.length_cons]
    omega

theorem HasSize.countP_le {size : Nat} (counted : HasSize A size) (distinct : S.Nodup) :
    S.countP (fun x => A x) ≤ size := by
  obtain ⟨K, -, rfl, listed⟩ := counted
  rw [List.countP_eq_length_filter]
  refine length_le_of_distinct (distinct.filter _) fun x member => (listed x).2 ?_
  simpa using (List.mem_filter.1 member).2

theorem HasSize.disjoint_union {a b : Nat} (first : HasSize A a)
    (disjoint : ∀ x, A x → B x → False) (second : HasSize B b) :
    HasSize (fun x => A x ∨ B x) (a + b) := by
  obtain ⟨K, distinctK, rfl, inK⟩ := first
  obtain ⟨L, distinctL, rfl, inL⟩ := second
  refine ⟨K ++ L, List.nodup_append.2 ⟨distinctK, distinctL, ?_⟩, by simp, by simp [inK, inL]⟩
  rintro x left _ right rfl
  exact disjoint x ((inK x).1 left) ((inL x).1 right)

theorem countP_le_add {p q r : X → Bool} (split : ∀ x ∈ S, p x → q x ∨ r x) :
    S.countP p ≤ S.countP q + S.countP r := by
  induction S with
  | nil => simp
  | cons x S ih =>
    have rest := ih fun y member => split y (by simp [member])
    have here := split x (by simp)
    simp only [List.countP_cons]
    by_cases holds : p x
    · rcases here holds with found | found <;> simp only [holds, found, if_true] <;> omega
    · simp only [holds, Bool.false_eq_true, if_false]; omega

theorem misses_eq_zero : misses A S = 0 ↔ ∀ x ∈ S, A x := by simp [misses]

theorem misses_le_misses (subset : ∀ x ∈ S, A x → B x) : misses B S ≤ misses A S :=
  List.countP_mono_left fun x member => by simpa using mt (subset x member)

/-- Sets that miss at most n points each share all but n points of the sample for each set. -/
theorem length_le_shared (sets : I → X → Prop) (W : List I)
    (few : ∀ h ∈ W, misses (sets h) S ≤ n) :
    S.length ≤ S.countP (fun x => ∀ h ∈ W, sets h x) + W.length * n := by
  induction W with
  | nil => simp
  | cons g W ih =>
    have rest := ih fun h member => few h (by simp [member])
    have here := few g (by simp)
    have step : S.countP (fun x => ∀ h ∈ W, sets h x)
        ≤ S.countP (fun x => ∀ h ∈ g :: W, sets h x) + misses (sets g) S :=
      countP_le_add fun x _ => by by_cases inside : sets g x <;> simp [inside]
    rw [List.length_cons, Nat.succ_mul]
    omega

theorem Infinite.exists_fresh_points (infinite : Infinite A) (distinct : S.Nodup) (n : Nat) :
    ∃ T : List X, (T ++ S).Nodup ∧ T.length = n ∧ ∀ x ∈ T, A x := by
  induction n with
  | zero => exact ⟨[], distinct, rfl, nofun⟩
  | succ n ih =>
    obtain ⟨T, distinct, rfl, inside⟩ := ih
    obtain ⟨x, inA, fresh⟩ := infinite.exists_outside (T ++ S)
    exact ⟨x :: T, List.nodup_cons.2 ⟨fresh, distinct⟩, rfl, List.forall_mem_cons.2 ⟨inA, inside⟩⟩

/-- The sample of a line: the points of `A`, and n more from each of some infinite parts.
A set that holds `A` and all the parts but one misses at most n of them. -/
theorem exists_line_sample {size : Nat} (counted : HasSize A size) (part : I → X → Prop) (n : Nat)
    (parts : List I) (different : parts.Nodup) (infinite : ∀ i ∈ parts, Infinite (part i)) :
    ∃ S : List X, S.Nodup ∧ S.length = parts.length * n + size
      ∧ (∀ x ∈ S, A x ∨ ∃ i ∈ parts, part i x)
      ∧ ∀ (B : X → Prop) (j : I), (∀ x, A x → B x) →
        (∀ i ∈ parts, i ≠ j → ∀ x, part i x → B x) → misses B S ≤ n := by
  induction parts with
  | nil =>
    obtain ⟨K, distinct, rfl, listed⟩ := counted
    refine ⟨K, distinct, by simp, by simp [listed], fun B _ holds _ => ?_⟩
    simp [misses_eq_zero.2 fun x member => holds x ((listed x).1 member)]
  | cons k parts ih =>
    obtain ⟨new, different⟩ := List.nodup_cons.1 different
    obtain ⟨S, distinct, length, origin, few⟩ :=
      ih different fun i member => infinite i (by simp [member])
    obtain ⟨T, distinct, rfl, inPart⟩ := (infinite k (by simp)).exists_fresh_points distinct n
    refine ⟨T ++ S, distinct, by simp [length, Nat.succ_mul]; omega, fun x member => ?_, ?_⟩
    · rcases List.mem_append.1 member with member | member
      · exact .inr ⟨k, by simp, inPart x member⟩
      · exact (origin x member).imp id fun ⟨i, listed, inside⟩ => ⟨i, by simp [listed], inside⟩
    intro B j holdsA holdsParts
    have split : misses B (T ++ S) = misses B T + misses B S := List.countP_append
    by_cases same : k = j
    · have old : misses B S = 0 := misses_eq_zero.2 fun x member =>
        (origin x member).elim (holdsA x) fun ⟨i, listed, inside⟩ =>
          holdsParts i (by simp [listed]) (fun equal => new (same ▸ equal ▸ listed)) x inside
      have : misses B T ≤ T.length := List.countP_le_length
      omega
    · have fresh : misses B T = 0 :=
        misses_eq_zero.2 fun x member => holdsParts k (by simp) same x (inPart x member)
      have := few B j holdsA fun i listed => holdsParts i (by simp [listed])
      omega

/-- Some witness has exactly `size` points. -/
def Reaches (H : I → X → Prop) (n size : Nat) : Prop := ∃ S, Witness H n S ∧ S.length = size

theorem Reaches.max {H : I → X → Prop} {a b : Nat} (first : Reaches H n a)
    (second : Reaches H n b) : Reaches H n (max a b) := by
  rw [Nat.max_def]; split <;> assumption

theorem Reaches.cast {H : I → X → Prop} {a b : Nat} (reached : Reaches H n a) (equal : a = b) :
    Reaches H n b :=
  equal ▸ reached

end Limitcheck

/-
From streams to lists and back. A threshold holds on all streams exactly when the generator is
correct on every list that has passed it, so later proofs can speak of lists alone.
-/
import Notions

namespace Limitcheck
open Classical

variable {X I : Type} {A counted : X → Prop} {G : List X → X} {x : Nat → X} {l : List X}
variable {n d : Nat}

/-! ## Noise -/

theorem noiseless_iff : Noiseless A x ↔ NoiseAtMost A x 0 := by
  simp only [NoiseAtMost, Nat.le_zero, misses_eq_zero, mem_seen]
  exact ⟨fun clean _ _ ⟨i, _, same⟩ => same ▸ clean i,
    fun clean t => clean (t + 1) _ ⟨t, Nat.lt_succ_self t, rfl⟩⟩

theorem Noiseless.finiteNoise (clean : Noiseless A x) : FiniteNoise A x :=
  ⟨0, noiseless_iff.1 clean⟩

/-- Finite noise ends. -/
theorem FiniteNoise.eventually_clean (finite : FiniteNoise A x) : Eventually fun t => A (x t) := by
  refine byContradiction fun endless => ?_
  have grows (k : Nat) : ∃ t, k ≤ misses A (seen x t) := by
    induction k with
    | zero => exact ⟨0, Nat.zero_le _⟩
    | succ k ih =>
      obtain ⟨s, many⟩ := ih
      obtain ⟨t, late, noisy⟩ : ∃ t, s ≤ t ∧ ¬ A (x t) := by simpa using not_exists.1 endless s
      have := misses_sublist (A := A) (seen_prefix (x := x) late).sublist
      exact ⟨t + 1, by rw [seen_succ, misses_append, misses_cons, if_neg noisy]; omega⟩
  obtain ⟨n, bound⟩ := finite
  obtain ⟨t, many⟩ := grows (n + 1)
  exact Nat.not_le_of_lt many (bound t)

/-- From some time on, every unseen point that the stream will show lies in `A`. -/
theorem FiniteNoise.eventually_seen (finite : FiniteNoise A x) :
    Eventually fun s => ∀ t, x t ∉ seen x s → A (x t) :=
  finite.eventually_clean.imp fun _ clean _ late t unseen =>
    clean t (Nat.le_trans late (Nat.le_of_not_lt fun early => unseen (mem_seen.2 ⟨t, early, rfl⟩)))

theorem noiseAtMost_prepend (clean : Noiseless A x) (few : misses A l ≤ n) :
    NoiseAtMost A (prepend l x) n := fun t => by
  have := misses_sublist (A := A)
    (seen_prefix (x := prepend l x) (Nat.le_add_left t l.length)).sublist
  have none := noiseless_iff.1 clean t
  rw [seen_prepend, misses_append] at this
  omega

/-- In a countable space, any list of points of `A` begins an enumeration of `A`. -/
theorem exists_enumeration (countable : Countable X) (inhabited : ∃ y, A y) (sub : ∀ y ∈ l, A y) :
    ∃ x, Covers A x ∧ Noiseless A x ∧ seen x l.length = l := by
  obtain ⟨e, onto⟩ := countable
  obtain ⟨z, inside⟩ := inhabited
  refine ⟨prepend l fun i => if A (e i) then e i else z, fun y a => ?_, ?_, ?_⟩
  · obtain ⟨i, rfl⟩ := onto y
    exact ⟨l.length + i, by simp [prepend, a]⟩
  · exact noiseless_iff.2 (noiseAtMost_prepend
      (fun i => by show A (ite _ _ _); split <;> assumption)
      (Nat.le_of_eq (misses_eq_zero.2 sub)))
  · exact (seen_prepend (t := 0) l).trans (List.append_nil l)

/-! ## Thresholds -/

theorem distinctIn_seen_mono {s t : Nat} (le : s ≤ t) :
    distinctIn counted (seen x s) ≤ distinctIn counted (seen x t) :=
  distinctIn_mono fun _ m c => ⟨(seen_prefix le).subset m, c⟩

/-- The count of distinct examples rises by at most one in a round, so it skips no value. -/
theorem exists_time {s : Nat} (passed : d ≤ distinctIn counted (seen x s)) :
    ∃ t, t ≤ s ∧ distinctIn counted (seen x t) = d := by
  induction s with
  | zero => exact ⟨0, Nat.le_refl 0, (Nat.le_zero.1 passed).symm⟩
  | succ s ih =>
    by_cases earlier : d ≤ distinctIn counted (seen x s)
    · exact (ih earlier).imp fun t h => ⟨Nat.le_succ_of_le h.1, h.2⟩
    · have step := distinctIn_le (A := counted) (l := seen x (s + 1))
        (T := x s :: (distinct (seen x s)).filter (counted ·))
        fun y m c => by simpa [seen_succ, c, or_comm] using m
      rw [List.length_cons, ← List.countP_eq_length_filter] at step
      exact ⟨s + 1, Nat.le_refl _, by unfold distinctIn at *; omega⟩

theorem correctAfter_iff : CorrectAfter G A x counted d ↔
    ∀ s, d ≤ distinctIn counted (seen x s) → Correct G A (seen x s) :=
  ⟨fun correct s passed => let ⟨t, le, reached⟩ := exists_time passed; correct t reached s le,
    fun correct _ reached s le => correct s (reached ▸ distinctIn_seen_mono le)⟩

/-- Any list with at most n misses begins a stream with at most n noisy examples. -/
theorem correct_on_list (infinite : Infinite A)
    (correct : ∀ x, NoiseAtMost A x n → CorrectAfter G A x counted d) (few : misses A l ≤ n)
    (passed : d ≤ distinctIn counted l) : Correct G A l := by
  obtain ⟨z, inside⟩ := infinite.nonempty
  have begins : seen (prepend l fun _ => z) l.length = l :=
    (seen_prepend (t := 0) l).trans (List.append_nil l)
  have := correctAfter_iff.1 (correct _ (noiseAtMost_prepend (fun _ => inside) few)) l.length
  rw [begins] at this
  exact this passed

/-- A stream that covers an infinite set passes every threshold. -/
theorem Covers.eventually_passes (covers : Covers A x) (infinite : Infinite A) (d : Nat) :
    Eventually fun s => d ≤ distinctIn Everything (seen x s) := by
  obtain ⟨T, nodup, rfl, block⟩ := infinite.exists_block [] d
  exact (Finite.eventually_seen (A := (· ∈ T)) ⟨T, fun _ m => m⟩
    fun y m => covers y (block y m).1).mono
    fun s all => le_distinctIn nodup fun y m => ⟨all y m, trivial⟩

/-! ## The adversary and the generator that most proofs use -/

/-- The adversary shows `l` and then all that the subfamily `V` shares. That adds no noise for any
member, and the generator cannot be correct for all of them. -/
theorem shared_infinite {H : I → X → Prop} {V : I → Prop} (inhabited : ∃ h, V h)
    (correct : ∀ h, V h → ∀ longer, (∀ y ∈ l, y ∈ longer) → misses (H h) longer = misses (H h) l →
      Correct G (H h) longer) : Infinite (Shared H V) := by
  intro finite
  obtain ⟨K, mem⟩ := finite.exists_list
  have all (h) (member : V h) : Correct G (H h) (l ++ K) :=
    correct h member _ (fun _ => List.mem_append_left K)
      (by rw [misses_append, misses_eq_zero.2 fun y m => (mem y).1 m h member]; rfl)
  obtain ⟨h, member⟩ := inhabited
  exact (all h member).2 (List.mem_append_right l ((mem _).2 fun g v => (all g v).1))

/-- Let the suspects for a list grow with i. One generator is correct for all suspects of each
level i, up to the number of examples, at which they share infinitely many points. -/
theorem exists_cautious_generator [Nonempty X] (H : I → X → Prop)
    (Suspect : List X → Nat → I → Prop) (grows : ∀ l i h, Suspect l i h → Suspect l (i + 1) h) :
    ∃ G, ∀ l i, i ≤ l.length → Infinite (Shared H (Suspect l i)) →
      ∀ h, Suspect l i h → Correct G (H h) l := by
  obtain ⟨G, best⟩ := skolem.1 fun l : List X =>
    exists_best (Good := fun i y => Shared H (Suspect l i) y ∧ y ∉ l)
      (fun i _ good => ⟨fun h s => good.1 h (grows l i h s), good.2⟩) l.length
  exact ⟨G, fun l i le infinite h suspect =>
    (best l i le (infinite.exists_new l)).imp_left fun all => all h suspect⟩

end Limitcheck

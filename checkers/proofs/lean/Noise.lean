/-
Noise is more optional points: generation in the limit from noisy enumerations is generation
without noise for a larger class.
-/
import Streams
import Intervals

namespace Limitcheck
open Classical

variable {X P J : Type} {L E : P → X → Prop} {N : J → List X} {G : List X → X}
variable {A : X → Prop} {x : Nat → X} {n : Nat}

theorem Proper.withOptional (proper : Proper L E) (N : J → List X) :
    Proper (fun q : P × J => L q.1) fun q y => E q.1 y ∨ y ∈ N q.2 :=
  ⟨fun q => proper.infinite q.1, fun q y base => .inl (proper.within q.1 y base)⟩

theorem NoiseAtMost.exists_list (noise : NoiseAtMost A x n) :
    ∃ l : List X, l.length ≤ n ∧ ∀ t, A (x t) ∨ x t ∈ l := by
  obtain ⟨T, clean⟩ := (FiniteNoise.eventually_seen ⟨n, noise⟩).exists
  refine ⟨(seen x T).filter (¬ A ·), List.countP_eq_length_filter ▸ noise T, fun t => ?_⟩
  exact (em _).imp_right fun noisy =>
    List.mem_filter.2 ⟨byContradiction fun unseen => noisy (clean t unseen), decide_eq_true noisy⟩

/-- A noisy enumeration of K enumerates K with its noise, and in time all the noise is seen. -/
theorem correct_despite_noise (enough : ∀ l : List X, l.length ≤ n → ∃ j, ∀ y ∈ l, y ∈ N j)
    (correct : ∀ K x, Covers (WithOptional L E N K) x → Noiseless (WithOptional L E N K) x →
      CorrectInTheLimit G (WithOptional L E N K) x)
    (K : Member L E) (covers : Covers K.support x) (noise : NoiseAtMost K.support x n) :
    CorrectInTheLimit G K.support x := by
  obtain ⟨l, short, holds⟩ := noise.exists_list
  obtain ⟨j, sub⟩ := enough l short
  have shown := correct ⟨(K.parameter, j), fun y => ∃ t, x t = y,
    fun y base => covers y (K.above y base),
    fun _ ⟨t, same⟩ => same ▸ (holds t).imp (K.below _) (sub _)⟩ x (fun _ => id) fun t => ⟨t, rfl⟩
  exact (shown.and (FiniteNoise.eventually_seen ⟨n, noise⟩)).mono
    fun s ⟨⟨⟨t, same⟩, unseen⟩, clean⟩ => ⟨same ▸ clean t (same ▸ unseen), unseen⟩

/-- Once repeats are dropped, an enumeration of K with the points `N j` has noise at most |N j|. -/
theorem correct_with_optional (proper : Proper L E)
    (correct : ∀ (K : Member L E) j x, Covers K.support x → NoiseAtMost K.support x (N j).length →
      CorrectInTheLimit G K.support x) : InTheLimit (WithOptional L E N) := by
  refine ⟨fun l => G (distinct l), fun ⟨(p, j), K, above, below⟩ x covers clean => ?_⟩
  have long (d) : Eventually fun s => d ≤ (distinct (seen x s)).length := by
    simpa only [distinctIn_everything] using
      Covers.eventually_passes (A := K) covers ((proper.infinite p).mono above) d
  obtain ⟨once, begins⟩ := exists_stream (l := fun s => distinct (seen x s))
    (fun s => distinct_prefix (seen_prefix (Nat.le_succ s))) fun i => (long (i + 1)).exists
  have limit := correct ⟨p, fun y => K y ∧ E p y,
    fun y base => ⟨above y base, proper.within p y base⟩,
    fun _ => And.right⟩ j once ?covers ?noise
  case covers =>
    intro y inside
    obtain ⟨s, shown⟩ := (eventually_mem_seen (covers y inside.1)).exists
    exact (mem_seen.1 ((begins s).symm ▸ mem_distinct.2 shown)).imp fun _ => And.right
  case noise =>
    intro t
    obtain ⟨s, le⟩ := (long t).exists
    refine Nat.le_trans (misses_sublist (seen_prefix le).sublist) ?_
    rw [begins s]
    refine Nat.le_trans (misses_le_of_subset (nodup_distinct _) fun y m noisy => ?_)
      misses_le_length
    obtain ⟨i, -, rfl⟩ := mem_seen.1 (mem_distinct.1 m)
    exact (below _ (clean i)).resolve_left fun optional => noisy ⟨clean i, optional⟩
  refine (limit.along long).mono fun s right => ?_
  rw [begins s] at right
  exact ⟨right.1.1, fun old => right.2 (mem_distinct.2 old)⟩

/-- A known noise level n is the same as making any n points optional. -/
theorem known_noise_is_optional (proper : Proper L E) (n : Nat) :
    InTheLimitAtLevel (Intervals L E) n ↔
      InTheLimit (WithOptional L E fun N : {N : List X // N.length ≤ n} => N.val) :=
  ⟨fun ⟨_, correct⟩ => correct_with_optional proper fun K N x covers noise =>
      correct K x covers fun t => Nat.le_trans (noise t) N.property,
    fun ⟨G, correct⟩ => ⟨G, fun K _ =>
      correct_despite_noise (fun l short => ⟨⟨l, short⟩, fun _ m => m⟩) correct K⟩⟩

/-- Definition 2.7 is the same as making any one ball optional, if each finite set is in a ball. -/
theorem noise_is_optional (proper : Proper L E) (ball : J → List X)
    (exhaust : ∀ l : List X, ∃ c, ∀ y ∈ l, y ∈ ball c) :
    NoisyInTheLimit (Intervals L E) ↔ InTheLimit (WithOptional L E ball) :=
  ⟨fun ⟨_, correct⟩ => correct_with_optional proper fun K _ x covers noise =>
      correct K x covers ⟨_, noise⟩,
    fun ⟨G, correct⟩ => ⟨G, fun K _ covers ⟨_, noise⟩ =>
      correct_despite_noise (fun l _ => exhaust l) correct K covers noise⟩⟩

end Limitcheck

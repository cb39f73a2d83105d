/-
Sufficient conditions for generation in the limit: Theorems 3.9, 3.10 and B.4.
-/
import NonUniformGeneration

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop}

/-- Theorem 3.9. As in Algorithm 1, the generator trusts only a window of late examples, which in
time is free of noise. Here the window drops all that was shown in the first d_t / 2 rounds, and
the output is a new point of the closure of the window. -/
theorem theorem_3_9 (uus : UUS H) (generatable : NonUniform H) : NoisyInTheLimit H := by
  obtain ⟨Q, correct⟩ := generatable
  have : Nonempty X := ⟨Q []⟩
  obtain ⟨threshold, after⟩ := skolem.1 correct
  let half (l : List X) := (distinct l).length / 2
  let window (l : List X) := (distinct l).filter (· ∉ l.take (half l))
  let Suspect (l : List X) (h : I) := threshold h ≤ (window l).length ∧ ∀ y ∈ window l, H h y
  obtain ⟨G, cautious⟩ := exists_cautious_generator H (fun l _ => Suspect l) fun _ _ _ => id
  have wide (l : List X) : half l ≤ (window l).length := by
    have := length_le_of_subset (T := l.take (half l) ++ window l) (nodup_distinct l) fun y m =>
      List.mem_append.2 ((em _).imp_right fun new => List.mem_filter.2 ⟨m, decide_eq_true new⟩)
    have : half l = (distinct l).length / 2 := rfl
    simp only [List.length_append, List.length_take] at *
    omega
  refine ⟨G, fun h x covers noise => ?_⟩
  obtain ⟨T, clean⟩ := noise.eventually_seen
  refine (covers.eventually_passes (uus h) (2 * (T + threshold h))).mono fun s passed => ?_
  have short : distinctIn Everything (seen x s) ≤ _ := distinctIn_le_length
  rw [distinctIn_everything] at passed short
  have : half (seen x s) = (distinct (seen x s)).length / 2 := rfl
  have suspect : Suspect (seen x s) h := by
    refine ⟨Nat.le_trans (by omega) (wide _), fun y m => ?_⟩
    obtain ⟨shown, late⟩ := List.mem_filter.1 m
    obtain ⟨t, -, rfl⟩ := mem_seen.1 (mem_distinct.1 shown)
    rw [length_seen] at short
    exact clean (half (seen x s)) (by omega) t
      (take_seen (x := x) (show half (seen x s) ≤ s by omega) ▸ of_decide_eq_true late)
  refine cautious _ 0 (Nat.zero_le _) ?_ h suspect
  refine shared_infinite (G := Q) (l := window (seen x s)) ⟨h, suspect⟩ fun g other l sub same => ?_
  refine correct_on_list (n := 0) (uus g) (fun x noise => after g x (noiseless_iff.2 noise))
    (Nat.le_of_eq (same.trans (misses_eq_zero.2 other.2))) (Nat.le_trans other.1 ?_)
  exact le_distinctIn ((nodup_distinct _).filter _) fun y m => ⟨sub y m, trivial⟩

/-- The generator of Appendix G plays from the infinite set among `A 0`, …, `A (k - 1)` that has
been shown furthest. If the stream covers one of these, it comes to play unseen points of the
stream. -/
theorem exists_racing_generator (countable : Countable X) (A : Nat → X → Prop) (k : Nat) :
    ∃ G : List X → X, ∀ x, (∃ j, j < k ∧ Infinite (A j) ∧ Covers (A j) x) →
      CorrectInTheLimit G (fun y => ∃ t, x t = y) x := by
  obtain ⟨e, onto⟩ := countable
  have : Nonempty X := ⟨e 0⟩
  obtain ⟨G, best⟩ := skolem.1 fun l : List X => exists_best
    (Good := fun i y => y ∉ l ∧ ∃ j, j < k ∧ A j y ∧ ∀ z ∈ seen e i, A j z → z ∈ l)
    (fun i _ ⟨new, j, part, inside, shown⟩ =>
      ⟨new, j, part, inside, fun z m => shown z ((seen_prefix (Nat.le_succ i)).subset m)⟩) l.length
  refine ⟨G, fun x ⟨j, part, infinite, covers⟩ => ?_⟩
  -- Each set that the stream does not cover lacks one of the first i points of the space for good.
  obtain ⟨i, exposed⟩ := (eventually_forall_lt k fun j _ =>
    Eventually.imp_left (p := fun i => ∃ z ∈ seen e i, A j z ∧ ¬ ∃ t, x t = z)
      fun uncovered : ¬ Covers (A j) x =>
        let ⟨z, missed⟩ := not_forall.1 uncovered
        (eventually_mem_seen (onto z)).mono fun _ m => ⟨z, m, not_imp.1 missed⟩).exists
  have early := Finite.eventually_seen (x := x) (A := fun z => z ∈ seen e i ∧ A j z)
    ⟨seen e i, fun _ => And.left⟩ fun z h => covers z h.2
  refine (early.and (eventually_ge i)).mono fun s ⟨shown, late⟩ => ?_
  obtain ⟨y, inside, new⟩ := infinite.exists_new (seen x s)
  obtain ⟨unseen, winner, part', played, ahead⟩ := best (seen x s) i (by simpa)
    ⟨y, new, j, part, inside, fun z m a => shown z ⟨m, a⟩⟩
  refine ⟨(byContradiction fun uncovered => ?_ : Covers (A winner) x) _ played, unseen⟩
  obtain ⟨z, m, a, never⟩ := exposed winner part' uncovered
  exact never ((mem_seen.1 (ahead z m a)).imp fun _ => And.right)

/-- Theorem 3.10. The parts are `C 0`, …, `C (k - 1)`. -/
theorem theorem_3_10 (countable : Countable X) (uus : UUS H) (C : Nat → I → Prop) (k : Nat)
    (cover : ∀ h, ∃ j, j < k ∧ C j h)
    (parts : ∀ j, j < k → UniformNoiseIndependent (Subclass H (C j))) : NoisyInTheLimit H := by
  obtain ⟨G, racing⟩ := exists_racing_generator countable (fun j => Core (Subclass H (C j))) k
  refine ⟨G, fun h x covers noise => ?_⟩
  obtain ⟨j, part, member⟩ := cover h
  have : Nonempty {h // C j h} := ⟨⟨h, member⟩⟩
  have infinite := (theorem_3_1 (uus.subclass _)).1 (parts j part)
  have shown := racing x ⟨j, part, infinite, fun y all => covers y (all ⟨h, member⟩)⟩
  exact (shown.and noise.eventually_seen).mono fun s ⟨⟨⟨t, same⟩, unseen⟩, clean⟩ =>
    ⟨same ▸ clean t (same ▸ unseen), unseen⟩

/-- Theorem B.4, due to Li, Raman and Tewari. The closures of the first few examples race. -/
theorem theorem_B_4 (countable : Countable X) (uus : UUS H) (C : Nat → I → Prop) (k : Nat)
    (cover : ∀ h, ∃ j, j < k ∧ C j h) (parts : ∀ j, j < k → NCFinite (Subclass H (C j)) 0) :
    InTheLimit H := by
  obtain ⟨d, bound⟩ := (eventually_forall_lt (p := fun j => NCAtMost (Subclass H (C j)) 0) k
    fun j part => (parts j part).imp fun _ b _ le S w => Nat.le_trans (b S w) le).exists
  obtain ⟨G, racing⟩ := skolem.1 fun S : List X =>
    exists_racing_generator countable (fun j => InClosure (Subclass H (C j)) S 0) k
  refine ⟨fun l => G ((distinct l).take (d + 1)) l, fun h x covers clean => ?_⟩
  obtain ⟨j, part, member⟩ := cover h
  obtain ⟨t, passed⟩ := (covers.eventually_passes (uus h) (d + 1)).exists
  rw [distinctIn_everything] at passed
  let S := (distinct (seen x t)).take (d + 1)
  have consistent : InVersionSpace (Subclass H (C j)) S 0 ⟨h, member⟩ :=
    Nat.le_trans (misses_sublist (List.take_sublist _ _))
      (Nat.le_trans misses_distinct_le (noiseless_iff.1 clean t))
  have infinite := (bound j part).closure_infinite
    ((nodup_distinct _).sublist (List.take_sublist _ _))
    (by rw [List.length_take]; omega) consistent
  have shown := racing S x ⟨j, part, infinite, fun y all => covers y (all _ consistent)⟩
  refine (shown.and (eventually_ge t)).mono fun s ⟨⟨⟨i, same⟩, unseen⟩, late⟩ => ?_
  obtain ⟨rest, extended⟩ := distinct_prefix (seen_prefix (x := x) late)
  have settled : (distinct (seen x s)).take (d + 1) = S :=
    extended ▸ List.take_append_of_le_length passed
  simp only [Correct, settled]
  exact ⟨same ▸ clean i, unseen⟩

end Limitcheck

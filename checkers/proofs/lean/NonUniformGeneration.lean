/-
The notions whose threshold depends on the target: Lemmas 3.6 and 3.8, Corollary 3.7 and
Theorem B.3.
-/
import UniformGeneration

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop} {C : Nat → I → Prop} {G : List X → X}

theorem Chain.eventually (chain : Chain C) (h : I) : Eventually (C · h) :=
  (chain.exhausts h).imp fun _ member _ late => persists (chain.grows · h) late member

/-- The generator of Appendix F, for any rising sequence of noise levels. -/
theorem exists_chain_generator [Nonempty X] (chain : Chain C) {level : Nat → Nat}
    (rises : ∀ i, level i ≤ level (i + 1)) (finite : ∀ i, NCFinite (Subclass H (C i)) (level i)) :
    ∃ G, ∀ i h, C i h → ∃ d, ∀ x, NoiseAtMost (H h) x (level i) →
      CorrectAfter G (H h) x Everything d := by
  obtain ⟨G, cautious⟩ := exists_cautious_generator H
    (fun l i h => C i h ∧ InVersionSpace H (distinct l) (level i) h)
    fun _ i h suspect => ⟨chain.grows i h suspect.1, Nat.le_trans suspect.2 (rises i)⟩
  refine ⟨G, fun i h member => ?_⟩
  obtain ⟨d, bound⟩ := finite i
  refine ⟨d + i + 1, fun x noise => correctAfter_iff.2 fun s passed => ?_⟩
  have consistent := Nat.le_trans misses_distinct_le (noise s)
  have short : distinctIn Everything (seen x s) ≤ _ := distinctIn_le_length
  rw [distinctIn_everything] at passed short
  have infinite := bound.closure_infinite (nodup_distinct (seen x s)) (by omega)
    (h := ⟨h, member⟩) consistent
  exact cautious _ i (by omega) (infinite.mono fun _ all g suspect => all ⟨g, suspect.1⟩ suspect.2)
    h ⟨member, consistent⟩

/-- Lemma 3.6. -/
theorem lemma_3_6 [Nonempty X] (chain : Chain C) (finite : ∀ i, NCFinite (Subclass H (C i)) i) :
    NonUniformNoiseDependent H := by
  refine (exists_chain_generator (level := id) chain Nat.le_succ finite).imp fun G correct n h => ?_
  obtain ⟨i, member, high⟩ := ((chain.eventually h).and (eventually_ge n)).exists
  exact (correct i h member).imp fun d after x noise =>
    after x fun t => Nat.le_trans (noise t) high

/-- The hypotheses whose threshold is at most i form a chain of finite dimension. -/
theorem exists_chain (uus : UUS H) {n : Nat}
    (correct : ∀ h, ∃ d, ∀ x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d) :
    ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) n := by
  obtain ⟨threshold, after⟩ := skolem.1 correct
  refine ⟨fun i h => threshold h ≤ i, ⟨fun _ _ => Nat.le_succ_of_le, fun h => ⟨_, Nat.le_refl _⟩⟩,
    fun i => ⟨i, fun S witness => Nat.le_of_lt ?_⟩⟩
  refine witness_below_threshold (G := G) (uus.subclass _) (fun h x noise => ?_) witness
  exact correctAfter_iff.2 fun s passed =>
    correctAfter_iff.1 (after h.val x noise) s (Nat.le_trans h.property passed)

/-- Lemma 3.8. -/
theorem lemma_3_8 (uus : UUS H) (generatable : NonUniformNoiseDependent H) (n : Nat) :
    ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) n :=
  let ⟨_, correct⟩ := generatable
  exists_chain uus (correct n)

/-- Theorem B.3, due to Li, Raman and Tewari. -/
theorem theorem_B_3 [Nonempty X] (uus : UUS H) :
    NonUniform H ↔ ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) 0 := by
  simp only [NonUniform, noiseless_iff]
  refine ⟨fun ⟨_, correct⟩ => exists_chain uus correct, fun ⟨C, chain, finite⟩ => ?_⟩
  refine (exists_chain_generator (level := fun _ => 0) chain (fun _ => Nat.le_refl 0) finite).imp ?_
  exact fun G correct h => let ⟨i, member⟩ := chain.exhausts h; correct i h member

/-- The first i entries of an enumeration form a chain. -/
theorem chain_seen {P : Type} {e : Nat → P} (onto : ∀ p, ∃ i, e i = p) (name : I → P) :
    Chain fun i h => name h ∈ seen e i :=
  ⟨fun i _ m => (seen_prefix (Nat.le_succ i)).subset m,
    fun h => (eventually_mem_seen (onto (name h))).exists⟩

/-- An enumeration reaches any threshold, so Definition 2.6 implies Definition 2.7. -/
theorem NonUniformNoiseDependent.noisyInTheLimit (uus : UUS H)
    (generatable : NonUniformNoiseDependent H) : NoisyInTheLimit H := by
  refine generatable.imp fun G correct h x covers ⟨n, noise⟩ => ?_
  obtain ⟨d, after⟩ := correct n h
  exact (covers.eventually_passes (uus h) d).mono (correctAfter_iff.1 (after x noise))

/-- Corollary 3.7. -/
theorem corollary_3_7 [Nonempty X] (uus : UUS H) (countable : Countable I) :
    NonUniformNoiseDependent H ∧ NoisyInTheLimit H := by
  obtain ⟨e, onto⟩ := countable
  have := lemma_3_6 (H := H) (chain_seen onto id) fun i =>
    ncFinite_of_finite ⟨seen e i, fun _ m => m⟩ i
  exact ⟨this, this.noisyInTheLimit uus⟩

end Limitcheck

/-
The notions whose threshold does not depend on the target: Theorems 3.1, 3.3, B.2 and C.3,
Corollary 3.4 and Lemma C.2. None of them needs the space to be countable.
-/
import Streams
import Dimension

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop} {G : List X → X} {n d : Nat}

/-- Theorem 3.1. The class must have a member: the empty class on a finite space is generatable. -/
theorem theorem_3_1 [Nonempty I] (uus : UUS H) : UniformNoiseIndependent H ↔ Infinite (Core H) := by
  constructor
  · rintro ⟨G, d, correct⟩
    obtain ⟨S, nodup, rfl, -⟩ := (uus ofNonempty).exists_block [] d
    refine (shared_infinite (G := G) (l := S) (H := H) (V := Everything) ⟨ofNonempty, trivial⟩
      fun h _ l sub _ => ?_).mono fun _ all h => all h trivial
    exact correct_on_list (uus h) (fun x noise => correct h x ⟨_, noise⟩) (Nat.le_refl _)
      (le_distinctIn nodup fun y m => ⟨sub y m, trivial⟩)
  · intro infinite
    obtain ⟨G, new⟩ := skolem.1 infinite.exists_new
    exact ⟨G, 0, fun h x _ _ _ s _ => ⟨(new _).1 h, (new _).2⟩⟩

/-- No generator meets a threshold at noise n unless every witness is shorter than it. -/
theorem witness_below_threshold (uus : UUS H)
    (correct : ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d)
    {S : List X} (witness : Witness H n S) : S.length < d := by
  obtain ⟨nodup, inhabited, finite⟩ := witness
  refine Nat.lt_of_not_le fun long => shared_infinite (G := G) (l := S) inhabited ?_ finite
  intro h consistent l sub same
  exact correct_on_list (uus h) (correct h) (same ▸ consistent)
    (Nat.le_trans long (le_distinctIn nodup fun y m => ⟨sub y m, trivial⟩))

/-- Theorem 3.3, the threshold: one generator, which is not told the noise level n, is correct
after NC_n + 1 distinct examples. It counts distinct examples in the version space, and plays from
the closure at the highest level at which that has a new point. -/
theorem theorem_3_3_threshold [Nonempty X] (H : I → X → Prop) : ∃ G, ∀ n d, NCAtMost H n d →
    ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything (d + 1) := by
  obtain ⟨G, cautious⟩ := exists_cautious_generator H (fun l => InVersionSpace H (distinct l))
    fun _ _ _ => Nat.le_succ_of_le
  refine ⟨G, fun n d bound h x noise => correctAfter_iff.2 fun s passed => ?_⟩
  have consistent : InVersionSpace H (distinct (seen x s)) (min n (seen x s).length) h :=
    Nat.le_trans misses_distinct_le (Nat.le_min.2 ⟨noise s, misses_le_length⟩)
  rw [distinctIn_everything] at passed
  exact cautious _ _ (Nat.min_le_right _ _)
    ((bound.anti (Nat.min_le_left _ _)).closure_infinite (nodup_distinct _) passed consistent)
    h consistent

/-- The threshold NC_n + 1 is the least possible, unless NC_n = 0. -/
theorem theorem_3_3_optimal (uus : UUS H) {e : Nat} (value : IsNC H n e) (positive : 0 < e)
    (correct : ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d) : e + 1 ≤ d :=
  let ⟨_, witness, length⟩ := value.2.resolve_left (Nat.ne_of_gt positive)
  length ▸ witness_below_threshold uus correct witness

/-- Theorem 3.3. -/
theorem theorem_3_3 [Nonempty X] (uus : UUS H) : UniformNoiseDependent H ↔ ∀ n, NCFinite H n := by
  constructor
  · rintro ⟨G, correct⟩ n
    exact (correct n).imp fun d h _ witness => Nat.le_of_lt (witness_below_threshold uus h witness)
  · intro finite
    refine (theorem_3_3_threshold H).imp fun G correct n => ?_
    obtain ⟨d, bound⟩ := finite n
    exact ⟨d + 1, correct n d bound⟩

/-- Theorem B.2, due to Li, Raman and Tewari. The Closure dimension C is NC_0. -/
theorem theorem_B_2 [Nonempty X] (uus : UUS H) : Uniform H ↔ NCFinite H 0 := by
  simp only [Uniform, noiseless_iff]
  constructor
  · rintro ⟨G, d, correct⟩
    exact ⟨d, fun _ witness => Nat.le_of_lt (witness_below_threshold uus correct witness)⟩
  · rintro ⟨d, bound⟩
    exact (theorem_3_3_threshold H).imp fun G correct => ⟨d + 1, correct 0 d bound⟩

/-- Finitely many sets have only finitely many intersections, so one list holds the finite ones. -/
theorem exists_list_of_intersections (H : I → X → Prop) (W : List I) (A : X → Prop) :
    ∃ K : List X, ∀ V : I → Prop, (∀ h, V h → h ∈ W) → Finite (fun x => A x ∧ Shared H V x) →
      ∀ x, A x → Shared H V x → x ∈ K := by
  induction W generalizing A with
  | nil =>
    by_cases finite : Finite A
    · exact finite.imp fun K holds _ _ _ x a _ => holds x a
    · exact ⟨[], fun V listed small =>
        (finite (small.mono fun x a => ⟨a, fun h v => nomatch listed h v⟩)).elim⟩
  | cons g W ih =>
    obtain ⟨K, without⟩ := ih A
    obtain ⟨K', within⟩ := ih fun x => A x ∧ H g x
    refine ⟨K ++ K', fun V listed finite x a shared => List.mem_append.2 ?_⟩
    by_cases member : V g
    · refine .inr (within (fun h => V h ∧ h ≠ g)
        (fun h v => (List.mem_cons.1 (listed h v.1)).resolve_left v.2) (finite.mono ?_) x
        ⟨a, shared g member⟩ fun h v => shared h v.1)
      exact fun y ⟨⟨a, inG⟩, rest⟩ =>
        ⟨a, fun h v => if same : h = g then same ▸ inG else rest h ⟨v, same⟩⟩
    · exact .inl (without V (fun h v => (List.mem_cons.1 (listed h v)).resolve_left
        fun same => member (same ▸ v)) finite x a shared)

/-- A sample is bounded if some of finitely many sets nearly hold it and share finitely much. -/
theorem exists_sample_bound (H : I → X → Prop) (W : List I) (n : Nat) :
    ∃ d, ∀ (V : I → Prop) (S : List X), S.Nodup → (∀ h, V h → h ∈ W) → Finite (Shared H V) →
      (∀ h, V h → misses (H h) S ≤ n) → S.length ≤ d := by
  obtain ⟨K, holds⟩ := exists_list_of_intersections H W Everything
  refine ⟨K.length + W.length * n, fun V S nodup listed finite few => ?_⟩
  exact Nat.le_trans
    (length_le_add_misses nodup fun x => holds V listed (finite.mono fun _ => And.right) x trivial)
    (Nat.add_le_add_left (misses_shared_le W listed few) _)

theorem ncFinite_of_finite {V : I → Prop} (finite : Finite V) (n : Nat) :
    NCFinite (Subclass H V) n := by
  obtain ⟨W, listed⟩ := finite
  refine (exists_sample_bound H W n).imp fun d bound S ⟨nodup, _, closure⟩ => ?_
  exact bound (fun h => V h ∧ InVersionSpace H S n h) S nodup (fun h v => listed h v.1)
    (closure.mono fun _ all h few => all h.val ⟨h.property, few⟩) fun _ => And.right

/-- Corollary 3.4. -/
theorem corollary_3_4 [Nonempty X] (uus : UUS H) (finite : Finite (Everything : I → Prop)) :
    UniformNoiseDependent H := by
  obtain ⟨W, listed⟩ := finite
  refine (theorem_3_3 uus).2 fun n => (exists_sample_bound H W n).imp fun d bound S witness => ?_
  exact bound (InVersionSpace H S n) S witness.1 (fun h _ => listed h trivial) witness.2.2
    fun _ few => few

/-- The bound in the proof of Corollary 3.4: with q members, whose finite intersections have at
most d points, NC_n ≤ n·q + d. -/
theorem corollary_3_4_bound (W : List I) (listed : ∀ h, h ∈ W)
    (small : ∀ V c, HasSize (Shared H V) c → c ≤ d) : NCAtMost H n (n * W.length + d) := by
  intro S ⟨nodup, _, closure⟩
  obtain ⟨c, size⟩ := closure.exists_size
  have := small (InVersionSpace H S n) c size
  obtain ⟨K, -, rfl, mem⟩ := size
  have := length_le_add_misses (A := Shared H (InVersionSpace H S n)) nodup fun x => (mem x).2
  have := misses_shared_le (H := H) (V := InVersionSpace H S n) W (fun h _ => listed h) fun _ => id
  rw [Nat.mul_comm]
  omega

/-- Theorem C.3, read for Definition C.1: that holds exactly when NC_n − n is bounded. -/
theorem theorem_C_3 [Nonempty X] (uus : UUS H) :
    UniformNoiseIndependentPositives H ↔ ∃ c, ∀ n, NCAtMost H n (n + c) := by
  constructor
  · rintro ⟨G, d, correct⟩
    refine ⟨d, fun n S ⟨nodup, inhabited, finite⟩ => Nat.le_of_not_lt fun long => ?_⟩
    refine shared_infinite (G := G) (l := S) inhabited (fun h consistent l sub _ => ?_) finite
    have few : misses (H h) S ≤ n := consistent
    have := length_le_distinctIn_add_misses (A := H h) nodup sub
    exact correct_on_list (uus h) (fun x noise => correct h x ⟨_, noise⟩) (Nat.le_refl _) (by omega)
  · rintro ⟨c, bound⟩
    -- The generator plays from the closure at the level d_t − (c + 1).
    obtain ⟨G, cautious⟩ := exists_cautious_generator H (fun l => InVersionSpace H (distinct l))
      fun _ _ _ => Nat.le_succ_of_le
    refine ⟨G, c + 1, fun h x _ => correctAfter_iff.2 fun s passed => ?_⟩
    generalize seen x s = l at passed
    have split : (distinct l).length = distinctIn (H h) l + misses (H h) (distinct l) :=
      length_eq_hits_add_misses (H h) (distinct l)
    have short : (distinct l).length ≤ l.length := distinctIn_everything ▸ distinctIn_le_length
    have consistent : misses (H h) (distinct l) ≤ (distinct l).length - (c + 1) := by omega
    exact cautious l _ (by omega)
      ((bound _).closure_infinite (nodup_distinct l) (by omega) consistent) h consistent

/-- Lemma C.2. -/
theorem lemma_C_2 (uus : UUS H) {F : I → Prop} {f : I} (member : F f) (finite : Finite (Shared H F))
    (others : Infinite (Shared H fun h => F h ∧ h ≠ f)) : ¬ UniformNoiseIndependentPositives H := by
  rintro ⟨G, d, correct⟩
  obtain ⟨S, nodupS, lengthS, inF⟩ := (uus f).exists_block [] d
  obtain ⟨T, nodupT, lengthT, inOthers⟩ := others.exists_block [] d
  refine shared_infinite (G := G) (l := S ++ T) ⟨f, member⟩ (fun h v l sub _ => ?_) finite
  refine correct_on_list (uus h) (fun x noise => correct h x ⟨_, noise⟩) (Nat.le_refl _) ?_
  by_cases same : h = f
  · exact lengthS ▸ le_distinctIn nodupS fun y m => ⟨sub y (by simp [m]), same ▸ (inF y m).1⟩
  · exact lengthT ▸ le_distinctIn nodupT fun y m =>
      ⟨sub y (by simp [m]), (inOthers y m).1 h ⟨v, same⟩⟩

end Limitcheck

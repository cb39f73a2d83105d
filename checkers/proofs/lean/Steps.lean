/-
The four steps by which `limitcheck analyze` decides notions that no theorem of the paper decides.
docs/theory.md has them in words.
-/
import NonUniformGeneration
import Intervals

namespace Limitcheck
open Classical

variable {X I P : Type} {H : I → X → Prop} {L E : P → X → Prop}

/-- Step 1. If finitely many members share only finitely many points, D.1 fails. -/
theorem finite_subclass_with_finite_core (uus : UUS H) (W : List I) (nonempty : W ≠ [])
    (finite : Finite (Shared H (· ∈ W))) : ¬ NonUniformNoiseIndependentPositives H := by
  rintro ⟨G, correct⟩
  obtain ⟨threshold, after⟩ := skolem.1 correct
  obtain ⟨block, enough⟩ := skolem.1 fun h => (uus h).exists_block [] (threshold h)
  refine shared_infinite (G := G) (l := W.flatMap block) (List.exists_mem_of_ne_nil W nonempty)
    (fun h listed l sub _ => ?_) finite
  obtain ⟨nodup, length, inside⟩ := enough h
  refine correct_on_list (uus h) (fun x noise => after h x ⟨_, noise⟩) (Nat.le_refl _) ?_
  exact length ▸ le_distinctIn nodup fun y m =>
    ⟨sub y (List.mem_flatMap.2 ⟨h, listed, m⟩), (inside y m).1⟩

/-- Step 2. If each member holds all but finitely many of the distinct points y_0, y_1, …, then D.1
holds. -/
theorem shared_ray (y : Nat → X) (different : ∀ i j, y i = y j → i = j)
    (almost : ∀ h, Eventually fun i => H h (y i)) : NonUniformNoiseIndependentPositives H := by
  have unseen (l : List X) : ∃ i, l.length ≤ i ∧ y i ∉ l := by
    have passes (z : X) : Eventually (y · ≠ z) := byCases
      (fun ⟨i, same⟩ => ⟨i + 1, fun j late again =>
        Nat.ne_of_lt late (different i j (Eq.trans same again.symm))⟩)
      fun never : ¬ ∃ i, y i = z => .always fun i same => never ⟨i, same⟩
    exact ((eventually_ge l.length).and (eventually_forall_mem l fun z _ => passes z)).exists.imp
      fun i h => ⟨h.1, fun m => h.2 _ m rfl⟩
  obtain ⟨index, chosen⟩ := skolem.1 unseen
  refine ⟨fun l => y (index l), fun h => (almost h).imp fun d holds x _ => ?_⟩
  exact correctAfter_iff.2 fun s passed =>
    ⟨holds _ (Nat.le_trans passed (Nat.le_trans distinctIn_le_length (chosen _).1)), (chosen _).2⟩

/-- Whenever E_p − L_p and E_q share infinitely many points, L_p − L_q is finite. -/
def Harmless (L E : P → X → Prop) : Prop :=
  ∀ p q, (Infinite fun x => (E p x ∧ ¬ L p x) ∧ E q x) → Finite fun x => L p x ∧ ¬ L q x

/-- Harmless optional points add only finitely many to a finite intersection of bases. -/
theorem Harmless.finite_shared (harmless : Harmless L E) (proper : Proper L E) {W : List P}
    (finite : Finite (Shared L (· ∈ W))) : Finite (Shared E (· ∈ W)) := by
  have extra (p) (_ : p ∈ W) : Finite fun x => Shared E (· ∈ W) x ∧ ¬ L p x := by
    refine byContradiction fun (infinite : Infinite _) => proper.infinite p ?_
    have lost := finite_union W fun q m =>
      harmless p q (infinite.mono fun x h => ⟨⟨h.1 p ‹_›, h.2⟩, h.1 q m⟩)
    exact (finite.union lost).mono fun x inside => by grind [Shared]
  exact (finite.union (finite_union W extra)).mono fun x inside => by grind [Shared]

/-- Step 3. With countably many parameter values and harmless optional points, 2.6 holds. -/
theorem harmless_optional_points (countable : Countable P) (proper : Proper L E)
    (harmless : Harmless L E) : NonUniformNoiseDependent (Intervals L E) := by
  obtain ⟨e, onto⟩ := countable
  have : Nonempty X := (proper.infinite (e 0)).nonempty.nonempty
  refine lemma_3_6 (chain_seen onto Member.parameter) fun i => ?_
  refine (exists_sample_bound E (seen e i) i).imp fun d bound S ⟨nodup, _, closure⟩ => ?_
  -- W lists the parameter values that occur in the version space.
  obtain ⟨W, mem⟩ := Finite.exists_list
    (A := fun p => p ∈ seen e i ∧ ∃ K : Member L E, K.parameter = p ∧ misses K.support S ≤ i)
    ⟨seen e i, fun _ => And.left⟩
  refine bound (· ∈ W) S nodup (fun p m => ((mem p).1 m).1) ?_ fun p m => ?_
  · exact harmless.finite_shared proper (closure.mono fun x all K few =>
      K.val.above x (all _ ((mem _).2 ⟨K.property, K.val, rfl, few⟩)))
  · obtain ⟨-, K, rfl, few⟩ := (mem p).1 m
    exact Nat.le_trans (misses_anti fun x _ => K.below x) few

/-- Step 4. If finitely many L_p share finitely many points, and their E_p infinitely many, A.2
fails. -/
theorem confusable_optional_points (proper : Proper L E) (W : List P)
    (finite : Finite (Shared L (· ∈ W))) (infinite : Infinite (Shared E (· ∈ W))) :
    ¬ NonUniform (Intervals L E) := by
  rintro ⟨G, correct⟩
  obtain ⟨K, mem⟩ := finite.exists_list
  -- The adversary shows K and then new points, and bans each unseen output.
  obtain ⟨run, steps⟩ := exists_run (State := List X × List X) (start := (K, []))
    (Valid := fun (shown, banned) => (∀ y ∈ K, y ∈ shown) ∧
      ∀ y ∈ shown, Shared E (· ∈ W) y ∧ y ∉ banned)
    (Step := fun _ (shown, banned) (shown', banned') =>
      (∃ y, y ∉ shown ∧ shown' = y :: shown) ∧ (∀ y ∈ banned, y ∈ banned') ∧
        (G shown ∉ shown → G shown ∈ banned'))
    ⟨fun _ m => m, fun y m => ⟨fun p listed => proper.within p y ((mem y).1 m p listed), by simp⟩⟩
    fun _ (shown, banned) valid => by
      obtain ⟨y, optional, new⟩ := infinite.exists_new (G shown :: shown ++ banned)
      exact ⟨(y :: shown, if G shown ∈ shown then banned else G shown :: banned), by grind⟩
  dsimp only at steps
  have later {j k} (le : j ≤ k) :
      (∀ y ∈ (run j).1, y ∈ (run k).1) ∧ ∀ y ∈ (run j).2, y ∈ (run k).2 :=
    persists (p := fun k => (∀ y ∈ (run j).1, y ∈ (run k).1) ∧ ∀ y ∈ (run j).2, y ∈ (run k).2)
      (fun k _ => by have := (steps k).2; grind) le ⟨fun _ m => m, fun _ m => m⟩
  have many (k) : k ≤ distinctIn Everything (run k).1 := by
    induction k with
    | zero => exact Nat.zero_le _
    | succ k ih =>
      obtain ⟨y, new, same⟩ := (steps k).2.1
      rw [distinctIn_everything] at ih
      exact Nat.le_trans (Nat.succ_le_succ ih) (le_distinctIn (S := y :: distinct (run k).1)
        (List.nodup_cons.2 ⟨by simpa, nodup_distinct _⟩) (by simp [same, Everything]))
  -- Each base with all the points ever shown is a member, and has a threshold.
  let Shown (y : X) := ∃ k, y ∈ (run k).1
  have right (p) (listed : p ∈ W) :
      Eventually fun k => Correct G (fun y => L p y ∨ Shown y) (run k).1 := by
    let target := proper.member p Shown fun y ⟨k, m⟩ => ((steps k).1.2 y m).1 p listed
    refine (correct target).imp fun d after k late => ?_
    exact correct_on_list (n := 0) (proper.uus target)
      (fun x noise => after x (noiseless_iff.2 noise))
      (Nat.le_of_eq (misses_eq_zero.2 fun y m => .inr ⟨k, m⟩)) (Nat.le_trans late (many k))
  obtain ⟨k, all⟩ := (eventually_forall_mem W right).exists
  refine byCases (p := G (run k).1 ∈ (run k).1) (fun old => ?_) fun new => ?_
  · exact infinite (finite.mono fun _ _ p listed => ((all p listed).2 old).elim)
  · have never : ¬ Shown (G (run k).1) := fun ⟨j, m⟩ =>
      ((steps (j + (k + 1))).1.2 _ ((later (Nat.le_add_right _ _)).1 _ m)).2
        ((later (Nat.le_add_left _ _)).2 _ ((steps k).2.2.2 new))
    exact new ((steps k).1.1 _ ((mem _).2 fun p listed => (all p listed).1.resolve_right never))

end Limitcheck

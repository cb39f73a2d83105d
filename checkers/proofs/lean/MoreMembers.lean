/-
Finitely many more members keep Definitions A.3 and 2.7. One generator serves for both.
-/
import Streams

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop}

/-- `G` is correct in the limit on every noisy enumeration of `A`. -/
def Serves (G : List X → X) (A : X → Prop) : Prop :=
  ∀ x, Covers A x → FiniteNoise A x → CorrectInTheLimit G A x

/-- On each noisy enumeration on which `G` is correct in the limit, so is `G'`. -/
def NoWorse (G' G : List X → X) : Prop :=
  ∀ A x, Covers A x → FiniteNoise A x → CorrectInTheLimit G A x → CorrectInTheLimit G' A x

/-- Let `e` list K. After m examples outside K, call K plausible if its points among the first m
of `e` have all been shown. While it is, replace an output that is wrong for K by one that is not. -/
theorem one_more_member {K : X → Prop} (infinite : Infinite K) (G : List X → X) :
    ∃ G', NoWorse G' G ∧ Serves G' K := by
  rcases em (∃ e, Covers K e) with ⟨e, lists⟩ | none
  case inr => exact ⟨G, fun _ _ _ _ => id, fun x covers => (none ⟨x, covers⟩).elim⟩
  obtain ⟨fresh, new⟩ := skolem.1 infinite.exists_new
  let Plausible (l : List X) := ∀ i, i < misses K l → K (e i) → e i ∈ l
  refine ⟨fun l => if Plausible l ∧ ¬ Correct G K l then fresh l else G l, ?_, ?_⟩
  · intro A x covers noise correct
    -- In the end K is implausible, or the output lies in K, or all unseen points of K lie in A.
    have harmless : Eventually fun s => Plausible (seen x s) → ¬ Correct G K (seen x s) →
        A (fresh (seen x s)) := by
      by_cases shown : Covers K x
      · refine noise.eventually_seen.mono fun s clean _ _ => ?_
        obtain ⟨t, same⟩ := shown _ (new (seen x s)).1
        exact same ▸ clean t (same ▸ (new _).2)
      by_cases near : FiniteNoise K x
      · refine (correct.and near.eventually_seen).mono fun s ⟨right, clean⟩ _ wrong => ?_
        obtain ⟨t, same⟩ := covers _ right.1
        exact (wrong ⟨same ▸ clean t (same ▸ right.2), right.2⟩).elim
      obtain ⟨y, inside, never⟩ : ∃ y, K y ∧ ∀ t, x t ≠ y := by simpa [Covers] using shown
      obtain ⟨i, rfl⟩ := lists y inside
      obtain ⟨T, many⟩ : ∃ T, i < misses K (seen x T) := by
        simpa [NoiseAtMost] using not_exists.1 near i
      refine ⟨T, fun s late plausible _ => ?_⟩
      have more := misses_sublist (A := K) (seen_prefix (x := x) late).sublist
      obtain ⟨t, -, same⟩ := mem_seen.1 (plausible i (by omega) inside)
      exact (never t same).elim
    refine (correct.and harmless).mono fun s ⟨right, harmless⟩ => ?_
    show A (ite _ _ _) ∧ ite _ _ _ ∉ _
    split
    next replaced => exact ⟨harmless replaced.1 replaced.2, (new _).2⟩
    next => exact right
  · intro x covers ⟨n, few⟩
    refine (eventually_forall_lt (p := fun i s => K (e i) → e i ∈ seen x s) n fun i _ =>
      .imp_left fun inside => eventually_mem_seen (covers _ inside)).mono fun s first => ?_
    show K (ite _ _ _) ∧ ite _ _ _ ∉ _
    split
    next => exact new _
    next kept =>
      exact byContradiction fun wrong =>
        kept ⟨fun i early => first i (Nat.lt_of_lt_of_le early (few s)), wrong⟩

theorem more_members (uus : UUS H) (W : List I) (G : List X → X) :
    ∃ G', NoWorse G' G ∧ ∀ h ∈ W, Serves G' (H h) := by
  induction W with
  | nil => exact ⟨G, fun _ _ _ _ => id, nofun⟩
  | cons h W ih =>
    obtain ⟨G₁, keeps₁, serves₁⟩ := ih
    obtain ⟨G₂, keeps₂, serves₂⟩ := one_more_member (uus h) G₁
    exact ⟨G₂, fun A x c n right => keeps₂ A x c n (keeps₁ A x c n right),
      List.forall_mem_cons.2 ⟨serves₂, fun g m x c n => keeps₂ _ x c n (serves₁ g m x c n)⟩⟩

theorem more_members_keep_A_3 (uus : UUS H) {V : I → Prop} (few : Finite (¬ V ·)) :
    InTheLimit (Subclass H V) → InTheLimit H := fun ⟨G, correct⟩ =>
  let ⟨W, listed⟩ := few
  let ⟨G', keeps, serves⟩ := more_members uus W G
  ⟨G', fun h x covers clean => byCases
    (fun old : V h => keeps _ x covers clean.finiteNoise (correct ⟨h, old⟩ x covers clean))
    fun new => serves h (listed h new) x covers clean.finiteNoise⟩

theorem more_members_keep_2_7 (uus : UUS H) {V : I → Prop} (few : Finite (¬ V ·)) :
    NoisyInTheLimit (Subclass H V) → NoisyInTheLimit H := fun ⟨G, correct⟩ =>
  let ⟨W, listed⟩ := few
  let ⟨G', keeps, serves⟩ := more_members uus W G
  ⟨G', fun h x covers noise => byCases
    (fun old : V h => keeps _ x covers noise (correct ⟨h, old⟩ x covers noise))
    fun new => serves h (listed h new) x covers noise⟩

end Limitcheck

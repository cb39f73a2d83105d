/-
A search that the kernel runs. It visits each minimal set of hypotheses that share no infinite row
of a table. Sets of rows and of hypotheses are the bits of numbers, on which the kernel is fast.
It is also faster on `List.rec` than on definitions by pattern matching.
-/
namespace Limitcheck

/-- Which hypotheses hold which rows. -/
structure Incidence where
  /-- The rows that a hypothesis holds. -/
  rows : Nat → Nat
  /-- The hypotheses that lack a row. -/
  lacking : Nat → Nat
  infinite : Nat

namespace Incidence
variable (T : Incidence)

/-- Those of the rows `start` that all the hypotheses `W` hold. -/
noncomputable def shared (start : Nat) (W : List Nat) : Nat :=
  W.rec start fun h _ rest => Nat.land (T.rows h) rest

theorem shared_iff {start j : Nat} {W : List Nat} :
    (T.shared start W).testBit j ↔ start.testBit j ∧ ∀ h ∈ W, (T.rows h).testBit j := by
  induction W <;> simp_all [shared, and_left_comm]

/-- Some hypothesis of `W` can be left out, and the others still share the same rows of `start`. -/
noncomputable def redundant (start : Nat) (W : List Nat) : Bool :=
  W.rec (motive := fun _ => Nat → Bool) (fun _ => false)
    (fun h others rest start =>
      Nat.beq (T.shared start others) (Nat.land (T.rows h) (T.shared start others))
      || rest (Nat.land start (T.rows h)))
    start

theorem not_redundant {start : Nat} {W : List Nat} (distinct : W.Nodup)
    (needed : ∀ h ∈ W, ∃ j, start.testBit j ∧ ¬ (T.rows h).testBit j
      ∧ ∀ g ∈ W, g ≠ h → (T.rows g).testBit j) : T.redundant start W = false := by
  induction W generalizing start with
  | nil => rfl
  | cons h W ih =>
    obtain ⟨new, distinct⟩ := List.nodup_cons.1 distinct
    refine Bool.or_eq_false_iff.2
      ⟨Bool.eq_false_iff.2 fun same => ?_, ih distinct fun g listed => ?_⟩
    · obtain ⟨j, inStart, lacks, others⟩ := needed h (.head _)
      have kept := T.shared_iff.2
        ⟨inStart, fun g listed => others g (.tail _ listed) fun equal => new (equal ▸ listed)⟩
      rw [Nat.eq_of_beq_eq_true same] at kept
      exact lacks (((T.shared_iff (W := h :: W)).1 kept).2 h (.head _))
    · obtain ⟨j, inStart, lacks, others⟩ := needed g (.tail _ listed)
      have := others h (.head _) fun equal => new (equal ▸ listed)
      exact ⟨j, by simp [inStart, this], lacks, fun k listed => others k (.tail _ listed)⟩

/-- The kernel is lazy. This computes `x` once, before `f` makes copies of it. -/
def withValue (x : Nat) (f : Nat → Bool) : Bool :=
  match x with
  | 0 => f 0
  | y + 1 => f y.succ

theorem withValue_eq (x : Nat) (f : Nat → Bool) : withValue x f = f x := by cases x <;> rfl

/-- Take an infinite row that `W` still shares, and a `free` hypothesis that lacks it.
Either that hypothesis joins `W`, or it is set aside. -/
noncomputable def search (accept : List Nat → Bool) :
    (fuel : Nat) → (W : List Nat) → (free : Nat) → Bool
  | 0, _, _ => false
  | fuel + 1, W, free =>
    cond (Nat.beq (T.shared T.infinite W) 0) (accept W) <|
    withValue (Nat.land free (T.lacking (T.shared T.infinite W).log2)) fun options =>
    Nat.beq options 0 ||
    withValue options.log2 fun h =>
    withValue (Nat.xor free (Nat.pow 2 h)) fun rest =>
    (T.redundant T.infinite (h :: W) || search accept fuel (h :: W) rest)
    && search accept fuel W rest

/-- The hypotheses `V` share no infinite row. -/
def Bounded (V : Nat → Prop) : Prop :=
  ∀ j, T.infinite.testBit j → ∃ h, V h ∧ ¬ (T.rows h).testBit j

theorem exists_minimal {V : Nat → Prop} (bounded : T.Bounded V) (count : Nat) :
    ∃ U : Nat → Prop, (∀ h, U h → V h) ∧ T.Bounded U
      ∧ ∀ h < count, U h → ¬ T.Bounded fun g => U g ∧ g ≠ h := by
  induction count with
  | zero => exact ⟨V, fun _ => id, bounded, nofun⟩
  | succ k ih =>
    obtain ⟨U, subset, bounded, needed⟩ := ih
    by_cases spare : T.Bounded fun g => U g ∧ g ≠ k
    · refine ⟨_, fun h inU => subset h inU.1, spare, fun h less inU still => ?_⟩
      refine needed h (by omega) inU.1 fun j infinite => ?_
      exact (still j infinite).imp fun _ => And.imp (And.imp And.left id) id
    · refine ⟨U, subset, bounded, fun h less inU => ?_⟩
      rcases Nat.lt_succ_iff_lt_or_eq.1 less with less | rfl
      · exact needed h less inU
      · exact spare

/-- If the search succeeds, it has accepted some bounded part of each minimal bounded set. -/
theorem search_sound {accept : List Nat → Bool} {U : Nat → Prop} (bounded : T.Bounded U)
    (minimal : ∀ h, U h → ¬ T.Bounded fun g => U g ∧ g ≠ h)
    (agrees : ∀ h j, U h → T.infinite.testBit j → (T.lacking j).testBit h = !(T.rows h).testBit j)
    {fuel free : Nat} {W : List Nat} (success : T.search accept fuel W free) (distinct : W.Nodup)
    (chosen : ∀ h ∈ W, U h) (available : ∀ h, U h → h ∈ W ∨ free.testBit h) :
    ∃ W, accept W ∧ (∀ h ∈ W, U h) ∧ T.shared T.infinite W = 0 := by
  induction fuel generalizing W free with
  | zero => cases success
  | succ fuel ih =>
    simp only [search, withValue_eq, cond_eq_ite, Nat.beq_eq] at success
    split at success
    case isTrue none => exact ⟨W, success, chosen, none⟩
    case isFalse some =>
    obtain ⟨infinite, held⟩ := T.shared_iff.1 (Nat.testBit_log2 some)
    generalize (T.shared T.infinite W).log2 = j at success infinite held
    have nonzero : Nat.land free (T.lacking j) ≠ 0 := fun zero => by
      obtain ⟨g, inU, lacks⟩ := bounded j infinite
      have isFree := (available g inU).resolve_left (mt (held g) lacks)
      simpa [isFree, agrees g j inU infinite, lacks] using congrArg (·.testBit g) zero
    have option := Nat.testBit_log2 nonzero
    simp only [Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq, nonzero, false_or] at success
    generalize (Nat.land free (T.lacking j)).log2 = h at success option
    have remains (g : Nat) (inU : U g) (different : h ≠ g) :
        g ∈ W ∨ (Nat.xor free (Nat.pow 2 h)).testBit g := by
      simpa [Nat.testBit_two_pow, different] using available g inU
    by_cases inU : U h
    case neg =>
      exact ih success.2 distinct chosen fun g also => remains g also fun same => inU (same ▸ also)
    have distinct : (h :: W).Nodup := List.nodup_cons.2
      ⟨fun listed => by simp [agrees h j inU infinite, held h listed] at option, distinct⟩
    have chosen : ∀ g ∈ h :: W, U g := List.forall_mem_cons.2 ⟨inU, chosen⟩
    have needed : T.redundant T.infinite (h :: W) = false := by
      refine T.not_redundant distinct fun g listed => ?_
      obtain ⟨k, fails⟩ := Classical.not_forall.1 (minimal g (chosen g listed))
      obtain ⟨infinite, others⟩ := Classical.not_imp.1 fails
      have others (f : Nat) (inU : U f) (different : f ≠ g) : (T.rows f).testBit k :=
        Classical.byContradiction fun lacks => others ⟨f, ⟨inU, different⟩, lacks⟩
      obtain ⟨f, inU, lacks⟩ := bounded k infinite
      obtain rfl : f = g :=
        Classical.byContradiction fun different => lacks (others f inU different)
      exact ⟨k, infinite, lacks, fun e listed => others e (chosen e listed)⟩
    refine ih (success.1.resolve_left (by simp [needed])) distinct chosen fun g inU => ?_
    by_cases same : h = g
    · exact .inl (same ▸ .head _)
    · exact (remains g inU same).imp (.tail _) id

end Incidence
end Limitcheck

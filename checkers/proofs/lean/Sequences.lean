/-
Infinite sequences: properties that hold from some time on, and sequences built step by step.
-/
import Sets

namespace Limitcheck
open Classical

variable {X I : Type} {p q : Nat → Prop} {x : Nat → X} {y : X} {s t : Nat}

/-- `p t` holds for all large t. -/
def Eventually (p : Nat → Prop) : Prop := ∃ T, ∀ t, T ≤ t → p t

/-- The first t entries of the stream `x`. The paper's x_1, …, x_t are `x 0`, …, `x (t - 1)`. -/
def seen (x : Nat → X) (t : Nat) : List X := (List.range t).map x

/-! ## From some time on -/

theorem eventually_ge (T : Nat) : Eventually (T ≤ ·) := ⟨T, fun _ late => late⟩

theorem Eventually.always (all : ∀ t, p t) : Eventually p := ⟨0, fun t _ => all t⟩

theorem Eventually.mono (late : Eventually p) (implies : ∀ t, p t → q t) : Eventually q :=
  late.imp fun _ holds t after => implies t (holds t after)

theorem Eventually.and (a : Eventually p) (b : Eventually q) : Eventually fun t => p t ∧ q t :=
  let ⟨S, afterS⟩ := a
  let ⟨T, afterT⟩ := b
  ⟨S + T, fun t late => ⟨afterS t (by omega), afterT t (by omega)⟩⟩

theorem Eventually.exists (late : Eventually p) : ∃ t, p t :=
  late.imp fun T holds => holds T (Nat.le_refl T)

theorem Eventually.imp_left {premise : Prop} (late : premise → Eventually p) :
    Eventually fun t => premise → p t :=
  byCases (fun h : premise => (late h).mono fun _ holds _ => holds)
    fun h => .always fun _ holds => (h holds).elim

/-- What holds from some time on also does so along a sequence of times that tends to infinity. -/
theorem Eventually.along {time : Nat → Nat} (late : Eventually p)
    (grows : ∀ T, Eventually (T ≤ time ·)) : Eventually fun t => p (time t) :=
  let ⟨T, holds⟩ := late
  (grows T).mono fun _ => holds _

theorem eventually_forall_mem {p : I → Nat → Prop} (W : List I)
    (each : ∀ j ∈ W, Eventually (p j)) : Eventually fun t => ∀ j ∈ W, p j t := by
  induction W with
  | nil => exact .always (by simp)
  | cons j W ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 each
    exact (first.and (ih rest)).mono fun _ both => List.forall_mem_cons.2 both

theorem eventually_forall_lt {p : Nat → Nat → Prop} (k : Nat)
    (each : ∀ j, j < k → Eventually (p j)) : Eventually fun t => ∀ j, j < k → p j t := by
  simpa using eventually_forall_mem (p := p) (List.range k) (by simpa using each)

/-! ## The beginning of a stream -/

theorem mem_seen : y ∈ seen x t ↔ ∃ i, i < t ∧ x i = y := by simp [seen]

@[simp] theorem length_seen : (seen x t).length = t := by simp [seen]

theorem seen_succ : seen x (t + 1) = seen x t ++ [x t] := by simp [seen, List.range_succ]

theorem take_seen (le : s ≤ t) : (seen x t).take s = seen x s := by
  simp [seen, ← List.map_take, List.take_range, Nat.min_eq_left le]

theorem seen_prefix (le : s ≤ t) : seen x s <+: seen x t := take_seen le ▸ List.take_prefix _ _

theorem eventually_mem_seen (occurs : ∃ i, x i = y) : Eventually (y ∈ seen x ·) :=
  let ⟨i, same⟩ := occurs
  ⟨i + 1, fun _ late => mem_seen.2 ⟨i, late, same⟩⟩

/-- A finite set of points that all occur in a stream has been seen from some time on. -/
theorem Finite.eventually_seen {A : X → Prop} (finite : Finite A)
    (occurs : ∀ y, A y → ∃ i, x i = y) : Eventually fun t => ∀ y, A y → y ∈ seen x t :=
  let ⟨l, mem⟩ := finite.exists_list
  (eventually_forall_mem l fun y m => eventually_mem_seen (occurs y ((mem y).1 m))).mono
    fun _ all y a => all y ((mem y).2 a)

/-- The stream that shows the list `l` and then the stream `x`. -/
def prepend (l : List X) (x : Nat → X) (t : Nat) : X := l.getD t (x (t - l.length))

theorem seen_prepend (l : List X) : seen (prepend l x) (l.length + t) = l ++ seen x t := by
  refine List.ext_getElem (by simp) fun i _ _ => ?_
  by_cases early : i < l.length <;> simp [seen, prepend, List.getElem_append, early]

/-! ## Building a sequence -/

/-- Dependent choice: if a step is always possible, there is an infinite sequence of steps. -/
theorem exists_run {State : Type} {Valid : State → Prop} {Step : Nat → State → State → Prop}
    {start : State} (valid : Valid start) (next : ∀ k a, Valid a → ∃ b, Valid b ∧ Step k a b) :
    ∃ run : Nat → State, ∀ k, Valid (run k) ∧ Step k (run k) (run (k + 1)) := by
  let run : Nat → {a // Valid a} := Nat.rec ⟨start, valid⟩
    fun k a => ⟨choose (next k a.1 a.2), (choose_spec (next k a.1 a.2)).1⟩
  exact ⟨fun k => (run k).1, fun k => ⟨(run k).2, (choose_spec (next k _ (run k).2)).2⟩⟩

/-- What each step preserves holds at all later times. -/
theorem persists (step : ∀ k, p k → p (k + 1)) (le : s ≤ t) (holds : p s) : p t := by
  induction le with
  | refl => exact holds
  | step _ ih => exact step _ ih

/-- Lists that extend one another without end are the beginnings of one stream. -/
theorem exists_stream {l : Nat → List X} (extend : ∀ k, l k <+: l (k + 1))
    (long : ∀ i, ∃ k, i < (l k).length) : ∃ x, ∀ k, seen x (l k).length = l k := by
  have chain {j k} (le : j ≤ k) : l j <+: l k :=
    persists (p := (l j <+: l ·)) (fun k h => h.trans (extend k)) le (List.prefix_refl _)
  refine ⟨fun i => (l (choose (long i)))[i]'(choose_spec (long i)), fun k => ?_⟩
  refine List.ext_getElem length_seen fun i _ inside => ?_
  simp only [seen, List.getElem_map, List.getElem_range]
  rcases Nat.le_total (choose (long i)) k with le | le
  · exact (chain le).getElem _
  · exact ((chain le).getElem inside).symm

/-- Among conditions that get harder with i, one point meets each of the first k that can be met. -/
theorem exists_best [Nonempty X] {Good : Nat → X → Prop} (harder : ∀ i y, Good (i + 1) y → Good i y)
    (k : Nat) : ∃ y, ∀ i, i ≤ k → (∃ z, Good i z) → Good i y := by
  have easier {i j y} (le : i ≤ j) : Good j y → Good i y :=
    persists (p := fun j => Good j y → Good i y) (fun j h good => h (harder j y good)) le id
  by_cases top : ∃ z, Good k z
  · exact top.imp fun y good i le _ => easier le good
  · match k with
    | 0 => exact ⟨ofNonempty, fun i le possible => (top (Nat.le_zero.1 le ▸ possible)).elim⟩
    | k + 1 =>
      refine (exists_best harder k).imp fun y best i le possible => best i ?_ possible
      have : i ≠ k + 1 := fun same => top (same ▸ possible)
      omega

/-- Every sequence of subsets of a countable space has a subsequence that converges pointwise. -/
theorem exists_convergent (countable : Countable X) (F : Nat → X → Prop) :
    ∃ (time : Nat → Nat) (A : X → Prop),
      (∀ t, t ≤ time t) ∧ ∀ y, Eventually fun t => F (time t) y ↔ A y := by
  obtain ⟨e, onto⟩ := countable
  -- Step k thins an unbounded set of times until `F` is constant at the k-th point.
  obtain ⟨times, thin⟩ := exists_run (start := fun _ : Nat => True)
    (Valid := fun T => ∀ b, ∃ t, b ≤ t ∧ T t)
    (Step := fun k T T' => (∀ t, T' t → T t) ∧ ∀ s t, T' s → T' t → F s (e k) → F t (e k))
    (fun b => ⟨b, Nat.le_refl b, trivial⟩) fun k T unbounded => by
      by_cases often : ∀ b, ∃ t, b ≤ t ∧ T t ∧ F t (e k)
      · exact ⟨_, often, fun _ => And.left, fun _ _ _ h _ => h.2⟩
      · obtain ⟨last, never⟩ := not_forall.1 often
        refine ⟨fun t => last ≤ t ∧ T t, fun b => ?_, fun _ => And.right,
          fun s _ h _ f => (never ⟨s, h.1, h.2, f⟩).elim⟩
        exact (unbounded (b + last)).imp fun t h => ⟨by omega, by omega, h.2⟩
  obtain ⟨time, chosen⟩ := skolem.1 fun t => (thin t).1 t
  have inside {k t} (le : k ≤ t) : times k (time t) :=
    persists (p := fun j => times j (time t) → times k (time t))
      (fun j h m => h ((thin j).2.1 _ m)) le id (chosen t).2
  obtain ⟨index, indexed⟩ := skolem.1 onto
  refine ⟨time, fun y => F (time (index y + 1)) y, fun t => (chosen t).1, fun y => ?_⟩
  have constant := (thin (index y)).2.2
  rw [indexed] at constant
  exact ⟨index y + 1, fun t late =>
    ⟨constant _ _ (inside late) (chosen _).2, constant _ _ (chosen _).2 (inside late)⟩⟩

end Limitcheck

/-
The siege theorem: with countably many limits and no open siege, a class is generatable in the
limit. `F p` is the play set of the p-th interval.

The proof numbers the intervals, and gives each member K a finite part that vouches for it. The
members that a sample vouches for share infinitely many points, and in time the target is among
them. The list `seen e n`, where `e` enumerates the space, serves as the ball of radius n.
-/
import Traps

namespace Limitcheck
open Classical

variable {X P : Type}

namespace Numbered

variable (L E F : Nat → X → Prop) (e : Nat → X)

/-- L_q ⊆ K ⊆ E_q. -/
def Between (q : Nat) (K : X → Prop) : Prop := ∀ x, (L q x → K x) ∧ (K x → E q x)

/-- Some member of the q-th interval agrees with K on the ball of radius n. -/
def Fits (q : Nat) (K : X → Prop) (n : Nat) : Prop :=
  ∀ x ∈ seen e n, (L q x → K x) ∧ (K x → E q x)

/-- q is a threat to a member K of the p-th interval: K holds L_q up to the radius `depth q` but not
all of F_q, and F_p − F_q is infinite. -/
structure Threat (depth : Nat → Nat) (p : Nat) (K : X → Prop) (q : Nat) : Prop where
  begins : ∀ x ∈ seen e (depth q), L q x → K x
  leaves : ¬ ∀ x, F q x → K x
  lacks : Infinite fun x => F p x ∧ ¬ F q x

/-- The ball of radius n tells K from the members of every earlier interval and of every threat. -/
structure Vouches (depth : Nat → Nat) (p : Nat) (K : X → Prop) (n : Nat) : Prop where
  member : Between L E p K
  deep : depth p ≤ n
  earlier : ∀ q, q < p → ¬ Fits L E e q K n
  threats : ∀ q, Threat L F e depth p K q → ¬ Fits L E e q K n

/-- The sample `l` lies in K, and holds all of K within a ball that vouches for it. -/
def Active (depth : Nat → Nat) (l : List X) (p : Nat) (K : X → Prop) : Prop :=
  p ≤ l.length ∧ (∀ x ∈ l, K x) ∧ ∃ n, Vouches L E F e depth p K n ∧
    ∀ x ∈ seen e n, K x → x ∈ l

variable {L E F e} {depth : Nat → Nat} {p q : Nat} {K K' : X → Prop} {l : List X}

/-- A deep enough part of a base A shows whether it leaves U, and whether its part B is almost
inside M. -/
theorem eventually_deep (onto : ∀ x, ∃ i, e i = x) {A B : X → Prop} (part : ∀ x, B x → A x)
    (M U : X → Prop) : Eventually fun d =>
    ∀ K : X → Prop, (∀ x, (M x → K x) ∧ (K x → U x)) → (∀ x ∈ seen e d, A x → K x) →
      (¬ ∀ x, B x → K x) → (∀ x, A x → U x) ∧ Infinite fun x => B x ∧ ¬ M x := by
  have leaves : Eventually fun d => (∃ x, A x ∧ ¬ U x) → ∃ x ∈ seen e d, A x ∧ ¬ U x :=
    .imp_left fun ⟨x, h⟩ => (eventually_mem_seen (onto x)).mono fun _ m => ⟨x, m, h⟩
  have almost := Eventually.imp_left fun finite : Finite fun x => B x ∧ ¬ M x =>
    finite.eventually_seen fun x _ => onto x
  refine (leaves.and almost).mono fun d ⟨leaves, almost⟩ K between begins outside => ⟨?_, ?_⟩
  · refine fun x a => byContradiction fun notU => ?_
    obtain ⟨y, m, inA, notU⟩ := leaves ⟨x, a, notU⟩
    exact notU ((between y).2 (begins y m inA))
  · exact fun finite => outside fun x a =>
      byCases (between x).1 fun notM => begins x (almost finite x ⟨a, notM⟩) (part x a)

/-- Threats that fit K on ever larger balls have a limit, and so form an open siege. -/
theorem exists_depth (onto : ∀ x, ∃ i, e i = x) (play : PlaySets L F)
    (limits : CountablyManyLimits L E) (closed : ¬ HasOpenSequence L E F) :
    ∃ depth, ∀ p K, Between L E p K →
      Eventually fun n => ∀ q, Threat L F e depth p K q → ¬ Fits L E e q K n := by
  obtain ⟨Ls, Es, listed⟩ := limits
  obtain ⟨depth, deep⟩ := skolem.1 fun q =>
    (eventually_forall_lt q fun p _ => eventually_forall_lt q fun j _ =>
      eventually_deep onto (play.within q) (fun x => L p x ∨ Ls j x)
        fun x => E p x ∧ Es j x).exists
  refine ⟨depth, fun p K member => byContradiction fun endless => closed ?_⟩
  have often (T) : ∃ q, Threat L F e depth p K q ∧ Fits L E e q K T := by
    refine byContradiction fun none => endless ⟨T, fun n late q threat fits => none ?_⟩
    exact ⟨q, threat, fun x m => fits x ((seen_prefix late).subset m)⟩
  obtain ⟨threat, chosen⟩ := skolem.1 often
  obtain ⟨first, L', lateL, toL⟩ := exists_convergent ⟨e, onto⟩ fun n => L (threat n)
  obtain ⟨second, E', lateE, toE⟩ := exists_convergent ⟨e, onto⟩ fun n => E (threat (first n))
  let q (k : Nat) := threat (first (second k))
  have converges (x) : Eventually fun k => (L (q k) x ↔ L' x) ∧ (E (q k) x ↔ E' x) :=
    ((toL x).along fun T => ⟨T, fun k late => Nat.le_trans late (lateE k)⟩).and (toE x)
  have fits (x) : Eventually fun k => (L (q k) x → K x) ∧ (K x → E (q k) x) :=
    ((eventually_mem_seen (onto x)).along (time := fun k => first (second k)) fun T =>
      ⟨T, fun k late => Nat.le_trans (Nat.le_trans late (lateE k)) (lateL _)⟩).mono
      fun _ => (chosen _).2 x
  have between (x) : (L p x ∨ L' x → K x) ∧ (K x → E p x ∧ E' x) := by
    obtain ⟨k, ⟨sameL, sameE⟩, above, below⟩ := ((converges x).and (fits x)).exists
    exact ⟨fun either => either.elim (member x).1 (above ∘ sameL.2),
      fun inside => ⟨(member x).2 inside, sameE.1 (below inside)⟩⟩
  -- No threat recurs for ever, since its base has a point outside K.
  have passes (i) : Eventually (q · ≠ i) := by
    by_cases inside : ∀ x, F i x → K x
    · exact .always fun k same =>
        (chosen (first (second k))).1.leaves (same ▸ inside : ∀ x, F (q k) x → K x)
    · obtain ⟨x, outside⟩ := not_forall.1 inside
      exact (fits x).mono fun k h same => outside (same ▸ h.1 ∘ play.within _ x)
  obtain ⟨j, rfl, rfl⟩ := listed L' E' ⟨q, converges⟩
  obtain ⟨start, large⟩ := eventually_forall_lt (p + j + 1) fun i _ => passes i
  refine ⟨p, fun k => q (start + k), Ls j, Es j,
    fun x => (converges x).along fun T => ⟨T, fun _ late => Nat.le_add_left_of_le late⟩,
    fun x => (between x).2 ∘ (between x).1, fun k => ?_⟩
  have large : p + j + 1 ≤ q (start + k) :=
    Nat.le_of_not_lt fun small => large _ (Nat.le_add_right start k) _ small rfl
  obtain ⟨begins, leaves, lacks⟩ : Threat L F e depth p K (q (start + k)) := (chosen _).1
  obtain ⟨inU, infinite⟩ := deep (q (start + k)) p (by omega) j (by omega) K between begins leaves
  exact ⟨inU, infinite, lacks⟩

/-- Of two active members, the later is no threat to the earlier. -/
theorem Active.compare (early : Active L E F e depth l p K) (late : Active L E F e depth l q K')
    (lt : p < q) : (∀ x, F q x → K x) ∨ Finite fun x => F p x ∧ ¬ F q x := by
  obtain ⟨-, inK, n, vouches, shown⟩ := early
  obtain ⟨-, inK', n', vouches', shown'⟩ := late
  have agree {m} (le : m ≤ n) (le' : m ≤ n') (x) (near : x ∈ seen e m) : K x ↔ K' x :=
    ⟨fun h => inK' x (shown x ((seen_prefix le).subset near) h),
      fun h => inK x (shown' x ((seen_prefix le').subset near) h)⟩
  have wider : n ≤ n' := Nat.le_of_not_le fun le => vouches'.earlier p lt fun x near =>
    propext (agree le (Nat.le_refl _) x near) ▸ vouches.member x
  refine byContradiction fun neither => vouches.threats q ⟨?_, neither ∘ .inl, neither ∘ .inr⟩ ?_
  · exact fun x near base =>
      inK x (shown' x ((seen_prefix vouches'.deep).subset near) ((vouches'.member x).1 base))
  · exact fun x near => propext (agree (Nat.le_refl _) wider x near) ▸ vouches'.member x

theorem Active.above (active : Active L E F e depth l p K) (play : PlaySets L F) (x : X) :
    F p x → K x :=
  let ⟨_, _, _, vouches, _⟩ := active
  (vouches.member x).1 ∘ play.within p x

/-- Walk down the indices with a current play set, and switch to F_m whenever it is almost inside
that. The current set is almost inside all the active members from index m on. -/
theorem exists_base (play : PlaySets L F) (m : Nat)
    (some : ∃ p K, Active L E F e depth l p K ∧ m ≤ p) :
    ∃ b K', Active L E F e depth l b K' ∧ m ≤ b ∧
      Finite fun x => F b x ∧ ∃ p K, Active L E F e depth l p K ∧ m ≤ p ∧ ¬ K x := by
  by_cases higher : ∃ p K, Active L E F e depth l p K ∧ m + 1 ≤ p
  · have : m < l.length := let ⟨_, _, active, le⟩ := higher; Nat.le_trans le active.1
    obtain ⟨b, K', current, lt, almost⟩ := exists_base play (m + 1) higher
    by_cases switch : ∃ K, Active L E F e depth l m K ∧ Finite fun x => F m x ∧ ¬ F b x
    · obtain ⟨K, active, inside⟩ := switch
      refine ⟨m, K, active, Nat.le_refl m, (inside.union almost).mono ?_⟩
      rintro x ⟨base, p, K, other, le, lacks⟩
      have : m ≠ p := fun same => lacks (other.above play x (same ▸ base))
      exact (em (F b x)).symm.imp (⟨base, ·⟩) (⟨·, p, K, other, by omega, lacks⟩)
    · refine ⟨b, K', current, Nat.le_of_lt lt, almost.mono ?_⟩
      rintro x ⟨base, p, K, other, le, lacks⟩
      refine ⟨base, p, K, other, Nat.lt_of_le_of_ne le ?_, lacks⟩
      rintro rfl
      exact (other.compare current lt).elim (fun sub => lacks (sub x base)) (switch ⟨K, other, ·⟩)
  · obtain ⟨b, K', current, le⟩ := some
    refine ⟨b, K', current, le, finite_of_empty fun x ⟨base, p, K, other, le', lacks⟩ => ?_⟩
    have : ¬ m + 1 ≤ b := fun lt => higher ⟨b, K', current, lt⟩
    have : ¬ m + 1 ≤ p := fun lt => higher ⟨p, K, other, lt⟩
    exact lacks (other.above play x ((by omega : b = p) ▸ base))
termination_by l.length - m

theorem exists_first (member : Between L E q K) :
    ∃ p, Between L E p K ∧ ∀ q, q < p → ¬ Between L E q K := by
  induction q using Nat.strongRecOn with
  | ind q ih =>
    exact byCases (fun ⟨p, lt, earlier⟩ => ih p lt earlier)
      fun first : ¬ ∃ p, p < q ∧ Between L E p K => ⟨q, member, fun p lt h => first ⟨p, lt, h⟩⟩

/-- The siege theorem, where the intervals are numbered. -/
theorem exists_generator (countable : Countable X) (play : PlaySets L F)
    (limits : CountablyManyLimits L E) (closed : ¬ HasOpenSequence L E F) :
    ∃ G, ∀ q K, Between L E q K → ∀ x, Covers K x → Noiseless K x → CorrectInTheLimit G K x := by
  obtain ⟨e, onto⟩ := countable
  have : Nonempty X := ⟨e 0⟩
  obtain ⟨depth, safe⟩ := exists_depth onto play limits closed
  obtain ⟨G, cautious⟩ := exists_cautious_generator (fun K : X → Prop => K)
    (fun l _ K => ∃ p, Active L E F e depth l p K) fun _ _ _ => id
  refine ⟨G, fun q K member x covers clean => ?_⟩
  obtain ⟨p, member, first⟩ := exists_first member
  have earlier := eventually_forall_lt (p := fun q n => ¬ Fits L E e q K n) p fun q lt =>
    let ⟨y, differs⟩ := not_forall.1 (first q lt)
    (eventually_mem_seen (onto y)).mono fun _ m fits => differs (fits y m)
  obtain ⟨n, deep, earlier, threats⟩ :=
    ((eventually_ge (depth p)).and (earlier.and (safe p K member))).exists
  have shown := Finite.eventually_seen (x := x) (A := fun y => y ∈ seen e n ∧ K y)
    ⟨seen e n, fun _ => And.left⟩ fun y h => covers y h.2
  refine (shown.and (eventually_ge p)).mono fun s ⟨shown, late⟩ => ?_
  have active : Active L E F e depth (seen x s) p K :=
    ⟨by simpa, fun _ m => let ⟨t, _, same⟩ := mem_seen.1 m; same ▸ clean t,
      n, ⟨member, deep, earlier, threats⟩, fun y m inside => shown y ⟨m, inside⟩⟩
  obtain ⟨b, -, -, -, almost⟩ := exists_base play 0 ⟨p, K, active, Nat.zero_le p⟩
  refine cautious _ 0 (Nat.zero_le _) (fun finite => play.infinite b ?_) K ⟨p, active⟩
  refine (almost.union finite).mono fun y base => (em _).imp (⟨base, ·⟩) fun none K ⟨p, other⟩ => ?_
  exact byContradiction fun lacks => none ⟨p, K, other, Nat.zero_le p, lacks⟩

end Numbered

variable {L E F : P → X → Prop}

/-- If there are countably many limits, and for some play sets no convergent sequence is an open
siege, Definition A.3 holds. -/
theorem siege_theorem (space : Countable X) (parameters : Countable P) (play : PlaySets L F)
    (limits : CountablyManyLimits L E) (closed : ¬ HasOpenSequence L E F) :
    InTheLimit (Intervals L E) := by
  obtain ⟨name, onto⟩ := parameters
  obtain ⟨Ls, Es, listed⟩ := limits
  obtain ⟨G, correct⟩ := Numbered.exists_generator (L := L ∘ name) (E := E ∘ name) (F := F ∘ name)
    space ⟨fun i => play.infinite (name i), fun i => play.within (name i)⟩
    ⟨Ls, Es, fun L' E' ⟨q, converges⟩ => listed L' E' ⟨name ∘ q, converges⟩⟩
    fun ⟨p, q, siege⟩ => closed ⟨name p, name ∘ q, siege⟩
  refine ⟨G, fun K => ?_⟩
  obtain ⟨i, same⟩ := onto K.parameter
  exact correct i K.support fun x =>
    by simpa only [Function.comp, same] using And.intro (K.above x) (K.below x)

/-- With the bases as play sets, an open sequence is an open standard siege. -/
theorem HasOpenSequence.standard : HasOpenSequence L E L → HasOpenStandardSiege L E := by
  rintro ⟨p, q, L', E', converges, inU, decoys⟩
  refine ⟨p, L', E', ⟨q, converges⟩, fun _ => .inl, inU, fun _ => And.left, fun _ => And.left,
    fun B => ?_⟩
  obtain ⟨k, agrees⟩ := (eventually_forall_mem B fun x _ => converges x).exists
  exact ⟨q k, decoys k, fun x m =>
    ⟨fun base => .inr ((agrees x m).1.1 base), fun inside => (agrees x m).2.2 inside.2⟩⟩

/-- If there are countably many limits and no standard siege is open, Definition A.3 holds. -/
theorem standard_siege_theorem (space : Countable X) (parameters : Countable P)
    (proper : Proper L E) (limits : CountablyManyLimits L E) (closed : ¬ HasOpenStandardSiege L E) :
    InTheLimit (Intervals L E) :=
  siege_theorem space parameters ⟨proper.infinite, fun _ _ => id⟩ limits
    (closed ∘ HasOpenSequence.standard)

/-- Each base is almost inside, or almost disjoint from, the base of each limit. -/
def AlmostNested (L E : P → X → Prop) : Prop :=
  ∀ q L' E', IsLimit L E L' E' → (Finite fun x => L q x ∧ ¬ L' x) ∨ Finite fun x => L q x ∧ L' x

/-- If the bases are almost nested, every open standard siege is a trap, so traps decide A.3. -/
theorem traps_decide (space : Countable X) (parameters : Countable P) (proper : Proper L E)
    (limits : CountablyManyLimits L E) (nested : AlmostNested L E) :
    InTheLimit (Intervals L E) ↔ ¬ HasStandardTrap L E := by
  refine ⟨fun generatable ⟨_, _, _, _, trap⟩ => trap_theorem space proper trap generatable,
    fun none => standard_siege_theorem space parameters proper limits ?_⟩
  rintro ⟨p, L', E', limit, siege⟩
  refine none ⟨p, L', E', limit, siege.mono fun q ⟨_, outside, _⟩ => ?_⟩
  have host := (nested q _ _ (isLimit_self p)).resolve_left
    (outside.mono fun _ h => ⟨h.1, h.2 ∘ .inl⟩)
  have other := (nested q _ _ limit).resolve_left (outside.mono fun _ h => ⟨h.1, h.2 ∘ .inr⟩)
  exact (host.union other).mono fun _ => and_or_left.1

end Limitcheck

/-
The trap theorem: a class with a trap is not generatable in the limit.
-/
import Noise

namespace Limitcheck
open Classical

variable {X P : Type} {L E : P → X → Prop} {p : P} {M U : X → Prop} {G : List X → X}

/-- One stage of the adversary. It enumerates a decoy that avoids the banned points, until the
generator, which is correct for the decoy, plays an unseen point outside M. -/
theorem Trap.stage (countable : Countable X) (proper : Proper L E) (trap : Trap L E p M U)
    (correct : ∀ (K : Member L E) x, Covers K.support x → Noiseless K.support x →
      CorrectInTheLimit G K.support x)
    (shown banned : List X) (allowed : ∀ y ∈ shown, U y ∧ y ∉ banned)
    (outside : ∀ y ∈ banned, ¬ M y) (k : Nat) :
    ∃ l, shown <+: l ∧ k < l.length ∧ (∀ y ∈ l, U y ∧ y ∉ banned) ∧ G l ∉ l ∧ ¬ M (G l) := by
  obtain ⟨q, ⟨inU, finite⟩, imitates⟩ := trap.imitates (shown ++ banned)
  let decoy := proper.member q (· ∈ shown) fun y m =>
    (imitates y (List.mem_append_left _ m)).2 (allowed y m).1
  obtain ⟨x, covers, clean, begins⟩ := exists_enumeration (A := decoy.support) (l := shown)
    countable (proper.uus decoy).nonempty fun _ => .inr
  obtain ⟨s, ⟨inside, new⟩, exhausted, late⟩ := ((correct decoy x covers clean).and
    ((finite.eventually_seen fun y h => covers y (.inl h.1)).and
      (eventually_ge (shown.length + k + 1)))).exists
  have extended : shown <+: seen x s := begins ▸ seen_prefix (by omega)
  refine ⟨seen x s, extended, by rw [length_seen]; omega, fun y m => ?_, new, fun inM => ?_⟩
  · obtain ⟨t, -, rfl⟩ := mem_seen.1 m
    refine (clean t).elim (fun base => ⟨inU _ base, fun ban => ?_⟩) (allowed _)
    exact outside _ ban ((imitates _ (List.mem_append_right _ ban)).1 base)
  · exact new (inside.elim (fun base => exhausted _ ⟨base, inM⟩) fun old => extended.subset old)

/-- If there is a trap, Definition A.3 fails. The stages together enumerate a member of the host's
interval, and the last output of each is banned, and so is wrong. -/
theorem trap_theorem (countable : Countable X) (proper : Proper L E) (trap : Trap L E p M U) :
    ¬ InTheLimit (Intervals L E) := by
  rintro ⟨G, correct⟩
  have ⟨e, onto⟩ := countable
  obtain ⟨run, steps⟩ := exists_run (State := List X × List X) (start := ([], []))
    (Valid := fun (shown, banned) => (∀ y ∈ shown, U y ∧ y ∉ banned) ∧ ∀ y ∈ banned, ¬ M y)
    (Step := fun k (shown, banned) (shown', banned') => shown <+: shown' ∧ k < shown'.length ∧
      (M (e k) → e k ∈ shown') ∧ banned' = G shown' :: banned)
    (by simp) fun k (shown, banned) ⟨allowed, outside⟩ => by
      obtain ⟨l, extended, long, allowed', new, wrong⟩ := trap.stage countable proper correct
        (shown ++ [e k].filter (M ·)) banned (by have := trap.inner_sub; grind) outside k
      exact ⟨(l, G l :: banned), by grind, (List.prefix_append _ _).trans extended, long,
        fun inM => extended.subset (by simp [inM]), rfl⟩
  dsimp only at steps
  obtain ⟨x, begins⟩ := exists_stream (l := fun k => (run k).1) (fun k => (steps k).2.1)
    fun i => ⟨i + 1, (steps i).2.2.1⟩
  have shown (t) : Eventually fun k => x t ∈ (run k).1 := ⟨t + 1, fun k late =>
    persists (p := fun k => x t ∈ (run k).1) (fun k m => (steps k).2.1.subset m) late
      (begins (t + 1) ▸ mem_seen.2 ⟨t, (steps t).2.2.1, rfl⟩)⟩
  have above (y) (base : L p y) : ∃ t, x t = y := by
    obtain ⟨k, rfl⟩ := onto y
    have := (steps k).2.2.2.1 (trap.base_sub _ base)
    exact (mem_seen.1 ((begins (k + 1)).symm ▸ this)).imp fun _ => And.right
  have below : ∀ y, (∃ t, x t = y) → E p y := fun _ ⟨t, same⟩ =>
    let ⟨k, m⟩ := (shown t).exists
    same ▸ trap.outer_sub _ ((steps k).1.1 _ m).1
  obtain ⟨k, right⟩ := correct ⟨p, _, above, below⟩ x (fun _ => id) fun t => ⟨t, rfl⟩
  obtain ⟨⟨t, same⟩, -⟩ := right (run (k + 1)).1.length (Nat.le_of_lt (steps k).2.2.1)
  rw [begins] at same
  obtain ⟨j, m, late⟩ := ((shown t).and (eventually_ge (k + 1))).exists
  refine ((steps j).1.1 _ m).2 (persists (p := fun j => x t ∈ (run j).2) (fun j ban => ?_) late ?_)
  · exact (steps j).2.2.2.2 ▸ List.mem_cons_of_mem _ ban
  · rw [(steps k).2.2.2.2, same]; exact List.mem_cons_self

/-- A host and a sequence of decoys are a trap, once the noise of each is made optional. -/
theorem trap_of_sequence {J : Type} {N : J → List X} {q : Nat → P} {j : J}
    (finite : ∀ k, Finite fun x => L (q k) x ∧ Bait L p q x)
    (host : ∀ x, HostNoise L E p q x → x ∈ N j)
    (decoys : ∀ B : List X, ∃ i, ∀ x ∈ B, DecoyNoise L E p q x → x ∈ N i) :
    Trap (fun r : P × J => L r.1) (fun r x => E r.1 x ∨ x ∈ N r.2) (p, j)
      (Bait L p q) (Required L p q) := by
  refine ⟨fun _ => .inl, fun x => Or.imp_right fun often => ?_,
    fun x required => (em _).imp_right fun barred => host x ⟨required, barred⟩,
    fun _ => And.left, fun B => ?_⟩
  · exact byContradiction fun never => often (.always (not_exists.1 never))
  obtain ⟨i, noise⟩ := decoys B
  obtain ⟨k, settled⟩ := (eventually_forall_mem B fun x _ =>
    (Eventually.imp_left (p := fun k => ¬ L (q k) x) id).and
      (Eventually.imp_left (p := fun k => E (q k) x) id)).exists
  refine ⟨(q k, i), ⟨fun _ base => .inr ⟨k, base⟩, finite k⟩, fun x m => ⟨?_, ?_⟩⟩
  · exact fun base => .inr fun rare => (settled x m).1 rare base
  · exact fun required => (em _).imp (settled x m).2 fun often => noise x m ⟨required, often⟩

/-- If each decoy requires finitely much of the bait, and the host's noise is finite, Definition 2.7
fails. -/
theorem trap_defeats_noisy (countable : Countable X) (proper : Proper L E) {q : Nat → P}
    (finite : ∀ k, Finite fun x => L (q k) x ∧ Bait L p q x) (host : Finite (HostNoise L E p q)) :
    ¬ NoisyInTheLimit (Intervals L E) := by
  obtain ⟨N, holds⟩ := host
  rw [noise_is_optional proper id fun l => ⟨l, fun _ m => m⟩]
  exact trap_theorem countable (proper.withOptional _)
    (trap_of_sequence (j := N) finite holds fun B => ⟨B, fun _ m _ => m⟩)

/-- If moreover each of the two noises has at most n points, the known noise level n fails. -/
theorem trap_defeats_level (countable : Countable X) (proper : Proper L E) {q : Nat → P}
    (finite : ∀ k, Finite fun x => L (q k) x ∧ Bait L p q x) {n a b : Nat}
    (host : HasSize (HostNoise L E p q) a) (decoys : HasSize (DecoyNoise L E p q) b)
    (few : a ≤ n ∧ b ≤ n) : ¬ InTheLimitAtLevel (Intervals L E) n := by
  obtain ⟨N, -, rfl, inN⟩ := host
  obtain ⟨N', -, rfl, inN'⟩ := decoys
  rw [known_noise_is_optional proper]
  exact trap_theorem countable (proper.withOptional _) (trap_of_sequence (j := ⟨N, few.1⟩) finite
    (fun x => (inN x).2) fun _ => ⟨⟨N', few.2⟩, fun x _ => (inN' x).2⟩)

end Limitcheck

/-
Classes with optional points, and sieges on them.

For each parameter value p there is a base `L p`, and a set `E p` that adds the optional points.
The members are all sets between the two, so the class can be uncountable.
-/
import Sequences

namespace Limitcheck

variable {X P : Type} (L E : P → X → Prop)

/-- A set K with L_p ⊆ K ⊆ E_p. -/
structure Member where
  parameter : P
  support : X → Prop
  above : ∀ x, L parameter x → support x
  below : ∀ x, support x → E parameter x

/-- The class of all sets that lie between L_p and E_p for some p. -/
def Intervals : Member L E → X → Prop := Member.support

/-- The class in which the points of any one list `N j` are optional too. -/
abbrev WithOptional {J : Type} (N : J → List X) :=
  Intervals (fun q : P × J => L q.1) fun q y => E q.1 y ∨ y ∈ N q.2

/-- Each base is infinite, and lies within the set that adds the optional points. -/
structure Proper : Prop where
  infinite : ∀ p, Infinite (L p)
  within : ∀ p x, L p x → E p x

/-- A siege on the host p: sets L_p ⊆ M ⊆ U ⊆ E_p, and decoys q whose bases lie in U. On any finite
set B, some decoy has L_q ∩ B ⊆ M and U ∩ B ⊆ E_q. -/
structure Siege (host : P) (M U : X → Prop) (Decoy : P → Prop) : Prop where
  base_sub : ∀ x, L host x → M x
  inner_sub : ∀ x, M x → U x
  outer_sub : ∀ x, U x → E host x
  decoy_sub : ∀ q, Decoy q → ∀ x, L q x → U x
  imitates : ∀ B : List X, ∃ q, Decoy q ∧ ∀ x ∈ B, (L q x → M x) ∧ (U x → E q x)

/-- A trap is a siege in which every decoy has L_q ∩ M finite. -/
def Trap (host : P) (M U : X → Prop) : Prop :=
  Siege L E host M U fun q => (∀ x, L q x → U x) ∧ Finite fun x => L q x ∧ M x

/-- A siege is open if every decoy has both L_q − M and L_p − L_q infinite. -/
def OpenSiege (host : P) (M U : X → Prop) : Prop :=
  Siege L E host M U fun q =>
    (∀ x, L q x → U x) ∧ (Infinite fun x => L q x ∧ ¬ M x) ∧ Infinite fun x => L host x ∧ ¬ L q x

/-- The pairs (L_q, E_q) tend to (L', E') along the sequence q, point by point. -/
def Converges (q : Nat → P) (L' E' : X → Prop) : Prop :=
  ∀ x, Eventually fun k => (L (q k) x ↔ L' x) ∧ (E (q k) x ↔ E' x)

/-- (L', E') is the limit along some sequence, which may be constant. -/
def IsLimit (L' E' : X → Prop) : Prop := ∃ q, Converges L E q L' E'

/-- Two sequences list all the limits. -/
def CountablyManyLimits : Prop :=
  ∃ Ls Es : Nat → X → Prop, ∀ L' E', IsLimit L E L' E' → ∃ j, Ls j = L' ∧ Es j = E'

/-- Some standard siege, which has M = L_p ∪ L' and U = E_p ∩ E' for a limit, is open. -/
def HasOpenStandardSiege : Prop :=
  ∃ p L' E', IsLimit L E L' E' ∧ OpenSiege L E p (fun x => L p x ∨ L' x) fun x => E p x ∧ E' x

/-- Some standard siege is a trap. -/
def HasStandardTrap : Prop :=
  ∃ p L' E', IsLimit L E L' E' ∧ Trap L E p (fun x => L p x ∨ L' x) fun x => E p x ∧ E' x

/-- The play set `F p`, at which a generator aims, is an infinite part of the base L_p. -/
abbrev PlaySets (F : P → X → Prop) : Prop := Proper F L

/-- Some convergent sequence of decoys is an open siege for the play sets F. With M = L_p ∪ L' and
U = E_p ∩ E', U holds M and every L_q, and every F_q − M and every F_p − F_q is infinite. -/
def HasOpenSequence (F : P → X → Prop) : Prop :=
  ∃ p q L' E', Converges L E q L' E' ∧ (∀ x, L p x ∨ L' x → E p x ∧ E' x) ∧
    ∀ k, (∀ x, L (q k) x → E p x ∧ E' x) ∧ (Infinite fun x => F (q k) x ∧ ¬ (L p x ∨ L' x)) ∧
      Infinite fun x => F p x ∧ ¬ F (q k) x

/-! ## Traps as `limitcheck analyze` saves them: a host p and a sequence q of decoys -/

/-- The bait: L_p, and the points that infinitely many decoys require. -/
def Bait (p : P) (q : Nat → P) (x : X) : Prop := L p x ∨ ¬ Eventually fun k => ¬ L (q k) x

/-- The points that the host or some decoy requires. -/
def Required (p : P) (q : Nat → P) (x : X) : Prop := L p x ∨ ∃ k, L (q k) x

/-- The required points that the host cannot hold. -/
def HostNoise (p : P) (q : Nat → P) (x : X) : Prop := Required L p q x ∧ ¬ E p x

/-- The required points that infinitely many decoys cannot hold. -/
def DecoyNoise (p : P) (q : Nat → P) (x : X) : Prop :=
  Required L p q x ∧ ¬ Eventually fun k => E (q k) x

/-! ## First consequences -/

variable {L E}

theorem Proper.uus (proper : Proper L E) : UUS (Intervals L E) :=
  fun K => (proper.infinite K.parameter).mono K.above

/-- A base with some of its optional points. -/
def Proper.member (proper : Proper L E) (p : P) (A : X → Prop) (optional : ∀ x, A x → E p x) :
    Member L E :=
  ⟨p, fun x => L p x ∨ A x, fun _ => .inl,
    fun x either => either.elim (proper.within p x) (optional x)⟩

/-- A siege stays one with more decoys. So `Trap` and `OpenSiege` lose nothing by admitting every
decoy of their kind. -/
theorem Siege.mono {p : P} {M U : X → Prop} {Decoy Kind : P → Prop} (siege : Siege L E p M U Decoy)
    (kind : ∀ q, Decoy q → Kind q) : Siege L E p M U fun q => (∀ x, L q x → U x) ∧ Kind q :=
  { siege with
    decoy_sub := fun _ => And.left
    imitates := fun B => (siege.imitates B).imp fun q h =>
      ⟨⟨siege.decoy_sub q h.1, kind q h.1⟩, h.2⟩ }

theorem isLimit_self (p : P) : IsLimit L E (L p) (E p) :=
  ⟨fun _ => p, fun _ => .always fun _ => ⟨.rfl, .rfl⟩⟩

end Limitcheck

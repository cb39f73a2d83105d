import Definitions

/-
What a class file of formulas means. `Y` is the type of points, which are integers or tuples of
integers, and `P` is that of a family's parameters. `fun x => …` is the set of x such that …, and
`%` and `/` by a positive number are the remainder and the quotient rounded down.
-/
namespace Limitcheck

variable {P Y I J : Type}

/-- The keys of one family in a class file, with `allowed` for `where`. A key that is left out
holds for no point. -/
structure Family (P Y : Type) where
  allowed : P → Prop
  support : P → Y → Prop
  optional : P → Y → Prop := fun _ _ => False
  addFinite : P → Y → Prop := fun _ _ => False
  removeFinite : P → Y → Prop := fun _ _ => False

/-- A member is named by allowed parameters `p`, any set `chosen` and two finite sets. -/
structure Family.Member (F : Family P Y) where
  p : P
  allowed : F.allowed p
  chosen : Y → Prop
  added : List Y
  removed : List Y

/-- The points of a member: the support, less what it removes, with what it chooses and adds. -/
def Family.members (F : Family P Y) (h : F.Member) (y : Y) : Prop :=
  (F.support h.p y ∧ ¬ (F.removeFinite h.p y ∧ y ∈ h.removed))
  ∨ (F.optional h.p y ∧ h.chosen y)
  ∨ (F.addFinite h.p y ∧ y ∈ h.added)

/-- A single hypothesis is a family with no parameters. -/
def single (support : Y → Prop) : Family Unit Y where
  allowed := fun _ => True
  support := fun _ => support

/-- `H ⊔ G` has the hypotheses of both classes. -/
def union (H : I → Y → Prop) (G : J → Y → Prop) : I ⊕ J → Y → Prop
  | .inl h => H h
  | .inr g => G g

infixr:65 " ⊔ " => union

/-- The same class, with the points of `domain` as its whole example space. -/
def restrict (domain : Y → Prop) (H : I → Y → Prop) (h : I) (x : { y // domain y }) : Prop :=
  H h x.val

end Limitcheck

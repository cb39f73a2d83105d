import Families

namespace Limitcheck

variable {P Y : Type}

/-- A family whose members add any union of blocks. There is one block for each integer c ≥ 0. -/
structure BlockFamily (P Y : Type) where
  allowed : P → Prop
  support : P → Y → Prop := fun _ _ => False
  block : P → Int → Y → Prop

/-- The support at the parameters `p`, together with the blocks whose numbers are `chosen`. -/
def BlockFamily.points (F : BlockFamily P Y) (p : P) (chosen : Int → Prop) (y : Y) : Prop :=
  F.support p y ∨ ∃ c : Int, c ≥ 0 ∧ F.block p c y ∧ chosen c

/-- A member is named by allowed parameters and any set of blocks that leaves it non-empty. -/
structure BlockFamily.Member (F : BlockFamily P Y) (domain : Y → Prop) where
  p : P
  allowed : F.allowed p
  chosen : Int → Prop
  nonempty : ∃ y, domain y ∧ F.points p chosen y

def BlockFamily.members (F : BlockFamily P Y) (domain : Y → Prop) (h : F.Member domain) :
    Y → Prop :=
  F.points h.p h.chosen

end Limitcheck

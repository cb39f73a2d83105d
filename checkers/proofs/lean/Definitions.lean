/-
The Noisy Closure dimension, from "Generation from Noisy Examples" (Raman and Raman, 2025).

Points have type `X`, and a set of points is a predicate: `A x` says that x ∈ A. A class `H`
gives a support to each name `h : I`, so `H h x` says that x ∈ supp(h). A sample is a list.
-/
set_option autoImplicit false

namespace Limitcheck
open Classical

variable {X I : Type}

/-- A set is finite if some list holds all its points. -/
def Finite (A : X → Prop) : Prop := ∃ l : List X, ∀ x, A x → x ∈ l

/-- A set is infinite if no list holds all its points. -/
def Infinite (A : X → Prop) : Prop := ¬ Finite A

/-- Assumption 2.1, uniformly unbounded support: every support is infinite. -/
def UUS (H : I → X → Prop) : Prop := ∀ h, Infinite (H h)

/-- How many entries of the list `S` lie outside `A`. -/
noncomputable def misses (A : X → Prop) (S : List X) : Nat := S.countP fun x => ¬ A x

/-- h ∈ H(S; n): the support of `h` misses at most `n` of the distinct points `S`. -/
def InVersionSpace (H : I → X → Prop) (S : List X) (n : Nat) (h : I) : Prop :=
  misses (H h) S ≤ n

/-- x ∈ ⟨S⟩_{H,n}: every hypothesis in H(S; n) contains `x`. -/
def InClosure (H : I → X → Prop) (S : List X) (n : Nat) (x : X) : Prop :=
  ∀ h, InVersionSpace H S n h → H h x

/-- The points of `S` are distinct, and ⟨S⟩_{H,n} is not ⊥ and is finite. -/
def Witness (H : I → X → Prop) (n : Nat) (S : List X) : Prop :=
  S.Nodup ∧ (∃ h, InVersionSpace H S n h) ∧ Finite (InClosure H S n)

/-- Definition 3.2, NC_n(H) = d: no witness is longer, and one is that long unless d = 0. -/
def IsNC (H : I → X → Prop) (n d : Nat) : Prop :=
  (∀ S, Witness H n S → S.length ≤ d) ∧ (d = 0 ∨ ∃ S, Witness H n S ∧ S.length = d)

/-- Definition 3.2, NC_n(H) = ∞: there are arbitrarily long witnesses. -/
def NCInfinite (H : I → X → Prop) (n : Nat) : Prop := ∀ d, ∃ S, Witness H n S ∧ d ≤ S.length

end Limitcheck

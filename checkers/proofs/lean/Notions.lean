/-
The nine notions of generatability, each with the number of the paper's definition.

A generator is a map `G : List X → X`. A stream is a map `x : Nat → X`, and `seen x t` lists its
first t examples. Thresholds and noise levels may be 0 here, where the paper starts them at 1. That
changes no notion, since a generator that meets a threshold meets every larger one.
-/
import Sequences

namespace Limitcheck

variable {X I : Type}

/-! ## Streams -/

/-- Every example of the stream lies in `A`. -/
def Noiseless (A : X → Prop) (x : Nat → X) : Prop := ∀ t, A (x t)

/-- Σ_t 1{x_t ∉ A} ≤ n. A noisy example counts each time that it is shown. -/
def NoiseAtMost (A : X → Prop) (x : Nat → X) (n : Nat) : Prop := ∀ t, misses A (seen x t) ≤ n

/-- Σ_t 1{x_t ∉ A} < ∞. -/
def FiniteNoise (A : X → Prop) (x : Nat → X) : Prop := ∃ n, NoiseAtMost A x n

/-- Every point of `A` occurs in the stream. -/
def Covers (A : X → Prop) (x : Nat → X) : Prop := ∀ y, A y → ∃ t, x t = y

/-! ## What is asked of a generator -/

/-- G(x_1, …, x_s) ∈ A − {x_1, …, x_s}. -/
def Correct (G : List X → X) (A : X → Prop) (l : List X) : Prop := A (G l) ∧ G l ∉ l

/-- If |{x_1, …, x_t} ∩ counted| = d, then `G` is correct for `A` in every round s ≥ t. The
threshold d counts all distinct examples if `counted` is `Everything`, and the positive ones if it
is `A`. -/
def CorrectAfter (G : List X → X) (A : X → Prop) (x : Nat → X) (counted : X → Prop) (d : Nat) :
    Prop :=
  ∀ t, distinctIn counted (seen x t) = d → ∀ s, t ≤ s → Correct G A (seen x s)

/-- `G` is correct for `A` from some round on. -/
def CorrectInTheLimit (G : List X → X) (A : X → Prop) (x : Nat → X) : Prop :=
  Eventually fun s => Correct G A (seen x s)

/-! ## The notions -/

variable (H : I → X → Prop)

/-- Definition A.1. -/
def Uniform : Prop :=
  ∃ G d, ∀ h x, Noiseless (H h) x → CorrectAfter G (H h) x Everything d

/-- Definition A.2. -/
def NonUniform : Prop :=
  ∃ G, ∀ h, ∃ d, ∀ x, Noiseless (H h) x → CorrectAfter G (H h) x Everything d

/-- Definition A.3. -/
def InTheLimit : Prop :=
  ∃ G, ∀ h x, Covers (H h) x → Noiseless (H h) x → CorrectInTheLimit G (H h) x

/-- Definition 2.4. -/
def UniformNoiseIndependent : Prop :=
  ∃ G d, ∀ h x, FiniteNoise (H h) x → CorrectAfter G (H h) x Everything d

/-- Definition 2.5. -/
def UniformNoiseDependent : Prop :=
  ∃ G, ∀ n, ∃ d, ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d

/-- Definition 2.6. -/
def NonUniformNoiseDependent : Prop :=
  ∃ G, ∀ n h, ∃ d, ∀ x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d

/-- Definition 2.7. -/
def NoisyInTheLimit : Prop :=
  ∃ G, ∀ h x, Covers (H h) x → FiniteNoise (H h) x → CorrectInTheLimit G (H h) x

/-- Definition C.1. -/
def UniformNoiseIndependentPositives : Prop :=
  ∃ G d, ∀ h x, FiniteNoise (H h) x → CorrectAfter G (H h) x (H h) d

/-- Definition D.1. -/
def NonUniformNoiseIndependentPositives : Prop :=
  ∃ G, ∀ h, ∃ d, ∀ x, FiniteNoise (H h) x → CorrectAfter G (H h) x (H h) d

/-- Definition 2.7 for a generator that knows the noise level n. This is not in the paper. -/
def InTheLimitAtLevel (n : Nat) : Prop :=
  ∃ G, ∀ h x, Covers (H h) x → NoiseAtMost (H h) x n → CorrectInTheLimit G (H h) x

/-! ## The diagram of the notions

    2.4 → C.1 → 2.5 → A.1
           ↓     ↓     ↓
          D.1 → 2.6 → A.2 → 2.7 → A.3
-/

/-- The nine notions, by the numbers of their definitions. -/
inductive Notion
  | d_2_4 | d_C_1 | d_2_5 | d_A_1 | d_D_1 | d_2_6 | d_A_2 | d_2_7 | d_A_3

/-- The class has the notion. -/
def Notion.Holds : Notion → Prop
  | d_2_4 => UniformNoiseIndependent H
  | d_C_1 => UniformNoiseIndependentPositives H
  | d_2_5 => UniformNoiseDependent H
  | d_A_1 => Uniform H
  | d_D_1 => NonUniformNoiseIndependentPositives H
  | d_2_6 => NonUniformNoiseDependent H
  | d_A_2 => NonUniform H
  | d_2_7 => NoisyInTheLimit H
  | d_A_3 => InTheLimit H

/-- The row and the column of a notion in the diagram. -/
def Notion.place : Notion → Nat × Nat
  | d_2_4 => (0, 0) | d_C_1 => (0, 1) | d_2_5 => (0, 2) | d_A_1 => (0, 3)
  | d_D_1 => (1, 1) | d_2_6 => (1, 2) | d_A_2 => (1, 3) | d_2_7 => (1, 4) | d_A_3 => (1, 5)

/-- Arrows lead from `a` to `b`: in the diagram, `b` is neither above `a` nor to its left. -/
abbrev Notion.Leads (a b : Notion) : Prop := a.place.1 ≤ b.place.1 ∧ a.place.2 ≤ b.place.2

/-! ## Chains of subclasses, for Lemmas 3.6 and 3.8 and Theorem B.3 -/

/-- C 0 ⊆ C 1 ⊆ … are subclasses whose union is the whole class. -/
structure Chain (C : Nat → I → Prop) : Prop where
  grows : ∀ i h, C i h → C (i + 1) h
  exhausts : ∀ h, ∃ i, C i h

end Limitcheck

/-
What `limitcheck verify --lean` reports as proved. After each statement come its controls: wrong
variants, whose negations are proved. Verdicts.lean has the proofs of both kinds.

To know what a verdict means, read its statement here and the definitions that it uses.
Those stand first in Definitions, Sets, Sequences, Dimension, Lines, Notions and Intervals.
-/
import Intervals
import Lines
import Notions

namespace Limitcheck.Statement

/-! ## The dimension -/

def Lines := ∀ (X I : Type) (H : I → X → Prop) (n : Nat), UUS H →
  (∀ d, IsNC H n d ↔
    (∀ c r, Line H c r → c + r * n ≤ d) ∧ (d = 0 ∨ ∃ c r, Line H c r ∧ c + r * n = d)) ∧
  (NCInfinite H n ↔ ∀ d, ∃ c r, Line H c r ∧ d ≤ c + r * n)

def LinesOfSlopeOne := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H →
  (NCAtMost H n d ↔ ∀ c, Line H c 1 → c + n ≤ d)

def LinesAndCore := ∀ (X I : Type) (H : I → X → Prop), Nonempty I → UUS H →
  (Infinite (Core H) → ∀ n, IsNC H n 0) ∧ (∀ k, HasSize (Core H) k → Line H k 1) ∧
  ∀ c r, Line H c r → 1 ≤ r ∧ ∃ k, HasSize (Core H) k ∧ k ≤ c

def LinesAboveCore := ∀ (X I : Type) (H : I → X → Prop), Nonempty I → UUS H →
  ∀ c r, Line H c r → ∃ k, HasSize (Core H) k ∧ k < c

def NotionsByLines := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseDependent H ↔ NCFinite H 1) ∧
  (UniformNoiseIndependentPositives H ↔ NCFinite H 1 ∧ ∀ c r, Line H c r → r = 1)

def NotionsByAnySlope := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseIndependentPositives H ↔ NCFinite H 1)

def Inheritance := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop),
  (∀ c r, Line (Subclass H V) c r → Line H c r) ∧
  ∀ a : Notion, a.Holds H → a.Holds (Subclass H V)

def InheritanceUpwards := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop), UUS H → (∃ h, V h) →
  ∀ a : Notion, a.Holds (Subclass H V) → a.Holds H

def ClosedForm := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H →
  Finite (Everything : I → Prop) →
  (NCAtMost H n d ↔ ∀ W c, MinimalSubfamily H W c → c + W.length * n ≤ d)

def ClosedFormForAnyClass := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H →
  (NCAtMost H n d ↔ ∀ W c, MinimalSubfamily H W c → c + W.length * n ≤ d)

def Growth := ∀ (X I : Type) (H : I → X → Prop), UUS H →
  (∀ n a b c, IsNC H n a → IsNC H (n + 1) b → IsNC H (n + 2) c → 2 * b ≤ a + c) ∧
  (∀ m n a b, m ≤ n → IsNC H m a → IsNC H n b → m * b ≤ n * a) ∧
  ∀ n d, 1 ≤ n → NCAtMost H 1 d → NCAtMost H n (n * d)

def StrictConvexity := ∀ (X I : Type) (H : I → X → Prop) (n a b c : Nat), UUS H →
  IsNC H n a → IsNC H (n + 1) b → IsNC H (n + 2) c → 0 < a → 2 * b < a + c

def GrowthOneLower := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H →
  2 ≤ n → NCAtMost H 1 d → NCAtMost H n (n * d - 1)

/-! ## The paper's results -/

def Theorem_3_1 := ∀ (X I : Type) (H : I → X → Prop), Nonempty I → UUS H →
  (UniformNoiseIndependent H ↔ Infinite (Core H))

def Theorem_3_1_ByFiniteSubclasses := ∀ (X I : Type) (H : I → X → Prop), Nonempty I → UUS H →
  (UniformNoiseIndependent H ↔ ∀ W : List I, Infinite (Shared H (· ∈ W)))

def Theorem_3_3 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseDependent H ↔ ∀ n, ¬ NCInfinite H n) ∧
  ∃ G, ∀ n d, IsNC H n d →
    ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything (d + 1)

def Theorem_3_3_ByLevelZero := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseDependent H ↔ ¬ NCInfinite H 0)

def ThresholdOneLower := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  ∃ G, ∀ n d, IsNC H n d →
    ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d

def LowerBound := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H → IsNC H n d → 0 < d →
  ¬ ∃ G, ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything d

def LowerBoundOneHigher := ∀ (X I : Type) (H : I → X → Prop) (n d : Nat), UUS H → IsNC H n d →
  0 < d → ¬ ∃ G, ∀ h x, NoiseAtMost (H h) x n → CorrectAfter G (H h) x Everything (d + 1)

def Corollary_3_4 := ∀ (X I : Type) (H : I → X → Prop) (W : List I), Nonempty X → UUS H →
  (∀ h, h ∈ W) → UniformNoiseDependent H ∧
  ∀ n d, (∀ V c, HasSize (Shared H V) c → c ≤ d) → NCAtMost H n (n * W.length + d)

def Corollary_3_4_ForCountable := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  Countable I → UniformNoiseDependent H

def Lemma_3_5 := ∀ X : Type, Infinite (Everything : X → Prop) →
  ∃ H : Nat → X → Prop, UUS H ∧ IsNC H 0 0 ∧ NCInfinite H 1

def Lemma_3_5_ForCountableSpace := ∀ X : Type, Countable X →
  ∃ H : Nat → X → Prop, UUS H ∧ IsNC H 0 0 ∧ NCInfinite H 1

def Lemma_3_6 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) i) → NonUniformNoiseDependent H

def Lemma_3_6_Uniformly := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) i) → UniformNoiseDependent H

def Corollary_3_7 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  Countable I → NonUniformNoiseDependent H ∧ NoisyInTheLimit H

def Corollary_3_7_ForAnyClass := ∀ (X I : Type) (H : I → X → Prop), Countable X → UUS H →
  NonUniformNoiseDependent H ∧ NoisyInTheLimit H

def Lemma_3_8 := ∀ (X I : Type) (H : I → X → Prop), UUS H →
  NonUniformNoiseDependent H → ∀ n, ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) n

def Lemma_3_8_FromTheLimit := ∀ (X I : Type) (H : I → X → Prop), UUS H →
  NoisyInTheLimit H → ∀ n, ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) n

def Theorem_3_9 := ∀ (X I : Type) (H : I → X → Prop), UUS H →
  NonUniform H → NoisyInTheLimit H

def Theorem_3_9_FromTheLimit := ∀ (X I : Type) (H : I → X → Prop), UUS H →
  InTheLimit H → NoisyInTheLimit H

def Theorem_3_10 := ∀ (X I : Type) (H : I → X → Prop) (C : Nat → I → Prop) (k : Nat),
  Countable X → UUS H → (∀ h, ∃ j, j < k ∧ C j h) →
  (∀ j, j < k → UniformNoiseIndependent (Subclass H (C j))) → NoisyInTheLimit H

def Theorem_3_10_ForUniformParts :=
  ∀ (X I : Type) (H : I → X → Prop) (C : Nat → I → Prop) (k : Nat),
  Countable X → UUS H → (∀ h, ∃ j, j < k ∧ C j h) →
  (∀ j, j < k → Uniform (Subclass H (C j))) → NoisyInTheLimit H

def Theorem_B_2 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (Uniform H ↔ ¬ NCInfinite H 0)

def Theorem_B_2_ByLevelOne := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (Uniform H ↔ ¬ NCInfinite H 1)

def Theorem_B_3 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (NonUniform H ↔ ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) 0)

def Theorem_B_3_ForUniform := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (Uniform H ↔ ∃ C, Chain C ∧ ∀ i, NCFinite (Subclass H (C i)) 0)

def Theorem_B_4 := ∀ (X I : Type) (H : I → X → Prop) (C : Nat → I → Prop) (k : Nat),
  Countable X → UUS H → (∀ h, ∃ j, j < k ∧ C j h) →
  (∀ j, j < k → NCFinite (Subclass H (C j)) 0) → InTheLimit H

def Theorem_B_4_NonUniformly := ∀ (X I : Type) (H : I → X → Prop) (C : Nat → I → Prop) (k : Nat),
  Countable X → UUS H → (∀ h, ∃ j, j < k ∧ C j h) →
  (∀ j, j < k → NCFinite (Subclass H (C j)) 0) → NonUniform H

def Lemma_C_2 := ∀ (X I : Type) (H : I → X → Prop) (F : I → Prop) (f : I), UUS H → F f →
  Finite (Shared H F) → Infinite (Shared H fun h => F h ∧ h ≠ f) →
  ¬ UniformNoiseIndependentPositives H

def Lemma_C_2_ByOnePremise := ∀ (X I : Type) (H : I → X → Prop) (F : I → Prop) (f : I),
  UUS H → F f → Finite (Shared H F) → ¬ UniformNoiseIndependentPositives H

def Theorem_C_3 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseIndependentPositives H ↔ ∃ c, ∀ n, NCAtMost H n (n + c))

def Theorem_C_3_For_D_1 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (NonUniformNoiseIndependentPositives H ↔ ∃ c, ∀ n, NCAtMost H n (n + c))

def Theorem_C_3_For_2_4 := ∀ (X I : Type) (H : I → X → Prop), Nonempty X → UUS H →
  (UniformNoiseIndependent H ↔ ∃ c, ∀ n, NCAtMost H n (n + c))

def Lemma_D_2 := ∀ X : Type, Infinite (Everything : X → Prop) →
  ∃ H : Bool → X → Prop, UUS H ∧ ¬ NonUniformNoiseIndependentPositives H

def Lemma_D_2_For_2_6 := ∀ X : Type, Infinite (Everything : X → Prop) →
  ∃ H : Bool → X → Prop, UUS H ∧ ¬ NonUniformNoiseDependent H

/-! ## The arrows, and the four steps -/

def Implications := ∀ a b : Notion,
  (a.Leads b → ∀ (X I : Type) (H : I → X → Prop), UUS H → a.Holds H → b.Holds H) ∧
  (¬ a.Leads b → ∃ (I : Type) (H : I → Nat → Prop), UUS H ∧ a.Holds H ∧ ¬ b.Holds H)

def ImplicationsUpwards := ∀ a b : Notion, a.place.2 ≤ b.place.2 →
  ∀ (X I : Type) (H : I → X → Prop), UUS H → a.Holds H → b.Holds H

def FiniteSubclass := ∀ (X I : Type) (H : I → X → Prop) (W : List I), UUS H →
  W ≠ [] → Finite (Shared H (· ∈ W)) → ¬ NonUniformNoiseIndependentPositives H

def AnySubclass := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop), UUS H →
  (∃ h, V h) → Finite (Shared H V) → ¬ NonUniformNoiseIndependentPositives H

def SharedRay := ∀ (X I : Type) (H : I → X → Prop) (y : Nat → X), (∀ i j, y i = y j → i = j) →
  (∀ h, Eventually fun i => H h (y i)) → NonUniformNoiseIndependentPositives H

def OftenOnRay := ∀ (X I : Type) (H : I → X → Prop) (y : Nat → X), (∀ i j, y i = y j → i = j) →
  (∀ h, Infinite fun i => H h (y i)) → NonUniformNoiseIndependentPositives H

def HarmlessOptional := ∀ (X P : Type) (L E : P → X → Prop), Countable P → Proper L E →
  (∀ p q, (Infinite fun x => (E p x ∧ ¬ L p x) ∧ E q x) → Finite fun x => L p x ∧ ¬ L q x) →
  NonUniformNoiseDependent (Intervals L E)

def AnyOptional := ∀ (X P : Type) (L E : P → X → Prop), Countable P → Proper L E →
  NonUniformNoiseDependent (Intervals L E)

def ConfusableOptional := ∀ (X P : Type) (L E : P → X → Prop) (W : List P), Proper L E →
  Finite (Shared L (· ∈ W)) → Infinite (Shared E (· ∈ W)) → ¬ NonUniform (Intervals L E)

def ConfusableInTheLimit := ∀ (X P : Type) (L E : P → X → Prop) (W : List P), Proper L E →
  Finite (Shared L (· ∈ W)) → Infinite (Shared E (· ∈ W)) → ¬ InTheLimit (Intervals L E)

/-! ## Generation in the limit -/

def NoiseIsOptional := ∀ (X P : Type) (L E : P → X → Prop), Proper L E →
  (∀ n, InTheLimitAtLevel (Intervals L E) n ↔
    InTheLimit (WithOptional L E fun N : {N : List X // N.length ≤ n} => N.val)) ∧
  ∀ ball : Nat → List X, (∀ l : List X, ∃ c, ∀ y ∈ l, y ∈ ball c) →
    (NoisyInTheLimit (Intervals L E) ↔ InTheLimit (WithOptional L E ball))

def NoiseIsFree := ∀ (X P : Type) (L E : P → X → Prop), Proper L E →
  (NoisyInTheLimit (Intervals L E) ↔ InTheLimit (Intervals L E))

def MoreMembers := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop), UUS H → Finite (¬ V ·) →
  InTheLimit (Subclass H V) → InTheLimit H

def CountablyManyMore := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop)
  (e : Nat → List Nat → X → Prop), UUS H → (∀ h, ¬ V h → ∃ i l, ∀ x, e i l x ↔ H h x) →
  InTheLimit (Subclass H V) → InTheLimit H

def MoreMembersWithNoise := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop), UUS H →
  Finite (¬ V ·) → NoisyInTheLimit (Subclass H V) → NoisyInTheLimit H

def CountablyManyMoreWithNoise := ∀ (X I : Type) (H : I → X → Prop) (V : I → Prop)
  (e : Nat → List Nat → X → Prop), UUS H → (∀ h, ¬ V h → ∃ i l, ∀ x, e i l x ↔ H h x) →
  NoisyInTheLimit (Subclass H V) → NoisyInTheLimit H

def TrapTheorem := ∀ (X P : Type) (L E : P → X → Prop) (p : P) (M U : X → Prop),
  Countable X → Proper L E → Trap L E p M U → ¬ InTheLimit (Intervals L E)

def TrapTheoremForOpenSieges := ∀ (X P : Type) (L E : P → X → Prop) (p : P) (M U : X → Prop),
  Countable X → Proper L E → OpenSiege L E p M U → ¬ InTheLimit (Intervals L E)

def TrapWithNoise := ∀ (X P : Type) (L E : P → X → Prop) (p : P) (q : Nat → P) (a : Nat),
  Countable X → Proper L E → (∀ k, Finite fun x => L (q k) x ∧ Bait L p q x) →
  HasSize (HostNoise L E p q) a → ¬ NoisyInTheLimit (Intervals L E) ∧
  ∀ b n, HasSize (DecoyNoise L E p q) b → a ≤ n ∧ b ≤ n → ¬ InTheLimitAtLevel (Intervals L E) n

def TrapWithAnyDecoyNoise := ∀ (X P : Type) (L E : P → X → Prop) (p : P) (q : Nat → P) (a : Nat),
  Countable X → Proper L E → (∀ k, Finite fun x => L (q k) x ∧ Bait L p q x) →
  HasSize (HostNoise L E p q) a → ¬ InTheLimitAtLevel (Intervals L E) a

def SiegeTheorem := ∀ (X P : Type) (L E F : P → X → Prop), Countable X → Countable P →
  PlaySets L F → CountablyManyLimits L E → ¬ HasOpenSequence L E F → InTheLimit (Intervals L E)

def SiegeTheoremForFinitePlaySets := ∀ (X P : Type) (L E F : P → X → Prop), Countable X →
  Countable P → Proper L E → (∀ p x, F p x → L p x) → CountablyManyLimits L E →
  ¬ HasOpenSequence L E F → InTheLimit (Intervals L E)

def StandardSieges := ∀ (X P : Type) (L E : P → X → Prop), Countable X → Countable P → Proper L E →
  CountablyManyLimits L E → ¬ HasOpenStandardSiege L E → InTheLimit (Intervals L E)

def StandardSiegesNonUniformly := ∀ (X P : Type) (L E : P → X → Prop), Countable X → Countable P →
  Proper L E → CountablyManyLimits L E → ¬ HasOpenStandardSiege L E → NonUniform (Intervals L E)

end Limitcheck.Statement

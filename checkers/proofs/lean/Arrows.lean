/-
The arrows of the diagram in Notions.lean. The one from A.2 to 2.7 is Theorem 3.9.
-/
import LimitGeneration

namespace Limitcheck
open Classical

variable {X I J : Type} {H : I → X → Prop} {G : List X → X} {A : X → Prop} {x : Nat → X} {n d : Nat}

/-- d distinct positive examples are d distinct examples. -/
theorem CorrectAfter.positives (correct : CorrectAfter G A x Everything d) :
    CorrectAfter G A x A d :=
  correctAfter_iff.2 fun s passed => correctAfter_iff.1 correct s
    (Nat.le_trans passed (distinctIn_mono fun _ m _ => ⟨m, trivial⟩))

/-- d + n distinct examples at noise n hold d positive ones. -/
theorem CorrectAfter.all_examples (correct : CorrectAfter G A x A d) (noise : NoiseAtMost A x n) :
    CorrectAfter G A x Everything (d + n) := by
  refine correctAfter_iff.2 fun s passed => correctAfter_iff.1 correct s ?_
  have := length_le_distinctIn_add_misses (A := A) (nodup_distinct (seen x s))
    fun _ => mem_distinct.1
  have := Nat.le_trans misses_distinct_le (noise s)
  rw [distinctIn_everything] at passed
  omega

theorem arrow_2_4_to_C_1 : UniformNoiseIndependent H → UniformNoiseIndependentPositives H :=
  fun ⟨G, d, correct⟩ => ⟨G, d, fun h x noise => (correct h x noise).positives⟩

theorem arrow_C_1_to_2_5 : UniformNoiseIndependentPositives H → UniformNoiseDependent H :=
  fun ⟨G, d, correct⟩ =>
    ⟨G, fun n => ⟨d + n, fun h x noise => (correct h x ⟨n, noise⟩).all_examples noise⟩⟩

theorem arrow_C_1_to_D_1 :
    UniformNoiseIndependentPositives H → NonUniformNoiseIndependentPositives H :=
  fun ⟨G, d, correct⟩ => ⟨G, fun h => ⟨d, correct h⟩⟩

theorem arrow_D_1_to_2_6 : NonUniformNoiseIndependentPositives H → NonUniformNoiseDependent H :=
  fun ⟨G, correct⟩ => ⟨G, fun n h =>
    let ⟨d, after⟩ := correct h
    ⟨d + n, fun x noise => (after x ⟨n, noise⟩).all_examples noise⟩⟩

theorem arrow_2_5_to_2_6 : UniformNoiseDependent H → NonUniformNoiseDependent H :=
  fun ⟨G, correct⟩ => ⟨G, fun n h => (correct n).imp fun _ after => after h⟩

theorem arrow_2_5_to_A_1 : UniformNoiseDependent H → Uniform H :=
  fun ⟨G, correct⟩ => ⟨G, by simpa only [noiseless_iff] using correct 0⟩

theorem arrow_2_6_to_A_2 : NonUniformNoiseDependent H → NonUniform H :=
  fun ⟨G, correct⟩ => ⟨G, by simpa only [noiseless_iff] using correct 0⟩

theorem arrow_A_1_to_A_2 : Uniform H → NonUniform H :=
  fun ⟨G, d, correct⟩ => ⟨G, fun h => ⟨d, correct h⟩⟩

theorem arrow_2_7_to_A_3 : NoisyInTheLimit H → InTheLimit H :=
  fun ⟨G, correct⟩ => ⟨G, fun h x covers clean => correct h x covers clean.finiteNoise⟩

/-- Each of the nine notions passes to a class that has only some of the members. -/
theorem Notion.Holds.of_part (name : J → I) : {a : Notion} → a.Holds H → a.Holds (H ∘ name)
  | .d_2_4, ⟨G, d, correct⟩ | .d_C_1, ⟨G, d, correct⟩ | .d_A_1, ⟨G, d, correct⟩ =>
    ⟨G, d, fun j => correct (name j)⟩
  | .d_2_5, ⟨G, correct⟩ => ⟨G, fun n => (correct n).imp fun _ after j => after (name j)⟩
  | .d_2_6, ⟨G, correct⟩ => ⟨G, fun n j => correct n (name j)⟩
  | .d_D_1, ⟨G, correct⟩ | .d_A_2, ⟨G, correct⟩ | .d_2_7, ⟨G, correct⟩ | .d_A_3, ⟨G, correct⟩ =>
    ⟨G, fun j => correct (name j)⟩

end Limitcheck

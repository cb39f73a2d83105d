/-
No arrow is missing from the diagram of the notions: six classes on ℕ refute all the others.
-/
import Columns
import IntervalExamples

namespace Limitcheck
open Notion

variable {X I : Type} {H : I → X → Prop} {a b : Notion}

/-- A notion passes along the arrows. -/
theorem Notion.Leads.implies (leads : a.Leads b) (uus : UUS H) : a.Holds H → b.Holds H := by
  have := @arrow_2_4_to_C_1 X I H
  have := @arrow_C_1_to_2_5 X I H
  have := @arrow_2_5_to_A_1 X I H
  have := @arrow_C_1_to_D_1 X I H
  have := @arrow_2_5_to_2_6 X I H
  have := @arrow_A_1_to_A_2 X I H
  have := @arrow_D_1_to_2_6 X I H
  have := @arrow_2_6_to_A_2 X I H
  have := theorem_3_9 uus
  have := @arrow_2_7_to_A_3 X I H
  intro holds
  cases a <;> cases b <;> first | exact absurd leads (by decide) | simp_all only [Holds]

/-- If no arrows lead from one notion to another, some class has the first and not the second. -/
theorem Notion.separated (apart : ¬ a.Leads b) :
    ∃ (I : Type) (H : I → Nat → Prop), UUS H ∧ a.Holds H ∧ ¬ b.Holds H := by
  have by_class (strong weak : Notion) {I} {H : I → Nat → Prop} (uus : UUS H) (has : strong.Holds H)
      (lacks : ¬ weak.Holds H) (between : strong.Leads a ∧ b.Leads weak) :
      ∃ (I : Type) (H : I → Nat → Prop), UUS H ∧ a.Holds H ∧ ¬ b.Holds H :=
    ⟨I, H, uus, between.1.implies uus has, lacks ∘ between.2.implies uus⟩
  obtain ⟨_, _, uus, uniform, noisy⟩ := unions_of_columns infinite_space_nat
  have six : (d_C_1.Leads a ∧ b.Leads d_2_4) ∨ (d_2_5.Leads a ∧ b.Leads d_D_1) ∨
      (d_D_1.Leads a ∧ b.Leads d_A_1) ∨ (d_A_1.Leads a ∧ b.Leads d_2_6) ∨
      (d_2_7.Leads a ∧ b.Leads d_A_2) ∨ (d_A_3.Leads a ∧ b.Leads d_2_7) := by
    clear by_class
    revert apart
    cases a <;> cases b <;> decide
  rcases six with between | between | between | between | between | between
  · exact by_class d_C_1 d_2_4 tails_uus tails_C_1 tails_not_2_4 between
  · exact by_class d_2_5 d_D_1 parity_uus parity_2_5 parity_not_D_1 between
  · exact by_class d_D_1 d_A_1 coSingletons_uus coSingletons_D_1 coSingletons_not_A_1 between
  · exact by_class d_A_1 d_2_6 uus uniform noisy between
  · exact by_class d_2_7 d_A_2 evensOrOdds_proper.uus evensOrOdds_2_7 evensOrOdds_not_A_2 between
  · exact by_class d_A_3 d_2_7 evensOrTails_proper.uus evensOrTails_A_3 evensOrTails_not_2_7 between

end Limitcheck

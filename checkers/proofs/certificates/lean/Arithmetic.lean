/- Each step of a certificate ends in linear integer arithmetic, which Lean decides itself. -/
namespace Limitcheck

/-- Decide a goal without quantifiers, however many cases that takes. -/
macro "linear" : tactic => `(tactic| lia (splits := 1000000) (liaSteps := 1000000000))

theorem exists_by_contradiction {A : Int → Prop} (impossible : (∀ k, ¬ A k) → False) : ∃ k, A k :=
  Classical.not_forall_not.1 impossible

end Limitcheck

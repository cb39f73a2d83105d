import Counting

/- Finite sets of integer points whose size is known without listing them. -/
namespace Limitcheck

variable {Y Z : Type}

def nothing : Y → Prop := fun _ => False

/-- The integers from `first` to `last` in steps of `step`. -/
def run (first last step : Int) : Int → Prop :=
  fun x => first ≤ x ∧ x ≤ last ∧ (x - first) % step = 0

def times (A : Y → Prop) (B : Z → Prop) : Y × Z → Prop := fun x => A x.1 ∧ B x.2

theorem size_nothing : HasSize (nothing (Y := Y)) 0 := ⟨[], .nil, rfl, by simp [nothing]⟩

theorem size_run (first last step : Int) (steps : Nat)
    (fits : 0 < step ∧ last = first + step * steps := by decide) :
    HasSize (run first last step) (steps + 1) := by
  obtain ⟨positive, rfl⟩ := fits
  refine ⟨(List.range (steps + 1)).map fun i : Nat => first + step * i, ?_, by simp, fun x => ?_⟩
  · refine List.pairwise_map.2 (List.pairwise_lt_range.imp fun {i j} less => ?_)
    have := Int.mul_lt_mul_of_pos_left (Int.ofNat_lt.2 less) positive
    omega
  simp only [List.mem_map, List.mem_range, run]
  constructor
  · rintro ⟨i, less, rfl⟩
    have low : 0 ≤ step * i := Int.mul_nonneg (by omega) (by omega)
    have high : step * i ≤ step * steps := Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
    exact ⟨by omega, by omega, Int.emod_eq_zero_of_dvd ⟨i, by omega⟩⟩
  · rintro ⟨low, high, divides⟩
    obtain ⟨i, equal⟩ := Int.dvd_of_emod_eq_zero divides
    have low : 0 ≤ i := Int.le_of_mul_le_mul_left (a := step) (by omega) positive
    have high : i ≤ steps := Int.le_of_mul_le_mul_left (a := step) (by omega) positive
    exact ⟨i.toNat, by omega, by rw [Int.toNat_of_nonneg low]; omega⟩

theorem HasSize.times {A : Y → Prop} {B : Z → Prop} {a b : Nat} (first : HasSize A a)
    (second : HasSize B b) : HasSize (times A B) (a * b) := by
  obtain ⟨K, distinctK, rfl, inK⟩ := first
  obtain ⟨L, distinctL, rfl, inL⟩ := second
  refine ⟨K.flatMap fun y => L.map (y, ·), List.pairwise_flatMap.2 ⟨fun y _ => ?_, ?_⟩, ?_, ?_⟩
  · exact List.pairwise_map.2 (distinctL.imp (by simp))
  · exact distinctK.imp fun different => by simp [different]
  · simp [List.length_flatMap, List.map_const']
  · rintro ⟨y, z⟩
    simp [Limitcheck.times, inK, inL]

end Limitcheck

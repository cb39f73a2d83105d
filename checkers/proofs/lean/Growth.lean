/-
How NC_n can grow with n, and which lines a class can have.
-/
import Lines
import UniformGeneration

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop} {n m a b c d r : Nat}

/-- NC_n is convex: 2·NC_{n+1} ≤ NC_n + NC_{n+2}. -/
theorem nc_convex (uus : UUS H) (low : IsNC H n a) (middle : IsNC H (n + 1) b)
    (high : IsNC H (n + 2) c) : 2 * b ≤ a + c := by
  rcases ((isNC_iff_lines uus).1 middle).2 with rfl | ⟨k, r, line, rfl⟩
  · exact Nat.zero_le _
  · have before := (ncAtMost_iff_lines uus).1 low.atMost k r line
    have after := (ncAtMost_iff_lines uus).1 high.atMost k r line
    simp only [Nat.mul_add] at after ⊢
    omega

/-- NC_n ≤ n·NC_1 for n ≥ 1. -/
theorem nc_le_mul (uus : UUS H) (bound : NCAtMost H 1 d) (positive : 1 ≤ n) :
    NCAtMost H n (n * d) := by
  refine (ncAtMost_iff_lines uus).2 fun c r line => ?_
  calc c + r * n ≤ n * c + r * n := Nat.add_le_add_right (Nat.le_mul_of_pos_left c positive) _
    _ = n * (c + r * 1) := by rw [Nat.mul_one, Nat.mul_add, Nat.mul_comm r]
    _ ≤ n * d := Nat.mul_le_mul_left n ((ncAtMost_iff_lines uus).1 bound c r line)

/-- NC_n / n does not increase: m·NC_n ≤ n·NC_m for m ≤ n. -/
theorem nc_ratio (uus : UUS H) (le : m ≤ n) (low : IsNC H m a) (high : IsNC H n b) :
    m * b ≤ n * a := by
  rcases ((isNC_iff_lines uus).1 high).2 with rfl | ⟨c, r, line, rfl⟩
  · exact Nat.zero_le _
  · calc m * (c + r * n) ≤ n * c + m * (r * n) := by
          rw [Nat.mul_add]; exact Nat.add_le_add_right (Nat.mul_le_mul_right c le) _
      _ = n * (c + r * m) := by rw [Nat.mul_add]; ac_rfl
      _ ≤ n * a := Nat.mul_le_mul_left n ((ncAtMost_iff_lines uus).1 low.atMost c r line)

/-- NC_1 decides whether all NC_n are finite (Li and Zhang, arXiv:2601.21237). -/
theorem ncFinite_of_one (uus : UUS H) (finite : NCFinite H 1) (n : Nat) : NCFinite H n :=
  let ⟨_, bound⟩ := finite
  ⟨_, (nc_le_mul uus bound (Nat.le_add_left 1 n)).anti (Nat.le_succ n)⟩

/-- No line starts below the size of the core. -/
theorem Line.core_le (line : Line H c r) : ∃ k, HasSize (Core H) k ∧ k ≤ c := by
  obtain ⟨W, -, -, minimal⟩ := line
  obtain ⟨k, size⟩ :=
    (minimal.size.finite.mono (A := Core H) fun _ all _ _ h _ => all h).exists_size
  refine ⟨k, size, ?_⟩
  obtain ⟨K, nodup, rfl, inCore⟩ := size
  obtain ⟨T, -, rfl, shared⟩ := minimal.size
  exact length_le_of_subset nodup fun x m => (shared x).2 fun _ _ h _ => (inCore x).1 m h

/-- A class with a core of k points has the line k + n. -/
theorem line_of_core [Nonempty I] (uus : UUS H) (size : HasSize (Core H) c) : Line H c 1 := by
  refine ⟨[Everything], rfl, by simp [Everything], by simp, by simp, ?_, ?_⟩
  · simpa [HasSize, Shared, Core, Everything] using size
  · exact fun V m => (uus ofNonempty).mono fun _ _ U other =>
      (other.2 ((List.mem_singleton.1 other.1).trans (List.mem_singleton.1 m).symm)).elim

/-- A line of a subclass is a line of the class. -/
theorem Line.of_subclass {C : I → Prop} (line : Line (Subclass H C) c r) : Line H c r := by
  obtain ⟨W, rfl, inhabited, minimal⟩ := line
  let lift (V : {h // C h} → Prop) (h : I) := ∃ member : C h, V ⟨h, member⟩
  have same (V x) : Shared H (lift V) x ↔ Shared (Subclass H C) V x :=
    ⟨fun all h v => all h.val ⟨h.property, v⟩, fun all h ⟨member, v⟩ => all ⟨h, member⟩ v⟩
  have injective (U V) (different : U ≠ V) : lift U ≠ lift V := fun equal =>
    different (funext fun h => by simpa [lift, h.property] using congrFun equal h.val)
  refine ⟨W.map lift, List.length_map _, List.forall_mem_map.2 fun V m => ?_,
    by simpa using minimal.nonempty, minimal.nodup.map _ injective, ?_,
    List.forall_mem_map.2 fun V m => (minimal.needed V m).mono ?_⟩
  · exact let ⟨h, v⟩ := inhabited V m; ⟨h.val, h.property, v⟩
  · refine minimal.size.imp fun S ⟨nodup, length, mem⟩ => ⟨nodup, length, fun x => (mem x).trans ?_⟩
    exact ⟨fun all => List.forall_mem_map.2 fun V m => (same V x).2 (all V m),
      fun all V m => (same V x).1 (all _ (List.mem_map_of_mem m))⟩
  · intro x all _ ⟨listed, other⟩
    obtain ⟨U, m, rfl⟩ := List.mem_map.1 listed
    exact (same U x).2 (all U ⟨m, fun equal => other (congrArg lift equal)⟩)

/-- One infinite set is no minimal subfamily, so a finite class has no best line of slope 1. -/
theorem MinimalSubfamily.two_le_length {W : List I} (uus : UUS H) :
    MinimalSubfamily H W c → 2 ≤ W.length :=
  match W with
  | [] => fun minimal => (minimal.nonempty rfl).elim
  | [h] => fun minimal => (uus h (minimal.size.finite.mono (by simp [Shared]))).elim
  | _ :: _ :: _ => fun _ => Nat.le_add_left 2 _

/-- Definition 2.5 holds exactly when NC_1 is finite. -/
theorem uniformNoiseDependent_iff_one [Nonempty X] (uus : UUS H) :
    UniformNoiseDependent H ↔ NCFinite H 1 :=
  (theorem_3_3 uus).trans ⟨fun all => all 1, ncFinite_of_one uus⟩

/-- Definition C.1 holds exactly when NC_1 is finite and no line has slope 2 or more. -/
theorem positives_iff_slope [Nonempty X] (uus : UUS H) :
    UniformNoiseIndependentPositives H ↔ NCFinite H 1 ∧ ∀ c r, Line H c r → r = 1 := by
  simp only [theorem_C_3 uus, NCFinite, ncAtMost_iff_lines uus]
  constructor
  · refine fun ⟨k, bound⟩ => ⟨⟨_, bound 1⟩, fun c r line => ?_⟩
    refine Nat.le_antisymm (Nat.le_of_not_lt fun steep => ?_) line.slope_pos
    have := bound (k + 1) c r line
    have : 2 * (k + 1) ≤ r * (k + 1) := Nat.mul_le_mul_right _ steep
    omega
  · refine fun ⟨⟨d, bound⟩, gentle⟩ => ⟨d, fun n c r line => ?_⟩
    have := bound c r line
    rw [gentle c r line] at this ⊢
    omega

end Limitcheck

/-
The formula for NC_n: it is the supremum of the lines of the class. For a finite class, the lines
of single hypotheses are enough, which is the closed form. Neither is in the paper.
-/
import Dimension

namespace Limitcheck
open Classical

variable {X I : Type} {H : I → X → Prop} {S : List X} {W : List I} {n c r d : Nat}

/-! ## Definitions -/

/-- The different sets listed in `W`, of which there is at least one, share exactly c points, and
infinitely many once any one is left out. -/
structure MinimalSubfamily (H : I → X → Prop) (W : List I) (c : Nat) : Prop where
  nonempty : W ≠ []
  nodup : W.Nodup
  size : HasSize (Shared H (· ∈ W)) c
  needed : ∀ h ∈ W, Infinite (Shared H fun g => g ∈ W ∧ g ≠ h)

/-- c + r·n is a line of the class: r ≥ 1 non-empty subfamilies share exactly c points, and
infinitely many once any one subfamily is left out. -/
def Line (H : I → X → Prop) (c r : Nat) : Prop :=
  ∃ W : List (I → Prop), W.length = r ∧ (∀ V ∈ W, ∃ h, V h) ∧ MinimalSubfamily (Shared H) W c

/-! ## From a minimal subfamily to a sample, and back -/

/-- Take the shared points and, for each set, n more points of all the others. -/
theorem MinimalSubfamily.exists_sample (minimal : MinimalSubfamily H W c) (n : Nat) :
    ∃ S : List X, S.Nodup ∧ S.length = c + W.length * n ∧ ∀ h ∈ W, misses (H h) S ≤ n := by
  suffices ∀ U : List I, U.Nodup → (∀ h ∈ U, h ∈ W) → ∃ S : List X, S.Nodup ∧
      S.length = c + U.length * n ∧ ∀ h ∈ W, misses (H h) S ≤ if h ∈ U then n else 0 by
    obtain ⟨S, nodup, length, few⟩ := this W minimal.nodup fun _ m => m
    exact ⟨S, nodup, length, fun h m => by simpa [m] using few h m⟩
  intro U different sub
  induction U with
  | nil =>
    obtain ⟨S, nodup, length, mem⟩ := minimal.size
    exact ⟨S, nodup, by simpa, fun h m =>
      by simpa using misses_eq_zero.2 fun x inS => (mem x).1 inS h m⟩
  | cons g U ih =>
    obtain ⟨new, different⟩ := List.nodup_cons.1 different
    obtain ⟨listed, sub⟩ := List.forall_mem_cons.1 sub
    obtain ⟨S, nodup, length, few⟩ := ih different sub
    obtain ⟨T, nodupT, lengthT, block⟩ := (minimal.needed g listed).exists_block S n
    refine ⟨T ++ S, ?_, ?_, fun h m => ?_⟩
    · exact List.nodup_append.2 ⟨nodupT, nodup, fun a m b inS same => (block a m).2 (same ▸ inS)⟩
    · simp only [List.length_append, List.length_cons, Nat.succ_mul]; omega
    · have before := few h m
      rw [misses_append]
      by_cases same : h = g
      · have : misses (H h) T ≤ T.length := misses_le_length
        simp only [same, new, if_false, List.mem_cons_self, if_true] at before this ⊢
        omega
      · rw [misses_eq_zero.2 fun x inT => (block x inT).1 h ⟨m, same⟩]
        simpa [same] using before

/-- Finitely many sets with a finite intersection include a minimal subfamily. -/
theorem exists_minimalSubfamily (space : Infinite (Everything : X → Prop)) (W : List I)
    (finite : Finite (Shared H (· ∈ W))) : ∃ U c, (∀ h ∈ U, h ∈ W) ∧ MinimalSubfamily H U c := by
  by_cases spare : ∃ h ∈ W, Finite (Shared H fun g => g ∈ W ∧ g ≠ h)
  · obtain ⟨h, listed, still⟩ := spare
    have : (W.filter (· ≠ h)).length < W.length :=
      List.length_filter_lt_length_iff_exists.2 ⟨h, listed, by simp⟩
    obtain ⟨U, c, sub, minimal⟩ :=
      exists_minimalSubfamily space (W.filter (· ≠ h)) (by simpa using still)
    exact ⟨U, c, fun g m => (List.mem_filter.1 (sub g m)).1, minimal⟩
  · obtain ⟨c, size⟩ := finite.exists_size
    refine ⟨distinct W, c, fun _ => mem_distinct.1, ?_, nodup_distinct W, by simpa using size, ?_⟩
    · intro empty
      exact space (finite.mono fun _ _ h m => nomatch empty ▸ mem_distinct.2 m)
    · simp only [mem_distinct]
      exact fun h listed still => spare ⟨h, listed, still⟩
termination_by W.length

/-- Each point of a sample is shared by the sets, or is among the n that one of them misses. -/
theorem MinimalSubfamily.length_le (minimal : MinimalSubfamily H W c) (nodup : S.Nodup)
    (few : ∀ h ∈ W, misses (H h) S ≤ n) : S.length ≤ c + W.length * n := by
  obtain ⟨K, -, rfl, mem⟩ := minimal.size
  exact Nat.le_trans (length_le_add_misses nodup fun x => (mem x).2)
    (Nat.add_le_add_left (misses_shared_le W (fun _ m => m) few) _)

/-- Any class splits into finitely many groups, in each of which all agree on the sample. -/
theorem exists_groups (H : I → X → Prop) (S : List X) : ∃ groups : List (I → Prop),
    (∀ h, ∃ V ∈ groups, V h) ∧ ∀ V ∈ groups, ∀ h, V h → ∀ x ∈ S, H h x → Shared H V x := by
  induction S with
  | nil => exact ⟨[Everything], fun _ => ⟨Everything, by simp, trivial⟩, by simp⟩
  | cons y S ih =>
    obtain ⟨groups, cover, agree⟩ := ih
    refine ⟨groups.map (fun V h => V h ∧ H h y) ++ groups.map (fun V h => V h ∧ ¬ H h y), ?_, ?_⟩
    · intro h
      obtain ⟨V, listed, member⟩ := cover h
      by_cases has : H h y
      · exact ⟨_, List.mem_append_left _ (List.mem_map_of_mem listed), member, has⟩
      · exact ⟨_, List.mem_append_right _ (List.mem_map_of_mem listed), member, has⟩
    · simp only [List.mem_append, List.mem_map, List.forall_mem_cons]
      rintro _ (⟨V, listed, rfl⟩ | ⟨V, listed, rfl⟩) h member
      · exact ⟨fun _ _ other => other.2,
          fun x m has g other => agree V listed h member.1 x m has g other.1⟩
      · exact ⟨fun has => (member.2 has).elim,
          fun x m has g other => agree V listed h member.1 x m has g other.1⟩

/-! ## The formula for lines -/

theorem Line.slope_pos (line : Line H c r) : 1 ≤ r :=
  let ⟨_, length, _, minimal⟩ := line
  length ▸ List.length_pos_iff.2 minimal.nonempty

/-- Each line is reached by a witness, at every noise level. -/
theorem Line.exists_witness (line : Line H c r) (n : Nat) :
    ∃ S, Witness H n S ∧ S.length = c + r * n := by
  obtain ⟨W, rfl, inhabited, minimal⟩ := line
  obtain ⟨S, nodup, length, few⟩ := minimal.exists_sample n
  have consistent (V) (listed : V ∈ W) (h) (member : V h) : InVersionSpace H S n h :=
    Nat.le_trans (misses_anti fun _ _ all => all h member) (few V listed)
  obtain ⟨V, listed⟩ := List.exists_mem_of_ne_nil W minimal.nonempty
  exact ⟨S, ⟨nodup, (inhabited V listed).imp (consistent V listed),
    minimal.size.finite.mono fun _ all V m h member => all h (consistent V m h member)⟩, length⟩

/-- No witness is above all lines: group its version space by the points missed. -/
theorem Witness.exists_line (uus : UUS H) (witness : Witness H n S) :
    ∃ c r, Line H c r ∧ S.length ≤ c + r * n := by
  obtain ⟨nodup, ⟨some, -⟩, finite⟩ := witness
  obtain ⟨groups, cover, agree⟩ := exists_groups H S
  obtain ⟨W, c, sub, minimal⟩ := exists_minimalSubfamily (H := Shared H)
    ((uus some).mono fun _ _ => trivial)
    (groups.filter fun V => ∃ h, V h ∧ InVersionSpace H S n h)
    (finite.mono fun x all h consistent =>
      let ⟨V, listed, member⟩ := cover h
      all V (List.mem_filter.2 ⟨listed, decide_eq_true ⟨h, member, consistent⟩⟩) h member)
  simp only [List.mem_filter, decide_eq_true_eq] at sub
  refine ⟨c, W.length, ⟨W, rfl, fun V m => (sub V m).2.imp fun _ => And.left, minimal⟩, ?_⟩
  refine minimal.length_le nodup fun V m => ?_
  obtain ⟨listed, h, member, consistent⟩ := sub V m
  exact Nat.le_trans (misses_anti (agree V listed h member)) consistent

/-- NC_n is the supremum of the lines at n: the two have the same upper bounds. -/
theorem ncAtMost_iff_lines (uus : UUS H) : NCAtMost H n d ↔ ∀ c r, Line H c r → c + r * n ≤ d := by
  constructor
  · intro bound c r line
    obtain ⟨S, witness, length⟩ := line.exists_witness n
    exact length ▸ bound S witness
  · intro bound S witness
    obtain ⟨c, r, line, le⟩ := witness.exists_line uus
    exact Nat.le_trans le (bound c r line)

/-- A finite NC_n is the highest line at n, or 0 if there is none. -/
theorem isNC_iff_lines (uus : UUS H) : IsNC H n d ↔
    (∀ c r, Line H c r → c + r * n ≤ d) ∧ (d = 0 ∨ ∃ c r, Line H c r ∧ c + r * n = d) := by
  constructor
  · rintro ⟨bound, reached⟩
    have below := (ncAtMost_iff_lines uus).1 bound
    refine ⟨below, reached.imp_right fun ⟨S, witness, length⟩ => ?_⟩
    obtain ⟨c, r, line, le⟩ := witness.exists_line uus
    exact ⟨c, r, line, Nat.le_antisymm (below c r line) (length ▸ le)⟩
  · rintro ⟨below, reached⟩
    exact ⟨(ncAtMost_iff_lines uus).2 below,
      reached.imp_right fun ⟨c, r, line, value⟩ => value ▸ line.exists_witness n⟩

/-- NC_n is infinite exactly when the lines are unbounded at n. -/
theorem ncInfinite_iff_lines (uus : UUS H) :
    NCInfinite H n ↔ ∀ d, ∃ c r, Line H c r ∧ d ≤ c + r * n := by
  constructor
  · intro infinite d
    obtain ⟨S, witness, long⟩ := infinite d
    obtain ⟨c, r, line, le⟩ := witness.exists_line uus
    exact ⟨c, r, line, Nat.le_trans long le⟩
  · intro high d
    obtain ⟨c, r, line, le⟩ := high d
    obtain ⟨S, witness, length⟩ := line.exists_witness n
    exact ⟨S, witness, length ▸ le⟩

/-! ## The closed form -/

theorem MinimalSubfamily.exists_witness (minimal : MinimalSubfamily H W c) (n : Nat) :
    ∃ S, Witness H n S ∧ S.length = c + W.length * n :=
  let ⟨S, nodup, length, few⟩ := minimal.exists_sample n
  ⟨S, ⟨nodup, (List.exists_mem_of_ne_nil W minimal.nonempty).imp few,
    minimal.size.finite.mono fun _ all h m => all h (few h m)⟩, length⟩

/-- NC_n of a finite class is the largest |∩W| + |W|·n over its minimal subfamilies W, or 0. -/
theorem closed_form (uus : UUS H) (finite : Finite (Everything : I → Prop)) :
    NCAtMost H n d ↔ ∀ W c, MinimalSubfamily H W c → c + W.length * n ≤ d := by
  constructor
  · intro bound W c minimal
    obtain ⟨S, witness, length⟩ := minimal.exists_witness n
    exact length ▸ bound S witness
  · rintro bound S ⟨nodup, ⟨some, -⟩, closure⟩
    obtain ⟨space, mem⟩ := (finite.mono (A := InVersionSpace H S n) fun _ _ => trivial).exists_list
    obtain ⟨W, c, sub, minimal⟩ := exists_minimalSubfamily (H := H)
      ((uus some).mono fun _ _ => trivial) space
      (closure.mono fun _ all h consistent => all h ((mem h).2 consistent))
    exact Nat.le_trans (minimal.length_le nodup fun h m => (mem h).1 (sub h m)) (bound W c minimal)

end Limitcheck

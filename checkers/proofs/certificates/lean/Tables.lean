import Regions
import Counting
import Subfamilies

/- NC_n of a table, from its minimal sets of hypotheses that share finitely many points. -/
namespace Limitcheck
open Classical

variable {count : Nat} {table : List Region} {T : Incidence} {n : Nat}

def Size.points : Size → Nat
  | .finite points => points
  | .infinite => 0

def Size.isInfinite : Size → Bool
  | .finite _ => false
  | .infinite => true

/-- How many points lie in these rows, which are finite. -/
noncomputable def weight (rows : Nat) (regions : List Region) : Nat → Nat :=
  regions.rec (fun _ => 0) fun region _ rest j =>
    Nat.add (Nat.mul (Nat.mod (Nat.shiftRight rows j) 2) region.size.points) (rest j.succ)

theorem weight_cons (rows j : Nat) (region : Region) (rest : List Region) :
    weight rows (region :: rest) j
      = cond (rows.testBit j) region.size.points 0 + weight rows rest (j + 1) := by
  show rows >>> j % 2 * _ + weight rows rest (j + 1) = _
  rw [Nat.shiftRight_eq_div_pow, ← Nat.toNat_testBit]
  cases rows.testBit j <;> simp

/-- The bits of `T` say what the table says. -/
abbrev Agrees (T : Incidence) (count : Nat) (table : List Region) : Prop :=
  T.infinite < 2 ^ table.length
  ∧ ∀ row ∈ table.zipIdx, T.infinite.testBit row.2 = row.1.size.isInfinite
    ∧ ∀ h ∈ List.range count, (T.rows h).testBit row.2 = row.1.inside.contains h
      ∧ (T.lacking row.2).testBit h = !(T.rows h).testBit row.2

theorem Agrees.row (agrees : Agrees T count table) (j : Fin table.length) :
    T.infinite.testBit j = table[j].size.isInfinite
    ∧ ∀ h < count, ((T.rows h).testBit j ↔ h ∈ table[j].inside)
      ∧ (T.lacking j).testBit h = !(T.rows h).testBit j := by
  have facts := agrees.2 (table[j], j) (List.mem_zipIdx_iff_getElem?.2 (by simp))
  refine ⟨facts.1, fun h less => (facts.2 h (List.mem_range.2 less)).imp (fun same => ?_) id⟩
  simp [show (T.rows h).testBit j = _ from same]

theorem Agrees.is_row (agrees : Agrees T count table) {j : Nat} (infinite : T.infinite.testBit j) :
    j < table.length :=
  (Nat.pow_lt_pow_iff_right (by decide)).1 <|
    Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit infinite) agrees.1

/-- A set that holds a whole infinite row is infinite. -/
theorem Agrees.infinite (agrees : Agrees T count table) {j : Nat} (infinite : T.infinite.testBit j)
    {A : TablePoint table → Prop} (holds : ∀ x, x.row.val = j → A x) : Infinite A := by
  rintro ⟨l, covers⟩
  let row : Fin table.length := ⟨j, agrees.is_row infinite⟩
  have endless : table[row].size.isInfinite := (agrees.row row).1 ▸ infinite
  have := length_le_of_distinct (K := l.map (·.number)) (List.nodup_range (n := l.length + 1))
    fun k _ => List.mem_map.2
      ⟨⟨row, k, fun _ finite => by rw [finite] at endless; cases endless⟩,
        covers _ (holds _ rfl), rfl⟩
  simp only [List.length_range, List.length_map] at this
  omega

theorem size_of_row (j : Fin table.length) (finite : table[j].size.isInfinite = false) :
    HasSize (fun x : TablePoint table => x.row = j) table[j].size.points := by
  have size : table[j].size = .finite table[j].size.points := by
    revert finite; cases table[j].size <;> simp [Size.isInfinite, Size.points]
  generalize table[j].size.points = points at size
  let point (k : Fin points) : TablePoint table :=
    ⟨j, k, fun _ same => Size.finite.inj (size.symm.trans same) ▸ k.isLt⟩
  refine ⟨(List.finRange points).map point, ?_, by simp, fun x => ⟨?_, ?_⟩⟩
  · exact List.pairwise_map.2 <| (List.nodup_finRange points).imp <|
      mt fun same => Fin.ext (congrArg TablePoint.number same)
  · intro listed
    obtain ⟨k, -, rfl⟩ := List.mem_map.1 listed
    rfl
  · rintro rfl
    exact List.mem_map.2 ⟨⟨x.number, x.below _ size⟩, by simp, rfl⟩

theorem HasSize.congr {X : Type} {A B : X → Prop} {size : Nat} (counted : HasSize A size)
    (same : ∀ x, A x ↔ B x) : HasSize B size :=
  counted.imp fun _ ⟨distinct, length, listed⟩ =>
    ⟨distinct, length, fun x => (listed x).trans (same x)⟩

theorem size_of_rows {rows : Nat}
    (finite : ∀ j : Fin table.length, rows.testBit j → table[j].size.isInfinite = false) (j : Nat) :
    HasSize (fun x : TablePoint table => j ≤ x.row.val ∧ rows.testBit x.row)
      (weight rows (table.drop j) j) := by
  by_cases less : j < table.length
  · have rest := size_of_rows finite (j + 1)
    rw [List.drop_eq_getElem_cons less, weight_cons]
    cases taken : rows.testBit j
    · rw [cond_false, Nat.zero_add]
      refine rest.congr fun x => ?_
      by_cases same : x.row.val = j
      · simp [same, taken]
      · exact and_congr_left' (by omega)
    · have row := size_of_row ⟨j, less⟩ (finite _ taken)
      simp only [Fin.ext_iff] at row
      refine (row.disjoint_union (fun x _ later => by have := later.1; omega) rest).congr ?_
      intro x
      by_cases same : x.row.val = j
      · simp [same, taken]
      · exact (or_iff_right same).trans (and_congr_left' (by omega))
  · rw [List.drop_eq_nil_of_le (by omega)]
    exact ⟨[], .nil, rfl, fun x => by have := x.row.isLt; simp; omega⟩
termination_by table.length - j

/-- The number of points that the hypotheses `W` share, if they share no infinite row. -/
noncomputable def Incidence.points (T : Incidence) (table : List Region) (W : List Nat) : Nat :=
  weight (T.shared (2 ^ table.length - 1) W) table 0

theorem Agrees.size_shared (agrees : Agrees T count table) {W : List Nat}
    (named : ∀ h ∈ W, h < count) (bounded : T.shared T.infinite W = 0) :
    HasSize (fun x : TablePoint table => ∀ h ∈ W, h ∈ table[x.row].inside) (T.points table W) := by
  refine (size_of_rows (fun j taken => ?_) 0).congr fun x => ?_
  · refine (agrees.row j).1 ▸ Bool.eq_false_iff.2 fun infinite => ?_
    simpa [bounded] using T.shared_iff.2 ⟨infinite, (T.shared_iff.1 taken).2⟩
  · simp only [T.shared_iff, Nat.zero_le, Nat.testBit_two_pow_sub_one, x.row.isLt, decide_true,
      true_and]
    exact forall_congr' fun h => forall_congr' fun listed =>
      ((agrees.row x.row).2 h (named h listed)).1

/-- A set that holds what the hypotheses `W` share is infinite if they share an infinite row. -/
theorem Agrees.infinite_shared (agrees : Agrees T count table) {W : List Nat}
    (named : ∀ h ∈ W, h < count) (unbounded : T.shared T.infinite W ≠ 0) :
    Infinite fun x : TablePoint table => ∀ h ∈ W, h ∈ table[x.row].inside :=
  have ⟨infinite, held⟩ := T.shared_iff.1 (Nat.testBit_log2 unbounded)
  agrees.infinite infinite fun x same h listed =>
    ((agrees.row x.row).2 h (named h listed)).1.1 (same ▸ held h listed)

theorem Agrees.supports (agrees : Agrees T count table)
    (each : ∀ h ∈ List.range count, T.shared T.infinite [h] ≠ 0) : UUS (tableClass count table) :=
  fun h finite => agrees.infinite_shared (W := [h]) (by simp) (each h (by simp)) <|
    finite.of_subset fun _ held => held h (.head _)

/-- A minimal set of r hypotheses that share c points shows NC_n ≥ r·n + c. -/
theorem Agrees.line (agrees : Agrees T count table) (W : List Nat) (slope size : Nat)
    (minimal : W.length = slope ∧ T.points table W = size ∧ W ≠ [] ∧ W.Nodup ∧ (∀ h ∈ W, h < count)
      ∧ T.shared T.infinite W = 0 ∧ ∀ h ∈ W, T.shared T.infinite (W.erase h) ≠ 0) (n : Nat) :
    Reaches (tableClass count table) n (slope * n + size) := by
  obtain ⟨rfl, rfl, nonempty, distinct, named, bounded, needed⟩ := minimal
  have counted := agrees.size_shared named bounded
  obtain ⟨S, different, length, -, few⟩ := exists_line_sample counted _ n W distinct fun h listed =>
    agrees.infinite_shared (fun g rest => named g (List.mem_of_mem_erase rest)) (needed h listed)
  have consistent (h : Nat) (listed : h ∈ W) :
      InVersionSpace (tableClass count table) S n ⟨h, named h listed⟩ :=
    few _ h (fun _ held => held h listed) fun _ _ other _ held =>
      held h ((List.mem_erase_of_ne other.symm).2 listed)
  obtain ⟨K, -, -, inK⟩ := counted
  exact ⟨S, ⟨different, ⟨_, consistent _ (List.head_mem nonempty)⟩,
    K, fun x closed => (inK x).2 fun h listed => closed _ (consistent h listed)⟩, length⟩

/-- If r hypotheses of a minimal set never share more than the r-th of the `ceilings`, counting from
0, then no witness has more points than that ceiling and r·n together. -/
theorem Agrees.upper_bound (agrees : Agrees T count table) (ceilings : List Nat) {d : Nat}
    (success : T.search (fun W => ceilings[W.length]?.any (Nat.ble (T.points table W)))
      (count + 1) [] (2 ^ count - 1))
    (below : ∀ line ∈ ceilings.zipIdx, line.1 + line.2 * n ≤ d)
    (S : List (TablePoint table)) (witness : Witness (tableClass count table) n S) :
    S.length ≤ d := by
  obtain ⟨distinct, -, finite⟩ := witness
  let holds (h : Nat) (x : TablePoint table) := h ∈ table[x.row].inside
  have bounded : T.Bounded fun h => h < count ∧ misses (holds h) S ≤ n := fun j infinite =>
    byContradiction fun none => agrees.infinite infinite
      (A := InClosure (tableClass count table) S n)
      (fun x same h consistent => ((agrees.row x.row).2 h h.isLt).1.1 <|
        byContradiction fun lacks => none ⟨h, ⟨h.isLt, consistent⟩, same ▸ lacks⟩) finite
  obtain ⟨U, subset, bounded, minimal⟩ := T.exists_minimal bounded count
  obtain ⟨W, accepted, chosen, bounded⟩ := T.search_sound bounded
    (fun h inU => minimal h (subset h inU).1 inU)
    (fun h j inU infinite => ((agrees.row ⟨j, agrees.is_row infinite⟩).2 h (subset h inU).1).2)
    success .nil nofun fun h inU => .inr (by simp [(subset h inU).1])
  obtain ⟨ceiling, entry, fits⟩ := (Option.any_eq_true _ _).1 accepted
  have shared := (agrees.size_shared (fun h listed => (subset h (chosen h listed)).1)
    bounded).countP_le distinct
  have total := length_le_shared holds W fun h listed => (subset h (chosen h listed)).2
  have line := below (ceiling, W.length) (List.mem_zipIdx_iff_getElem?.2 entry)
  refine Nat.le_trans total (Nat.le_trans (Nat.add_le_add_right ?_ _) line)
  refine Nat.le_trans (Nat.le_trans (Nat.le_of_eq ?_) shared) (Nat.le_of_ble_eq_true fits)
  exact List.countP_congr (by simp [holds])

end Limitcheck

import Outlines

/-
Upper bounds. Suppose that a witness has more than d points. Take its version space, and a box that
holds the witness and its closure. Then each point outside the box is missed by a member (`probe`),
and any few members share many points inside the box (`share`). A certificate derives a
contradiction from finitely many instances of these two rules.
-/
namespace Limitcheck
open Classical

variable {P Y I : Type} [Grid Y] {A : Y → Prop}

/-- `A` has at least `count` points. -/
def AtLeast (count : Nat) (A : Y → Prop) : Prop :=
  ∃ T : List Y, T.Nodup ∧ count ≤ T.length ∧ ∀ y ∈ T, A y

/-- `A` has at least `count` points after `y`. -/
def After (count : Nat) (A : Y → Prop) (y : Y) : Prop := AtLeast count fun z => A z ∧ Before y z

theorem exists_first (x : Y) (T : List Y) : ∃ y ∈ x :: T, ∀ z ∈ x :: T, z ≠ y → Before y z := by
  induction T generalizing x with
  | nil => exact ⟨x, by simp, by simp⟩
  | cons w T ih =>
    obtain ⟨y, member, first⟩ := ih w
    by_cases earlier : Before x y
    · refine ⟨x, by simp, List.forall_mem_cons.2 ⟨fun different => absurd rfl different, ?_⟩⟩
      intro z listed _
      by_cases same : z = y
      · exact same ▸ earlier
      · exact Grid.before_trans _ _ _ earlier (first z listed same)
    · refine ⟨y, .tail _ member, List.forall_mem_cons.2 ⟨fun different => ?_, first⟩⟩
      exact ((Grid.before_total x y).resolve_left earlier).resolve_left different

theorem AtLeast.first {count : Nat} : AtLeast (count + 1) A → ∃ y, A y ∧ After count A y
  | ⟨x :: T, distinct, many, inside⟩ => by
    obtain ⟨y, member, first⟩ := exists_first x T
    refine ⟨y, inside y member, (x :: T).erase y, distinct.erase y, ?_, fun z listed => ?_⟩
    · rw [List.length_erase_of_mem member]; omega
    · obtain ⟨different, listed⟩ := distinct.mem_erase_iff.1 listed
      exact ⟨inside z listed, first z listed different⟩

theorem After.next {count : Nat} {x : Y} (many : After (count + 1) A x) :
    ∃ y, A y ∧ Before x y ∧ After count A y :=
  let ⟨y, ⟨inA, later⟩, T, distinct, many, inside⟩ := AtLeast.first many
  ⟨y, inA, later, T, distinct, many, fun z listed => ⟨(inside z listed).1.1, (inside z listed).2⟩⟩

/-- A point of the domain and of the box, outside the set `known`. -/
def Near (domain known : Y → Prop) (radius : Int) (y : Y) : Prop :=
  domain y ∧ Within radius y ∧ ¬ known y

/-- A point of the domain outside the box that all the members `W` hold. -/
def Outline.Escapes (O : Outline P Y) (domain : Y → Prop) (radius : Int) (W : List P) (y : Y) :
    Prop :=
  domain y ∧ ¬ Within radius y ∧ Every (O.certain · y) W

/-- What follows from a witness `S` at noise n with more than d points. -/
structure Excess (O : Outline P Y) (domain : Y → Prop) (n d : Nat) (S : List Y) (radius : Int) :
    Prop where
  distinct : S.Nodup
  long : d < S.length
  near : ∀ y ∈ S, domain y ∧ Within radius y
  probe : ∀ y, domain y ∧ ¬ Within radius y →
    ∃ p, misses (O.possible p) S ≤ n ∧ O.allowed p ∧ ¬ O.certain p y

variable {O : Outline P Y} {domain known : Y → Prop} {n d size : Nat} {S : List Y} {radius : Int}

theorem Excess.many (excess : Excess O domain n d S radius) (counted : HasSize known size)
    {count : Nat} {test : Y → Bool} (enough : size + count ≤ S.countP test)
    (inA : ∀ y ∈ S, test y → A y) : AtLeast count fun y => Near domain known radius y ∧ A y := by
  have split : S.countP test
      ≤ S.countP (fun y => known y) + S.countP (fun y => ¬ known y ∧ test y) :=
    countP_le_add fun y _ passes => by by_cases inside : known y <;> simp [inside, passes]
  have := counted.countP_le excess.distinct
  refine ⟨S.filter fun y => ¬ known y ∧ test y, excess.distinct.filter _, ?_, fun y listed => ?_⟩
  · rw [← List.countP_eq_length_filter]; omega
  · obtain ⟨sampled, facts⟩ := List.mem_filter.1 listed
    obtain ⟨new, passes⟩ := of_decide_eq_true facts
    exact ⟨⟨(excess.near y sampled).1, (excess.near y sampled).2, new⟩, inA y sampled passes⟩

/-- Members of the version space share `count` points of the box, beyond any that are `known`. -/
theorem Excess.share (excess : Excess O domain n d S radius) (W : List P)
    (consistent : Every (fun p => misses (O.possible p) S ≤ n) W) (counted : HasSize known size)
    (count : Nat) (room : size + count + W.length * n ≤ d + 1) :
    AtLeast count fun y => Near domain known radius y ∧ Every (O.possible · y) W := by
  have shared := length_le_shared O.possible W (every_iff.1 consistent)
  have := excess.long
  exact excess.many counted (test := fun y => ∀ p ∈ W, O.possible p y) (by omega)
    fun y _ passes => every_iff.2 (of_decide_eq_true passes)

/-- Without noise, the same points serve for all members. -/
theorem Excess.sample (excess : Excess O domain 0 d S radius) (counted : HasSize known size)
    (count : Nat) (room : size + count ≤ d + 1) :
    AtLeast count fun y => Near domain known radius y ∧ y ∈ S := by
  have := excess.long
  exact excess.many counted (test := fun _ => true) (by simp; omega) fun _ sampled _ => sampled

/-- Show that a count of shared points fits under the bound that is claimed. -/
macro "fits_under_bound" : tactic =>
  `(tactic| first | omega | (simp only [List.length_cons, List.length_nil]; omega))

omit [Grid Y] in
theorem holds_of_no_misses {y : Y} (consistent : misses A S ≤ 0) (sampled : y ∈ S) : A y :=
  misses_eq_zero.1 (Nat.le_zero.1 consistent) y sampled

/-- A distance well beyond the box, by which a point can move and keep its remainders. -/
theorem exists_far (least period : Int) (positive : 0 < period := by decide) :
    ∃ far : Int, least ≤ far ∧ far % period = 0 :=
  ⟨period * (least / period + 1), by
    have := Int.lt_mul_ediv_self_add (x := least) positive
    rw [Int.mul_add]; omega, by simp⟩

theorem Presents.upper_bound {H : I → Y → Prop} (presents : Presents O domain H) (least : Int)
    (impossible : ∀ S radius, least ≤ radius → Excess O domain n d S radius → False)
    (sample : List { y // domain y }) (witness : Witness (restrict domain H) n sample) :
    sample.length ≤ d := by
  obtain ⟨distinct, -, closure, covers⟩ := witness
  obtain ⟨radius, large, inBox⟩ := exists_radius ((sample ++ closure).map (·.val)) least
  rw [List.forall_mem_map, List.forall_mem_append] at inBox
  refine Nat.le_of_not_lt fun long => impossible (sample.map (·.val)) radius large ⟨?_, ?_, ?_, ?_⟩
  · exact List.pairwise_map.2 (distinct.imp (mt Subtype.ext))
  · rwa [List.length_map]
  · exact List.forall_mem_map.2 fun x sampled => ⟨x.property, inBox.1 x sampled⟩
  rintro y ⟨inside, far⟩
  obtain ⟨h, lacking⟩ := not_forall.1 (mt (fun closed => inBox.2 ⟨y, inside⟩ (covers _ closed)) far)
  obtain ⟨consistent, lacks⟩ := not_imp.1 lacking
  obtain ⟨p, allowed, larger, sure⟩ := presents.describes.parameters h y
  refine ⟨p, Nat.le_trans (misses_le_misses fun x _ => larger x) ?_, allowed, mt sure lacks⟩
  exact Nat.le_trans (Nat.le_of_eq List.countP_map) consistent

end Limitcheck

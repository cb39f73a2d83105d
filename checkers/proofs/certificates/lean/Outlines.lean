import Arithmetic
import Families
import Grid

/-
A class may have uncountably many members, but its closures depend only on an outline: for each
value of some integer parameters, the points that a member must hold and those that it may hold.
-/
namespace Limitcheck
open Classical

variable {P Q Y I J : Type}

structure Outline (P Y : Type) where
  allowed : P → Prop
  certain : P → Y → Prop
  possible : P → Y → Prop

def Outline.sum (O : Outline P Y) (N : Outline Q Y) : Outline (P ⊕ Q) Y where
  allowed := Sum.elim O.allowed N.allowed
  certain := Sum.elim O.certain N.certain
  possible := Sum.elim O.possible N.possible

/-- The outline shows which finite samples a member of `H` can hold while it lacks one point. -/
structure Describes (O : Outline P Y) (H : I → Y → Prop) : Prop where
  parameters : ∀ h y, ∃ p, O.allowed p ∧ (∀ x, H h x → O.possible p x) ∧ (O.certain p y → H h y)
  member : ∀ p, O.allowed p → ∀ (S : List Y) y, y ∉ S →
    ∃ h, (∀ x ∈ S, O.possible p x → H h x) ∧ (H h y → O.certain p y)

theorem Describes.union {O : Outline P Y} {N : Outline Q Y} {H : I → Y → Prop} {G : J → Y → Prop}
    (left : Describes O H) (right : Describes N G) : Describes (O.sum N) (union H G) where
  parameters
    | .inl h, y => let ⟨p, facts⟩ := left.parameters h y; ⟨.inl p, facts⟩
    | .inr g, y => let ⟨q, facts⟩ := right.parameters g y; ⟨.inr q, facts⟩
  member
    | .inl p, allowed, S, y, new =>
      let ⟨h, facts⟩ := left.member p allowed S y new
      ⟨.inl h, facts⟩
    | .inr q, allowed, S, y, new =>
      let ⟨g, facts⟩ := right.member q allowed S y new
      ⟨.inr g, facts⟩

theorem Family.described (F : Family P Y) (O : Outline P Y)
    (allowed : ∀ p, F.allowed p ↔ O.allowed p)
    (certain : ∀ p y, F.support p y ∧ ¬ F.removeFinite p y ↔ O.certain p y)
    (possible : ∀ p y, F.support p y ∨ F.optional p y ∨ F.addFinite p y ↔ O.possible p y) :
    Describes O F.members where
  parameters h y := by
    refine ⟨h.p, (allowed _).1 h.allowed, fun x held => ?_, fun sure => ?_⟩
    · exact (possible _ _).1 (held.imp And.left (Or.imp And.left And.left))
    · have sure := (certain _ _).2 sure
      exact .inl ⟨sure.1, fun removed => sure.2 removed.1⟩
  member p isAllowed S y new := by
    refine ⟨⟨p, (allowed p).2 isAllowed, (· ∈ S), S, [y]⟩, fun x sampled => ?_, ?_⟩
    · have : x ≠ y := fun equal => new (equal ▸ sampled)
      simp [Family.members, ← possible, sampled, this]
    · simp [Family.members, ← certain, new]

variable {domain : Y → Prop} {H : I → Y → Prop} {G : J → Y → Prop}

theorem finite_restrict {A : Y → Prop} :
    Finite (fun x : { y // domain y } => A x.val) ↔ Finite fun y => domain y ∧ A y := by
  constructor
  · rintro ⟨l, covers⟩
    exact ⟨l.map (·.val), fun y ⟨inside, inA⟩ => List.mem_map.2 ⟨⟨y, inside⟩, covers _ inA, rfl⟩⟩
  · rintro ⟨l, covers⟩
    exact ⟨l.filterMap fun y => if inside : domain y then some ⟨y, inside⟩ else none, fun x inA =>
      List.mem_filterMap.2 ⟨x.val, covers _ ⟨x.property, inA⟩, by simp [x.property]⟩⟩

theorem UUS.union (left : UUS (restrict domain H)) (right : UUS (restrict domain G)) :
    UUS (restrict domain (union H G))
  | .inl h => left h
  | .inr g => right g

variable [Grid Y]

/-- If no box holds a support, then all members are infinite, whatever they remove. -/
theorem Family.infinite_members (F : Family P Y)
    (unbounded : ∀ p (radius : Int), F.allowed p → 0 ≤ radius →
      (∀ y, domain y ∧ F.support p y → Within radius y) → False) :
    UUS (restrict domain F.members) := by
  intro h finite
  obtain ⟨l, covers⟩ := finite_restrict.1 finite
  refine infinite_of_unbounded (unbounded h.p · h.allowed) ⟨h.removed ++ l, fun y inside => ?_⟩
  by_cases removed : y ∈ h.removed
  · exact List.mem_append_left _ removed
  · exact List.mem_append_right _ (covers y ⟨inside.1, .inl ⟨inside.2, fun both => removed both.2⟩⟩)

/-- The facts about a class that every bound uses. -/
structure Presents (O : Outline P Y) (domain : Y → Prop) (H : I → Y → Prop) : Prop where
  describes : Describes O H
  nonempty : Nonempty I
  infinite : UUS (restrict domain H)

omit [Grid Y] in
theorem Describes.nonempty {O : Outline P Y} (describes : Describes O H) (p : P) (y : Y)
    (allowed : O.allowed p) : Nonempty I :=
  let ⟨h, _⟩ := describes.member p allowed [] y nofun
  ⟨h⟩

omit [Grid Y] in
theorem Presents.basics {O : Outline P Y} (presents : Presents O domain H) :
    (∃ h, Infinite (restrict domain H h)) ∧ UUS (restrict domain H) :=
  let ⟨h⟩ := presents.nonempty
  ⟨⟨h, presents.infinite h⟩, presents.infinite⟩

/-- A sample is a witness if each far point is missed by a member that is consistent with it. -/
theorem Presents.reaches {O : Outline P Y} (presents : Presents O domain H) {n : Nat} {S : List Y}
    (distinct : S.Nodup) (inDomain : ∀ y ∈ S, domain y) (radius : Int)
    (missed : ∀ y, domain y → ¬ Within radius y →
      ∃ p, O.allowed p ∧ misses (O.possible p) S ≤ n ∧ ¬ O.certain p y) :
    Reaches (restrict domain H) n S.length := by
  obtain ⟨box, inBox⟩ := Grid.finite_within (Y := Y) radius
  have lacking (y : Y) (inside : domain y) (far : y ∉ S ++ box) :
      ∃ h, InVersionSpace (restrict domain H) (S.attachWith _ inDomain) n h ∧ ¬ H h y := by
    rw [List.mem_append, not_or] at far
    obtain ⟨p, allowed, few, lacks⟩ := missed y inside (mt (inBox y) far.2)
    obtain ⟨h, holds, only⟩ := presents.describes.member p allowed S y far.1
    refine ⟨h, Nat.le_trans (Nat.le_of_eq ?_) (Nat.le_trans (misses_le_misses holds) few),
      mt only lacks⟩
    exact List.countP_attachWith (q := fun y => ¬ H h y) inDomain
  refine ⟨S.attachWith _ inDomain, ⟨?_, ?_, ?_⟩, List.length_attachWith⟩
  · refine List.Pairwise.of_map (S := (· ≠ ·)) (·.val) (fun _ _ => mt (congrArg _)) ?_
    rwa [List.attachWith_map_subtype_val]
  · obtain ⟨h⟩ := presents.nonempty
    obtain ⟨y, ⟨inside, -⟩, far⟩ :=
      Infinite.exists_outside (mt finite_restrict.2 (presents.infinite h)) (S ++ box)
    exact (lacking y inside far).imp fun _ => And.left
  · refine Finite.of_subset (finite_restrict.2 ⟨S ++ box, fun _ => And.right⟩) fun x closed => ?_
    refine byContradiction fun far => ?_
    obtain ⟨h, consistent, lacks⟩ := lacking x.val x.property far
    exact lacks (closed h consistent)

end Limitcheck

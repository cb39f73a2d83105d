import Definitions

/- What a table of Venn regions means. Hypotheses are numbered from 0. -/
namespace Limitcheck

inductive Size where
  | finite (points : Nat)
  | infinite

/-- So many points lie in the hypotheses listed, and in no other. -/
structure Region where
  inside : List Nat
  size : Size

/-- A point is a row of the table with a number, which is below the row's size if that is finite. -/
structure TablePoint (table : List Region) where
  row : Fin table.length
  number : Nat
  below : ∀ points, table[row].size = .finite points → number < points

/-- The class of the hypotheses 0, 1, …, count − 1. Each holds the rows that list it. -/
def tableClass (count : Nat) (table : List Region) (h : Fin count) (x : TablePoint table) : Prop :=
  h.val ∈ table[x.row].inside

end Limitcheck

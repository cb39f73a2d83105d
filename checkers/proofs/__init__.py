"""Proofs that Lean's kernel checks: a library of theorems, and certificates for one class."""

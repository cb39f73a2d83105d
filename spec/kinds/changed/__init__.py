"""Finite changes to a class of any kind."""

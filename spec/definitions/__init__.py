"""Conditions on a class that users write themselves. docs/definitions.md has the language."""

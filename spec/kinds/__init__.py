"""The kinds of hypothesis class: each says how its members are written and intersected."""

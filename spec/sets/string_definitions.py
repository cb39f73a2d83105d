"""How a set of strings was put together, which reads far better than its automaton does."""

import json
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, eq=False)
class StringDefinition:
    """One key of a class file of strings, with its text or with the parts that it combines."""

    key: Literal["regex", "shuffle", "all", "any", "not"]
    text: str = ""
    parts: tuple["StringDefinition", ...] = ()

    def joined(self, key: Literal["all", "any"], other: "StringDefinition") -> "StringDefinition":
        """The strings in both, or in either."""
        sides = (side.parts if side.key == key else (side,) for side in (self, other))
        parts = tuple(dict.fromkeys(part for side in sides for part in side))
        return parts[0] if len(parts) == 1 else StringDefinition(key, parts=parts)

    def opposite(self) -> "StringDefinition":
        """The strings outside the set."""
        return self.parts[0] if self.key == "not" else StringDefinition("not", parts=(self,))

    def table(self) -> str:
        """The inline table of TOML that a class file would have."""
        if self.key in ("regex", "shuffle"):
            return f"{{ {self.key} = {json.dumps(self.text, ensure_ascii=False)} }}"
        if not self.parts:
            return '{ shuffle = "" }'
        inner = ", ".join(part.table() for part in self.parts)
        return f"{{ {self.key} = {inner if self.key == 'not' else f'[{inner}]'} }}"

    def condition(self, *, nested: bool = False) -> str:
        """What a string does to be in the set."""
        if self.key == "regex":
            return f'matches "{self.text}"'
        if self.key == "shuffle":
            return f'has the subsequence "{self.text}"'
        if self.key == "not":
            return f"not ({self.parts[0].condition()})"
        parts = [part.condition(nested=True) for part in self.parts]
        text = (" and " if self.key == "all" else " or ").join(parts) or "is any string"
        return f"({text})" if nested and len(parts) > 1 else text

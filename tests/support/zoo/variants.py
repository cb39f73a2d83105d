"""The example with some of its text replaced, as a module or as a program."""

import sys
from types import ModuleType

from limitcheck.checkers.conformance.harness import Harness
from limitcheck.checkers.conformance.objects import SUITE_OF_PART, Function, Parts
from limitcheck.checkers.conformance.run_results import Grade
from limitcheck.checkers.conformance.selection import DRAWS, CaseSelection
from support.commands import EXAMPLES

EXAMPLE = EXAMPLES / "conformance" / "implementation.py"


class Variant:
    """`edits` alternate between a text that occurs once in the example and its replacement."""

    def __init__(self, name, *edits):
        self.name = name
        self.suite = name.partition("/")[0]
        self.source = EXAMPLE.read_text(encoding="utf-8")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert self.source.count(old) == 1, f"{name}: {old!r} must occur exactly once"
            self.source = self.source.replace(old, new)

    def module(self):
        module = ModuleType("variant")
        exec(compile(self.source, self.name, "exec"), vars(module))
        return module

    def command(self, folder):
        path = folder / "variant.py"
        path.write_text(self.source, encoding="utf-8")
        return [sys.executable, "-S", str(path)]


class Wrong(Variant):
    """A mistake, with the fixed case that is there to catch it."""

    def __init__(self, name, case, *edits):
        super().__init__(name, *edits)
        self.case = f"{self.suite}/{case}"


def caught_by(variant, *, seed=0, patterns=(), draws=DRAWS):
    """The first case of the variant's suite that it fails or leaves unsettled, or None.

    A crash or a malformed answer would catch it by accident, so that is an error of the zoo.
    """
    module = variant.module()
    parts = {name: getattr(module, name) for name in SUITE_OF_PART}
    harness = Harness(lambda: Function(Parts(parts, getattr(module, "needs_noise", False))))
    for case_id, cases in CaseSelection(patterns=patterns, seed=seed, draws=draws).groups(
        variant.suite
    ):
        for case in cases:
            result = harness.attempt(case_id, case)
            assert harness.fault is None, f"{variant.name} broke on {case}: {harness.fault}"
            if result.grade in (Grade.FAILED, Grade.UNSETTLED):
                return result
    return None

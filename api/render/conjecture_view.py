"""A conclusion of `refute` or `find` as steps for any renderer, and for the terminal."""

from limitcheck.checkers.conjectures.conclusions import Conclusion
from limitcheck.checkers.conjectures.parsing import parse_conjecture
from limitcheck.checkers.conjectures.typesetting import formula
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.terminal import say, show_steps, show_table
from limitcheck.spec import Step, Table
from limitcheck.spec.judgements import Math, Sentence

_VERBS = {
    "proved": "is proved for",
    "tested": "holds for",
    "refuted": "is refuted with",
    "found": "is met with",
    "none": "is false for",
    "unknown": "is left open for",
}


def _statement(conclusion: Conclusion) -> Math:
    return formula(parse_conjecture(conclusion.text).statement, conclusion.text)


def conclusion_steps(conclusion: Conclusion) -> list[Step]:
    """Each verdict in one sentence with its scope, the overall one first, and then the argument."""
    first, *others = sorted(conclusion.scopes, key=lambda s: s.verdict != conclusion.verdict)
    verdicts = [f"It {_VERBS[scope.verdict]} {scope.text}." for scope in others]
    opening = f" {_VERBS[first.verdict]} {first.text}."
    if first.verdict != conclusion.verdict:
        opening = f" is left open. It{opening}"
    steps = [Sentence("The statement ", _statement(conclusion), opening), *verdicts]
    return [*steps, *_argument_steps(conclusion)]


def show_conclusion(conclusion: Conclusion, sought: str) -> None:
    """Print the verdict, a row for each scope, and the argument. `sought` names the case."""
    headline: str = conclusion.verdict
    if conclusion.all_classes:
        headline = "proved" if conclusion.verdict == "proved" else "there is no example"
    elif conclusion.example is None and conclusion.verdict != "unknown":
        headline = f"no {sought} within the scopes below"
    say(f"{conclusion.text}: {headline}", style="bold")
    say()
    rows = tuple((scope.verdict, scope.text) for scope in conclusion.scopes)
    show_table(Table(("verdict", "scope"), rows))
    say()
    show_steps(_argument_steps(conclusion), indent=0)


def _argument_steps(conclusion: Conclusion) -> list[Step]:
    """The case that was found, or the theorems of the proof, or what was not searched."""
    assumed = assumes_sentences(conclusion.assumes)
    if conclusion.example:
        truth = "true" if conclusion.verdict == "found" else "false"
        ending = Sentence("So ", _statement(conclusion), f" is {truth} here.")
        return [*conclusion.example.steps, ending, *assumed]
    if conclusion.theorems:
        return ["Z3 derives this from the following.", *conclusion.theorems, *assumed]
    if conclusion.all_classes:
        return ["Z3 derives this by logic and arithmetic alone."]
    unsearched = [f"Not searched: {conclusion.not_searched}."] if conclusion.not_searched else []
    return [*assumed, *unsearched, "Nothing is claimed outside these scopes."]

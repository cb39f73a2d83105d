"""`compare`: which of some definitions imply which, with a class for each missing arrow."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.definitions.comparing import Survey, truth_of
from limitcheck.checkers.definitions.proving import ON_Z3, impossible
from limitcheck.checkers.kinds.notion_laws import PROPERTIES
from limitcheck.checkers.runner.pools import Pool
from limitcheck.outputs import write_class
from limitcheck.render.assumed import assumes_sentences
from limitcheck.render.pictures.canvas import Picture
from limitcheck.render.pictures.implication_picture import draw_implications, simplest_arrows
from limitcheck.render.progress import Progress
from limitcheck.spec import InputError, Judgement, Step, Table, holds, limits, vacuous, violated
from limitcheck.spec.definitions.library import Define, Library, builtin_definitions
from limitcheck.spec.definitions.theorems import Condition, name_of
from limitcheck.spec.errors import located
from limitcheck.spec.formats import parse_class
from limitcheck.spec.formats.documents import Document
from limitcheck.spec.formats.files import made_folder
from limitcheck.spec.generation import HypothesisClass
from limitcheck.spec.wording import counted
from limitcheck.stamps import Saved, Stamped

CONDITIONS = 40
_BRIEF_ROWS = 16
_REPLAY_SECONDS = 20.0


def _condition(library: Library, given: str) -> Condition:
    notion = given.strip().lower().replace("_", "-") if isinstance(given, str) else ""
    return notion if notion in PROPERTIES else library.find(given)


class SettledPair(Document):
    """`class_data`, which is `class` in JSON, refutes the pair. It is shaped like a class file."""

    premise: str
    conclusion: str
    verdict: Literal["proved", "refuted", "unknown"]
    class_data: Annotated[dict[str, Any] | None, Field(alias="class")] = None

    @property
    def hypotheses(self) -> HypothesisClass | None:
        """The class that meets the premise and not the conclusion."""
        return None if self.class_data is None else parse_class(self.class_data)

    def judge(self, library: Library) -> Judgement:
        premise, conclusion = (_condition(library, x) for x in (self.premise, self.conclusion))
        if self.verdict == "proved" and self.class_data is None:
            proof = impossible({premise: True, conclusion: False})
            return holds(*proof.reasons) if proof else vacuous("Z3 finds no proof.")
        if self.verdict != "refuted" or (hypotheses := self.hypotheses) is None:
            raise InputError("a saved pair is either proved, or refuted by a class")
        first, second = (truth_of(x, hypotheses, _REPLAY_SECONDS) for x in (premise, conclusion))
        if first.holds is False or second.holds:
            return violated(f"The class {hypotheses!r} does not separate them.")
        if first.holds is None or second.holds is None:
            return vacuous(f"They could not both be decided on {hypotheses!r}.")
        step = f"The class {hypotheses!r} meets the first and not the second."
        return holds(step, *assumes_sentences((*first.assumes, *second.assumes)))


class Pair(SettledPair):
    reasons: tuple[str, ...] = ()
    """The theorems that a proof uses beside the two definitions."""
    through: tuple[str, ...] = ()
    """The definitions between the two, if the pair is proved by a chain of others."""
    assumes: tuple[str, ...] = ()


class SavedComparison(Saved):
    """The settled pairs. Those that follow from a chain of others are left out."""

    kind: Literal["comparison"] = "comparison"
    define: dict[str, str]
    pairs: Annotated[tuple[SettledPair, ...], Field(min_length=1)]

    def replay(self, claims: Path | None = None) -> Iterator[tuple[str, Judgement]]:
        with located("define"):
            library = Library.of(self.define)
        for pair in self.pairs:
            verb = "implies" if pair.verdict == "proved" else "does not imply"
            with located("pairs"):
                yield f"{pair.premise} {verb} {pair.conclusion}", pair.judge(library)


class ComparedDefinitions(Answer, Stamped):
    """Every ordered pair of the `definitions`. The brief account dwells on those in `asked`."""

    kind: Literal["compare"] = "compare"
    definitions: tuple[str, ...]
    asked: tuple[str, ...]
    define: dict[str, str]
    pairs: tuple[Pair, ...]
    classes_tried: int
    stopped: str | None

    @property
    def headline(self) -> str:
        tally = Counter(pair.verdict for pair in self.pairs)
        verdicts = (f"{tally[v]} {v}" for v in ("proved", "refuted", "unknown") if tally[v])
        return f"{counted(len(self.pairs), 'implication')}: {', '.join(verdicts)}"

    @property
    def success(self) -> bool | None:
        return None if self._with("unknown") else True

    def _with(self, verdict: str) -> list[Pair]:
        return [pair for pair in self.pairs if pair.verdict == verdict]

    def _graph(self) -> Any:
        proved = ((pair.premise, pair.conclusion) for pair in self._with("proved"))
        return simplest_arrows(self.definitions, proved)

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        yield self.headline
        graph = self._graph()
        rows = [(" ⇔ ".join(g), ", ".join(weaker[0] for weaker in graph[g]) or "—") for g in graph]
        if self._with("proved"):
            yield "For every class (the other proved implications are chains of these):"
            yield Table(
                ("definition", "implies"), tuple(r for r in rows if r[1] != "—" or "⇔" in r[0])
            )
        if explain:
            yield from dict.fromkeys(reason for pair in self.pairs for reason in pair.reasons)
        asked = [p for p in self._with("refuted") if {p.premise, p.conclusion} & {*self.asked}]
        lacked: dict[tuple[str, str], list[str]] = {}
        for pair in self._with("refuted") if explain else asked:
            lacked.setdefault((pair.premise, _in_a_line(pair)), []).append(pair.conclusion)
        cells = [(premise, ", ".join(names), text) for (premise, text), names in lacked.items()]
        if cells:
            yield Table(
                ("meets", "but not", "class"), tuple(cells[: None if explain else _BRIEF_ROWS])
            )
            yield "Parameters and grid coordinates are natural numbers unless a range is given."
        if len(cells) > _BRIEF_ROWS and not explain:
            yield f"There are {len(cells) - _BRIEF_ROWS} more rows; see --explain."
        if unknown := [f"{pair.premise} ⇒ {pair.conclusion}" for pair in self._with("unknown")]:
            why = (
                self.stopped or f"Z3 found no proof, and {self.classes_tried} classes no refutation"
            )
            yield f"Unknown, because {why}: {'; '.join(unknown)}."
        yield from assumes_sentences(phrase for pair in self.pairs for phrase in pair.assumes)

    def picture(self) -> Picture:
        """The diagram of the implications."""
        caption = "Each condition implies those that it points to. Those in one box are equivalent."
        missing = "Any other implication is refuted."
        if unknown := self._with("unknown"):
            missing = f"Any other is refuted, except {len(unknown)} that could not be settled."
        return draw_implications(self._graph(), f"{caption} {missing}")

    def write_classes(self, folder: FilePath) -> None:
        """Write each separating class to a class file, such as `euc-not-angluin.toml`."""
        made_folder(folder)
        stems = {
            name: name if re.fullmatch(r"[\w-]{1,80}", name, re.ASCII) else f"expression-{place}"
            for place, name in enumerate(self.definitions, 1)
        }
        for pair in self._with("refuted"):
            path = Path(folder, f"{stems[pair.premise]}-not-{stems[pair.conclusion]}.toml")
            write_class(path, pair.class_data or {})

    def evidence(self) -> dict[str, Any] | None:
        fields = {"premise", "conclusion", "verdict", "class_data"}
        direct = (pair for pair in self.pairs if not pair.through)
        pairs = [
            p.model_dump(include=fields, by_alias=True) for p in direct if p.verdict != "unknown"
        ]
        content = {"define": self.define, "pairs": pairs}
        return SavedComparison.model_validate(content).data() if pairs else None

    def _repr_html_(self) -> str:
        return self.picture().svg + super()._repr_html_()


def _in_a_line(pair: Pair) -> str:
    """A separating class by the formulas of its file."""
    data = pair.class_data or {}
    if "regions" in data:
        sizes = (f"{'∩'.join(r['in']) or 'none'}: {r['size']}" for r in data["regions"])
        return f"Venn regions of the sizes {', '.join(sizes).replace('inf', '∞')}"
    if "name" in data:
        return str(data["name"])
    sets = [f"{{{text}}}" for text in data.get("hypotheses", {}).values()]
    for entry in data.get("families", {}).values():
        each = f" for each {entry['parameters']}" if "parameters" in entry else ""
        change = next((words for key, words in _CHANGES.items() if key in entry), "")
        sets.append(f"{{{entry['support']}}}{each}{' in ℤ' * ('where' in entry)}{change}")
    space = "ℤ" if "domain" in data else ("ℕ", "ℕ²", "ℕ³")[data.get("point", "").count(",")]
    return f"on {space}: {'; '.join(sets)}"


_CHANGES = {
    "optional": ", with any more points",
    "add_finite": ", with finitely many more points",
    "remove_finite": ", less finitely many points",
}


def compare(
    *definitions: str | list[str] | tuple[str, ...],
    define: Define = None,
    svg: FilePath | None = None,
    classes: FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> ComparedDefinitions:
    """Prove or refute every implication between some definitions, or notions of generatability.

    One definition is compared with the built-in ones, and with none given, all that have a name
    are. The answer has `pairs`, each with `premise`, `conclusion`, `verdict` and, if it is refuted,
    `hypotheses`. `svg` is a file for the diagram, and `classes` a folder for separating classes.
    """
    with Progress("comparing the definitions", timeout, define) as progress:
        library = Library.of(define)
        flat = (x for g in definitions for x in (g if isinstance(g, list | tuple) else [g]))
        asked = list(dict.fromkeys(_condition(library, given) for given in flat))
        others = builtin_definitions() if asked else library.named
        more = [library.named[name] for name in others] if len(asked) < 2 else []
        survey = Survey(list(dict.fromkeys([*asked, *more])))
        limits.at_most(CONDITIONS, len(survey.conditions), "definitions to compare")
        survey.run(Pool(progress.deadline, jobs, scheduler))
    names = tuple(map(name_of, survey.conditions))
    found: dict[tuple[int, int], dict[str, Any]] = {
        a: {"verdict": "unknown"} for a in survey.open()
    }
    for arrow, chain in survey.chains().items():
        through = [names[place] for place in chain[1:-1]]
        found[arrow] = {"verdict": "proved", "through": through, "assumes": [ON_Z3]}
    for arrow, proof in survey.proved.items():
        found[arrow]["reasons"] = proof.reasons
    for arrow, (data, assumes) in survey.refuted.items():
        found[arrow] = {"verdict": "refuted", "class": data, "assumes": assumes}
    answer = ComparedDefinitions(
        definitions=names,
        asked=tuple(map(name_of, asked)) or names,
        define=dict(library.own),
        pairs=tuple(
            Pair(premise=names[a], conclusion=names[b], **found[a, b]) for a, b in sorted(found)
        ),
        classes_tried=survey.tried,
        stopped=survey.stopped,
        budgets={"timeout": timeout},
    )
    if svg is not None:
        answer.picture().save(svg)
    if classes is not None:
        answer.write_classes(classes)
    return answer

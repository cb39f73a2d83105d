"""`analyze`: NC_n of a class with its witnesses, and the notions of generatability that it has."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from limitcheck import DEFAULT_TIMEOUT
from limitcheck.answers import FilePath
from limitcheck.building import ClassOrName, as_class
from limitcheck.checkers.kinds.analysis import Analysis
from limitcheck.checkers.kinds.deciding import all_notions, growing_facts
from limitcheck.checkers.kinds.engines import ENGINES, snapshots
from limitcheck.checkers.kinds.explanations import explain, listed_witness
from limitcheck.checkers.kinds.implications import known_noise
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.pools import Pool, allowed_jobs, cores
from limitcheck.checkers.runner.processes import follow
from limitcheck.checkers.smt.export import exporting
from limitcheck.questions.analysis_entries import (
    NOT_REACHED,
    UNNAMED,
    USUAL_LEVELS,
    KnownNoiseEntry,
    LevelEntry,
    NotionEntry,
)
from limitcheck.render.progress import Progress
from limitcheck.spec import INF, InputError
from limitcheck.spec.counts import natural
from limitcheck.spec.formats import class_data, describe_class
from limitcheck.spec.formats.files import made_folder, refuse_input
from limitcheck.spec.generation import NOTIONS, HypothesisClass, Unsettled
from limitcheck.spec.kinds.witnesses import Witness

if TYPE_CHECKING:
    from limitcheck.questions.analysis_result import ClassAnalysis

_EXAMPLE_POINTS = 4


def analyze(
    hypotheses: ClassOrName,
    levels: Iterable[int] = USUAL_LEVELS,
    *,
    noise: int | Iterable[int] | None = None,
    engine: str = ENGINES[0],
    lean: FilePath | None = None,
    svg: FilePath | None = None,
    smt2: FilePath | None = None,
    jobs: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "ClassAnalysis":
    """NC_n of a class for all n, with witnesses at the given levels, and the nine notions.

    `noise` gives the levels as the command's option does. `lean` is a file for a Lean proof of
    NC_n, `svg` a folder for the pictures, and `smt2` one for the queries behind the upper bounds.
    If time runs out or the worker crashes, the answer holds what was found until then.
    """
    wanted = levels if noise is None else noise
    wanted = wanted if isinstance(wanted, Iterable) else [wanted]
    listed = [natural(level, "a noise level") for level in wanted]
    with Progress("reading the class", timeout, hypotheses) as progress:
        if lean:
            refuse_input(Path(lean))
        folder, queries = (made_folder(path) if path else None for path in (svg, smt2))
        result = _searched(progress, hypotheses, listed, engine, jobs, queries)
        if lean and (result.hypotheses or not result.stopped):
            progress.update("writing the certificate")
            file = result._certified(Path(lean), progress.deadline)
            result = result._with(certificate=file.data(), _written=file, _unwritten=file.shortfall)
    if folder:
        result._pictures = drawn = {}
        try:
            for picture in result._drawings():
                picture.save(folder / f"{picture.name}.svg")
                drawn[picture.name] = picture
        except Stopped as reason:
            result._unwritten = f"not every picture was drawn: {reason}"
    return result


def answer_type() -> "type[ClassAnalysis]":
    """The search does not need it, so the command line loads it while the worker is busy."""
    from limitcheck.questions.analysis_result import ClassAnalysis

    return ClassAnalysis


def _searched(
    progress: Progress,
    given: ClassOrName,
    levels: Sequence[int],
    engine: str,
    jobs: int | None,
    smt2: Path | None,
) -> "ClassAnalysis":
    """The fullest answer that a worker reaches before the deadline."""
    levels = list(dict.fromkeys(levels)) or [0]
    nothing = Analysis.unknown(levels)

    def search() -> Iterator[dict[str, Any]]:
        allowed_jobs.set(Pool(jobs=jobs).jobs or cores())
        with exporting(smt2, "analyze"):
            yield from findings(as_class(given), levels, engine)

    known: dict[str, Any] = {"_analysis": nothing}
    try:
        for news in follow(progress.deadline, search):
            known |= news
            progress.update(f"NC_{levels[-1]} is {known['_analysis'].at(levels[-1])}")
    except Stopped as reason:
        known["_stopped"] = reason
    if known.get("hypotheses") is None and isinstance(given, HypothesisClass):
        known["_unfiled"] = given
    result = answer_type().model_construct(
        name=UNNAMED if isinstance(given, HypothesisClass) else str(given),
        hypotheses=None,
        levels=tuple(LevelEntry.of(noise, nothing) for noise in levels),
        notions=dict.fromkeys(
            NOTIONS, NotionEntry.model_construct(holds=None, because=NOT_REACHED)
        ),
        budgets={"engine": engine, "timeout": progress.deadline.seconds},
    )
    return result._with(**known)


def findings(
    hypotheses: HypothesisClass, levels: Sequence[int], engine: str = ENGINES[0]
) -> Iterator[dict[str, Any]]:
    """Attributes of the answer, as they improve. The answer is true after each of these updates."""
    with suppress(InputError):  # a class that was built in Python may have no class file
        data = class_data(hypotheses)
        yield {"hypotheses": data, "description": describe_class(hypotheses)}
        yield {"name": data["name"]} if data.get("name") else {}
    yield {"_listed": hypotheses.listed() is not None}
    listed = cache(lambda n, bounds: listed_witness(hypotheses, n, bounds))
    analysis, entries, decided = Analysis.unknown(levels), list[LevelEntry](), 0
    for analysis in snapshots(hypotheses, levels, engine):
        # A deadline must not trade a listed witness for a slightly better bound without one.
        if analysis.settled or not any(entry.witness for entry in entries):
            yield {
                "_analysis": analysis,
                "levels": tuple(LevelEntry.of(n, analysis) for n in levels),
            }
        lower = {n: replace(analysis.at(n), upper=INF, assumes=()) for n in levels}
        entries = [LevelEntry.of(n, analysis, listed(n, lower[n])) for n in levels]
        yield {"_analysis": analysis, "levels": tuple(entries)}
        # Each snapshot starts its facts afresh, and a deadline must not fall on that step back.
        for count, news in _notions(hypotheses, analysis):
            if count >= decided:
                decided = count
                yield news
    proofs: dict[Witness, tuple[str, ...]] = {}
    for witness in analysis.grounds:
        with suppress(InputError):  # naming points can pass a limit that counting them did not
            yield {"_proofs": (proofs := {**proofs, witness: explain(witness, hypotheses)})}
    with suppress(Unsettled, InputError):  # a size may be unknown, or past a limit on counting
        yield {"cardinality": hypotheses.cardinality()}
    if endless := [n for n in levels if analysis.at(n).lower is INF]:
        # A witness at the lowest of these levels is one at every higher level.
        short = replace(analysis.at(min(endless)), lower=_EXAMPLE_POINTS)
        example = {"sample": listed_witness(hypotheses, min(endless), short) or None}
        yield {
            "levels": tuple(e.model_copy(update=example) if e.lower is INF else e for e in entries)
        }


def _notions(
    hypotheses: HypothesisClass, analysis: Analysis
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The notions each time that a rule has added a fact, with how many answers they give."""
    for facts in growing_facts(hypotheses, analysis):
        known = KnownNoiseEntry.model_construct(**vars(known_noise(facts)))
        notions = {
            notion: NotionEntry.model_construct(holds=d.holds, because=d.because, assumes=d.assumes)
            for notion, d in all_notions(facts).items()
        }
        news: dict[str, Any] = {"notions": notions, "known_noise": known}
        if traps := tuple(dict.fromkeys(d.trap for _, d in facts if d.trap)):
            from limitcheck.checkers.kinds.families.sieges import cheapest_trap  # needs isl

            if checked := cheapest_trap(hypotheses, traps):
                news["_trap"] = checked.trap, checked.noise
        answers = (known.first_failing, *(entry.holds for entry in notions.values()))
        yield sum(answer is not None for answer in answers), news

"""The analysis of a class, for the terminal, as JSON and as the steps of a paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from limitcheck.checkers.dimension.summaries import Summary
from limitcheck.cli.render.terminal import heading, say, show_steps, show_table
from limitcheck.spec import INF, Step, Table
from limitcheck.spec.formats.descriptions import show_names
from limitcheck.spec.generation import NOTIONS, Bounds, Infinite
from limitcheck.spec.generation.witnesses import Line, MinimalSubfamily, Witness
from limitcheck.spec.sets.languages import show_points

_ANSWERS = {True: "yes", False: "no", None: "unknown"}
_COLOURS = {"yes": "green", "no": "red", "unknown": "yellow"}
_SHOWN_POINTS = 16


def formula(summary: Summary) -> str | None:
    """NC_n for all n in one line, or a lower bound for all n, if either is known."""
    analysis = summary.analysis
    lines = [str(line) for line in analysis.lines]
    largest = f"max({', '.join(lines)})" if len(lines) > 1 else "".join(lines)
    if analysis.complete:
        return f"NC_n = {largest or 0}"
    quiet, noisy = (analysis.levels.get(noise, Bounds()) for noise in (0, 1))
    if quiet.lower is INF:
        return "NC_n = ∞"
    if noisy.lower is INF:
        return f"NC_n = ∞ for n ≥ 1, and NC_0 is {quiet}"
    return f"NC_n ≥ {largest}; whether that is all is unknown" if lines else None


def progress_text(summary: Summary, noise: int) -> str:
    return f"NC_{noise} is {summary.analysis.levels[noise]}"


def _assumptions(summary: Summary) -> list[str]:
    analysis = summary.analysis
    bounded = [bounds for bounds in analysis.levels.values() if bounds.upper is not INF]
    sources = [bounds.assumes for bounds in bounded] + [d.assumes for d in summary.notions.values()]
    return list(dict.fromkeys(text for texts in sources for text in texts))


def _size(summary: Summary) -> list[str]:
    if summary.cardinality is None:
        return []
    if isinstance(summary.cardinality, Infinite):
        return [f"It is infinite and {summary.cardinality}."]
    noun = "hypothesis" if summary.cardinality == 1 else "hypotheses"
    return [f"It has {summary.cardinality:,} distinct {noun}."]


def _responsible(line: Line, witness: Witness) -> str:
    if not isinstance(witness, MinimalSubfamily):
        return f"{line}: {witness}"
    shared = {0: "no point", 1: "1 point"}.get(line.intercept, f"{line.intercept} points")
    return (
        f"{line}: the hypotheses {show_names(witness.members)} share {shared}, and infinitely "
        "many when any one is left out."
    )


def _reasons(summary: Summary) -> Iterator[str]:
    analysis = summary.analysis
    yield from (_responsible(line, witness) for line, witness in analysis.lines.items())
    schemes = (bounds.witness for bounds in analysis.levels.values() if bounds.lower is INF)
    yield from (f"∞: {scheme}" for scheme in dict.fromkeys(schemes))
    if analysis.complete and not analysis.lines:
        yield "No sample has a finite closure other than ⊥."
    yield from (f"Assumes {text}." for text in _assumptions(summary))


def _witness(summary: Summary, noise: int) -> str:
    lower, points = summary.analysis.levels[noise].lower, summary.samples.get(noise)
    if points is None:
        return "of any size" if lower is INF else f"{lower} points, not listed" if lower else "none"
    if len(points) > _SHOWN_POINTS:
        return f"{show_points(points[:_SHOWN_POINTS])} and {len(points) - _SHOWN_POINTS:,} more"
    return show_points(points) if points else "none"


def _levels(summary: Summary, levels: Sequence[int]) -> Table:
    known = summary.analysis.levels
    rows = tuple((str(n), str(known[n]), _witness(summary, n)) for n in levels)
    return Table(("n", "NC_n", "witness"), rows)


def _notions(summary: Summary) -> Table:
    rows = tuple(
        (f"{key} ({NOTIONS[key].definition})", _ANSWERS[decision.holds], " ".join(decision.because))
        for key, decision in summary.notions.items()
    )
    return Table(("generatable", "holds", "because"), rows)


def show_analysis(title: str, summary: Summary, levels: Sequence[int]) -> None:
    say(title, style="bold")
    show_steps([*summary.description, *_size(summary)])
    heading(formula(summary) or "NC_n, level by level")
    show_steps(_reasons(summary))
    say()
    show_table(_levels(summary, levels), indent=2)
    heading("Generatable?")
    for notion, answer, because in _notions(summary).rows:
        say(f"{answer:<8}{notion}", style=_COLOURS[answer], indent=2)
        say(because, style="dim", indent=10)


def analysis_steps(summary: Summary, levels: Sequence[int]) -> list[Step]:
    """The same content, to be read as one paragraph."""
    result = (
        [f"Its Noisy Closure dimension satisfies {text}."] if (text := formula(summary)) else []
    )
    return [
        *summary.description,
        *_size(summary),
        *result,
        *_reasons(summary),
        _levels(summary, levels),
        _notions(summary),
    ]


def analysis_json(title: str, summary: Summary, levels: Sequence[int]) -> dict[str, Any]:
    analysis = summary.analysis
    return {
        "name": title,
        "class": summary.data,
        "cardinality": summary.cardinality,
        "formula": formula(summary),
        "levels": [_level_json(summary, noise) for noise in levels],
        "lines": [asdict(line) for line in analysis.lines] if analysis.complete else None,
        "explanation": list(_reasons(summary)),
        "assumes": _assumptions(summary),
        "notions": {key: asdict(decision) for key, decision in summary.notions.items()},
    }


def _level_json(summary: Summary, noise: int) -> dict[str, Any]:
    bounds = summary.analysis.levels[noise]
    return {
        "noise": noise,
        "value": bounds.value,
        "lower": bounds.lower,
        "upper": bounds.upper,
        "witness": summary.samples.get(noise),
        "assumes": () if bounds.upper is INF else bounds.assumes,
    }

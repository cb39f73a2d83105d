"""The experiment's results: a table, JSON and a plot."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

from limitcheck.checkers.experiments.protocol import METHODS, Protocol, Summary
from limitcheck.questions.learned_pattern import Experiment
from limitcheck.render.terminal import heading, printable, say, show_table
from limitcheck.spec import Table

Sources: TypeAlias = tuple[Path, Path] | None

_CAVEAT = "The methods are reconstructed, so these figures neither confirm nor refute the paper's."
_LINES = {
    "greedy": ("#0072b2", "o-"),
    "safe_greedy": ("#009e73", "^--"),
    "svm": ("#d55e00", "s-"),
    "majority": ("#666666", ":"),
}


def experiment_document(
    protocol: Protocol, sources: Sources, summaries: Sequence[Summary], **stamp: Any
) -> Experiment:
    train, test = map(str, sources) if sources else (None, None)
    return Experiment(
        libraries={name: version(name) for name in ("numpy", "scikit-learn")},
        protocol={"train": train, "test": test, **asdict(protocol)},
        results=[asdict(summary) for summary in summaries],
        **stamp,
    )


def _setting(protocol: Protocol, sources: Sources) -> str:
    data = f"Trained on {sources[0]}, tested on {sources[1]}" if sources else "Uniform letters"
    return f"{data}: {protocol.strings:,} strings each over {protocol.alphabet}"


def show_experiment(protocol: Protocol, sources: Sources, summaries: Sequence[Summary]) -> None:
    """One column for each length."""

    def table(rows: dict[str, list[str]]) -> None:
        columns = ("length n", *(str(summary.length) for summary in summaries))
        show_table(Table(columns, tuple((name, *row) for name, row in rows.items())), indent=2)

    say(f"{_setting(protocol, sources)}.")
    heading(f"Test error, median of {protocol.runs} targets")
    table({title: [f"{s.errors[key]:.3f}" for s in summaries] for key, title in METHODS.items()})
    heading("CPU seconds to train and test, median")
    table({METHODS[key]: [f"{s.seconds[key]:.3f}" for s in summaries] for key in ("greedy", "svm")})
    heading(f"Targets, out of {protocol.runs}, on which greedy")
    table(
        {
            "is exact": [str(s.greedy_exact) for s in summaries],
            "loses to SVM": [str(s.greedy_worse_than_svm) for s in summaries],
        }
    )
    say()
    say(_CAVEAT)


def plot(protocol: Protocol, sources: Sources, summaries: Sequence[Summary], kind: str) -> bytes:
    """Error and time against length, as the content of a PNG, SVG or PDF file."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4), layout="constrained")
    errors, times = figure.subplots(1, 2)
    lengths = [summary.length for summary in summaries]
    for key, (colour, style) in _LINES.items():
        medians = [summary.errors[key] for summary in summaries]
        errors.plot(lengths, medians, style, color=colour, label=METHODS[key], clip_on=False)
        if key != "majority":
            times.plot(
                lengths, [summary.seconds[key] for summary in summaries], style, color=colour
            )
    errors.set(ylabel=f"test error, median of {protocol.runs}", ylim=(0, None))
    times.set(ylabel="CPU seconds, median", yscale="log")
    for axes in (errors, times):
        axes.set(xlabel="string length n", xticks=lengths)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=len(_LINES), frameon=False)
    names = sources and (Path(sources[0].name), Path(sources[1].name))
    title = f"{printable(_setting(protocol, names))} (reconstructed methods)"
    figure.suptitle(title, fontsize=10, parse_math=False)
    picture = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a name may have letters that the font lacks
        figure.savefig(picture, format=kind, dpi=160)
    return picture.getvalue()

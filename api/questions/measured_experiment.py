"""`experiment`: the shuffle paper's comparison. It is a measurement, and does not replay."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from limitcheck.answers import Answer, FilePath
from limitcheck.checkers.experiments.protocol import METHODS, Protocol, Summary, perform, plan
from limitcheck.checkers.extras import require_extra
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.checkers.runner.pools import Pool
from limitcheck.checkers.runner.processes import call
from limitcheck.render.progress import Progress
from limitcheck.render.terminal import printable
from limitcheck.spec import InputError, Step, Table
from limitcheck.spec.formats.files import write_file
from limitcheck.stamps import Stamped

_CAVEAT = "The methods are reconstructed, so these figures neither confirm nor refute the paper's."
_LINES = {
    "greedy": ("#0072b2", "o-"),
    "safe_greedy": ("#009e73", "^--"),
    "svm": ("#d55e00", "s-"),
    "majority": ("#666666", ":"),
}


class Experiment(Answer, Stamped):
    """The protocol of an experiment, and a summary for each string length that was finished."""

    kind: Literal["experiment"] = "experiment"
    reconstructed: bool = True
    libraries: dict[str, str]
    protocol: Protocol
    results: list[Summary]
    texts: Annotated[tuple[str, str] | None, Field(exclude=True)]
    stopped: Annotated[str | None, Field(exclude=True)]

    @property
    def headline(self) -> str:
        return f"{self._setting(str)}."

    @property
    def success(self) -> bool | None:
        return None if self.stopped else True

    def _setting(self, name: Callable[[str], str]) -> str:
        data = "Uniform letters"
        if self.texts:
            data = "Trained on {}, tested on {}".format(*map(name, self.texts))
        return f"{data}: {self.protocol.strings:,} strings each over {self.protocol.alphabet}"

    def data(self) -> dict[str, Any]:
        train, test = self.texts or (None, None)
        return super().data() | {
            "protocol": {"train": train, "test": test, **asdict(self.protocol)}
        }

    def steps(self, *, explain: bool = False) -> Iterator[Step]:
        """Each table has one column for each length."""

        def table(rows: dict[str, list[str]]) -> Table:
            columns = ("length n", *(str(summary.length) for summary in done))
            return Table(columns, tuple((name, *row) for name, row in rows.items()))

        done, runs = self.results, self.protocol.runs
        yield self.headline
        if done:
            yield f"Test error, median of {runs} targets"
            yield table({METHODS[key]: [f"{s.errors[key]:.3f}" for s in done] for key in METHODS})
            yield "CPU seconds to train and test, median"
            yield table(
                {METHODS[key]: [f"{s.seconds[key]:.3f}" for s in done] for key in ("greedy", "svm")}
            )
            yield f"Targets, out of {runs}, on which greedy"
            exact = [str(s.greedy_exact) for s in done]
            losses = [str(s.greedy_worse_than_svm) for s in done]
            yield table({"is exact": exact, "loses to SVM": losses})
            yield _CAVEAT
        if self.stopped:
            yield f"Unknown: {self.stopped}."

    def _plot(self, path: FilePath, kind: str) -> None:
        """Draw error and time against length."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(9, 4), layout="constrained")
        errors, times = figure.subplots(1, 2)
        lengths = [summary.length for summary in self.results]
        for key, (colour, style) in _LINES.items():
            medians = [summary.errors[key] for summary in self.results]
            errors.plot(lengths, medians, style, color=colour, label=METHODS[key], clip_on=False)
            if key != "majority":
                times.plot(
                    lengths, [summary.seconds[key] for summary in self.results], style, color=colour
                )
        errors.set(ylabel=f"test error, median of {self.protocol.runs}", ylim=(0, None))
        times.set(ylabel="CPU seconds, median", yscale="log")
        for axes in (errors, times):
            axes.set(xlabel="string length n", xticks=lengths)
            axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside lower center", ncols=len(_LINES), frameon=False)
        title = (
            f"{printable(self._setting(lambda source: Path(source).name))} (reconstructed methods)"
        )
        figure.suptitle(title, fontsize=10, parse_math=False)
        picture = io.BytesIO()
        with warnings.catch_warnings(
            action="ignore"
        ):  # a name may have letters that the font lacks
            figure.savefig(picture, format=kind, dpi=160)
        write_file(Path(path), picture.getvalue())


def experiment(
    train: FilePath | None = None,
    test: FilePath | None = None,
    *,
    length: int | Iterable[int] | None = None,
    strings: int = Protocol.strings,
    runs: int = Protocol.runs,
    alphabet: str = Protocol.alphabet,
    plot: FilePath | None = None,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Experiment:
    """Compare greedy with an SVM on two texts, or else on uniform letters.

    `plot` names a PNG, SVG or PDF file, which is written if every length is finished.
    """
    if (train is None) != (test is None):
        raise InputError("give a TEST text as well as a TRAIN text, or neither")
    kind = Path(plot or "").suffix[1:].lower()
    if plot and kind not in ("png", "svg", "pdf"):
        raise InputError("the name of the plot must end in .png, .svg or .pdf")
    require_extra("experiments", "sklearn", *(["matplotlib"] if plot else []))
    lengths = {length} if isinstance(length, int) else set(length or Protocol.lengths)
    protocol = Protocol(alphabet, tuple(sorted(lengths)), strings, runs)
    sources = (Path(train), Path(test)) if train and test else None
    done: list[Summary] = []
    stopped = None
    with Progress("reading the texts", timeout, train, test) as progress:
        trials = call(progress.deadline, plan, protocol, sources, seed)
        progress.update(f"0 of {len(trials)} lengths done")
        for _, answer in Pool(progress.deadline, jobs).run(perform, trials):
            if isinstance(answer, Stopped):
                stopped = answer
            else:
                done.append(answer)
                progress.update(f"{len(done)} of {len(trials)} lengths done")
    result = Experiment(
        libraries={name: version(name) for name in ("numpy", "scikit-learn")},
        protocol=protocol,
        results=sorted(done, key=lambda summary: summary.length),
        texts=(str(train), str(test)) if sources else None,
        stopped=f"{stopped}, with {len(done)} of {len(trials)} lengths done" if stopped else None,
        seed=seed,
        budgets={"timeout": timeout},
    )
    if plot and not stopped:
        result._plot(plot, kind)
    return result

"""The library of theorems in the folder `lean`, which is compiled once into a cache."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from limitcheck.checkers.proofs import kernel
from limitcheck.checkers.proofs.kernel import Answer
from limitcheck.checkers.runner.deadlines import Stopped, current_deadline


@dataclass(frozen=True)
class Library:
    """A folder of Lean modules that import only each other."""

    folder: Path = kernel.SOURCES

    def modules(self) -> dict[str, str]:
        """The text of each module, each after those that it imports."""
        paths = sorted(self.folder.glob("*.lean"))
        texts = {path.stem: path.read_text(encoding="utf-8") for path in paths}
        imports = {name: re.findall(r"(?m)^import (\w+)", text) for name, text in texts.items()}
        order = TopologicalSorter(imports).static_order()
        return {name: texts[name] for name in order if name in texts}

    def cache(self) -> Path:
        """Where the compiled modules go. A change to any source, or to Lean, gives a new folder."""
        key = hashlib.sha256(repr((kernel.version(), self.modules())).encode()).hexdigest()
        return user_cache_path("limitcheck").absolute() / "lean" / key[:16]

    def check(self, text: str, theorems: Sequence[str]) -> Answer:
        """As `kernel.check`, for a text that imports the library, all of which must compile."""
        if reason := kernel.missing():
            return Answer("not installed", reason)
        cache = self.cache()
        try:
            failure = self._compile(cache)
        except Timeout:
            raise Stopped("time ran out while another process compiled the library") from None
        except OSError as error:
            failure = f"cannot write to {cache} ({error.strerror}); set XDG_CACHE_HOME elsewhere"
        return Answer("failed", failure) if failure else kernel.check(text, theorems, modules=cache)

    def _compile(self, cache: Path) -> str | None:
        """Compile the modules that are not yet in the cache, and give the first error, if any."""
        cache.mkdir(parents=True, exist_ok=True)
        seconds = current_deadline().remaining()
        with FileLock(cache / "lock", timeout=-1 if seconds is None else seconds):
            for name in self.modules():
                compiled, unfinished = cache / f"{name}.olean", cache / f"{name}.unfinished"
                if compiled.exists():
                    continue
                # `sorry` is only a warning, and must fail even in a lemma that nothing uses.
                options = ["-DwarningAsError=true", f"--root={self.folder}", f"--o={unfinished}"]
                source = self.folder / f"{name}.lean"
                if failure := kernel.elaborate([*options, str(source)], modules=cache)[0]:
                    return f"{source.name}: {failure}"
                unfinished.replace(compiled)
        return None

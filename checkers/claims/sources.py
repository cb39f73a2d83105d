"""Running a user's file, folder or package, to find the claims and papers that it defines."""

import re
import sys
import traceback
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from limitcheck.spec import InputError

_RELATIVE_IMPORT = re.compile(rb"^\s*from\s+\.", re.MULTILINE)
_NOT_CLAIMS = ("setup.py", "conftest.py", "__main__.py", "build", "dist", "node_modules")

_script_folders: set[Path] = set()


def package_folder(name: str) -> Path | None:
    """The folder of an installed package, such as `mine` or `mine.lemmas`. Nothing is imported."""
    top, *below = name.split(".")
    if not all(map(str.isidentifier, (top, *below))) or top in sys.stdlib_module_names:
        return None
    try:
        spec = find_spec(top)
    except ValueError:
        return None
    places = (spec and spec.submodule_search_locations) or ()
    return next(filter(Path.is_dir, (Path(place, *below) for place in places)), None)


def python_files(source: Path) -> Iterator[Path]:
    """A file itself, or a folder's Python files, without its build output and environments."""
    if not source.is_dir():
        yield source
        return
    for path in sorted(source.iterdir()):
        if path.name.startswith(".") or path.name in _NOT_CLAIMS:
            continue
        if not path.is_dir():
            yield from [path] * (path.suffix == ".py")
        elif not (
            path.is_symlink() or any((path / n).exists() for n in ("pyvenv.cfg", "conda-meta"))
        ):
            yield from python_files(path)


def modules(source: Path) -> list[ModuleType]:
    """Each module of a file or a folder, run once. What goes wrong in them is an `InputError`."""
    if not source.exists():
        raise InputError("no such file, folder or package")
    sys.dont_write_bytecode = True
    files = [file.parent.resolve() / file.name for file in python_files(source)]
    folder = (source if source.is_dir() else source.parent).resolve()
    try:
        relative = any(_RELATIVE_IMPORT.search(file.read_bytes()) for file in files)
        return [_module(file, folder if relative else None) for file in files]
    except (Exception, SystemExit) as error:
        raise InputError(blame(error, source)) from None


def _module(file: Path, root: Path | None) -> ModuleType:
    """A file in a package, or under `root`, is imported from there. Any other is a script."""
    top = next((f for f in file.parents if not (f / "__init__.py").is_file()), file.parent)
    packages = [folder for folder in file.parents if top in folder.parents]
    if root is not None and top.is_relative_to(root):
        packages.append(root)
    if not packages or file.suffix != ".py" or "." in file.stem:
        return _script(file)
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # so that it can still import its neighbours by name
    package = _loaded(packages[-1].name, packages[-1])
    parts = file.relative_to(packages[-1]).with_suffix("").parts
    return import_module(".".join([package.__name__, *parts]).removesuffix(".__init__"))


def _script(file: Path) -> ModuleType:
    for neighbour in file.parent.glob("*.py"):
        loaded = getattr(sys.modules.get(neighbour.stem), "__file__", None)
        wanted = rb"\b(import|from)\s+%b\b" % re.escape(neighbour.stem).encode()
        elsewhere = loaded and Path(loaded).parent in _script_folders - {file.parent}
        if elsewhere and re.search(wanted, file.read_bytes()):
            raise InputError(f"{neighbour} has the name of {loaded}; verify the two folders apart")
    if file.parent not in _script_folders:
        _script_folders.add(file.parent)
        sys.path.insert(0, str(file.parent))
    return _loaded(file.stem, file)


def _loaded(name: str, path: Path) -> ModuleType:
    """The module of a file or a folder, under its own name unless another module has that."""
    name = name.replace(".", "_") or "_"
    while (spec := _spec(name)) is not None:
        places = [spec.origin, *(spec.submodule_search_locations or ())]
        if any(place and Path(place).resolve() == path.resolve() for place in places):
            return import_module(name)
        name += "_"
    code = path / "__init__.py" if path.is_dir() else path
    loader = SourceFileLoader(name, str(code))
    spec = spec_from_file_location(name, code, loader=loader) if code.exists() else None
    spec = spec or ModuleSpec(name, None)
    spec.submodule_search_locations = [str(path)] if path.is_dir() else None
    module = sys.modules[name] = module_from_spec(spec)
    if code.exists():
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return module


def _spec(name: str) -> ModuleSpec | None:
    try:
        return find_spec(name)
    except ValueError:  # a loaded module with no spec, such as __main__
        return ModuleSpec(name, None)


def blame(error: BaseException, source: Path) -> str:
    """An exception from a user's code in one line, with the last line of theirs that it passed."""
    folder = (source if source.is_dir() else source.parent).resolve()
    theirs = {folder, *(file.parent.resolve() for file in python_files(source))}
    frames = traceback.extract_tb(error.__traceback__)
    place = ""
    for file, line in ((Path(frame.filename), frame.lineno) for frame in frames):
        if file.parent in theirs:
            name = "" if file == folder / source.name else f"{file.relative_to(folder)}, "
            place = f"{name}line {line}: "
    return f"{place}{type(error).__name__}: {error}"

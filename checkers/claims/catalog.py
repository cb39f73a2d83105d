"""Finding claims: those of the installed papers, and those in a user's files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from limitcheck.checkers.claims.claim import AnyClaim, claims_in
from limitcheck.checkers.claims.claim_reports import paper_of, result_of
from limitcheck.checkers.claims.papers import Paper
from limitcheck.checkers.claims.sources import blame, modules, package_folder
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.spec import InputError
from limitcheck.spec.errors import InternalError, located, unknown
from limitcheck.spec.generation import Unsettled

GROUP = "limitcheck.papers"


@dataclass(frozen=True)
class Catalog:
    """Claims by id, the papers that were declared with them, and where a user's claims are."""

    claims: Mapping[str, AnyClaim]
    papers: Mapping[str, Paper]
    sources: Mapping[str, Path] = field(default_factory=dict)

    def with_paper(self, paper: str) -> "Catalog":
        """These claims, and also the installed paper of this id unless one is declared here."""
        if paper in self.papers or paper not in installed():
            return self
        other = _installed_paper(paper)
        claims = {**other.claims, **self.claims}
        return Catalog(claims, {**other.papers, **self.papers}, self.sources)

    def find(self, claim_id: str) -> AnyClaim:
        """A claim from here, or else from an installed paper."""
        claims = self.claims
        if claim_id not in claims and claim_id.partition("@")[0] in claims:  # see `_told_apart`
            return claims[claim_id.partition("@")[0]]
        if claim_id not in claims:
            claims = self.with_paper(paper_of(claim_id)).claims
        if claim_id not in claims:
            raise InputError(unknown("claim", claim_id, claims))
        return claims[claim_id]

    @contextmanager
    def blaming(self, claim_id: str, passing: type[Exception] = Stopped) -> Iterator[None]:
        """Report an exception from a claim's code as the user's, a plug-in's or our own."""
        try:
            yield
        except (MemoryError, Stopped, Unsettled, passing):
            raise
        except Exception as error:
            if source := self.sources.get(claim_id):
                raise InputError(f"{source}: {claim_id}: {blame(error, source)}") from None
            raise _broken(paper_of(claim_id), f"could not check {claim_id}", error) from error


@cache
def installed() -> dict[str, list[EntryPoint]]:
    """The entry points of the installed papers by name, with those of limitcheck first."""
    found: dict[str, list[EntryPoint]] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda p: (not _is_ours(p), p.name)):
        found.setdefault(point.name, []).append(point)
    return found


def _is_ours(point: EntryPoint) -> bool:
    return point.module.startswith("limitcheck.")


def _broken(paper: str, what: str, error: BaseException) -> Exception:
    point = installed()[paper][-1]
    if _is_ours(point):
        return InternalError(f"the paper {paper!r} {what}")
    folder = package_folder(point.module.partition(".")[0])
    cause = blame(error, folder) if folder else f"{type(error).__name__}: {error}"
    package = point.dist.name if point.dist else point.module
    return InputError(
        f"the paper {paper!r} ({point.value}) {what}: {cause}. "
        f"Mend or uninstall the package {package}, or name the other papers"
    )


def _by_id(claims: Iterable[AnyClaim]) -> dict[str, AnyClaim]:
    found: dict[str, AnyClaim] = {}
    for claim in claims:
        if found.setdefault(claim.id, claim) is not claim:
            raise InputError(f"two claims have the id {claim.id!r}")
    return found


def _claims_of(paper: Paper) -> list[AnyClaim]:
    """A paper's claims in the order of its results, each result's own claim before its parts."""
    claims = list(paper.claims)
    for claim in claims:
        if not claims_in(claim):
            raise InputError(f"the claims of the paper {paper.id!r} include {claim!r:.60}")
        if paper_of(claim.id) != paper.id:
            raise InputError(f"the id {claim.id!r} must begin with its paper's, '{paper.id}/'")
    order = [f"{paper.id}/{result.id}" for result in paper.results]
    order += [result_of(claim.id) for claim in claims]
    return sorted(claims, key=lambda c: (order.index(result_of(c.id)), c.id.count("/")))


@cache
def _installed_paper(name: str) -> Catalog:
    point, *others = installed()[name]
    try:
        if others:
            raise InputError(f"{point.value} is installed under the same name")
        paper = point.load()
        if not isinstance(paper, Paper) or paper.id != name:
            raise InputError(f"the entry point must name a Paper whose id is {name!r}")
        return Catalog(_by_id(_claims_of(paper)), {name: paper})
    except (Exception, SystemExit) as error:
        raise _broken(name, "could not be loaded", error) from error


def preload(selection: Sequence[str]) -> None:
    """Import the built-in papers that a selection names, so that no worker has to."""
    named = {word.partition("/")[0] for word in selection}
    for name, points in installed().items():
        if all(map(_is_ours, points)) and (name in named or not named):
            _installed_paper(name)


@cache
def _source(source: Path) -> Catalog:
    with located(source):
        values = [value for module in modules(source) for value in vars(module).values()]
        papers: dict[str, Paper] = {}
        for paper in (value for value in values if isinstance(value, Paper)):
            if papers.setdefault(paper.id, paper) is not paper:
                raise InputError(f"two papers have the id {paper.id!r}")
        try:
            declared = [claim for paper in papers.values() for claim in _claims_of(paper)]
        except Exception as error:
            raise InputError(blame(error, source)) from None
        claims = _by_id([*declared, *(claim for value in values for claim in claims_in(value))])
        if not claims:
            raise InputError("no claims found; assign each Claim(...) to a top-level name")
        return Catalog(claims, papers, dict.fromkeys(claims, source))


def _checked(parts: Sequence[Catalog]) -> Catalog:
    """The parts as one, once every id that their claims mention has been found."""
    catalog = Catalog(
        _by_id(claim for part in parts for claim in part.claims.values()),
        {key: paper for part in parts for key, paper in part.papers.items()},
        {key: source for part in parts for key, source in part.sources.items()},
    )
    for claim in catalog.claims.values():
        for field_name, ids in (("rests_on", claim.rests_on), ("repaired_by", claim.repaired_by)):
            for other in ids:
                with located(f"{claim.id}: {field_name}"):
                    if catalog.find(other) is claim:
                        raise InputError("a claim cannot name itself")
    return catalog


def of_papers(names: Iterable[str]) -> Catalog:
    """The claims of these installed papers."""
    return _checked([_installed_paper(name) for name in names])


def of_sources(sources: Iterable[Path]) -> Catalog:
    """The claims of these files and folders. A name that is neither may be a package's."""
    found = (s if s.exists() else package_folder(str(s)) or s for s in sources)
    return _checked(list(_told_apart(map(_source, found))))


def _told_apart(parts: Iterable[Catalog]) -> Iterator[Catalog]:
    """A claim whose id an earlier file has used becomes `ID@2` if its file is the second."""
    taken: dict[str, AnyClaim] = {}
    for number, part in enumerate(parts, start=1):
        clashes = {k for k, claim in part.claims.items() if taken.setdefault(k, claim) is not claim}
        ids = {key: f"{key}@{number}" if key in clashes else key for key in part.claims}
        claims = {
            ids[key]: _renamed(claim, ids) if clashes else claim
            for key, claim in part.claims.items()
        }
        yield Catalog(claims, part.papers, {ids[key]: at for key, at in part.sources.items()})


def _renamed(claim: AnyClaim, ids: Mapping[str, str]) -> AnyClaim:
    """A claim rests on the claims of its own file, and is repaired by them."""
    rests_on, repaired_by = (
        tuple(ids.get(key, key) for key in keys) for keys in (claim.rests_on, claim.repaired_by)
    )
    finding = claim.finding and replace(claim.finding, repaired_by=repaired_by)
    return replace(claim, id=ids[claim.id], rests_on=rests_on, finding=finding)


def paper_claims(paper: str) -> Mapping[str, AnyClaim]:
    """The claims of one installed paper, by id, in the paper's order."""
    return _installed_paper(paper).claims


def builtin_claims() -> Mapping[str, AnyClaim]:
    """The claims of the papers that come with limitcheck."""
    return of_papers(name for name, (point, *_) in installed().items() if _is_ours(point)).claims


def _matches(claim_id: str, pattern: str) -> bool:
    glob = pattern.lower().rstrip("/")
    names = (claim_id.lower(), claim_id.lower().partition("/")[2])
    return any(fnmatchcase(name, g) for name in names for g in (glob, f"{glob}/*"))


def matching(ids: Sequence[str], patterns: Sequence[str]) -> list[str]:
    """The ids that any glob matches. An id also brings its parts, and the paper may be left out."""
    for pattern in patterns:
        if not any(_matches(claim_id, pattern) for claim_id in ids):
            raise InputError(unknown("claim", pattern, [*ids, *map(result_of, ids)]))
    return [key for key in ids if not patterns or any(_matches(key, p) for p in patterns)]


def interpret(selection: Sequence[str]) -> tuple[list[Path], list[str]]:
    """The files, folders and packages among the words of a command, and the patterns.

    A word that could be a folder or a package is a pattern if it matches a claim without it.
    """
    words = list(dict.fromkeys(selection))
    paths = [w for w in words if w.lower().endswith(".py") or w.startswith((".", "/"))]
    sources, patterns = list(map(Path, paths)), []
    for word in (word for word in words if word not in paths):
        folder = Path(word) if word and Path(word).is_dir() else package_folder(word)
        if folder and not any(_matches(key, word) for key in _ids_beside(sources, word)):
            sources.append(folder)
        else:
            patterns.append(word)
    return sources, patterns


def _ids_beside(sources: Sequence[Path], word: str) -> list[str]:
    if sources:
        return [key for source in sources for key in _source(source).claims]
    named = word.partition("/")[0]
    return list(paper_claims(named) if named in installed() else builtin_claims())


def catalog_for(sources: Sequence[Path], patterns: Sequence[str]) -> Catalog:
    """The claims among which the patterns choose: the user's if there are any.

    Otherwise they are the installed papers', and only the named ones' if each pattern names one.
    """
    if sources:
        return of_sources(sources)
    named = {pattern.partition("/")[0] for pattern in patterns}
    only = named if named and named <= set(installed()) else installed()
    return of_papers(name for name in installed() if name in only)

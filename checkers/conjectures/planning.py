"""Reading a blueprint off a model of the facts about all classes, and judging the class built."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from limitcheck.checkers.conjectures.blueprints import RIVALS, Blueprint
from limitcheck.checkers.conjectures.class_facts import Profile
from limitcheck.checkers.conjectures.conclusions import Example
from limitcheck.checkers.conjectures.evaluation import Evaluation
from limitcheck.checkers.conjectures.evidence import Evidence
from limitcheck.checkers.conjectures.given import from_file
from limitcheck.checkers.conjectures.language import Conjecture, KnownLevel
from limitcheck.checkers.conjectures.symbolic import Inquiry, allowed
from limitcheck.checkers.conjectures.theory import QUICK_SECONDS, Posed
from limitcheck.checkers.conjectures.trials import witnesses_in
from limitcheck.checkers.kinds.envelopes import envelope
from limitcheck.checkers.kinds.notion_laws import COUNTABLE, FINITE
from limitcheck.checkers.runner.deadlines import current_deadline
from limitcheck.checkers.smt.gateway import Problem, Sat, Symbolic
from limitcheck.spec import INF, InputError, Size
from limitcheck.spec.errors import InternalError
from limitcheck.spec.formats.documents import portable
from limitcheck.spec.generation import Unsettled
from limitcheck.spec.kinds.witnesses import Line

_SHARES_A_TAIL = "non-uniform-noise-independent-positives"


def build(inquiry: Inquiry) -> Example | None:
    """Classes that are built from the lines of a model, if they are found to meet the goal.

    Variables that the statement relates get one and the same class.
    """
    conjecture = inquiry.conjecture
    posed = Posed(inquiry, alike=conjecture.relates_classes())
    problem, integers = posed.problem, posed.translation.integers
    named = {name: posed.classes.profile(name) for name in conjecture.classes}
    profiles = list({id(profile): profile for profile in named.values()}.values())
    problem.require(*posed.theorems.values())
    problem.require(*(fact for profile in profiles for fact in _buildable(problem, profile)))
    model = posed.solve()
    if not isinstance(model, Sat):
        return None
    for wish in _wishes(problem, profiles):
        if isinstance(better := posed.solve(wish, seconds=QUICK_SECONDS), Sat):
            model = better
            problem.require(wish)
    lines = [line for profile in profiles for line in profile.lines]
    for cost in (
        problem.sum(integers.values()),
        problem.sum(line.slope for line in lines),
        problem.sum(line.intercept for line in lines),
        problem.sum(p.core.finite + p.size.finite + p.first_failing.finite for p in profiles),
        *integers.values(),
    ):
        model, settled = problem.minimise(model, [cost], seconds=allowed(QUICK_SECONDS))
        if not settled:
            break
    plans = {n: _blueprint(model, p, conjecture, plane=len(profiles) > 1) for n, p in named.items()}
    try:
        classes = {name: from_file(plan.class_file()) for name, plan in plans.items()}
        judge = Evidence(classes, conjecture, plans)
        with current_deadline().within(inquiry.patience).applied():
            example = Evaluation(judge, posed.translation.values(model)).example(inquiry.goal)
    except (InputError, Unsettled):  # a number is too long for a file, or a notion stays undecided
        return None
    if example is None and conjecture.is_plain():
        raise InternalError(f"{plans} does not meet the goal for which it was built")
    built = {name: portable(plan.model_dump(exclude_defaults=True)) for name, plan in plans.items()}
    return example and replace(example, built=built, witnesses=witnesses_in(judge, plans))


def _buildable(problem: Problem, profile: Profile) -> Iterator[Symbolic]:
    """A blueprint has one line of each slope, and needs hypotheses for it.

    It lacks Definition 2.6 only if it lacks A.2 too.
    """
    needed = [problem.choose(_reaches_core(problem, profile), 0, 1)]
    for index, line in enumerate(profile.lines):
        earlier = profile.lines[:index]
        for other in earlier:
            yield problem.implies(line.slope == other.slope, line.intercept == other.intercept)
        repeated = problem.any(line.slope == other.slope for other in earlier)
        needed.append(problem.choose(repeated, 0, line.slope))
    yield problem.any(
        [profile.core.plus, profile.size.plus, problem.sum(needed) <= profile.size.finite]
    )
    if "non-uniform" in profile.has:
        yield profile.has["non-uniform"] == profile.has["non-uniform-noise-dependent"]


def _reaches_core(problem: Problem, profile: Profile) -> Symbolic:
    return profile.lines[0].intercept == profile.core.finite


def _wishes(problem: Problem, profiles: Sequence[Profile]) -> Iterator[Symbolic]:
    """What makes a class easier to read, with the most important first."""
    for profile in profiles:
        yield from (profile.has[FINITE], profile.has[COUNTABLE], profile.core.plus)
        yield from (profile.has[name] for name in RIVALS if name in profile.has)
        yield problem.negation(profile.noisy_infinite)
        first, *others = profile.lines
        yield problem.all(
            problem.all([line.slope == first.slope, line.intercept == first.intercept])
            for line in others
        )
        yield _reaches_core(problem, profile)


def _blueprint(model: Sat, profile: Profile, conjecture: Conjecture, *, plane: bool) -> Blueprint:
    finite = not model.truth(profile.size.plus)
    infinity = "countable" if model.truth(profile.has[COUNTABLE]) else "uncountable"
    size = model.integer(profile.size.finite) if finite else infinity
    core = model.integer(profile.core.finite)
    found = [Line(model.integer(ln.slope), model.integer(ln.intercept)) for ln in profile.lines]
    lines: list[tuple[Size, Size]] = [(line.intercept, line.slope) for line in envelope(found)]
    if model.truth(profile.closure_infinite):
        lines = [(INF, 1)]
    elif model.truth(profile.noisy_infinite):
        lines = [(found[1].intercept, INF)]
    has = {name: model.truth(fact) for name, fact in profile.has.items()}
    shared = has[_SHARES_A_TAIL] if _SHARES_A_TAIL in conjecture.names() else None
    lacked = [name for name in RIVALS if not has.get(name, True)]
    plan = {"core": core, "lines": lines, "lacks": lacked[-1] if lacked else None}
    if conjecture.uses(KnownLevel) and not model.truth(profile.first_failing.plus):
        plan |= {"lacks": "in-the-limit", "from_level": model.integer(profile.first_failing.finite)}
    plan = {"core": INF} if model.truth(profile.core.plus) else {**plan, "shared_tail": shared}
    return Blueprint.model_validate({**plan, "size": size, "plane": plane})

"""The protocol's suite `attack`: a program in any language, made to look like a generator."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self

from limitcheck.checkers.conformance.messages import ATTACK_SUITE, AttackReply, Message
from limitcheck.checkers.conformance.programs import Program, Timeouts
from limitcheck.checkers.conformance.sessions import NoAnswer, Session, Silence, Skipped
from limitcheck.checkers.runner.deadlines import Stopped
from limitcheck.spec import InputError
from limitcheck.spec.formats.codecs import read_point
from limitcheck.spec.formats.documents import portable
from limitcheck.spec.generation import Generator, Point, Undefined
from limitcheck.spec.sets.languages import Language


class ProgramFailed(Undefined):
    """The program gave no answer. If it `hung`, each further try costs the whole wait again."""

    def __init__(self, reason: str, hung: bool = False) -> None:
        super().__init__(reason)
        self.hung = hung


class AttackedProgram:
    """One process that plays game after game, and is started again after it has broken.

    Entering says hello, and raises `InputError` if the program cannot be attacked at all. In a
    game, a crash, a silence, an `error` or a malformed line is a round with no output. A `skip`
    raises `Stopped`, because nothing can be said about a program that chooses its games.
    """

    def __init__(
        self,
        command: Sequence[str],
        universe: Language,
        timeouts: Timeouts,
        *,
        needs_noise: bool = False,
    ) -> None:
        self._session, self._universe = Session(partial(Program, command, timeouts)), universe
        self._failure: ProgramFailed | None = None
        self.needs_noise = needs_noise

    def __enter__(self) -> Self:
        with suppress(ProgramFailed), self._talking():
            offer = self._session.begin_case()
            if ATTACK_SUITE in offer.suites:
                self.needs_noise |= bool(offer.needs_noise)
                return self
        self._session.close()
        wanted = f'the program must answer hello with "{ATTACK_SUITE}" among its suites'
        raise InputError(f"{wanted}. {self._failure}" if self._failure else wanted)

    def __exit__(self, *error: object) -> None:
        self._session.close()

    def start(self, noise: int | None = None) -> Generator:
        """Begin a game, which ends the last one. The noise level is sent only if it is needed."""
        self._failure, told = None, {"noise": noise} if self.needs_noise else {}
        with suppress(ProgramFailed), self._talking():
            self._session.begin_case()
            self._session.ask(Message.model_validate({"op": "start", **told}), Message)
        return self

    def observe(self, example: Point) -> Point:
        """The output of a round. Once a process has broken, the rest of its game has none."""
        if self._failure is not None:
            raise self._failure
        request = Message.model_validate({"op": "observe", "example": portable(example)})
        with self._talking(ends_game=False):
            output = self._session.ask(request, AttackReply).output
        try:
            return read_point(output, self._universe)
        except InputError as error:
            raise ProgramFailed(f"Its output {error}.") from None

    @contextmanager
    def _talking(self, *, ends_game: bool = True) -> Iterator[None]:
        """Turn a fault into `ProgramFailed`. An `error` in one round need not end the game."""
        try:
            yield
        except Skipped as skip:
            self._session.close()
            raise Stopped(f"the program skipped a game, saying {str(skip)!r}") from None
        except NoAnswer as fault:
            reason = "\n".join(map(str, reversed(self._session.account(fault))))
            failure = ProgramFailed(reason, hung=isinstance(fault, Silence))
            self._failure = failure if ends_game or not self._session.running else None
            raise failure from None

"""The protocol's suite `attack`: a program in any language, made to look like a generator."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from limitcheck.checkers.conformance.messages import ATTACK_SUITE, AttackReply, Message
from limitcheck.checkers.conformance.programs import Program, Timeouts
from limitcheck.checkers.conformance.sessions import Fault, Refusal, Session, Silence, Skipped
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
        self._command, self._universe, self._timeouts = command, universe, timeouts
        self._session: Session | None = None
        self._failure: ProgramFailed | None = None
        self.needs_noise = needs_noise

    def __enter__(self) -> Self:
        try:
            with self._talking() as session:
                offer = session.begin_case()
        except ProgramFailed as failure:
            self.close()
            raise InputError(f"the program did not answer hello. {failure}") from None
        if ATTACK_SUITE not in offer.suites:
            self.close()
            raise InputError(
                f'the program must list "{ATTACK_SUITE}" among the suites of its hello'
            )
        self.needs_noise |= bool(offer.needs_noise)
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill the process, and all that it has started."""
        if self._session is not None:
            self._session.peer.stop()
        self._session = None

    def start(self, noise: int | None = None) -> Generator:
        """Begin a game, which ends the last one. The noise level is sent only if it is needed."""
        self._failure, told = None, {"noise": noise} if self.needs_noise else {}
        try:
            with self._talking() as session:
                session.begin_case()
                session.ask(Message.model_validate({"op": "start", **told}), Message)
        except ProgramFailed as failure:
            self._failure = failure
        return self

    def observe(self, example: Point) -> Point:
        """The output of a round. Once a process has broken, the rest of its game has none."""
        if self._failure is not None:
            raise self._failure
        request = Message.model_validate({"op": "observe", "example": portable(example)})
        with self._talking() as session:
            output = session.ask(request, AttackReply).output
        try:
            return read_point(output, self._universe)
        except InputError as error:
            raise ProgramFailed(f"Its output {error}.") from None

    @contextmanager
    def _talking(self) -> Iterator[Session]:
        session = self._session = self._session or Session(Program(self._command, self._timeouts))
        try:
            yield session
        except Skipped as skip:
            self.close()
            raise Stopped(f"the program skipped a game, saying {str(skip)!r}") from None
        except Fault as fault:
            reason = "\n".join(map(str, [fault, *session.peer.evidence()]))
            failure = ProgramFailed(reason, hung=isinstance(fault, Silence))
            if not isinstance(fault, Refusal):
                self._failure = failure
                self.close()
            raise failure from None

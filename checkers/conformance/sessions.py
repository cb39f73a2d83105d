"""A conversation with an implementation, whatever carries it, and the ways it can go wrong."""

import json
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from limitcheck.checkers.conformance.messages import Hello, HelloReply, Message, SkipReply
from limitcheck.spec import InputError, Step
from limitcheck.spec.formats.documents import parse_json, validate
from limitcheck.spec.membership import Oracle

R = TypeVar("R", bound=Message)
Log: TypeAlias = Callable[[str], None]


class Skipped(Exception):
    """The implementation answered `skip`."""


class NotSettled(Exception):
    """A game was neither passed nor failed. The last of the steps is the reason."""

    def __init__(self, *steps: Step) -> None:
        self.steps = steps


class Abandoned(NotSettled):
    """We left a game in the middle of a round, so the implementation has to be started again."""


class NoAnswer(Exception):
    """The implementation gave no answer that can be judged. The message names the likely cause."""


class Refusal(NoAnswer):
    """It answered `error`, and is still in step with us."""


class Breakdown(NoAnswer):
    """It gave no line that could be recorded, so only the program itself can show this again."""


class Silence(Breakdown):
    """It took too long, as it would on every attempt to shrink the case."""


class Peer:
    """One run of an implementation. This base class stands for a run that is over."""

    def exchange(self, line: str) -> str:
        """Send a line, and return the answer to it. Raises `Breakdown`."""
        raise Breakdown("It is not running.")

    def lend(self, holds: Oracle) -> None:
        """Offer a game's oracle, for an implementation in this process to call directly."""

    def finish(self) -> tuple[Step, ...]:
        """End its input. Raises `Breakdown`, or returns any remark on how it ended."""
        return ()

    def stop(self) -> None:
        """End it by force."""

    def evidence(self) -> tuple[Step, ...]:
        """What it left beside its answers that may explain a fault."""
        return ()


def excerpt(text: str, most: int = 120) -> str:
    """The start of a text, with any half of a UTF-16 pair spelt out, so that it can be saved."""
    text = text if len(text) <= most else text[: most - 1] + "…"
    return text.encode(errors="backslashreplace").decode()


class Session:
    """Requests out and checked replies in. An implementation that breaks is started again."""

    def __init__(self, launch: Callable[[], Peer], log: Log = lambda line: None) -> None:
        self._launch, self._log = launch, log
        self.peer, self.running = Peer(), False
        self.offer: HelloReply | None = None
        self.answers: list[str | None] = []
        """The answer to hello, then those of the current case. None stands for a breakdown."""
        self.played: Message | None = None
        """The current case with the adversary's choices written out, if it made any."""
        self.promise: tuple[int, ...] | None = None
        """The thresholds that were promised in the current case."""

    def close(self) -> None:
        """End the present run, if there is one. The next case starts another."""
        self.peer.stop()
        self.peer, self.running = Peer(), False

    def begin_case(self, name: str = "") -> HelloReply:
        """Forget the last case. Start the implementation and say hello, unless that is done."""
        if not self.running:
            self._log("# the program starts")
            self.peer, self.running, self.offer = self._launch(), True, None
        self._log(f"# {name}")
        del self.answers[0 if self.offer is None else 1 :]
        self.played = self.promise = None
        if self.offer is None:
            self.offer = self.ask(Hello(), HelloReply)
        return self.offer

    def account(self, fault: NoAnswer) -> tuple[Step, ...]:
        """The evidence for a fault, and then the fault. The run ends unless it is still in step."""
        steps = (*self.peer.evidence(), str(fault))
        if not isinstance(fault, Refusal):
            self.close()
        return steps

    def ask(self, request: Message, reply: type[R]) -> R:
        """The reply to a request. Raises `Skipped` or `NoAnswer`."""
        data = request.data()
        line = json.dumps({"op": data.pop("op"), **data}, ensure_ascii=False)
        self._log(f"> {line}")
        self.answers.append(None)
        self.answers[-1] = answer = self.peer.exchange(line)
        self._log(f"< {answer}")
        return _read(answer, reply)


def _read(line: str, reply: type[R]) -> R:
    shown = excerpt(line.strip())
    if not shown:
        raise NoAnswer("It wrote a blank line. End each answer with exactly one newline.")
    try:
        data = parse_json(line)
    except InputError as error:
        cause = "Standard output is for answers alone: send logs to standard error"
        if shown in ("{", "["):
            cause = "Write each answer on one line, without pretty-printing"
        elif shown.startswith("{"):
            cause = f"It is {error}" if str(error).startswith("not") else f"In it, {error}"
        raise NoAnswer(f"It wrote a line that is not JSON: `{shown}`. {cause}.") from None
    if not isinstance(data, dict):
        raise NoAnswer(f"It answered `{shown}`, which is not a JSON object.")
    if (complaint := data.get("error")) is not None:
        raise Refusal(f"It answered with an error: {excerpt(str(complaint), 300)}")
    try:
        if data.get("skip") is not None:
            raise Skipped(excerpt(validate(SkipReply, data).skip))
        return validate(reply, data)
    except InputError as error:
        cause = "a wrong type or value"
        if str(error).endswith("missing"):
            cause = "a misspelt key, or a line too many or too few"
        raise NoAnswer(f"It answered `{shown}`, which has {cause} ({error}).") from None

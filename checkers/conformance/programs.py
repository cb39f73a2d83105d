"""An implementation in another process. Whatever it does, we neither hang nor leave it running."""

import os
import select
import shlex
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from limitcheck.checkers.conformance.sessions import Breakdown, Peer, Silence, excerpt
from limitcheck.checkers.runner.deadlines import Deadline
from limitcheck.checkers.runner.lifetimes import kill_tree
from limitcheck.spec import InputError, Step

LINE_BYTES = 2**20
_STDERR_BYTES = 1500
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 1.0

# It leads the program's process group, and kills the group when we close its input or die.
_KEEPER = ("/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0")


@dataclass(frozen=True)
class Timeouts:
    """How many seconds a program has to answer hello, and to answer anything later or exit."""

    startup: float | None = 20.0
    reply: float | None = 10.0

    def __post_init__(self) -> None:
        for seconds in (self.startup, self.reply):
            if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
                raise InputError(f"a timeout is a positive number of seconds, not {seconds!r:.40}")


def command_words(command: object) -> list[str]:
    """A program and its arguments, from a list or from one line that is split as a shell would."""
    try:
        given: Any = [command] if isinstance(command, os.PathLike) else command
        words = shlex.split(given) if isinstance(given, str) else list(map(str, given))
    except (TypeError, ValueError):
        words = []
    if not words:
        raise InputError(f'a command is a list such as ["python", "mine.py"], not {command!r:.60}')
    return words


class Program(Peer):
    """A peer over the standard streams of a command."""

    def __init__(self, command: Sequence[str], timeouts: Timeouts) -> None:
        self._timeouts = timeouts
        self._greeted = False
        self._unsent, self._output, self._errors = b"", b"", b""
        self._error_bytes = 0
        self._keeper = subprocess.Popen(_KEEPER, stdin=subprocess.PIPE, process_group=0)
        pipe = subprocess.PIPE
        try:
            self._process = process = subprocess.Popen(
                command, 0, stdin=pipe, stdout=pipe, stderr=pipe, process_group=self._keeper.pid
            )
        except OSError as error:
            self._keeper.communicate()
            hint = "; give the program and each argument as a word of its own"
            raise InputError(
                f"cannot start {command[0]!r}: {error.strerror}{hint if ' ' in command[0] else ''}"
            ) from None
        assert process.stdin and process.stdout and process.stderr
        self._stdin, self._stdout, self._stderr = process.stdin, process.stdout, process.stderr
        os.set_blocking(self._stdin.fileno(), False)

    def exchange(self, line: str) -> str:
        if self._greeted:
            self._refuse_surplus()
        seconds = self._timeouts.reply if self._greeted else self._timeouts.startup
        deadline, errors_before = Deadline(seconds), self._error_bytes
        self._unsent = line.encode() + b"\n"
        while self._unsent or b"\n" not in self._output:
            gone = self._process.poll() is not None or self._stdout.closed or self._stdin.closed
            moved = self._pump(0 if gone else _POLL_SECONDS)
            if len(self._output) > LINE_BYTES:
                raise Breakdown(
                    f"It wrote over {LINE_BYTES // 2**20} MiB for one answer, starting "
                    f"`{self._pending()}`. Is it stuck in a loop that prints?"
                )
            if gone and not moved:
                raise Breakdown(self._why_gone())
            if seconds is not None and deadline.passed:
                raise Silence(self._why_silent(seconds, self._error_bytes - errors_before))
        answer, self._output = self._output.split(b"\n", 1)
        self._greeted = True
        try:
            return answer.decode("utf-8-sig").removesuffix("\r")
        except UnicodeDecodeError:
            raise Breakdown(f"It wrote a line that is not UTF-8: {answer[:40]!r}.") from None

    def finish(self) -> tuple[Step, ...]:
        self._stdin.close()
        status = self._wait(self._timeouts.reply)
        self._refuse_surplus()
        if status is None:
            raise Silence(
                f"It was still running {self._timeouts.reply:g} s after its input ended. "
                "Leave the reading loop at the end of input, and exit."
            )
        return (f"At the end of input it {_ending(status)}.",) if status else ()

    def stop(self) -> None:
        if self._process.returncode is None:  # it may have made a group of its own
            kill_tree(self._process.pid)
        kill_tree(self._keeper.pid)
        self._process.wait()
        self._keeper.communicate()
        for stream in (self._stdin, self._stdout, self._stderr):
            stream.close()

    def evidence(self) -> tuple[Step, ...]:
        self._pump(0)
        text = self._errors.decode(errors="replace").strip()
        return (f"Its standard error ends with:\n{text}",) if text else ()

    def _pump(self, seconds: float) -> bool:
        """Move what bytes can be moved, and say whether any were on standard output."""
        if self._unsent and not self._stdin.closed:
            try:
                self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
            except BrokenPipeError:
                self._stdin.close()
        readers = [stream for stream in (self._stdout, self._stderr) if not stream.closed]
        writers = [self._stdin] if self._unsent and not self._stdin.closed else []
        readable, _, _ = select.select(readers, writers, [], seconds)
        for stream in readable:
            if not (chunk := stream.read(2**16)):
                stream.close()
            elif stream is self._stdout:
                self._output += chunk
            else:
                self._error_bytes += len(chunk)
                self._errors = (self._errors + chunk)[-_STDERR_BYTES:]
        return self._stdout in readable

    def _wait(self, seconds: float | None) -> int | None:
        """Its exit status, unless the time runs out or it floods standard output first."""
        deadline = Deadline(seconds)
        while (status := self._process.poll()) is None and len(self._output) <= LINE_BYTES:
            if deadline.passed:
                break
            self._pump(0.005)
        return status

    def _pending(self) -> str:
        return excerpt(self._output[:400].decode(errors="replace").split("\n")[0], 80)

    def _refuse_surplus(self) -> None:
        self._pump(0)
        if self._output:
            what = f"`{self._pending()}`" if self._pending().strip() else "a blank line"
            raise Breakdown(
                f"It wrote {what} when nothing was asked. Each request takes exactly one line, "
                "and logs go to standard error."
            )

    def _why_gone(self) -> str:
        closed = "input" if self._stdin.closed else "output"
        status = self._wait(_GRACE_SECONDS)
        if status is None:
            return f"It closed its standard {closed}, and is still running."
        if self._output:
            return f"It {_ending(status)} after `{self._pending()}`, without finishing an answer."
        cause = "It has crashed" if status else "It must keep answering until its input ends"
        return f"It {_ending(status)} without answering. {cause}."

    def _why_silent(self, seconds: float, error_bytes: int) -> str:
        flag = "--reply-timeout" if self._greeted else "--startup-timeout"
        late = f"It gave no answer {'' if self._greeted else 'to hello '}within {seconds:g} s"
        if self._unsent:
            return f"{late}, and has stopped reading its standard input."
        if self._output:
            return f"{late}: `{self._pending()}` was not followed by a newline."
        self._stdin.close()
        self._wait(_GRACE_SECONDS)
        self._pump(0)
        if self._output:
            return (
                f"{late}, and gave one when its input was closed. Read one line at a time, and "
                f"flush standard output after each answer. If it was only slow, raise {flag}."
            )
        if error_bytes:
            return (
                f"{late}, and wrote {error_bytes:,} bytes to standard error. Answers go to "
                f"standard output. If it is only slow, raise {flag}."
            )
        return f"{late}. It is stuck or does not flush. If it is only slow, raise {flag}."


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"

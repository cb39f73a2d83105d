"""Making sure that no process which we start outlives us."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SET_PARENT_DEATH_SIGNAL = 1
_SET_CHILD_SUBREAPER = 36
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def _set_on_linux(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def die_with_parent() -> None:
    """On Linux, have this process killed when its parent dies. It suits `preexec_fn`."""
    _set_on_linux(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def become_worker(parent: int) -> None:
    """Lead a process group, out of reach of the terminal's Ctrl-C, and die with the parent."""
    gc.freeze()  # so that collecting garbage neither scans nor copies what was inherited
    gc.set_threshold(50_000)  # the default makes imports and Hypothesis collect all the time
    # Otherwise glibc hands each Z3 context's 17 MB back to the system, and asks for it again.
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        tune(_TRIM_THRESHOLD, 2**26)
        tune(_MMAP_THRESHOLD, 2**25)
    os.setpgid(0, 0)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.dup2(2, 1)  # whatever a user's code prints must not mix with results
    sys.set_int_max_str_digits(0)  # exact counts can be very long
    die_with_parent()
    if os.getppid() != parent:  # it died before we could ask to die with it
        os._exit(1)


def has_children() -> bool:
    """Whether this process has started any that it has not yet waited for."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def kill_tree(pid: int) -> None:
    """Kill a child of ours that has not been waited for, its descendants, and its process group."""
    import psutil

    doomed: list[psutil.Process] = []
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        doomed += [root]
        doomed += root.children(recursive=True)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    for process in doomed:
        with suppress(psutil.Error):
            process.kill()


@contextmanager
def leaving_no_orphans() -> Iterator[None]:
    """On Linux, adopt the orphans of every process started inside, and kill them on the way out."""
    import psutil

    us = psutil.Process()
    spared = set(us.children())
    _set_on_linux(_SET_CHILD_SUBREAPER, 1)
    try:
        yield
    finally:
        while orphans := set(us.children()) - spared:  # each death may hand us further children
            for orphan in orphans:
                try:
                    orphan.kill()
                    orphan.wait()
                except psutil.Error:
                    spared.add(orphan)
        _set_on_linux(_SET_CHILD_SUBREAPER, 0)

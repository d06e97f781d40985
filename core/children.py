"""Running a generator in a child process, where it can be stopped and cannot harm the window.

A child is Leafwise's own program started with `COMMAND`, which works in a frozen build too. It
imports only this module and its job's, so both should import little.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

T = TypeVar("T")

COMMAND = "--child"
_MAIN = Path(__file__).resolve().parent.parent / "main.py"
_LENGTH_BYTES = 8  # before each message, so that one too long is refused unread
_SECONDS_BETWEEN_LOOKS = 0.01


class ChildError(Exception):
    """The child could not start, or stopped before the end of its job."""


class MemoryLimitError(ChildError):
    """The child took more memory than it was allowed."""


class OutputLimitError(ChildError):
    """The child had more to hand back than it was allowed."""


@dataclass(frozen=True)
class Limits:
    """The most memory that a child may take, and the most that it may hand back, in bytes."""

    memory: int = sys.maxsize
    output: int = sys.maxsize


@contextmanager
def in_child(
    job: Callable[[], Iterator[T]],
    limits: Limits = Limits(),
    check: Callable[[], None] = lambda: None,
) -> Iterator[Iterator[T]]:
    """What `job` yields in a child, which is killed when the block ends or this process does.

    `job` must pickle, and never yield None. `check` is called often, from another thread. If it
    raises, the child is killed and the iterator raises the same.
    """
    child = _Child(limits, check)
    try:
        yield child.run(job)
    finally:
        child.close()


def leave_running(job: Callable[[], Iterator[object]]) -> None:
    """Starts `job` in a child that outlives this process. What it yields, or raises, is dropped."""
    # Holding no stream or folder of ours, it keeps no pipe open and no folder from being deleted.
    with suppress(OSError):
        child = _start(stdout=subprocess.DEVNULL, cwd=_MAIN.anchor, start_new_session=True)
        assert child.stdin
        with child.stdin as request:
            pickle.dump((None, job), request)


def _start(**options: Any) -> "subprocess.Popen[bytes]":
    script = [] if getattr(sys, "frozen", False) else [str(_MAIN)]
    return subprocess.Popen(
        [sys.executable, *script, COMMAND],
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def serve() -> None:
    """The child's side of `in_child`."""
    output, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print would garble the messages
    _send(output, os.getpid())
    parent, job = pickle.load(sys.stdin.buffer)
    if parent is not None:
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()
    for item in job():
        _send(output, item)
    _send(output, None)


def _send(output: IO[bytes], item: object) -> None:
    message = pickle.dumps(item)
    output.write(len(message).to_bytes(_LENGTH_BYTES))
    output.write(message)
    output.flush()


def _exit_with(parent: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(parent).wait()
    os._exit(1)


class _Child:
    def __init__(self, limits: Limits, check: Callable[[], None]) -> None:
        self._limits, self._check = limits, check
        self._received = 0
        self._closed = threading.Event()
        self._killed_for: Exception | None = None
        try:
            self._process = _start(stdout=subprocess.PIPE)
        except OSError as error:
            raise ChildError(str(error)) from error

    def run(self, job: Callable[[], Iterator[T]]) -> Iterator[T]:
        # On Windows a virtual environment's Python is only a launcher, so the child names itself.
        threading.Thread(target=self._watch, args=(self._receive(),), daemon=True).start()
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as request:  # a dead child shows on reading
            pickle.dump((os.getpid(), job), request)
        return iter(self._receive, None)

    def close(self) -> None:
        self._closed.set()
        with self._process:  # closes the pipes, and waits
            self._process.kill()

    def _receive(self) -> Any:
        length = int.from_bytes(self._read(_LENGTH_BYTES))
        self._received += length
        if self._received > self._limits.output:
            raise OutputLimitError
        return pickle.loads(self._read(length))

    def _read(self, count: int) -> bytes:
        assert self._process.stdout
        found = self._process.stdout.read(count)
        if len(found) < count:
            status = self._process.wait()
            raise self._killed_for or ChildError(f"The child process ended with status {status}.")
        return found

    def _watch(self, pid: int) -> None:
        """From outside, since macOS and Windows do not enforce a limit that a process sets."""
        import psutil

        try:
            with suppress(psutil.NoSuchProcess):
                child = psutil.Process(pid)
                while not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
                    self._check()
                    if child.memory_info().rss > self._limits.memory:
                        raise MemoryLimitError
        except Exception as reason:
            self._killed_for = reason
            self._process.kill()

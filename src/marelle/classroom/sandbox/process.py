"""A child process that answers jobs, and that may end or misbehave at any moment."""

import subprocess
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from marelle.classroom import jobs
from marelle.classroom.jobs import Fault, Job, Outcome

MOST_MEMORY = 1024 * 2**20
OUT_OF_TIME = 91
OUT_OF_MEMORY = 92
"""The statuses with which a child ends itself."""

_LONGEST_ANSWER = 16 * 2**20
_START_SECONDS = 600
_WAITING = 12
"""The clock only catches a child that waits without computing, so it allows many times the processor time."""


class SandboxError(Exception):
    """The sandbox is missing or does not start. Nothing is run in its place."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Child:
    def __init__(self, command: list[str], folder: Path | None, environment: Mapping[str, str] | None) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=folder, env=environment
            )
        except OSError:
            raise SandboxError(f"le bac à sable ne démarre pas : impossible de lancer « {command[0]} ».") from None
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._expired = False

    def start(self, *messages: bytes) -> bytes:
        """Sends what the child needs, and returns the line with which it says that it is ready."""
        line = self._exchange(messages, _START_SECONDS)
        if not line:
            self.close()
            raise SandboxError(f"le bac à sable s’est arrêté au démarrage (code {self._process.returncode}).")
        return line

    def read(self, size: int) -> bytes:
        return self._output.read(size)

    def run(self, job: Job) -> Outcome:
        line = self._exchange([job.to_json().encode()], _WAITING * job.seconds)
        if line.endswith(b"\n"):
            return Outcome.from_json(line)
        if not line:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(10)
        causes: dict[int | None, str] = {OUT_OF_TIME: jobs.TIME, OUT_OF_MEMORY: jobs.MEMORY}
        return Outcome(fault=Fault(jobs.TIME if self._expired else causes.get(self._process.poll(), jobs.CRASH)))

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._output.close()
        with suppress(OSError):
            self._input.close()

    def _exchange(self, messages: Iterable[bytes], seconds: float) -> bytes:
        with self._within(seconds), suppress(OSError):
            for message in messages:
                self._input.write(len(message).to_bytes(4))
                self._input.write(message)
            self._input.flush()
            return self._output.readline(_LONGEST_ANSWER)
        return b""

    @contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        def expire() -> None:
            self._expired = True
            self.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

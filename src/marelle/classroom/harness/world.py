"""What a pupil's Python finds around it: the same chance, clock and files at every run."""

import itertools
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from typing import Any

from marelle.classroom.harness.console import Console, Discard
from marelle.classroom.jobs import Job

_EPOCH = 1_700_000_000


@contextmanager
def world(job: Job, console: Console) -> Iterator[None]:
    with ExitStack() as undo:
        undo.enter_context(chdir(undo.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))))
        for name, text in job.files.items():
            if name not in job.lent:
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_text(text, encoding="utf-8")
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(random.setstate, random.getstate())
        for owner, name, replacement in _replacements(job, console):
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        random.seed(job.seed)
        yield


def _replacements(job: Job, console: Console) -> list[tuple[object, str, object]]:
    entropy = random.Random(f"entropy {job.seed}")
    seconds = itertools.count(_EPOCH + 1000 * job.seed)
    seed = random.Random.seed

    def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, entropy.getrandbits(64) if a is None else a, version)

    shared: Any = random.random
    return [
        (sys, "stdin", console),
        (sys, "stdout", console),
        (sys, "stderr", Discard()),
        (sys, "argv", [job.file]),
        (random.Random, "seed", reseed),
        (random, "seed", reseed.__get__(shared.__self__)),
        (random, "_urandom", entropy.randbytes),
        (os, "urandom", entropy.randbytes),
        # Pupils clear the screen with it. It is the sandbox that forbids processes.
        (os, "system", lambda _command: 0),
        (time, "sleep", lambda _seconds: None),
        (time, "time_ns", lambda: next(seconds) * 10**9),
        *((time, clock, lambda: float(next(seconds))) for clock in ("time", "perf_counter", "monotonic")),
    ]

"""The child process for pseudo-code, which can reach nothing by itself: only its time and memory need a watch."""

import ctypes
import math
import os
import sys
import threading
import time

from marelle.classroom.checking.pseudocode import run_pseudocode
from marelle.classroom.jobs import Job
from marelle.classroom.sandbox.process import MOST_MEMORY, OUT_OF_MEMORY, OUT_OF_TIME

_TICK = 0.025


class Watch(threading.Thread):
    deadline = math.inf

    def run(self) -> None:
        # On Linux, the peak starts at that of the parent process.
        most = _peak_memory() + MOST_MEMORY // 2
        while True:
            time.sleep(_TICK)
            if _peak_memory() > most:
                os._exit(OUT_OF_MEMORY)
            if time.process_time() > self.deadline:
                os._exit(OUT_OF_TIME)


def _peak_memory() -> int:
    if sys.platform == "win32":
        # PROCESS_MEMORY_COUNTERS: two 32-bit fields, then eight sizes, of which the first is the peak working set.
        counters = (ctypes.c_size_t * (8 + 8 // ctypes.sizeof(ctypes.c_size_t)))()
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return int(counters[-8])
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _serve() -> None:
    watch = Watch(daemon=True)
    watch.start()
    print("ready", flush=True)
    while header := sys.stdin.buffer.read(4):
        job = Job.from_json(sys.stdin.buffer.read(int.from_bytes(header)).decode())
        watch.deadline = time.process_time() + job.seconds
        print(run_pseudocode(job).to_json(), flush=True)
        watch.deadline = math.inf


if __name__ == "__main__":
    _serve()

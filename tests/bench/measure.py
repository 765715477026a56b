"""Times commands and watches their memory."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
NOTHING = Path(os.devnull)
SECONDS_OF_REPEATS = 5
MOST_REPEATS = 9


class Cost(NamedTuple):
    wall: float  # of the whole pipeline
    cpu: float  # of its last command


def run(pipeline: Sequence[Command], stdin: Path = NOTHING, stdout: Path = NOTHING,
        watch: Callable[[int], None] | None = None) -> Cost:
    """Runs the pipeline once. `watch` is called with its last process until that ends."""
    with stdin.open() as source, stdout.open("w") as sink, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        processes: list[subprocess.Popen[bytes]] = []
        for number, command in enumerate(pipeline, 1):
            pipe = processes[-1].stdout if processes else None
            processes.append(subprocess.Popen(
                command, stdin=pipe or source, stderr=errors,
                stdout=sink if number == len(pipeline) else subprocess.PIPE))
            if pipe:
                pipe.close()
        last = processes[-1]
        while watch and not os.waitid(os.P_PID, last.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            watch(last.pid)
        _, status, usage = os.wait4(last.pid, 0)
        last.returncode = os.waitstatus_to_exitcode(status)
        failed = [process for process in processes if process.wait()]
        wall = time.perf_counter() - began
        if failed:
            errors.seek(0)
            raise RuntimeError(f"status {failed[0].returncode}: "
                               + errors.read(500).decode(errors="replace").strip())
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def repeated(pipeline: Sequence[Command], stdin: Path = NOTHING) -> Cost:
    """The median of as many runs as fit in a few seconds."""
    costs: list[Cost] = []
    while len(costs) < MOST_REPEATS and sum(cost.wall for cost in costs) < SECONDS_OF_REPEATS:
        costs.append(run(pipeline, stdin))
    return median(costs)


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.wall for cost in costs),
                statistics.median(cost.cpu for cost in costs))


def peak_memory(pipeline: Sequence[Command], stdin: Path = NOTHING) -> int:
    """The last command's highest RssAnon in bytes. The kernel keeps no peak, so it is sampled."""
    peak = 0

    def sample(pid: int) -> None:
        nonlocal peak
        if found := re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peak = max(peak, int(found[1]) * 1024)
        time.sleep(0.0002)

    run(pipeline, stdin, watch=sample)
    return peak


def own_cpu(command: Command, program: str) -> float:
    """CPU seconds of the `program` that the command starts, without that program's children."""
    ticks = 0

    def sample(pid: int) -> None:
        nonlocal ticks
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            try:
                fields = Path(f"/proc/{child}/stat").read_text().split()
            except OSError:  # It has just ended.
                continue
            if fields[1] == f"({program})":
                ticks = max(ticks, int(fields[13]) + int(fields[14]))
        time.sleep(0.01)

    run([command], watch=sample)
    return ticks / os.sysconf("SC_CLK_TCK")

"""Each work on each engine, and running them in turns."""
import json
import math
import os
import shlex
import statistics
import subprocess
import sys
import time
from argparse import Namespace as Options
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

from benchmark.build import Baseline
from benchmark.works import HEADLINES, Work, wanted_works

MOST_FOR_DETOUR = 10000  # its proximity grid has 16-bit links


@dataclass
class Case:
    """A command that prints one JSON object, and what its runs printed."""

    work: Work
    engine: str
    command: list[object]
    is_ours: bool = True
    runs: list[dict[str, Any]] = field(default_factory=list)
    baseline: Optional["Case"] = None  # the same, by the program of --against

    def values(self, key: str) -> list[Any]:
        return [run[key] for run in self.runs if run.get(key) is not None]

    def median(self, key: str) -> float:
        return float(statistics.median(self.values(key) or [math.nan]))

    def rate(self) -> float:
        """Millions of NPC-steps a second."""
        return self.median("npcs") / self.median("ms_per_tick") / 1000

    def ratios_to(self, other: "Case") -> list[float]:
        """Of the mean ticks, round by round."""
        pairs = zip(self.values("ms_per_tick"), other.values("ms_per_tick"))
        return [own / others for own, others in pairs]


def case_of(work: Work, backend: str, options: Options, baseline: Optional[Baseline]) -> Case:
    if work.is_recent or not (options.names_parts or work.name in HEADLINES):
        baseline = None
    ticks = options.ticks or work.ticks
    arguments = [
        "bench",
        baseline.scenario(work.scenario) if baseline else work.scenario,
        *(f"--set={change}" for change in work.changes),
        *work.flags,
        *([f"--ticks={ticks}"] if ticks else []),
        "--json",
        f"--backend={backend}",
        f"--threads={options.threads}",
    ]
    case = Case(work, backend, [options.throng, *arguments])
    if baseline:
        engine = f"{backend} of {baseline.name}"
        case.baseline = Case(work, engine, [baseline.program, *arguments], is_ours=False)
    return case


def peers(options: Options, detour: Optional[Path]) -> Iterator[Case]:
    ticks = options.ticks or 100
    if detour:
        count = max(1, min(options.npcs // 10, MOST_FOR_DETOUR))
        yield Case(Work("field"), "DetourCrowd", [detour, count, ticks], is_ours=False)
    if options.peer and "field" in options.parts:
        command = [*shlex.split(options.peer), options.npcs, ticks]
        yield Case(Work("field"), options.peer_name, command, is_ours=False)


def plan(options: Options, baseline: Optional[Baseline], detour: Optional[Path]) -> list[Case]:
    cases = [
        case_of(work, backend, options, baseline)
        for work in wanted_works(options)
        for backend in options.backends
        if backend in work.backends
    ]
    after_field = len(options.backends)
    return [*cases[:after_field], *peers(options, detour), *cases[after_field:]]


def environment_for(case: Case, options: Options) -> dict[str, str]:
    threads = str(options.threads)
    environment = dict(os.environ, LP_NUM_THREADS=threads, OMP_NUM_THREADS=threads)
    if case.work.name == "million":  # A first launch finds no compiled shaders on the disk.
        environment.update(MESA_SHADER_CACHE_DISABLE="true", __GL_SHADER_DISK_CACHE="0")
    return environment


def read_run(output: bytes, command: list[str]) -> dict[str, Any]:
    try:
        run: dict[str, Any] = json.loads(output.splitlines()[-1])
        if not (run["npcs"] > 0 and run["ms_per_tick"] > 0 and run["mean_distance"] >= 0):
            raise ValueError
    except (ValueError, LookupError, TypeError):
        sys.exit(
            f"tools/bench: {shlex.join(command)} did not end with a line of JSON that gives "
            "npcs, ms_per_tick and mean_distance"
        )
    return run


def run_once(case: Case, options: Options) -> None:
    has_passes = case.is_ours and case.work.name in HEADLINES and not options.no_passes
    extra = ["--passes"] if has_passes and not case.runs else []
    command = [str(word) for word in case.command] + extra
    environment = environment_for(case, options)
    try:
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
    except OSError as error:
        sys.exit(f"tools/bench: cannot run {command[0]}: {error.strerror}")
    if status and case.work.may_be_refused:
        return
    if status:
        sys.exit(f"tools/bench: this failed: {shlex.join(command)}")
    run = read_run(output, command)
    if not extra or options.rounds == 1:  # --passes makes a second simulation.
        run["peak_mb"] = usage.ru_maxrss * 1024 / 1e6
    run["cpu_s"] = usage.ru_utime + usage.ru_stime
    case.runs.append(run)


def in_order(cases: list[Case], round_index: int) -> Iterator[Case]:
    """Each case beside its baseline. Which of the two goes first alternates."""
    for case in cases:
        pair = [case, case.baseline] if case.baseline else [case]
        yield from reversed(pair) if round_index % 2 else pair


def run_rounds(cases: list[Case], options: Options) -> None:
    """In rounds, so that a busy moment slows all alike."""
    start = time.monotonic()
    for i in range(options.rounds):
        for case in in_order(cases, i):
            if i == 0 or options.repeat or not case.work.is_large:
                progress = f"{time.monotonic() - start:4.0f} s, round {i + 1} of {options.rounds}"
                print(f"{progress}: {case.work.name}, {case.engine}", file=sys.stderr)
                run_once(case, options)

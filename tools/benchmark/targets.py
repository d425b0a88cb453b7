"""The targets of docs/performance.md."""
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Optional

from benchmark.build import Baseline
from benchmark.cases import Case
from benchmark.tables import figure, print_table

TIMES_DETOUR = {"gl": 18, "cpu": 27}
TIMES_PEER = {"gl": 2, "cpu": 10}
FIRST_RELEASE = "10de872"
TIMES_FIRST_RELEASE = {
    "field": {"gl": 1.25, "cpu": 1.25},
    "battle": {"gl": 1.3, "cpu": 2},
    "city": {"gl": 1.2, "cpu": 1.5},
    "flight": {"gl": 2.5, "cpu": 4},
}
MOST_MEGABYTES = {"gl": 600, "cpu": 350}
# These two are in ticks of the open field.
MOST_TICKS = {
    "area": ("on 16 times the area", 1.3),
    "point": ("all starting on one point", 3),
    "vars": ("with four variables", 1.2),
    "mixed": ("of a mixed crowd", 1.15),
    "rest": ("with all at rest", 0.25),
}
MOST_FOR_CALLS = {
    "read": ("Reading positions and states", 0.1),
    "hash": ("The hash", 0.05),
    "save": ("Saving to memory", 1),
    "spawn": ("Spawning one in a rect, clear of others", 0.01),
    "scatter": ("Scattering one in a rect, with no wait", 0.01),
}
MOST_SERIAL_PERCENT = 2
LEAST_LONG_TICK_MS = 4  # a shorter one never stands out
# A rate counts only while the crowd moves. A pile cannot, and a city has its own speed.
MOVING = {"field", "million", "area", "area-million", "vars"}
LEAST_DISTANCE_A_TICK = 0.11


@dataclass
class Target:
    name: str
    value: float
    limit: float
    unit: str = "×"
    bound: str = "at most"

    def is_met(self) -> bool:
        return self.value >= self.limit if self.bound == "at least" else self.value <= self.limit


def crowd_of(case: Case) -> str:
    return f"{case.median('npcs'):,.0f} NPCs"


def against_others(case: Case, cases: list[Case], baseline: Optional[Baseline]) -> Iterator[Target]:
    for peer in (other for other in cases if other.work.name == case.work.name):
        if not peer.is_ours:
            least = (TIMES_DETOUR if peer.engine == "DetourCrowd" else TIMES_PEER)[case.engine]
            ratio = case.rate() / peer.rate()
            yield Target(f"Rate against {peer.engine}", ratio, least, bound="at least")
    times = TIMES_FIRST_RELEASE.get(case.work.name)
    if times and case.baseline and baseline and baseline.commit.startswith(FIRST_RELEASE):
        ratio = statistics.median(case.baseline.ratios_to(case))
        name = f"Speed against {FIRST_RELEASE}, {case.work.name}"
        yield Target(name, ratio, times[case.engine], bound="at least")


def against_yardstick(case: Case, yardstick: Case) -> Iterator[Target]:
    kind, crowd = case.work.part.removesuffix("-million"), crowd_of(case)
    if kind == "million":
        yield Target(f"Time for each of {crowd}", yardstick.rate() / case.rate(), 1.5)
    elif kind in MOST_TICKS:
        name, most = MOST_TICKS[kind]
        key = "median_ms" if kind == "mixed" else "ms_per_tick"  # whose first ticks spawn it
        yield Target(f"Tick {name}, {crowd}", case.median(key) / yardstick.median(key), most)
    else:
        share = 100 * case.median("serial_p99_ms") / yardstick.median("ms_per_tick")
        name = f"Serial work over an open-field tick, 99th percentile, {case.work.name}"
        yield Target(name, share, MOST_SERIAL_PERCENT, "%")


def of_calls(case: Case) -> Iterator[Target]:
    for call, (name, most) in MOST_FOR_CALLS.items():
        ratio = statistics.median(run["calls_ms"][call] / run["median_ms"] for run in case.runs)
        yield Target(f"{name}, over a tick, {crowd_of(case)}", ratio, most)


def of_its_own(case: Case) -> Iterator[Target]:
    part, crowd = case.work.part, crowd_of(case)
    if part == "million":
        peak = max(case.values("peak_mb"))
        yield Target(f"Peak memory, {crowd}", peak, MOST_MEGABYTES[case.engine], " MB")
        yield Target(f"Launch to first tick, {crowd}", case.median("first_tick_ms") / 1e3, 3, " s")
    elif part == "four-million":
        yield Target("Runs of four-million that ended", len(case.runs), 1, "", "at least")
    elif part.startswith("calls"):
        yield from of_calls(case)
    elif part == "rollback" and case.engine == "cpu":
        ratio = statistics.median(run["rollback_ms"] / run["ms_per_tick"] for run in case.runs)
        yield Target("Checkpoint and restore over a tick", ratio, 1)
    elif part == "city":
        ratio = statistics.median(run["p99_ms"] / run["median_ms"] for run in case.runs)
        yield Target(f"99th percentile over median, {case.work.name}", ratio, 3)
    elif part in ("commute", "far-goal"):
        most = round(max(3 * case.median("median_ms"), LEAST_LONG_TICK_MS), 2)
        yield Target(f"Longest tick, {case.work.name}", case.median("longest_ms"), most, " ms")


def targets_of(case: Case, cases: list[Case], baseline: Optional[Baseline]) -> Iterator[Target]:
    yield from against_others(case, cases, baseline)
    for other in cases:
        if (other.work.name, other.engine) == (case.work.yardstick, case.engine):
            yield from against_yardstick(case, other)
    yield from of_its_own(case)


def row_of(case: Case, target: Target) -> list[str]:
    distance = case.median("mean_distance")
    stalled = case.work.name in MOVING and distance < LEAST_DISTANCE_A_TICK * case.median("ticks")
    digits = 0 if target.value >= 100 else 2 if target.value >= 0.2 else 3
    return [
        target.name,
        case.engine,
        figure(target.value, digits) + target.unit,
        f"{target.bound} {target.limit}{target.unit}",
        figure(distance, 2),
        "NO: the crowd moved too little" if stalled else "yes" if target.is_met() else "NO",
    ]


def print_targets(cases: list[Case], baseline: Optional[Baseline]) -> None:
    rows = [
        row_of(case, target)
        for case in cases
        if case.is_ours
        for target in targets_of(case, cases, baseline)
    ]
    print_table("Targets", ["Of", "Engine", "Measured", "Target", "mean_distance", "Met"], rows)

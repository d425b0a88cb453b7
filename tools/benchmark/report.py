"""The tables of times, and the check that all runs of a work agree."""
import statistics
import sys

from benchmark.cases import Case
from benchmark.tables import figure, print_table

SOFTWARE_DRIVERS = ("llvmpipe", "softpipe", "SwiftShader")


def print_renderers(cases: list[Case]) -> None:
    for engine, name in {c.engine: c.runs[0]["renderer"] for c in cases if c.is_ours}.items():
        software = any(driver in name for driver in SOFTWARE_DRIVERS)
        print(f"{engine} ran on {name}{', a software driver and no GPU' if software else ''}.")


def times_of(case: Case) -> dict[str, str]:
    times = case.values("ms_per_tick")
    return {
        "Work": case.work.name,
        "Engine": case.engine,
        "NPCs": figure(case.median("npcs"), 0),
        "Runs": str(len(times)),
        "ms": figure(case.median("ms_per_tick"), 2),
        "Spread": f"{min(times):.2f} to {max(times):.2f}",
        "Million steps/s": figure(case.rate(), 2),
        "Median ms": figure(case.median("median_ms"), 2),
        "p99 ms": figure(case.median("p99_ms"), 2),
        "Serial p99 ms": figure(case.median("serial_p99_ms"), 2),
        "Peak MB": figure(max(case.values("peak_mb")), 0),
        "mean_distance": figure(case.median("mean_distance"), 2),
    }


def print_times(cases: list[Case]) -> None:
    rows = [times_of(case) for case in cases]
    if rows:
        title = "The mean tick: its median and spread over the runs"
        print_table(title, list(rows[0]), [list(row.values()) for row in rows])


def print_parts(cases: list[Case], key: str, title: str) -> None:
    """A column for each member of an object that runs printed."""
    timed = [(case, case.values(key)) for case in cases if case.values(key)]
    names = list(timed[0][1][0]) if timed else []
    rows = [
        [case.work.name, case.engine]
        + [figure(statistics.median(run[name] for run in runs), 3) for name in names]
        for case, runs in timed
    ]
    print_table(title, ["Work", "Engine", *names], rows)


def print_against(cases: list[Case], name: str) -> None:
    rows = []
    for case in cases:
        if not case.baseline:
            continue
        ratios = case.ratios_to(case.baseline)
        rows.append(
            [
                case.work.name,
                case.engine,
                figure(case.median("ms_per_tick"), 2),
                figure(case.baseline.median("ms_per_tick"), 2),
                figure(statistics.median(ratios), 3),
                f"{min(ratios):.3f} to {max(ratios):.3f}",
                "equal" if case.values("hash") == case.baseline.values("hash") else "DIFFER",
            ]
        )
    print_table(
        f"Against {name}: the median of each round's ratio of tick times; below 1 is faster",
        ["Work", "Engine", "ms", "Its ms", "Ratio", "Spread", "Hashes"],
        rows,
    )


def check_hashes(cases: list[Case]) -> None:
    hashes: dict[str, set[str]] = {}
    for case in (case for case in cases if case.is_ours):
        hashes.setdefault(case.work.name, set()).update(case.values("hash"))
    differing = [work for work, found in hashes.items() if len(found) > 1]
    if differing:
        sys.exit(
            f"tools/bench: runs of one work ended with different hashes: {'; '.join(differing)}"
        )
    if hashes:
        print("\nAll runs of each work ended with the same hash.")

"""The hierarchy's first waypoint and walked routes, beside those of jps."""
import shlex
import statistics
import subprocess
import sys
from argparse import Namespace as Options
from pathlib import Path

from benchmark.tables import figure, print_table


def ask_routes(options: Options, world: Path, *how: str) -> list[tuple[float, float]]:
    """The length and the microseconds of each row of a map's .scen file that has a route."""
    command = [str(options.throng), "path", str(world), f"--scen={world}.scen", *how]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    rows = [line.split(",") for line in done.stdout.splitlines()[1:]]
    routes = [(float(row[2]), float(row[4])) for row in rows if row[1] == "ok"]
    if done.returncode or not routes:
        sys.exit(f"tools/bench: this failed, or found no route: {shlex.join(command)}")
    return routes


def time_waypoints(options: Options, world: Path) -> list[float]:
    """The mean microseconds of jps and of a first waypoint; the mean and worst excess walked."""
    ways = [["--planner=jps"], ["--planner=hierarchy", "--first-stretch"]]
    rounds = [[ask_routes(options, world, *how) for how in ways] for _ in range(options.rounds)]
    times = [
        statistics.median(statistics.mean(us for _, us in both[i]) for both in rounds)
        for i in range(len(ways))
    ]
    pairs = zip(ask_routes(options, world, "--planner=hierarchy"), rounds[0][0])
    excess = [100 * (walked / least - 1) for (walked, _), (least, _) in pairs if least > 0]
    return [*times, statistics.mean(excess), max(excess)]


def print_waypoints(options: Options) -> None:
    if not options.map:
        print("\nThe part 'waypoint' was left out, since no --map was given.")
        return
    found = {world.stem: time_waypoints(options, world) for world in options.map}
    print_table(
        "The hierarchy beside jps, whose routes are the shortest with eight moves",
        ["Map", "jps, µs", "First waypoint, µs", "Ratio", "Walked, mean %", "Walked, worst %"],
        [
            [name, *(figure(x, 1) for x in (jps, first, jps / first, mean, worst))]
            for name, (jps, first, mean, worst) in found.items()
        ],
    )
    ratio = statistics.geometric_mean(jps / first for jps, first, _, _ in found.values())
    mean, worst = (max(row[i] for row in found.values()) for i in (2, 3))
    targets = [
        ("First waypoint against jps", f"{ratio:.1f}×", "at least 10×", ratio >= 10),
        ("Walked beyond the shortest, mean", f"{mean:.1f}%", "at most 3%", mean <= 3),
        ("Walked beyond the shortest, worst", f"{worst:.1f}%", "at most 10%", worst <= 10),
    ]
    print_table(
        "Targets of the hierarchy",
        ["Of", "Measured", "Target", "Met"],
        [[name, value, limit, "yes" if met else "NO"] for name, value, limit, met in targets],
    )

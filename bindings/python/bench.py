"""Times a tick from Python, with a read of every position, against `throng bench` on the same work.

The two take turns, and the result is the median of each round's ratio.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import time

import throng

SCENARIO = "builtin:open-field"
COLD_TICKS = 2  # `throng bench` leaves these out too.
TARGET = 1.15


def in_c(overrides: list[str], options: argparse.Namespace) -> tuple[float, int]:
    """Milliseconds a tick, and the hash at the end."""
    command = ["throng", "bench", SCENARIO, "--json", "--backend", options.backend]
    command += ["--threads", str(options.threads)]
    command += [word for override in overrides for word in ("--set", override)]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return result["ms_per_tick"], int(result["hash"], 16)


def in_python(overrides: list[str], options: argparse.Namespace) -> tuple[float, int]:
    """The same, with the reads."""
    with throng.Sim(SCENARIO, options.backend, overrides, threads=options.threads) as sim:
        laps = []
        for _ in range(options.ticks):
            start = time.perf_counter()
            sim.step()
            positions = sim.positions()
            laps.append(time.perf_counter() - start)
        if positions.shape != (options.npcs, 3):
            sys.exit(f"read {len(positions)} positions of {options.npcs}")
        return 1000 * statistics.mean(laps[COLD_TICKS:]), sim.hash


def parse() -> argparse.Namespace:
    """The command line."""
    parser = argparse.ArgumentParser(
        "tools/python bench",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--npcs", type=int, default=100_000, help="walkers")
    parser.add_argument("--ticks", type=int, default=100, help="of each run")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each side")
    parser.add_argument("--threads", type=int, default=2, help="of both sides")
    parser.add_argument("--backend", choices=["cpu", "gl"], default="cpu", help="of both sides")
    options = parser.parse_args()
    if min(options.npcs, options.rounds, options.threads, options.ticks - COLD_TICKS) < 1:
        parser.error(f"counts must be 1 or more, and --ticks over {COLD_TICKS}")
    return options


def main() -> None:
    """Prints each round, and the result."""
    options = parse()
    side = round(2 * math.sqrt(options.npcs))
    overrides = [f"groups.crowd.count={options.npcs}", f"world.size=[{side}, {side}]"]
    overrides.append(f"ticks={options.ticks}")
    print(f"{options.npcs:,} NPCs on {options.backend}, with {options.threads} threads")
    ratios = []
    for index in range(options.rounds):
        turns = [in_python, in_c] if index % 2 else [in_c, in_python]
        results = {turn: turn(overrides, options) for turn in turns}
        (c_ms, c_hash), (python_ms, python_hash) = results[in_c], results[in_python]
        if c_hash != python_hash:
            sys.exit(f"the hashes differ: {c_hash:016x} in C, and {python_hash:016x} in Python")
        ratios.append(python_ms / c_ms)
        print(f"C {c_ms:.2f} ms, Python {python_ms:.2f} ms: {ratios[-1]:.3f}", flush=True)
    ratio = statistics.median(ratios)
    print(
        f"Python over C: {ratio:.3f} ({min(ratios):.3f} to {max(ratios):.3f}); "
        f"the target of at most {TARGET} is {'met' if ratio <= TARGET else 'missed'}"
    )


if __name__ == "__main__":
    main()

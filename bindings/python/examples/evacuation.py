"""How fast does a room empty, for each width of its door?

It needs pandas and Matplotlib, and writes evacuation.png.
"""

import argparse
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import throng

CELL = 0.2  # metres
SIDE = 10  # of the room, in metres
DOORS = [0.8, 1.2, 1.6, 2.0, 2.4]  # metres
# People a second and metre, from Seyfried and others (2009) to Liao and others (2014).
MEASURED_FLOWS = 1.9, 2.8


def cells(metres: float) -> int:
    """A length in whole cells."""
    return round(metres / CELL)


def room(door: float, people: int, seed: int) -> dict[str, Any]:
    """A square room, with a passage 1 m long in the middle of its right wall."""
    side = cells(SIDE)
    walls = np.zeros((side, cells(SIDE + 3)), bool)
    walls[:, side : cells(SIDE + 1)] = True
    walls[cells((SIDE - door) / 2) : cells((SIDE + door) / 2), :] = False
    person = {
        "radius": 0.2 / CELL,
        "speed": 1.34 / CELL,
        "headway": "people",
        "states": {
            "walk": {"do": "goto", "transitions": [{"when": "arrived", "to": "gone"}]},
            "gone": {"do": "leave"},
        },
    }
    crowd = {"kind": "person", "count": people, "spawn": [0, 0, side, side], "goal": "outside"}
    return {
        "seed": seed,
        "tick_rate": 30,
        "world": {"cells": walls, "zones": {"outside": [cells(SIDE + 2), 0, cells(1), side]}},
        "kinds": {"person": person},
        "groups": {"crowd": crowd},
    }


def leaving_times(door: float, people: int, seed: int) -> NDArray[Any]:
    """When each one got out, in seconds and in order."""
    with throng.Sim(room(door, people, seed), keep_reports=True) as sim:
        while len(sim.ids()) and sim.time < 600:
            sim.step(sim.tick_rate)
        reports = sim.reports()
        return np.asarray(reports["tick"][reports["type"] == "left"] / sim.tick_rate)


def flow(times: NDArray[Any]) -> float:
    """People a second, without the first and the last tenth, when the door is not full."""
    first, last = len(times) // 10, len(times) - 1 - len(times) // 10
    return float((last - first) / (times[last] - times[first]))


def plot_tracks(axes: Any, door: float, people: int) -> None:
    """Everyone's way out."""
    with throng.Sim(room(door, people, seed=1)) as sim:
        extent = (0, sim.size[0] * CELL, sim.size[1] * CELL, 0)
        axes.imshow(sim.walls(), cmap="Greys", extent=extent)
        tracks = sim.record(120 * sim.tick_rate, every=10)
    for _, track in tracks.groupby("id"):
        axes.plot(track["x"] * CELL, track["y"] * CELL, color="C0", linewidth=0.5, alpha=0.5)
    axes.set(title=f"Tracks, with a door of {door} m", xlabel="x (m)", ylabel="y (m)")


def main() -> None:
    """Runs each door with each seed, and plots them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=150)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--out", default="evacuation.png")
    options = parser.parse_args()
    if options.people < 10 or options.seeds < 1:
        parser.error("this needs 10 people or more, and a seed")

    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(14, 4), layout="constrained")
    plot_tracks(left, DOORS[1], options.people)
    for index, door in enumerate(DOORS):
        runs = [leaving_times(door, options.people, seed + 1) for seed in range(options.seeds)]
        flows = [flow(times) for times in runs]
        inside = options.people - np.arange(len(runs[0]) + 1)
        middle.step([0, *runs[0]], inside, where="post", label=f"{door} m")
        right.plot([door] * len(flows), flows, "o", color=f"C{index}", alpha=0.7)
        last = np.mean([times[-1] for times in runs])
        print(f"door {door} m: the last is out at {last:.1f} s; {np.mean(flows):.2f} people/s")

    middle.set(title="People inside", xlabel="Time (s)", xlim=0, ylim=0)
    middle.legend(title="Door")
    band = np.outer(MEASURED_FLOWS, DOORS)
    right.fill_between(DOORS, *band, color="0.88", zorder=0, label="Experiments")
    right.set(title="Flow, in each run", xlabel="Door (m)", ylabel="People a second", ylim=0)
    right.legend(loc="upper left")
    figure.savefig(options.out, dpi=100)
    print(f"wrote {options.out}")


if __name__ == "__main__":
    main()

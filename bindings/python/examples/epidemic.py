"""An epidemic among NPCs, beside the equations of Kermack and McKendrick.

Where anyone may infect anyone, the two agree. Where only those nearby do, at the same mean rate of
contact, it is slower. It needs Matplotlib, and writes epidemic.png.
"""

import argparse
import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import throng

INFECTION = 0.15  # beta: infections a second, by one case among the well
RECOVERY = 0.05  # gamma: recoveries a second, of one case
FIRST_CASES = 0.005  # as a share of all
SECONDS = 240
STATES = "well", "ill", "immune"
DENSITY = 0.1  # people in a cell
RADIUS, RANGE = 0.3, 2  # of a body; and of contact, from one's centre to the other's edge


def town(people: int, nearby: bool) -> dict[str, Any]:
    """A chance is for one second, so a rate r is 1 - exp(-r), or nearly r / (1 + r / 2)."""
    if nearby:
        neighbours = DENSITY * math.pi * (RANGE + RADIUS) ** 2
        rate = f"({INFECTION / neighbours:.6f} * count.cases)"
    else:
        rate = f"({INFECTION} * global.ill / {people})"
    falls_ill = {"when": f"chance {rate} / (1 + {rate} / 2)", "to": "ill", "add": {"global.ill": 1}}
    recovers = {
        "when": f"chance {-math.expm1(-RECOVERY):.6f}",
        "to": "immune",
        "add": {"global.ill": -1},
    }
    action = "wander" if nearby else "idle"
    person: dict[str, Any] = {
        "radius": RADIUS,
        "states": {
            "well": {"do": action, "transitions": [falls_ill]},
            "ill": {"do": action, "transitions": [recovers]},
            "immune": {"do": action},
        },
    }
    if nearby:
        person["senses"] = {"cases": {"who": "anyone", "state": "ill", "range": RANGE}}
    return {
        "tick_rate": 5,
        "world": {"size": [round(math.sqrt(people / DENSITY))] * 2},
        "globals": {"ill": 0},
        "kinds": {"person": person},
        "groups": {"town": {"kind": "person", "count": people}},
    }


def simulate(people: int, nearby: bool) -> NDArray[Any]:
    """The share in each state, at each second."""
    with throng.Sim(town(people, nearby)) as sim:
        cases = np.random.default_rng(1).permutation(sim.ids())[: round(people * FIRST_CASES)]
        sim.set_state(cases, "ill")
        sim.set_global("ill", len(cases))
        counts = []
        for _ in range(SECONDS):
            counts.append(np.bincount(sim.npcs(fields=["state"])["state"], minlength=len(STATES)))
            sim.step(sim.tick_rate)
    return np.array(counts) / people


def solve(steps_a_second: int = 200) -> NDArray[Any]:
    """The same from the equations, by Euler's method."""
    well, ill, shares = 1 - FIRST_CASES, FIRST_CASES, []
    for _ in range(SECONDS * steps_a_second):
        shares.append((well, ill, 1 - well - ill))
        infected = INFECTION * well * ill / steps_a_second
        well, ill = well - infected, ill + infected - RECOVERY * ill / steps_a_second
    return np.array(shares[::steps_a_second])


def main() -> None:
    """Runs both towns, and plots them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=10_000)
    parser.add_argument("--out", default="epidemic.png")
    options = parser.parse_args()
    if options.people * FIRST_CASES < 1:
        parser.error(f"this needs {1 / FIRST_CASES:.0f} people or more")

    solved = solve()
    print(f"The equations: {1 - solved[-1, 0]:.1%} fall ill, {solved[:, 1].max():.1%} at once")
    figure, panels = plt.subplots(1, 2, figsize=(11, 4), sharey=True, layout="constrained")
    for axes, nearby in zip(panels, (False, True), strict=True):
        title = "Only those nearby infect" if nearby else "Anyone infects anyone"
        shares = simulate(options.people, nearby)
        print(f"{title}: {1 - shares[-1, 0]:.1%} fall ill, {shares[:, 1].max():.1%} at once")
        axes.set_prop_cycle(color=["tab:blue", "tab:red", "tab:green"])
        axes.plot(shares, label=STATES, linewidth=2.5)
        axes.plot(solved, "k--", linewidth=1, label=["equations", "", ""])
        axes.set(title=title, xlabel="Time (s)", xlim=(0, SECONDS), ylim=(0, 1))
    panels[0].set(ylabel=f"Share of {options.people:,} people")
    panels[0].legend()
    figure.savefig(options.out, dpi=100)
    print(f"wrote {options.out}")


if __name__ == "__main__":
    main()

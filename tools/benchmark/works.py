"""What is timed: each part of the benchmark, as arguments of `throng bench`."""
import math
from argparse import Namespace as Options
from dataclasses import dataclass, replace

from benchmark.build import ROOT

PARTS = {
    "field": "the open field, on both back ends and the peers",
    "area": "the same on 16 times the area",
    "point": "the same with all starting on one point",
    "vars": "the same with four variables, their rates and two compared expressions",
    "mixed": "the same with neighbours who were not spawned together",
    "rest": "the same with all at rest",
    "calls": "reading, hashing, saving and spawning there",
    "million": "the open field with ten times the NPCs: time for each, memory and launch",
    **{f"{part}-million": f"'{part}' with those" for part in ("area", "mixed", "rest", "calls")},
    "four-million": "four million on 8,192², on gl",
    "volley": "the host's serial work when a million fire at once, with and without their reports",
    "all-ask": "the same when a million ask for a way",
    "city": "a city, also with a wall toggled each second",
    "battle": "a large battle",
    "rollback": "a battle of 20,000, with a checkpoint and a restore in each tick",
    "flight": "a flight",
    "commute": "50,000 who each want a route among rooms, also with a wall toggled each second",
    "far-goal": "2,000 sent across a map of 2,048², likewise",
    "waypoint": "the hierarchy's first waypoint and walked routes beside jps, on the maps of --map",
}
HEADLINES = ("field", "battle", "city", "flight")
SCENES = ROOT / "tests/bench"
# Neither comparison comes to hold, so the crowd moves as it does without them.
VARIABLES = [
    "kinds.walker.vars={hunger: 0, thirst: 0, rest: 100, cash: 50}",
    "kinds.walker.rates={var.hunger: 0.1, var.thirst: 0.2, var.rest: -0.1, var.cash: 0.01}",
    "kinds.walker.states.walk.transitions=[{when: arrived, to: done},"
    " {when: var.hunger + var.thirst > var.rest * 2, to: done},"
    " {when: var.cash * 2 < var.hunger - 10, to: done}]",
]
# A fifth of builtin:war, as dense.
SMALL_WAR = [
    "world.size=[458,258]",
    "world.zones={west: [0,0,12,258], east: [446,0,12,258]}",
    "groups.red.count=10000",
    "groups.red.spawn=[0,0,268,258]",
    "groups.blue.count=10000",
    "groups.blue.spawn=[190,0,268,258]",
]
MIXED_BATCHES = 100
MIXED_TICKS = 5  # in which those are spawned


@dataclass(frozen=True)
class Work:
    name: str  # that of its part, and perhaps a comma and more
    scenario: str = ""
    changes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    ticks: int = 0  # in place of the scenario's
    yardstick: str = ""  # the work whose tick its own is measured in
    backends: tuple[str, ...] = ("gl", "cpu")
    is_large: bool = False  # and so run only once
    is_recent: bool = False  # and so beyond the program of an older commit
    may_be_refused: bool = False  # which then misses its target, and ends nothing

    @property
    def part(self) -> str:
        return self.name.split(",")[0]


def side_for(count: int) -> int:
    """Of a square with a walker to every four cells."""
    return round(2 * math.sqrt(count))


def open_field(name: str, count: int, *changes: str, side: int = 0) -> Work:
    side = side or side_for(count)
    sizes = (f"groups.crowd.count={count}", f"world.size=[{side},{side}]")
    return Work(name, "builtin:open-field", (*sizes, *changes))


def mixed_field(name: str, count: int) -> Work:
    """Each batch lands all over the field, so neighbours are far apart in the order of spawning."""
    batch = max(1, count // MIXED_BATCHES)
    event = f"{{spawn: crowd, count: {batch}, every: 0.1, times: {MIXED_TICKS}}}"
    events = ", ".join([event] * (MIXED_BATCHES // MIXED_TICKS))
    return open_field(name, 0, f"events=[{events}]", side=side_for(count))


def beside_field(count: int, suffix: str, yardstick: str) -> list[Work]:
    area = open_field(f"area{suffix}", count, side=4 * side_for(count))
    rest = open_field(f"rest{suffix}", count, "kinds.walker.initial=done")
    calls = open_field(f"calls{suffix}", count)
    return [
        replace(area, yardstick=yardstick),
        replace(rest, yardstick=yardstick),
        replace(mixed_field(f"mixed{suffix}", count), yardstick=yardstick),
        replace(calls, flags=("--calls",), ticks=10, is_recent=True),
    ]


def small_fields(count: int) -> list[Work]:
    middle = side_for(count) // 2
    point = open_field("point", count, f"groups.crowd.spawn=[{middle},{middle}]")
    return [
        open_field("field", count),
        *beside_field(count, "", "field"),
        replace(point, yardstick="field"),
        replace(open_field("vars", count, *VARIABLES), yardstick="field", is_recent=True),
    ]


def large_fields(count: int) -> list[Work]:
    works = [replace(open_field("million", count), yardstick="field")]
    works += beside_field(count, "-million", "million")
    widest = open_field("four-million", 4 * count, side=round(8.192 * math.sqrt(count)))
    works.append(replace(widest, ticks=4, backends=("gl",), is_recent=True, may_be_refused=True))
    return [
        replace(work, ticks=work.ticks or (40 if "mixed" in work.name else 20), is_large=True)
        for work in works
    ]


def bursts(count: int) -> list[Work]:
    """The host's work is the same on both back ends, but only on the CPU is no driver in it."""
    size = f"world.size=[{side_for(count)},{side_for(count)}]"
    armies = (size, f"groups.red.count={count // 2}", f"groups.blue.count={count // 2}")
    volley = Work("volley", str(SCENES / "volley.yaml"), armies)
    works = [
        volley,
        replace(volley, name="volley, muted", flags=("--mute-reports",)),
        Work("all-ask", str(SCENES / "all-ask.yaml"), (size, f"groups.crowd.count={count}")),
    ]
    return [
        replace(work, yardstick="million", backends=("cpu",), is_large=True, is_recent=True)
        for work in works
    ]


def also_toggled(work: Work, wall: str) -> list[Work]:
    events = f"events=[{{at: 1, every: 2, block: {wall}}}, {{at: 2, every: 2, open: {wall}}}]"
    return [work, replace(work, name=f"{work.name}, toggled", changes=(events,))]


def wanted_works(options: Options) -> list[Work]:
    """Those of the parts that were asked for, and their yardsticks."""
    works = [
        *small_fields(options.npcs),
        *large_fields(10 * options.npcs),
        *bursts(10 * options.npcs),
        *also_toggled(Work("city", options.city, ticks=300), "[120, 128, 16, 1]"),
        Work("battle", "builtin:war"),
        Work("rollback", "builtin:war", tuple(SMALL_WAR), ("--rollback",), 60, is_recent=True),
        Work("flight", "builtin:flight"),
        *also_toggled(Work("commute", str(SCENES / "commute.yaml")), "[248, 256, 16, 1]"),
        *also_toggled(Work("far-goal", str(SCENES / "far-goal.yaml")), "[1016, 1024, 16, 1]"),
    ]
    wanted = set(options.parts)
    for work in reversed(works):  # A yardstick comes before those that it serves.
        if work.part in wanted:
            wanted.add(work.yardstick)
    return [work for work in works if work.part in wanted]

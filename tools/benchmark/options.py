"""The command line."""
import argparse
from argparse import Namespace as Options
from collections.abc import Callable
from pathlib import Path

from benchmark.works import PARTS


def at_least(least: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return whole


def read_options(description: str) -> Options:
    parser = argparse.ArgumentParser(
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="parts:\n" + "\n".join(f"  {name:15}{text}" for name, text in PARTS.items()),
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="what to time (all)")
    add("--backend", choices=["gl", "cpu"], help="only this back end")
    add("--repeat", type=at_least(1), metavar="N", help="rounds (3, and 1 for a million or more)")
    add(
        "--threads",
        type=at_least(1),
        default=2,
        metavar="N",
        help="of cpu, llvmpipe and an OpenMP peer (2)",
    )
    add("--npcs", type=at_least(1), default=100000, metavar="N", help="in the open field (100000)")
    add("--ticks", type=at_least(10), metavar="N", help="in place of each work's own")
    add("--city", default="builtin:city", metavar="SCENARIO", help="a city of 256 by 256 or more")
    add(
        "--peer",
        metavar="COMMAND",
        help="is given AGENTS and TICKS, and prints a line of JSON "
        "with npcs, ms_per_tick and mean_distance",
    )
    add(
        "--map",
        type=Path,
        action="append",
        metavar="FILE",
        help="a Moving AI map, beside its FILE.scen, for the part 'waypoint'; may be repeated",
    )
    add("--peer-name", default="the peer", metavar="NAME", help="what to call it")
    add(
        "--against",
        metavar="COMMIT",
        help="also time this commit, built in build-against/, or the program at this path",
    )
    add("--no-detour", action="store_true", help="leave DetourCrowd out")
    add("--no-passes", action="store_true", help="skip the extra run that times each pass")
    add("--throng", type=Path, metavar="PROGRAM", help="time this, and do not build build/throng")
    add("--json", type=argparse.FileType("w"), metavar="FILE", help="also write every run there")
    options = parser.parse_intermixed_args()
    for part in set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{part}'; choose from {', '.join(PARTS)}")
    options.names_parts = bool(options.parts)
    options.parts = options.parts or list(PARTS)
    options.rounds = options.repeat or 3
    options.backends = [options.backend] if options.backend else ["gl", "cpu"]
    options.throng = options.throng and options.throng.resolve()
    return options

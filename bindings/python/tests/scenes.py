import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]

# Ids 0 to 9 are `ours`, in a column at x = 3.5, and 10 to 12 are `posts`.
YARD = {
    "tick_rate": 10,
    "ticks": 200,
    "world": {
        "size": [40, 24],
        "walls": [[20, 0, 1, 8]],
        "zones": {"east": [36, 0, 4, 24], "mud": [10, 14, 4, 4]},
        "layers": {"paint": [[0, 255]], "scent": {"start": 0.5}},
    },
    "globals": {"price": 2},
    "kinds": {
        "soldier": {
            "speed": 4,
            "health": 10,
            "sight": 8,
            "vars": {"ammo": {"start": 5, "max": 100}},
            "weapon": {"range": 8, "speed": 4},
            "transitions": [{"when": "health <= 0", "to": "dead"}],
            "states": {
                "march": {"do": "goto", "transitions": [{"when": "signal fire", "to": "fight"}]},
                "fight": {"do": "attack"},
                "dead": {"do": "die"},
                "gone": {"do": "leave"},
            },
        },
        "post": {"speed": 0, "health": 50, "radius": 0.5},
    },
    "groups": {
        "ours": {"kind": "soldier", "team": "a", "spawn": [[3.5, 2.5 + 2 * i] for i in range(10)]},
        "posts": {"kind": "post", "team": "b", "spawn": [[30.5, 4.5 + 8 * i] for i in range(3)]},
    },
}
OURS = list(range(10))


def program(*arguments):
    """What the `throng` command prints as JSON."""
    command = ["throng", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def python(*arguments, **options):
    """Runs another interpreter, which must end well and in silence on standard error."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout

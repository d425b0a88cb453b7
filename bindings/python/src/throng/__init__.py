"""Crowds of NPCs that decide, navigate, flock and fight, on the CPU or the GPU.

    with throng.Sim("builtin:battle") as sim:
        sim.step(100)
        positions = sim.npcs()["position"]

Length is in map cells: x runs right, y down and z up. Times are simulated seconds, and angles are
degrees from +x toward +y. `throng.gym` has a Gymnasium environment.
"""

from ._core import Checkpoint
from ._native import Error, lib, text_of
from .picture import Picture
from .planning import Planner, Route, World, solve_stages
from .sim import Sim
from .tracks import write_pedpy

__version__ = text_of(lib.throng_version())
__all__ = [
    "Checkpoint",
    "Error",
    "Picture",
    "Planner",
    "Route",
    "Sim",
    "World",
    "solve_stages",
    "write_pedpy",
]
del lib, text_of

"""Finding ways with no simulation."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as take
from ._arguments import Floats
from ._definition import size_of, walls_of
from ._handle import Handle, Owner, User, exclusive
from ._native import CData, Error, call, default, ffi, get, lib, word_of
from ._scenario import Overrides, Scenario, Source
from ._tables import Table, vectors


class World(Owner):
    """Ground for planners: a map file, a scenario's world, or an array [y, x] of walls."""

    __module__ = "throng"

    def __init__(self, source: Source | NDArray[Any], overrides: Overrides | None = None) -> None:
        scenario = {"world": {"cells": source}} if isinstance(source, np.ndarray) else source
        given = Scenario(scenario, overrides)
        self._own(Handle("world", "throng_world", lib.throng_world_destroy))
        given.call(lib.throng_world_create, given.definition.world, self._handle.object.out)
        self._size = size_of(self._handle.object.pointer)

    @property
    def size(self) -> tuple[int, ...]:
        """Its width and height in cells, and its depth if it is 3D."""
        return self._size

    @exclusive
    def walls(self) -> NDArray[np.bool_]:
        """Whether each cell of a flat world is a wall, as [y, x]. Circles are not walls."""
        return walls_of(self._handle.object.pointer)

    @exclusive
    def set_blocked(self, rect: ArrayLike, blocked: bool = True) -> None:
        """Makes (x, y, w, h), in whole cells, a wall or free. Its planners follow."""
        cells = take.rect(rect, len(self._size))
        call(lib.throng_world_set_blocked, self._handle.object.pointer, cells, bool(blocked))

    def __reduce__(self) -> str:
        raise TypeError("a World cannot be copied or pickled; make another from its source")


@dataclass(frozen=True, eq=False)
class Route:
    """A planner's answer. It is true if there is a way."""

    __module__ = "throng"

    status: str
    """"ok", "unreachable", "blocked" for an end in an obstacle, or "off-map"."""
    points: Floats
    """Both ends and the turns between, n by 3; none unless there is a way."""
    length: float
    """On foot; infinite unless there is a way."""
    cost: float
    """The length, weighed by the costs of zones, and the links taken."""
    expanded: int
    """The nodes of the search."""

    def __bool__(self) -> bool:
        return self.status == "ok"


class Planner(User):
    """Finds routes in a world, until that is closed.

    `type` is as a group's `planner`: "astar", "theta", "lazy-theta", "jps", "dstar", "dp", "field",
    "hierarchy", "window" in a 3D world, or "auto". `radius` is the clearance that routes keep. A
    link costs what `speed` covers in its time.
    """

    __module__ = "throng"

    def __init__(
        self,
        world: World,
        type: str = "auto",
        *,
        radius: float = 0,
        heuristic: str = "octile",
        speed: float = 1,
    ) -> None:
        if not isinstance(world, World):
            raise Error(f"a planner needs a throng.World, not {world!r:.60}")
        definition = default("planner")
        definition.type = take.choice(type, "throng_planner_type", "planner")
        definition.heuristic = take.choice(heuristic, "throng_heuristic", "heuristic")
        definition.radius = take.number(radius, "radius")
        definition.speed = take.number(speed, "speed")
        self._world = world
        self._handle = world._handle
        self._create(definition)

    @exclusive
    def _create(self, definition: CData) -> None:
        self._part = self._handle.add_part(self, "throng_planner", lib.throng_planner_destroy)
        call(lib.throng_planner_create, self._handle.object.pointer, definition, self._part.out)

    @exclusive
    def find(self, start: ArrayLike, goal: ArrayLike) -> Route:
        """The route between two points. That there is none is its status, and no error.

        Every planner but "dp" and "window" moves the ends to the centres of their cells.
        """
        dimensions = len(self._world.size)
        ends = take.point(start, dimensions, "the start"), take.point(goal, dimensions, "the goal")
        path = get("throng_path *", lib.throng_planner_find, self._part.pointer, *ends)
        length, cost = (path.length, path.cost) if path.point_count else (np.inf, np.inf)
        status = word_of("throng_path_status", path.status)
        return Route(status, vectors(path.points, path.point_count), length, cost, path.expanded)

    def measure(self, starts: ArrayLike, goals: ArrayLike) -> Table:
        """The `status`, `length`, `cost` and `expanded` of many routes. Either end may be one."""
        routes = [self.find(*ends) for ends in take.segments(starts, goals, len(self._world.size))]
        dtypes = {"status": str, "length": float, "cost": float, "expanded": int}
        return {
            name: np.array([getattr(route, name) for route in routes], dtype)
            for name, dtype in dtypes.items()
        }

    def __reduce__(self) -> str:
        raise TypeError("a Planner cannot be copied or pickled; make another on its world")


def solve_stages(
    edges: ArrayLike, start: int, goal: int, *, most: int = 100
) -> tuple[float, list[list[int]]]:
    """Solves stages of your own, as the planner "dp" does.

    `edges` has rows of (from, to, cost), and no cycle. It gives the least cost, which is infinite
    with no route, and up to `most` of the routes that tie for it.
    """
    rows = take.floats(edges, "the edges")
    if rows.size and (rows.ndim != 2 or rows.shape[1] != 3):
        raise Error(f"the edges must be rows of (from, to, cost); their shape is {rows.shape}")
    rows = rows.reshape(-1, 3)
    states = [take.ids(column, "states").tolist() for column in rows.T[:2]]
    given = list(zip(*states, rows[:, 2].tolist(), strict=True))
    ends, most = (take.whole(start, "start"), take.whole(goal, "goal")), take.whole(most, "most", 1)
    routes: list[list[int]] = []
    raised: list[BaseException] = []

    def add(_: CData, route: CData, count: int) -> bool:
        routes.append(ffi.unpack(route, count))
        return len(routes) < most

    # No exception can pass through C, so a Ctrl-C ends the search and is raised after it.
    on_route = ffi.callback(
        "throng_stage_route_fn", add, onerror=lambda _, error, __: raised.append(error)
    )
    cost = get("double", lib.throng_solve_stages, given, len(given), *ends, on_route, ffi.NULL)
    if raised:
        raise raised[0]
    return cost, routes

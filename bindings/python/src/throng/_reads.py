"""What may be asked of a simulation."""

import json
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as take
from . import _columns
from ._arguments import Floats, Ids
from ._core import Core, Group, timing
from ._definition import group_index, names, states_of, walls_of
from ._handle import Slot, exclusive
from ._native import NEVER, NOBODY, CData, call, default, ffi, get, get_list, lib, text_of
from ._tables import Table, table_of, vectors
from .picture import Picture, picture_of


class Reads(Core):
    """Every array is the caller's own: it never changes, and outlives the simulation.

    A read shows the commands given so far. With `delayed` it is of two ticks ago, and does not wait
    for a GPU; for NPCs, that needs a simulation with `delayed_reads`.
    """

    def _frame(self, delayed: bool = False) -> CData:
        return get("throng_frame *", lib.throng_sim_frame, self._sim, timing(delayed))

    @exclusive
    def npcs(
        self,
        ids: ArrayLike | None = None,
        *,
        fields: Iterable[str] | None = None,
        delayed: bool = False,
    ) -> Table:
        """Arrays by name, with a row for each of `ids`, or for all who are present in order of id.

        The fields are `id`; `group` and `state`, which index `groups` and `states(group)`;
        `position` and `velocity`, n by 3; `health` and `heading`; the flags `arrived`, `ordered`,
        `cut_off` and `on_link`; and `var.NAME`, which is NaN where the kind lacks it.
        """
        chosen = None if ids is None else take.ids(ids)
        return _columns.read(self._sim, self._frame(delayed), chosen, fields)

    def positions(self, ids: ArrayLike | None = None, *, delayed: bool = False) -> Floats:
        """Short for the `position` of `npcs`, and cheaper than all its fields."""
        return self.npcs(ids, fields=["position"], delayed=delayed)["position"]

    @exclusive
    def ids(self, group: Group | None = None, state: str | None = None) -> Ids:
        """Those who are present, in order; optionally of one group, and in the state so named."""
        definition = self._definition
        groups = (
            range(definition.group_count) if group is None else [group_index(definition, group)]
        )
        states = {index: states_of(definition, index) for index in groups}
        if state is not None:
            take.index_of(state, sorted(set().union(*states.values())), "state")
        npcs = _columns.read(self._sim, self._frame(), None, _columns.WHOLES)
        wanted = np.zeros((definition.group_count, max(map(len, states.values()), default=0)), bool)
        for index, known in states.items():
            wanted[index, : len(known)] = [state in (None, name) for name in known]
        rows = np.isin(npcs["group"], groups)
        found: Ids = npcs["id"][rows][wanted[npcs["group"][rows], npcs["state"][rows]]]
        return found

    @exclusive
    def near(self, centre: ArrayLike, radius: float, *, delayed: bool = False) -> Ids:
        """The ids of those whose centre is within a circle, in order."""
        circle = take.circle(centre, radius, self._dimensions)
        found = get_list("throng_npc", lib.throng_frame_near, self._frame(delayed), circle)
        return table_of("throng_npc", *found)["id"]

    @exclusive
    def cast(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        *,
        walls: bool = True,
        bodies: bool = True,
        wrecks: bool = False,
        groups: Group | Iterable[Group] | None = None,
        delayed: bool = False,
    ) -> Table:
        """What each ray meets first. Either end may be one point for all.

        The arrays are `type`, which is "clear", "wall" or "npc"; the NPC's `id`; `distance`; and
        `point` and `normal`, n by 3. A ray passes out of any body that it starts in.
        """
        rays = take.segments(starts, ends, self._dimensions)
        cast = default("cast")
        cast.walls, cast.bodies, cast.wrecks = bool(walls), bool(bodies), bool(wrecks)
        indices, cast.group_count = self._group_list(groups)
        cast.groups = indices
        hits = ffi.new("throng_ray_hit[]", len(rays))
        given = take.pointer("throng_ray", rays), len(rays)
        call(lib.throng_frame_cast, self._frame(delayed), cast, *given, hits)
        return table_of("throng_ray_hit", hits, len(rays))

    @exclusive
    def shots(self, *, delayed: bool = False) -> Table:
        """Those in flight.

        The arrays are the `id`, `group` and `state` of the one who fired; the ticks `fired` and
        `lands`; and `from`, `to` and `position`, n by 3.
        """
        found = get_list("throng_shot", lib.throng_sim_shots, self._sim, timing(delayed))
        return table_of("throng_shot", *found)

    @exclusive
    def orders(self, id: int) -> Floats:
        """The places, n by 3, that one NPC's orders lead to, from the present one on."""
        npc = take.whole(id, "the id")
        count = get("size_t", lib.throng_sim_orders, self._sim, npc, ffi.NULL, 0)
        points = ffi.new("throng_vec[]", count)
        get("size_t", lib.throng_sim_orders, self._sim, npc, points, count)
        return vectors(points, count)

    @exclusive
    def globals(self, *, delayed: bool = False) -> dict[str, float]:
        """The present value of each of the scenario's `globals`."""
        frame, definition = self._frame(delayed), self._definition
        return {
            name: get("double", lib.throng_frame_global, frame, name.encode())
            for name in names(definition.globals, definition.global_count)
        }

    @exclusive
    def signal(self, name: str) -> bool:
        """Whether a signal is raised. One that a state raises is seen two ticks later."""
        return bool(lib.throng_sim_signal(self._sim, take.text(name)))

    @exclusive
    def layer(self, name: str) -> Floats:
        """All cells of a layer, as [y, x]."""
        width, height, *_ = self._size
        values = np.empty((height, width))
        cells, out = take.rect((0, 0, width, height), 2), take.pointer("double", values)
        call(lib.throng_sim_read_layer, self._sim, take.text(name), cells, out)
        return values

    @exclusive
    def walls(self) -> NDArray[np.bool_]:
        """Whether each cell of a flat world is now a wall, as [y, x]. Circles are not walls."""
        return walls_of(lib.throng_sim_world(self._sim))

    @exclusive
    def costs(self, group: Group | None = None) -> Floats:
        """What each cell now costs a group, as [y, x]; infinite where it may never go."""
        index = NOBODY if group is None else group_index(self._definition, group)
        values = np.empty((self._size[1], self._size[0]))
        lib.throng_py_costs(self._sim, index, take.pointer("double", values))
        return np.where(values == NEVER, np.inf, values)

    @property
    @exclusive
    def hash(self) -> int:
        """Of the whole state, and equal on every back end. `throng run` prints it in hex."""
        return int(get("uint64_t", lib.throng_sim_hash, self._sim))

    @exclusive
    def summary(self) -> dict[str, Any]:
        """What `throng run --json` prints: totals of the run, and under "groups" of each group."""
        backend = take.choice(self.backend, "throng_backend", "back end")
        times = self._setup_s * 1000, self._stepping_s * 1000 / max(self._steps, 1)
        slot = Slot("throng_py_summary", lib.throng_py_summary_destroy)
        try:
            call(lib.throng_py_summary_create, self._sim, backend, *times, slot.out)
            return _nested(slot.pointer)
        finally:
            slot.empty()

    @exclusive
    def picture(self) -> Picture:
        """What `throng run --png` would write now. A notebook shows it."""
        return picture_of(self._sim)


def _nested(summary: CData) -> dict[str, Any]:
    result: dict[str, Any] = {}
    field, index = ffi.new("throng_py_field *"), 0
    while lib.throng_py_summary_field(summary, index, field):
        *parents, name = (text_of(field.path[depth]) for depth in range(field.depth))
        level = result
        for parent in parents:
            level = level.setdefault(parent, {})
        level[name] = text_of(field.text) if field.text else _as_in_json(field.number)
        index += 1
    result.setdefault("groups", {})
    return result


def _as_in_json(number: float) -> object:
    return json.loads(f"{number:.10g}") if math.isfinite(number) else None

"""What may be done to a running simulation."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as take
from ._arguments import Floats, Formation, Ids, Place
from ._core import Core, Group
from ._definition import group_index, layer_lives, names
from ._handle import exclusive
from ._native import NEVER, CData, call, default, ffi, get, lib
from ._scenario import Overrides, Scenario, Source


class Commands(Core):
    """Commands act in the order given, before the next step.

    `ids` are one id or many. A value that goes with them is one for all, or one for each.
    """

    def _on(self, function: CData, ids: Ids, *arguments: object) -> None:
        call(function, self._sim, take.pointer("uint32_t", ids), len(ids), *arguments)

    def _vectors(self, values: ArrayLike, ids: Ids, what: str) -> CData:
        given = take.points(values, self._dimensions, what)
        return take.pointer("throng_vec", take.each(given, (len(ids), 3), what))

    def _numbers(self, values: ArrayLike, ids: Ids, what: str) -> CData:
        return take.pointer("double", take.each(take.floats(values, what), (len(ids),), what))

    def _order(
        self, to: Place | None, facing: float | None, formation: Formation | None, kept: list[CData]
    ) -> CData:
        order = default("order")
        if to is not None:
            take.fill_place(order.goal, to, self._dimensions, kept)
        if facing is not None:
            order.has_facing, order.facing = True, take.number(facing, "facing")
        if formation is not None:
            kept.append(take.formation(formation))
            order.formation = kept[-1]
        return order

    @exclusive
    def spawn(
        self,
        group: Group,
        count: int | None = None,
        where: Place | None = None,
        *,
        scatter: bool = False,
    ) -> Ids:
        """Adds NPCs, and gives their ids.

        `where` is a point, rows of points, a rect or a zone; by default the group's own `spawn`.
        `count` is by default 1, or one for each row. In an area they land clear of other bodies,
        unless `scatter` saves the time that takes; those who land on others are then pushed apart.
        """
        kept: list[CData] = []
        place = ffi.NULL
        if where is not None:
            place = ffi.new("throng_place *")
            take.fill_place(place, where, self._dimensions, kept)
        if count is None:
            count = place.count if place and place.type == lib.THRONG_PLACE_POINTS else 1
        index, count = group_index(self._definition, group), take.whole(count, "count")
        function = lib.throng_sim_scatter if scatter else lib.throng_sim_spawn
        first = get("uint32_t", function, self._sim, index, count, place)
        return np.arange(first, first + count, dtype=np.uint32)

    @exclusive
    def remove(self, ids: ArrayLike) -> None:
        """Takes NPCs out. Their ids are never used again."""
        self._on(lib.throng_sim_remove, take.ids(ids))

    @exclusive
    def order(
        self,
        ids: ArrayLike,
        to: Place | None,
        *,
        queue: bool = False,
        facing: float | None = None,
        formation: Formation | None = None,
    ) -> None:
        """Gives NPCs a goal, which they follow in states that do `goto` or `patrol`.

        `to` is any goal of a scenario: a point, a row for each id, a name, a list of zones or
        {"random": ZONE}. None takes their orders back. With `queue` it follows those that they
        have. `formation` is "block", "wedge" or "ring", or a dict of shape, columns and spacing.
        """
        kept: list[CData] = []
        order = self._order(to, facing, formation, kept)
        order.queue = bool(queue)
        self._on(lib.throng_sim_give_order, take.ids(ids), order)

    @exclusive
    def chase(self, ids: ArrayLike, target: int, *, queue: bool = False) -> None:
        """Orders NPCs to go after another, and to fire at it whenever it is in view."""
        order = default("order")
        order.target = take.whole(target, "the target", most=take.MOST_WHOLE - 1)
        order.queue = bool(queue)
        self._on(lib.throng_sim_give_order, take.ids(ids), order)

    @exclusive
    def formation_slots(
        self, ids: ArrayLike, to: Place, formation: Formation, facing: float
    ) -> Floats:
        """The places, n by 3 and in no promised order, that such an order would give."""
        kept: list[CData] = []
        order, chosen = self._order(to, facing, formation, kept), take.ids(ids)
        slots = np.zeros((len(chosen), 3))
        self._on(lib.throng_sim_formation_slots, chosen, order, take.pointer("throng_vec", slots))
        return slots

    @exclusive
    def place(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Puts each NPC at a point, or at the nearest free place.

        A point outside the world is refused, and those before it stay placed.
        """
        chosen = take.ids(ids)
        self._on(lib.throng_py_place, chosen, self._vectors(positions, chosen, "the positions"))

    @exclusive
    def drive(self, ids: ArrayLike, velocities: ArrayLike | None) -> None:
        """Keeps each NPC to a velocity, up to its kind's speed. None hands them back.

        Walls and other bodies still stop them, and they still decide and fire.
        """
        chosen, given = take.ids(ids), ffi.NULL
        if velocities is not None:
            given = self._vectors(velocities, chosen, "the velocities")
        self._on(lib.throng_py_drive, chosen, given)

    @exclusive
    def damage(self, ids: ArrayLike, amounts: ArrayLike) -> None:
        """Takes health from NPCs. A negative amount heals the living."""
        chosen = take.ids(ids)
        self._on(lib.throng_py_damage, chosen, self._numbers(amounts, chosen, "the amounts"))

    @exclusive
    def blast(self, centre: ArrayLike, radius: float, damage: float = 0, push: float = 0) -> None:
        """Damages all whose bodies reach into a circle, and throws them out at the speed `push`."""
        circle = take.circle(centre, radius, self._dimensions)
        amounts = take.number(damage, "damage"), take.number(push, "push")
        call(lib.throng_sim_blast, self._sim, circle, *amounts)

    @exclusive
    def push(self, ids: ArrayLike, velocities: ArrayLike) -> None:
        """Throws NPCs, as far as each velocity would carry one in a quarter of a second."""
        chosen = take.ids(ids)
        self._on(lib.throng_sim_push, chosen, self._vectors(velocities, chosen, "the velocities"))

    @exclusive
    def set_state(self, ids: ArrayLike, state: str) -> None:
        """Puts NPCs in the state of this name, whatever its `limit`, and with no report."""
        self._on(lib.throng_sim_set_state, take.ids(ids), take.text(state))

    @exclusive
    def set_variable(self, ids: ArrayLike, name: str, values: ArrayLike) -> None:
        """Sets a variable, within its bounds. An NPC whose kind lacks it is passed over."""
        variable, chosen = take.text(name), take.ids(ids)
        given = take.pointer("uint32_t", chosen), len(chosen)
        numbers = self._numbers(values, chosen, "the values")
        call(lib.throng_sim_set_variable, self._sim, variable, *given, numbers)

    @exclusive
    def set_global(self, name: str, value: float) -> None:
        """Sets one of the scenario's `globals`."""
        call(lib.throng_sim_set_global, self._sim, take.text(name), take.number(value, "the value"))

    @exclusive
    def set_signal(self, name: str, raised: bool = True) -> None:
        """Raises or clears a signal that the scenario mentions."""
        call(lib.throng_sim_set_signal, self._sim, take.text(name), bool(raised))

    @exclusive
    def set_blocked(self, rect: ArrayLike, blocked: bool = True) -> None:
        """Makes (x, y, w, h), in whole cells of a flat world, a wall or free."""
        cells = take.rect(rect, self._dimensions)
        call(lib.throng_sim_set_blocked, self._sim, cells, bool(blocked))

    @exclusive
    def set_cost(
        self,
        rect: ArrayLike,
        cost: float | Literal["never"] | None,
        groups: Group | Iterable[Group] | None = None,
    ) -> None:
        """Gives (x, y, w, h) a cost from 1 to 15, for some groups or for all.

        "never", or infinity, shuts it. None gives it back to the scenario.
        """
        if isinstance(cost, str | float) and cost in ("never", math.inf):
            factor = NEVER
        else:
            factor = 0 if cost is None else take.number(cost, 'a cost other than "never"')
        cells = take.rect(rect, self._dimensions)
        call(lib.throng_sim_set_cost, self._sim, cells, factor, *self._group_list(groups))

    @exclusive
    def set_layer(self, name: str, values: ArrayLike, at: ArrayLike = (0, 0)) -> None:
        """Writes values[y, x] into a layer, with the first in the cell `at`.

        A living layer takes any numbers, and another one whole numbers from 0 to 255.
        """
        world = self._definition.world
        layer = world.layers[take.index_of(name, names(world.layers, world.layer_count), "layer")]
        given = take.grid(values, "a layer")
        x, y, _ = take.point(at, 2, "at")
        cells = take.rect((x, y, given.shape[1], given.shape[0]), 2)
        if layer_lives(layer):
            numbers = take.pointer("double", take.floats(given, "a layer"))
            call(lib.throng_sim_write_layer, self._sim, layer.name, cells, numbers)
        else:
            greys = take.pointer("uint8_t", take.grey(given, f"layer {name!r}"))
            call(lib.throng_sim_set_layer, self._sim, layer.name, cells, greys)

    @exclusive
    def replace_states(self, scenario: Source, overrides: Overrides | None = None) -> None:
        """Takes the states and transitions of each kind of a scenario, and nothing else of it.

        An NPC stays in the state of the same name, or else enters the initial one.
        """
        given = Scenario(scenario, overrides)
        kinds = given.definition.kinds, given.definition.kind_count
        given.call(lib.throng_sim_replace_states, self._sim, *kinds)

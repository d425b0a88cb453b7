"""Looking things up in a throng_sim_def or a throng_world."""

import numpy as np
from numpy.typing import NDArray

from . import _arguments as take
from ._native import CData, lib, text_of


def names(items: CData, count: int) -> tuple[str, ...]:
    return tuple(text_of(items[index].name) for index in range(count))


def group_index(definition: CData, group: str | int) -> int:
    if isinstance(group, str):
        return take.index_of(group, names(definition.groups, definition.group_count), "group")
    return take.whole(group, "a group's index", most=definition.group_count - 1)


def kind_of(definition: CData, group: int) -> CData:
    kinds = names(definition.kinds, definition.kind_count)
    return definition.kinds[kinds.index(text_of(definition.groups[group].kind))]


def states_of(definition: CData, group: int) -> tuple[str, ...]:
    kind = kind_of(definition, group)
    return names(kind.states, kind.state_count)


def layer_lives(layer: CData) -> bool:
    return bool(layer.living or layer.start or layer.rate or layer.half_life or layer.spread)


def size_of(world: CData) -> tuple[int, ...]:
    size = lib.throng_world_size(world)
    return tuple(int(side) for side in (size.x, size.y, size.z) if side)


def walls_of(world: CData) -> NDArray[np.bool_]:
    width, height, *_ = size_of(world)
    cells = np.empty((height, width), np.bool_)
    lib.throng_py_walls(world, take.pointer("bool", cells))
    return cells

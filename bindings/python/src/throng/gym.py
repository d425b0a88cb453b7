"""A Gymnasium environment, in which a policy leads one group among the rest.

Importing this registers it as "Throng-v0".
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as take
from ._arguments import Floats
from ._core import Backend, Group
from ._definition import group_index, kind_of, names
from ._native import CData, Error, lib, text_of
from ._scenario import Source
from .sim import Sim

try:
    import gymnasium
except ImportError as error:
    raise ImportError("throng.gym needs Gymnasium: pip install gymnasium") from error

Array: TypeAlias = NDArray[np.float32]

REACH = 1  # How near to a point counts as being there, in cells.


@dataclass(frozen=True)
class Squad:
    """The policy's NPCs, with a row for each that started. One that has left keeps its last."""

    ids: take.Ids
    active: NDArray[np.bool_]
    """Whether it is present, and has health."""
    position: Floats
    velocity: Floats
    health: Floats
    """As a share of its kind's."""
    to_goal: Floats
    """The straight way to the nearest point of the goal; 0 with no goal."""


Reward: TypeAlias = Callable[[Sim, Squad, Squad], float]


def progress_reward(sim: Sim, before: Squad, after: Squad) -> float:
    """The cells gained toward the goal, less the share of health lost, averaged over the squad."""
    gained = np.linalg.norm(before.to_goal, axis=1) - np.linalg.norm(after.to_goal, axis=1)
    return float(np.mean(gained + after.health - before.health))


class CrowdEnv(gymnasium.Env[Array, Array]):
    """The policy leads those who start in `group`, and the scenario runs everyone else.

    An action has a row for each of them, of x and y (and z) from -1 to 1. With `control="drive"`
    that is a velocity, as a share of the kind's speed. With "order" it is a place to go to, from
    one edge of the world to the other. Each step then takes `ticks_per_step` ticks.

    An observation has a row for each too, from -1 to 1: whether it is active; its position and its
    velocity, scaled as actions are; its health; the way to the goal, over the world's size; and,
    along each of `rays` directions from +x toward +y, the share of `ray_length` to the first wall,
    and then the same to the first body. The row of one that is not active is 0.

    `goal` is a point, a rect or a zone; by default the group's own, if it is one of those. `reward`
    is a function of the simulation and of the `Squad` before and after the step. An episode
    terminates when no active NPC is short of the goal, or on the scenario's `until`. It is
    truncated at the scenario's `ticks`. Each reset makes a new `sim`, with a seed of its own.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        scenario: Source,
        group: Group,
        control: Literal["drive", "order"] = "drive",
        *,
        goal: str | ArrayLike | None = None,
        reward: Reward = progress_reward,
        ticks_per_step: int = 4,
        rays: int = 8,
        ray_length: float = 8,
        overrides: Mapping[str, Any] | None = None,
        backend: Backend = "cpu",
        threads: int = 1,
        render_mode: str | None = None,
    ) -> None:
        take.index_of(control, ["drive", "order"], "control")
        if render_mode is not None:
            take.index_of(render_mode, ["rgb_array"], "render mode")
        if take.number(ray_length, "ray_length") <= 0:
            raise Error(f"ray_length must be above 0, not {ray_length}")
        self.render_mode = render_mode
        self._group, self._control, self._reward = group, control, reward
        self._ticks = take.whole(ticks_per_step, "ticks_per_step", least=1)
        self._ray_length = float(ray_length)
        self._recipe = scenario, backend, dict(overrides or {}), threads
        self.sim = self._new_sim({})
        """The simulation of the present episode."""
        self._size = np.array(self.sim.size, float)
        self.sim._handle.use(lambda: self._study(self.sim._definition, goal))
        self._rays = _directions(take.whole(rays, "rays"), len(self._size)) * self._ray_length
        self.squad = self._first_squad()
        """Its NPCs, as of the last step."""
        self.metadata = self.metadata | {"render_fps": self.sim.tick_rate / self._ticks}
        shape = len(self.squad.ids), len(self._size)
        self.action_space = gymnasium.spaces.Box(-1, 1, shape, np.float32)
        self.observation_space = gymnasium.spaces.Box(-1, 1, self._observe().shape, np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Starts an episode."""
        super().reset(seed=seed)
        sim = self._new_sim({"seed": int(self.np_random.integers(2**32))})
        self.sim.close()
        self.sim = sim
        self.squad = self._first_squad()
        return self._observe(), {"tick": sim.tick}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Gives the commands, and advances the simulation."""
        before = self.squad
        self._act(take.floats(action, "the action"))
        self.sim.run(self._ticks)
        self.squad = after = self._squad_after(before)
        short = np.linalg.norm(after.to_goal, axis=1) > self._reach if self._goal else True
        terminated = self.sim.ended or not (after.active & short).any()
        truncated = not terminated and self.sim.tick >= self.sim.last_tick
        reward = float(self._reward(self.sim, before, after))
        return self._observe(), reward, terminated, truncated, {"tick": self.sim.tick}

    def render(self) -> Any:
        """With the render mode "rgb_array", the pixels of `Sim.picture`."""
        return self.sim.picture().pixels if self.render_mode else None

    def close(self) -> None:
        """Closes the simulation."""
        self.sim.close()

    def _new_sim(self, more: dict[str, Any]) -> Sim:
        scenario, backend, overrides, threads = self._recipe
        return Sim(scenario, backend, overrides | more, threads=threads)

    def _study(self, definition: CData, goal: str | ArrayLike | None) -> None:
        index = group_index(definition, self._group)
        kind = kind_of(definition, index)
        self._speed, self._health = kind.speed, kind.health
        self._goal = _box_of(definition, index, goal, len(self._size))
        self._reach = REACH if self._goal and (self._goal[0] == self._goal[1]).all() else 0

    def _first_squad(self) -> Squad:
        ids = self.sim.ids(self._group)
        if not len(ids):
            raise Error(f"group {self._group!r} starts with no NPC for the policy to lead")
        rows = np.zeros((len(ids), len(self._size)))
        return self._squad_after(Squad(ids, ids > 0, rows, rows, np.zeros(len(ids)), rows))

    def _squad_after(self, before: Squad) -> Squad:
        present = np.isin(before.ids, self.sim.npcs(fields=["id"])["id"])
        npcs = self.sim.npcs(before.ids[present], fields=["position", "velocity", "health"])
        position, health = before.position.copy(), before.health.copy()
        velocity = np.zeros_like(position)
        position[present] = npcs["position"][:, : len(self._size)]
        velocity[present] = npcs["velocity"][:, : len(self._size)]
        health[present] = npcs["health"] / self._health
        nearest = np.clip(position, *self._goal) if self._goal else position
        return Squad(
            before.ids, present & (health > 0), position, velocity, health, nearest - position
        )

    def _act(self, action: Floats) -> None:
        if action.shape != self.action_space.shape:
            raise Error(f"an action has the shape {self.action_space.shape}, not {action.shape}")
        squad = self._squad_after(self.squad)  # The caller may have given commands of its own.
        ids, rows = squad.ids[squad.active], np.clip(action[squad.active], -1, 1)
        if self._control == "drive":
            self.sim.drive(ids, rows * self._speed)
        elif len(ids):  # The far edges are outside the world.
            self.sim.order(ids, np.minimum((rows + 1) / 2 * self._size, self._size - 0.001))

    def _observe(self) -> Array:
        squad = self.squad
        starts = np.repeat(squad.position, len(self._rays), axis=0)
        ends = starts + np.tile(self._rays, (len(squad.ids), 1))
        sights = [
            self.sim.cast(starts, ends, bodies=False),
            self.sim.cast(starts, ends, walls=False),
        ]
        rows = np.column_stack(
            [
                squad.active,
                2 * squad.position / self._size - 1,
                squad.velocity / (self._speed or 1),
                squad.health,
                squad.to_goal / self._size,
                *(
                    hits["distance"].reshape(len(squad.ids), -1) / self._ray_length
                    for hits in sights
                ),
            ]
        )
        return np.where(squad.active[:, None], np.clip(rows, -1, 1), 0).astype(np.float32)


def _directions(count: int, dimensions: int) -> Floats:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)])[:, :dimensions]


def _box_of(
    definition: CData, group: int, goal: str | ArrayLike | None, dimensions: int
) -> tuple[Floats, Floats] | None:
    """The lowest and highest corners of the goal."""
    zones = names(definition.world.zones, definition.world.zone_count)
    own = definition.groups[group].goal
    if goal is None and own.type == lib.THRONG_PLACE_POINT:
        goal = [own.point.x, own.point.y, own.point.z]
    elif goal is None and own.type == lib.THRONG_PLACE_NAME and text_of(own.name) in zones:
        goal = text_of(own.name)
    if goal is None:
        return None
    if isinstance(goal, str):
        rect = definition.world.zones[take.index_of(goal, zones, "zone")].rect
        goal = [*[rect.x, rect.y, rect.z][:dimensions], *[rect.w, rect.h, rect.d][:dimensions]]
    given = take.floats(goal, "the goal")
    if given.shape == (2 * dimensions,):
        return given[:dimensions], given[:dimensions] + given[dimensions:]
    point = np.array(take.point(given, dimensions, "the goal")[:dimensions])
    return point, point


gymnasium.register("Throng-v0", entry_point="throng.gym:CrowdEnv")

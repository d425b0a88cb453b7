import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import throng
from scenes import YARD
from throng.gym import CrowdEnv

# Two of ours among thirty strollers, south of the wall.
SCENE = YARD | {
    "groups": {
        "ours": {"kind": "soldier", "count": 2, "spawn": [2, 14, 4, 6], "goal": "east"},
        "others": {"kind": "soldier", "count": 30, "spawn": [8, 0, 24, 24], "goal": "random"},
    }
}


@pytest.mark.parametrize("control", ["drive", "order"])
def test_it_passes_check_env(control):
    with gymnasium.make("Throng-v0", scenario=SCENE, group="ours", control=control) as env:
        check_env(env.unwrapped)


def episode(env, action):
    env.reset(seed=1)
    total, terminated, truncated = 0, False, False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = env.step(np.array([action] * 2, np.float32))
        assert observation in env.observation_space
        total += reward
    return total, terminated


@pytest.mark.parametrize("control", ["drive", "order"])
def test_heading_for_the_goal_pays_and_ends_the_episode(control):
    env = CrowdEnv(SCENE, "ours", control)
    total, terminated = episode(env, (1, 0.1))
    assert terminated and 30 < total < 34
    total, terminated = episode(env, (-1, 0))
    assert not terminated and total < 0 and env.sim.tick == 200


def test_an_observation_is_as_documented():
    env = CrowdEnv(YARD, "ours", goal=(23.5, 2.5), rays=4, ray_length=20)
    row = env.reset(seed=0)[0][0]
    own = [1, 2 * 3.5 / 40 - 1, 2 * 2.5 / 24 - 1, 0, 0, 1, 0.5, 0]
    walls, bodies = [16.5 / 20, 1, 3.5 / 20, 2.5 / 20], [1, 1.7 / 20, 1, 1]
    assert row == pytest.approx(own + walls + bodies, abs=1e-3)


def test_the_dead_and_the_gone_drop_out():
    env = CrowdEnv(YARD, "ours", reward=lambda sim, before, after: after.active.sum(), rays=0)
    env.reset()
    env.sim.damage(0, 10)
    env.sim.set_state(1, "gone")
    for _ in range(2):
        observation, reward, terminated, *_ = env.step(np.zeros((10, 2)))
    assert reward == 8 and not terminated and not observation[:2].any() and observation[2, 0] == 1
    env.sim.remove(range(2, 10))
    assert env.step(np.zeros((10, 2)))[2]


def test_bad_use():
    with pytest.raises(throng.Error, match="no zone 'west'"):
        CrowdEnv(YARD, "ours", goal="west")
    with pytest.raises(throng.Error, match="no NPC"):
        CrowdEnv(SCENE, "ours", overrides={"groups.ours.count": 0})
    with pytest.raises(throng.Error, match=r"shape \(10, 2\)"):
        CrowdEnv(YARD, "ours").step(np.zeros(2))

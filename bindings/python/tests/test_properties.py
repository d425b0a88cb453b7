"""Seeded runs of random calls, good and bad."""

import inspect
import random
import threading

import numpy as np
import pytest

import throng
from scenes import YARD


def random_command(rng, sim):
    """The name of a method and its arguments, which now and then are refused."""
    ids = rng.permutation(np.append(sim.ids(), [999] * (rng.random() < 0.1)))[: rng.integers(5)]
    points = rng.uniform((0, 0), (40, 24), (len(ids), 2))
    point, rect = rng.uniform((0, 0), (41, 24)), (*rng.integers(22, size=2), 2, 2)
    commands = [
        ("spawn", "ours", rng.integers(4), "anywhere"),
        ("remove", ids[:1]),
        ("order", ids, point),
        ("order", ids, points),
        ("chase", ids, rng.integers(13)),
        ("place", ids, points),
        ("drive", ids, points - 15),
        ("drive", ids, None),
        ("push", ids, points - 15),
        ("damage", ids, rng.normal(2, 4, len(ids))),
        ("blast", point, 4, 3, 5),
        ("set_state", ids, rng.choice(["march", "fight", "gone"])),
        ("set_variable", ids, "ammo", points[:, 0]),
        ("set_global", "price", point[0]),
        ("set_signal", "fire", rng.random() < 0.5),
        ("set_blocked", rect, rng.random() < 0.7),
        ("set_cost", rect, rng.integers(1, 18)),
        ("set_layer", "scent", rng.random((2, 3)), rect[:2]),
    ]
    return commands[rng.integers(len(commands))]


def play(rng, sim, rounds):
    """Gives the calls that were accepted."""
    log = []
    for _ in range(rounds):
        for name, *arguments in [random_command(rng, sim), ("step", rng.integers(4))]:
            try:
                getattr(sim, name)(*arguments)
                log.append((name, *arguments))
            except throng.Error as error:
                assert error.status in ("input", "stale")
    return log


def replay(log, sim):
    for name, *arguments in log:
        getattr(sim, name)(*arguments)
    return sim.hash


def check_that_reads_agree(sim):
    npcs, summary, table = sim.npcs(), sim.summary(), sim.table()
    assert (np.diff(npcs["id"].astype(int)) > 0).all() and len(npcs["id"]) == summary["present"]
    np.testing.assert_equal(sim.npcs(npcs["id"][::-1]), {k: v[::-1] for k, v in npcs.items()})
    inside = np.linalg.norm(npcs["position"] - (20, 12, 0), axis=1) <= 11
    assert sim.near((20, 12), 11).tolist() == npcs["id"][inside].tolist()
    for group, totals in summary["groups"].items():
        for state, count in totals["states"].items():
            rows = table[(table["group"] == group) & (table["state"] == state)]
            assert rows["id"].tolist() == sim.ids(group, state).tolist() and len(rows) == count


@pytest.mark.parametrize("seed", range(12))
def test_only_accepted_commands_shape_a_run(seed):
    """Reads, refusals, rollbacks, snapshots and the count of threads leave no trace."""
    rng, scenario = np.random.default_rng(seed), YARD | {"seed": seed}
    sim, log = throng.Sim(scenario, threads=2, keep_reports=True), []
    for _ in range(4):
        log += play(rng, sim, 20)
        mark = sim.checkpoint()
        play(rng, sim, 5)
        sim.restore(mark)
        check_that_reads_agree(sim)
        sim = throng.Sim.load(sim.to_bytes()) if rng.random() < 0.3 else sim
    assert len(log) > 120
    assert replay(log, throng.Sim(scenario, threads=1)) == sim.hash


def test_gl_gives_the_same_bits_on_any_thread_beside_another_context():
    cpu, gl, other = throng.Sim(YARD), throng.Sim(YARD, "gl"), throng.Sim(YARD, "gl")
    assert gl.summary()["backend"] == "gl" and gl.renderer != cpu.renderer
    log = play(np.random.default_rng(1), cpu, 60)
    thread = threading.Thread(target=replay, args=[log[:40], gl])
    thread.start()
    other.step(5)
    thread.join()

    class Ids:
        """As when the collector ends one simulation in the middle of another's call."""

        def __array__(self, dtype=None, copy=None):
            other.close()
            return np.zeros(0, int)

    mark = gl.checkpoint()
    gl.step()
    gl.npcs(Ids())
    gl.restore(mark)
    assert other.closed and replay(log[40:], gl) == cpu.hash
    np.testing.assert_equal(gl.npcs(), cpu.npcs())
    assert (gl.layer("scent") == cpu.layer("scent")).all()
    assert throng.Sim.load(gl.to_bytes()).hash == cpu.hash
    gl.close()


JUNK = [
    *(None, True, 0, 1, -1, 2.5, 2**32, 2**70, 1e300, np.nan, np.inf, 1j, object()),
    *("", "ours", "east", "scent", "ammo", "block", "\0", "\ud800", b"ours", {}, {"random": 1}),
    *([], [[]], [0, 1], (5, 5), (1, 1, 2, 2), (0, 0, -9, 1e18), [None], ["east", 1], [[1], [2, 3]]),
    *(np.zeros((0, 2)), np.ones((2, 2)), np.ones((2, 2, 2)), np.arange(9)[::-3], np.array(3)),
]
FLAGS = [False, True]
NOT_FUZZED = {"close", "picture", "save"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("ignore:the reports of")
def test_any_arguments_work_or_raise_error(seed, sim):
    rng = random.Random(seed)
    methods = inspect.getmembers(throng.Sim, inspect.isfunction)
    names = [name for name, _ in methods if name[0] != "_" and name not in NOT_FUZZED]
    accepted = 0
    for name in rng.choices(names, k=1500):
        parameters = inspect.signature(getattr(sim, name)).parameters.values()
        chosen = [p for p in parameters if p.default is p.empty or rng.random() < 0.4]
        keywords = {p.name: rng.choice(FLAGS if type(p.default) is bool else JUNK) for p in chosen}
        keywords.pop("pedpy", None)
        try:
            getattr(sim, name)(**keywords)
            accepted += 1
        except throng.Error as error:
            assert error.status in ("input", "stale")
    assert accepted > 100
    check_that_reads_agree(sim)

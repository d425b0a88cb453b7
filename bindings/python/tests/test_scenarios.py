import copy
import json
import pickle

import numpy as np
import pytest

import throng
from scenes import ROOT, YARD, program

TIMES = {"setup_ms": 0, "ms_per_tick": 0}


@pytest.mark.parametrize("scenario", ["builtin:flight", "stealth.yaml", "town.yaml", "wolves.yaml"])
def test_a_run_has_the_hash_and_the_summary_of_the_program(scenario):
    path = scenario if ":" in scenario else ROOT / "examples" / scenario
    expected = program(
        "run", path, "--backend=cpu", "--threads=1", "--set=ticks=30", "--set=seed=7"
    )
    with throng.Sim(path, overrides={"ticks": 30, "seed": np.int64(7)}, threads=1) as sim:
        sim.run()
        assert sim.hash == int(expected["hash"], 16)
        assert json.dumps(sim.summary() | TIMES) == json.dumps(expected | TIMES)
        assert sim.summary()["ms_per_tick"] > 0


def test_a_dict_is_the_file_with_the_same_keys(tmp_path):
    scenario = copy.deepcopy(YARD)
    scenario["groups"]['é "🐜"'] = {"kind": "soldier", "count": 3, "goal": (30, 20)}
    path = tmp_path / "двор.json"
    path.write_text(json.dumps(scenario, ensure_ascii=False), encoding="utf-8")
    sim = throng.Sim(scenario)
    sim.run()
    assert sim.groups[2] == 'é "🐜"'
    assert sim.hash == int(program("run", path, "--backend=cpu")["hash"], 16)


def test_run_stops_at_until_and_step_does_not():
    sim = throng.Sim(YARD, overrides={"until": "fire", "events": [{"at": 1, "signal": "fire"}]})
    sim.run()
    assert sim.ended and 10 <= sim.tick <= 11 and sim.summary()["ended_by"] == "fire"
    tick = sim.tick
    sim.run(5)
    sim.step(5)
    assert (sim.tick, sim.time) == (tick + 5, (tick + 5) / 10)


def test_overrides_may_be_written_as_for_the_program():
    sim = throng.Sim(YARD, overrides=["world.size=[50,30]", "groups.posts=null"])
    assert (sim.size, sim.groups) == ((50, 30), ("ours",))


@pytest.mark.parametrize("dtype", [bool, np.int16, np.float32])
@pytest.mark.parametrize("order", "CF")
def test_a_world_and_layers_from_arrays_are_as_from_rows(dtype, order):
    rng = np.random.default_rng(1)
    walls, greys = rng.random((24, 40)) < 0.1, rng.integers(256, size=(24, 40))

    def made(cells, layer):
        world = {"cells": cells, "layers": {"fixed": layer, "living": {"start": layer}}}
        groups = {"all": {"kind": "soldier", "count": 20, "goal": "random"}}
        sim = throng.Sim(YARD | {"world": world, "groups": groups})
        sim.step(20)
        return sim

    sim = made(walls.astype(dtype, order), greys.astype(float, order))
    assert (sim.walls() == walls).all()
    assert (sim.layer("fixed") == greys).all() and (sim.layer("living") == greys).all()
    rows = ["".join(".#"[int(wall)] for wall in row) for row in walls]
    assert sim.hash == made(rows, greys.tolist()).hash


def test_arrays_may_be_larger_than_a_file_could_hold():
    walls = np.zeros((4200, 4200), np.uint16)
    walls[4199, 17] = 256
    assert np.argwhere(throng.World(walls).walls()).tolist() == [[4199, 17]]


def test_overrides_bring_arrays_and_displace_them():
    sim = throng.Sim(
        YARD, overrides={"world.cells": np.eye(30, 50), "world.layers.paint": np.eye(2)}
    )
    assert sim.size == (50, 30) and sim.walls()[9, 9] and sim.layer("paint")[0, 0] == 1
    sim = throng.Sim({"world": {"cells": np.ones((4, 4))}}, overrides={"world.size": (6, 5)})
    assert sim.size == (6, 5) and not sim.walls().any()


def holds_itself():
    scenario = {}
    scenario["world"] = scenario
    return scenario


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        (YARD | {"kinds": {"a": {"sped": 1}}}, {}, "^kinds.a.sped: unknown key 'sped'; did you"),
        (YARD | {"events": [{"signal": "a"}, {"at": -1, "signal": "a"}]}, {}, "^events.1.at"),
        (YARD | {"groups": {"a": {"kind": "post", "spawn": [99, 1]}}}, {}, "^groups.a.spawn: "),
        (YARD | {"seed": float("nan")}, {}, "^seed must .*NaN"),
        (YARD | {"seed": object()}, {}, "^seed: a scenario cannot hold <object"),
        ({"world": {"cells": np.eye(2), "size": [2, 2]}}, {}, "both 'cells' and 'size'"),
        ({}, {}, "needs a world"),
        (holds_itself(), {}, "nested over 32"),
        ({"world": {"cells": np.zeros((2, 2, 3))}}, {}, r"its shape is \(2, 2, 3\)"),
        ({"world": {"cells": np.full((2, 2), np.nan)}}, {}, "has a NaN"),
        (YARD, {"overrides": {"world.layers.paint": np.eye(2) / 2}}, "0 to 255, not 0.5"),
        (YARD, {"overrides": {"groups.our.count": 1}}, "did you mean 'ours'"),
        (YARD, {"backend": "gpu"}, "expected one of: cpu, gl"),
        (YARD, {"device": 0}, 'is for backend="gl"'),
        (YARD, {"backend": "gl", "device": "abacus"}, "the devices are"),
        (YARD, {"threads": -1}, "threads must be from 0"),
        ("no such.yaml", {}, "no such.yaml"),
        ("a\0b", {}, "path of a file"),
        (7, {}, "a file, or a dict"),
    ],
)
def test_a_bad_start_names_its_cause(scenario, options, message):
    with pytest.raises(throng.Error, match=message) as caught:
        throng.Sim(scenario, **options)
    assert caught.value.status == "input"


def test_a_fault_in_a_file_has_its_line_and_survives_pickling(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text(
        "world: {size: [8, 8]}\nkinds: {a: {}}\ngroups:\n  b: {kind: a, goal: [9, 9]}\n"
    )
    with pytest.raises(throng.Error, match=r"bad\.yaml:4:") as caught:
        throng.Sim(path)
    copied = pickle.loads(pickle.dumps(caught.value))
    assert (str(copied), copied.key) == (str(caught.value), "groups.b.goal")


def test_snapshots_and_copies_go_on_alike(sim, tmp_path):
    sim.order(range(10), "east")
    sim.step(10)
    path = tmp_path / "yard.snapshot"
    sim.save(path)
    assert sim.to_bytes() == path.read_bytes()
    others = [throng.Sim.load(path), throng.Sim.load(sim.to_bytes()), copy.copy(sim)]
    others += [copy.deepcopy(sim), pickle.loads(pickle.dumps(sim))]
    for each in (sim, *others):
        each.run()
    resumed = program("run", "--resume", path, "--backend=cpu")
    assert {each.hash for each in (sim, *others)} == {int(resumed["hash"], 16)}
    with pytest.raises(throng.Error):
        throng.Sim.load(sim.to_bytes()[:-9])

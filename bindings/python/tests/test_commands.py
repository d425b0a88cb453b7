import copy

import numpy as np
import pytest

import throng
from scenes import OURS, YARD


def test_npcs_are_arrays_by_name(sim):
    npcs = sim.npcs()
    assert npcs["id"].tolist() == list(range(13))
    assert npcs["group"].tolist() == [0] * 10 + [1] * 3
    assert npcs["position"][[1, 12]].tolist() == [[3.5, 4.5, 0], [30.5, 20.5, 0]]
    assert npcs["health"].tolist() == [10] * 10 + [50] * 3
    np.testing.assert_equal(npcs["var.ammo"], [5] * 10 + [np.nan] * 3)
    assert npcs["velocity"].shape == (13, 3) and npcs["arrived"].dtype == bool
    assert sim.npcs([12, 0], fields=["health"])["health"].tolist() == [50, 10]
    assert sim.positions([]).shape == (0, 3)
    assert (sim.groups, sim.states("posts"), sim.variables) == (
        ("ours", "posts"),
        ("idle",),
        ("ammo",),
    )


def test_a_simulation_may_be_empty():
    sim = throng.Sim({"world": {"size": [4, 4]}})
    sim.step()
    assert sim.positions().shape == (0, 3) and len(sim.ids()) == 0 and len(sim.table()) == 0
    assert sim.summary()["groups"] == {} and len(sim.reports()["id"]) == 0


def test_an_order_is_that_of_an_event(sim):
    keys = {"to": [30, 15], "formation": {"columns": 5, "spacing": 1.5}, "facing": 90}
    other = throng.Sim(YARD, overrides={"events": [{"order": "ours", **keys}]})
    slots = sim.formation_slots(OURS, **keys)
    sim.order(OURS, **keys)
    sim.run()
    other.run()
    assert (sim.positions() == other.positions()).all()
    gaps = np.linalg.norm(sim.positions(OURS)[:, None] - slots, axis=2)
    assert gaps.min(axis=0).max() < 0.3 and sim.npcs(OURS)["heading"] == pytest.approx(90, abs=1)


def test_every_form_of_goal(sim):
    sim.order(0, (8, 3))
    sim.order(0, (8, 9), queue=True)
    sim.order([1, 2], np.array([[25, 2], [25, 22]]))
    sim.order(3, "east")
    sim.order(4, ["east", "mud"])
    sim.order(5, {"random": "mud"})
    sim.chase(6, 12)
    sim.order(7, "east")
    sim.order(7, None)
    assert sim.orders(0).tolist() == [[8, 3, 0], [8, 9, 0]] and len(sim.orders(7)) == 0
    sim.run()
    at = sim.positions()[:, :2]
    assert at[:3] == pytest.approx(np.array([[8, 9], [25, 2], [25, 22]]), abs=0.3)
    assert at[3, 0] >= 36 and (abs(at[4:6] - (12, 16)) <= 2.5).all()
    assert np.linalg.norm(at[6] - at[12]) < 9 and at[7, 0] < 5


def test_spawn_and_remove(sim):
    assert sim.spawn("ours", where=[[5.5, 5.5], [6.5, 7.5]]).tolist() == [13, 14]
    assert sim.positions(14).tolist() == [[6.5, 7.5, 0]]
    inside = sim.spawn(1, 4, where=(24, 10, 4, 4))
    assert (abs(sim.positions(inside)[:, :2] - (26, 12)) <= 2).all()
    sim.remove({0, 13})
    assert sim.ids("ours").tolist() == [*OURS[1:], 14]
    with pytest.raises(throng.Error) as caught:
        throng.Sim(YARD | {"capacity": 14}).spawn("ours", 2)
    assert caught.value.status == "full"


def test_only_scattered_npcs_land_on_others(sim):
    def on_the_post(**options):
        ids = sim.spawn("ours", 4, (28.5, 2.5, 4, 4), **options)
        at = sim.positions(ids)
        sim.remove(ids)
        return np.linalg.norm(at - (30.5, 4.5, 0), axis=1).min() < 0.79

    assert any(on_the_post(scatter=True) for _ in range(20))
    assert not any(on_the_post() for _ in range(20))


def test_muted_reports_are_left_out():
    sim = throng.Sim(YARD, keep_reports=True, muted_reports=["state"])
    sim.damage(0, 10)
    sim.step(3)
    assert sim.reports()["type"].tolist() == ["died"] and sim.ids(state="dead").tolist() == [0]


def test_place_drive_and_push(sim):
    sim.place([0, 1], [[10, 2], [10, 10]])
    sim.drive([0, 1], [[2, 0], [100, 0]])
    sim.push(9, (8, 0))
    sim.step(10)
    assert sim.positions([0, 1, 9])[:, 0] == pytest.approx([12, 14, 5.5], abs=0.2)
    sim.drive([0, 1], None)
    sim.step(10)
    assert not sim.npcs()["velocity"][:2].any()


def test_damage_blast_and_states(sim):
    sim.damage([0, 1], [3, 10])
    sim.blast((30.5, 4.5), 1, damage=20)
    sim.set_state([2, 3], "fight")
    sim.step(2)
    assert sim.npcs([0, 1, 10, 11])["health"].tolist() == [7, 0, 30, 50]
    assert sim.ids(state="dead").tolist() == [1] and sim.ids("ours", "fight").tolist() == [2, 3]
    assert sim.ids(state="idle").tolist() == [10, 11, 12]


def test_variables_globals_and_signals(sim):
    sim.set_variable([0, 1, 10], "ammo", [0.25, 500, 1])
    sim.set_global("price", 3.5)
    assert not sim.signal("fire")
    sim.set_signal("fire")
    sim.step()
    np.testing.assert_equal(sim.npcs([0, 1, 2, 10])["var.ammo"], [0.25, 100, 5, np.nan])
    assert sim.globals() == {"price": 3.5} and sim.signal("fire")
    assert sim.ids(state="fight").tolist() == OURS


def test_walls_costs_and_layers(sim):
    sim.set_blocked((20, 0, 1, 8), False)
    sim.set_blocked((8, 5, 2, 1))
    assert np.argwhere(sim.walls()).tolist() == [[5, 8], [5, 9]]
    sim.set_cost((1, 2, 1, 1), 3)
    sim.set_cost((6, 2, 1, 1), "never", "ours")
    assert sim.costs("ours")[2, [0, 1, 6]].tolist() == [1, 3, np.inf] and sim.costs()[2, 6] == 1
    sim.set_cost((0, 0, 9, 9), None)
    assert (sim.costs("ours") == 1).all()
    patch = np.array([[1, 2], [3, 4], [5, 6]]).T
    sim.set_layer("paint", patch, at=(4, 1))
    sim.set_layer("scent", patch / 8, at=(4, 1))
    assert (sim.layer("paint")[1:3, 4:7] == patch).all() and sim.layer("paint")[0, 39] == 255
    assert (sim.layer("scent")[1:3, 4:7] == patch / 8).all() and sim.layer("scent")[0, 0] == 0.5


def test_replaced_states_go_back_with_a_checkpoint(sim):
    mark = sim.checkpoint()
    sim.replace_states(YARD, {"kinds.post.states": {"fall": {"do": "leave"}}})
    assert sim.states("posts") == ("fall",)
    sim.step(3)
    assert sim.ids().tolist() == OURS
    sim.restore(mark)
    assert (sim.tick, mark.tick, sim.states("posts"), len(sim.ids())) == (0, 0, ("idle",), 13)


def test_near_and_rays(sim):
    assert sim.near((3.5, 4.5), 2.1).tolist() == [0, 1, 2]
    hits = sim.cast((3.5, 4.5), [(39, 4.5), (3.5, 23), (10, 4.5)])
    assert hits["type"].tolist() == ["wall", "npc", "clear"] and hits["id"][1] == 2
    assert hits["distance"] == pytest.approx([16.5, 1.7, 6.5], abs=1e-3)
    assert hits["normal"][0].tolist() == [-1, 0, 0]
    assert sim.cast((3.5, 4.5), (39, 4.5), walls=False, groups="posts")["id"].tolist() == [10]
    assert sim.cast((3.5, 4.5), (3.5, 23), groups=["posts"])["type"].tolist() == ["clear"]


def test_shots_fly_and_their_hits_are_reported():
    sim = throng.Sim(YARD, keep_reports=True)
    sim.place(0, (24.5, 12.5))
    sim.set_state(0, "fight")
    sim.step(5)
    shots = sim.shots()
    assert shots["id"].tolist() == [0] and shots["to"].tolist() == [[30.5, 12.5, 0]]
    sim.step(15)
    reports = sim.reports()
    assert (reports["type"][0], reports["id"][0], reports["other"][0]) == ("hit", 0, 11)
    assert reports["position"][0].tolist() == [30.5, 12.5, 0]
    assert len(sim.reports()["id"]) == 0


def test_kept_reports_are_those_of_each_step_and_lost_ones_are_told(sim):
    sim.order(OURS, "east")
    keeper = throng.Sim.load(sim.to_bytes(), keep_reports=True)
    careless, ticks = copy.copy(sim), []
    for _ in range(150):
        sim.step()
        ticks += sim.reports()["tick"].tolist()
    keeper.step(ticks[0] + 4)
    mark = keeper.checkpoint()
    for _ in range(2):
        keeper.run(150 - keeper.tick)
        assert keeper.reports()["tick"].tolist() == ticks and len(ticks) >= 10
        keeper.restore(mark)
    careless.step(3)
    careless.reports()
    careless.step(4)
    with pytest.warns(RuntimeWarning, match="of 1 ticks are gone"):
        careless.reports()


def test_delayed_reads_are_of_two_ticks_ago():
    sim = throng.Sim(YARD, delayed_reads=True)
    sim.drive(OURS, (1, 0))
    sim.step(3)
    then = sim.positions()
    sim.step(2)
    assert (sim.positions(delayed=True) == then).all() and (sim.positions() != then).any()


def test_a_3d_world_takes_three_numbers():
    kinds, groups = {"bird": {"speed": 4}}, {"birds": {"kind": "bird", "spawn": (2, 3, 4)}}
    sim = throng.Sim({"world": {"size": (8, 9, 10)}, "kinds": kinds, "groups": groups})
    sim.drive(0, (0, 0, 2))
    sim.step(60)
    assert sim.size == (8, 9, 10) and sim.positions()[0] == pytest.approx([2, 3, 6], abs=0.01)
    assert sim.positions(sim.spawn("birds", where=(0, 0, 8, 2, 2, 2)))[0, 2] > 8
    with pytest.raises(throng.Error, match="in a 3D world"):
        sim.place(0, (1, 1))


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("damage", ([0, 99], 1), "99"),
        ("place", ([0, 99], (9, 9)), "99"),
        ("drive", ([0, 99], (1, 0)), "99"),
        ("npcs", ([99],), "99"),
        ("remove", ([-1],), "not -1"),
        ("remove", ([2**32],), "not 4294967296"),
        ("remove", (np.float32(2**32),), "not 4294967296"),
        ("remove", ([1.5],), "not 1.5"),
        ("remove", (np.ones(13, bool),), "not a mask"),
        ("remove", ("ours",), "in numbers"),
        ("remove", (None,), "in numbers"),
        ("damage", ([0, 1, 2], [1, 2]), "one for each of 3"),
        ("damage", ([0, 1], [1, np.nan]), "finite"),
        ("push", ([0, 1], [[1, 2], [3]]), "different lengths"),
        ("order", (0, (1, 2, 3, 4, 5)), r"must be \(x, y\)"),
        ("order", (OURS, [(1, 1), (2, 2)]), "10"),
        ("order", (0, "eats"), "did you mean 'east'"),
        ("order", (0, (99, 1)), "outside"),
        ("spawn", ("theirs",), "expected one of: ours, posts"),
        ("spawn", (2,), "from 0 to 1"),
        ("set_state", (0, "fight\0"), "NUL"),
        ("set_variable", (0, "amo", 1), "did you mean 'ammo'"),
        ("set_blocked", ((1, 2),), r"\(x, y, w, h\)"),
        ("set_cost", ((1, 1, 1, 1), "always"), "never"),
        ("set_layer", ("paint", [[256]]), "0 to 255"),
        ("set_layer", ("scent", np.zeros((25, 40))), "24"),
        ("layer", ("sent",), "did you mean 'scent'"),
        ("ids", (None, "asleep"), "no state 'asleep'"),
        ("step", (-1,), "from 0"),
        ("step", (1.5,), "whole number"),
        ("restore", (None,), "checkpoint"),
    ],
)
def test_a_refused_call_names_its_cause_and_changes_nothing(sim, method, arguments, message):
    before = sim.hash
    with pytest.raises(throng.Error, match=message):
        getattr(sim, method)(*arguments)
    assert sim.hash == before

import copy
import gc
import inspect
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import throng
from scenes import OURS, YARD, python

FOR_EVER = 10**9
NEED_NO_SIMULATION = {"backend", "close", "closed", "load", "size"}


@pytest.mark.parametrize("name", [name for name in dir(throng.Sim) if not name.startswith("_")])
def test_every_member_is_documented_and_refuses_once_closed(sim, name):
    member = getattr(throng.Sim, name)
    assert member.__doc__
    sim.close()
    if name not in NEED_NO_SIMULATION:
        with pytest.raises(throng.Error, match="simulation is closed"):
            method = getattr(sim, name)
            parameters = inspect.signature(method).parameters.values()
            method(*[0 for parameter in parameters if parameter.default is parameter.empty])


def test_old_arrays_neither_change_nor_die(sim):
    sim.place(0, (24.5, 12.5))
    sim.set_signal("fire")
    sim.step(3)
    tables = [sim.npcs(), sim.reports(), sim.shots(), sim.cast((1, 1), (39, 1))]
    arrays = [values for table in tables for values in table.values()]
    arrays += [sim.layer("scent"), sim.near((3, 3), 9), sim.walls(), sim.picture().pixels]
    copies = copy.deepcopy(arrays)
    sim.spawn("ours", 500, "anywhere")
    sim.step(2)
    sim.npcs(), sim.reports(), sim.shots(), sim.near((9, 9), 30)
    sim.close()
    for values, expected in zip(arrays, copies, strict=True):
        assert values.size
        np.testing.assert_equal(values, expected)
        values[...] = 0


def test_checkpoints_and_simulations_end_in_any_order(sim):
    other = throng.Sim(YARD)
    marks = [other.checkpoint() for _ in range(20)]
    with pytest.raises(throng.Error, match="another simulation"):
        sim.restore(marks[0])
    del marks[5:]
    other.step()
    other.restore(copy.copy(marks[4]))
    assert other.tick == 0 and len(other._handle._parts) == 5
    handle = other._handle
    del other
    gc.collect()
    assert handle.closed and not handle._parts
    with pytest.raises(throng.Error, match="another simulation"):
        sim.restore(marks[0])


def test_an_argument_cannot_close_its_own_call(sim):
    class Ids:
        def __array__(self, dtype=None, copy=None):
            sim.close()

    with pytest.raises(throng.Error, match="middle of another call"):
        sim.remove(Ids())
    assert len(sim.ids()) == 13


def test_ctrl_c_stops_a_long_step_which_can_go_on(sim):
    sim.order(OURS, "random")
    unbroken = copy.copy(sim)
    # A shell starts its background jobs with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            sim.step(FOR_EVER)
    finally:
        signal.signal(signal.SIGINT, before)
    sim.step(5)
    unbroken.step(sim.tick)
    assert sim.hash == unbroken.hash


def test_a_step_releases_the_gil(sim):
    """With switching off, this thread runs again only if the other lets go of its own accord."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=sim.step, args=[20_000])
        thread.start()
        overlapped = thread.is_alive()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert overlapped and sim.tick == 20_000


def test_threads_take_turns_and_one_may_close(sim):
    def work(_):
        for _ in range(50):
            sim.step()
            sim.remove(sim.spawn("ours", 3, "anywhere"))
            assert len(sim.positions()) >= 13

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
        assert (sim.tick, len(sim.ids())) == (200, 13)
        begun = threading.Event()
        stepping = pool.submit(sim.step, FOR_EVER, progress=lambda *_: begun.set())
        begun.wait()
        sim.close()
        with pytest.raises(throng.Error, match="closed"):
            stepping.result()


def test_progress(sim, capsys):
    calls = []
    sim.step(7, progress=lambda done, total: calls.append((done, total, sim.tick)))
    assert calls[-1] == (7, 7, 7) and capsys.readouterr().err == ""
    sim.run(progress=True)
    assert "193 of 193 ticks" in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_and_an_exit_with_all_still_open_are_quiet():
    script = f"""
import os, sys, threading, throng
sim = throng.Sim({YARD!r}, threads=2)
mark, planner = sim.checkpoint(), throng.Planner(throng.World({YARD!r}))
if os.fork() == 0:
    try:
        sim.step()
    except throng.Error as error:
        print(error)
    sys.exit()
print(os.wait()[1])
threading.Thread(target=throng.Sim({YARD!r}).step, args=[{FOR_EVER}], daemon=True).start()
threading.excepthook = lambda _: None
"""
    said = python("-W", "ignore::DeprecationWarning", "-c", script).splitlines()
    assert "of another process" in said[0] and said[1] == "0"

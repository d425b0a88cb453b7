import json
import subprocess

import numpy as np
import pandas as pd
import pytest

import throng
from scenes import OURS, YARD


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "yard.json"
    path.write_text(json.dumps(YARD | {"ticks": 20, "events": [{"order": "ours", "to": "east"}]}))
    return path


def run(path, *options):
    subprocess.run(["throng", "run", path, "--backend=cpu", *options], check=True)


def test_a_record_is_the_dump_of_the_program(path, tmp_path):
    run(path, "--dump", tmp_path / "dump.csv", "--every=5")
    dump = pd.read_csv(tmp_path / "dump.csv")
    tracks = throng.Sim(path).record(every=5)
    assert list(tracks) == ["tick", "time", "frame", *list(dump)[1:]]
    for name in dump:
        if name in ("group", "state"):
            assert tracks[name].tolist() == dump[name].tolist()
        else:
            np.testing.assert_allclose(
                tracks[name], dump[name], atol=0.06 if name == "heading" else 1e-3
            )
    assert (tracks["time"] == tracks["tick"] / 10).all()


def test_some_npcs_and_fields_from_between_two_frames(sim):
    sim.step(3)
    sim.set_state(1, "gone")
    tracks = sim.record(8, every=5, ids=[1, 2, 12], fields=["arrived"])
    assert list(tracks) == ["tick", "time", "frame", "id", "group", "state", "arrived"]
    assert tracks[["frame", "id"]].to_numpy().tolist() == [[1, 2], [1, 12], [2, 2], [2, 12]]
    assert sim.tick == 11


def test_pedpy_text(sim, tmp_path):
    sim.drive(OURS, (2, 0))
    tracks = sim.record(8, every=4, pedpy=tmp_path / "all.txt", cell_size=0.5)
    lines = (tmp_path / "all.txt").read_text().splitlines()
    assert lines[:2] == ["# framerate: 2.5", "# id frame x/m y/m z/m"]
    rows = np.loadtxt(tmp_path / "all.txt")
    assert rows.shape == (39, 5) and lines[2].startswith("0 0 ")
    expected = [[0, frame, 1.75 + 0.4 * frame, 1.25, 0] for frame in range(3)]
    np.testing.assert_allclose(rows[:3], expected, atol=1e-3)
    throng.write_pedpy(tracks[tracks["group"] == "ours"], tmp_path / "ours.txt", 0.5)
    assert (tmp_path / "ours.txt").read_text().splitlines() == lines[:32]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"every": 0}, "every must be from 1"),
        ({"every": 7, "fields": ["speed"]}, "no field 'speed'"),
        ({"pedpy": "a.txt", "cell_size": 0}, "above 0"),
        ({"pedpy": "a.txt", "fields": ["health"]}, "position"),
        ({"pedpy": "no such folder/a.txt"}, "cannot write"),
    ],
)
def test_a_bad_record_is_refused_before_it_runs(sim, options, message):
    sim.step()
    with pytest.raises(throng.Error, match=message):
        sim.record(**options)
    assert sim.tick == 1


def test_a_picture_is_that_of_the_program(path, tmp_path):
    run(path, "--png", tmp_path / "run.png")
    sim = throng.Sim(path)
    sim.run()
    assert sim._repr_png_() == (tmp_path / "run.png").read_bytes()
    pixels = np.asarray(sim.picture())
    scale = pixels.shape[1] / 40
    assert pixels.shape[0] / scale == 24
    wall, floor = (pixels[int(4 * scale), int(x * scale)] for x in (20.5, 25))
    assert (wall != floor).any()

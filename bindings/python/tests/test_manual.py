import re

import throng
from scenes import ROOT, python

EXAMPLES = ROOT / "bindings" / "python" / "examples"


def test_the_distribution_has_the_version_of_the_library():
    assert f'version = "{throng.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_the_code_of_the_manual_runs(tmp_path, monkeypatch):
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(block, names)
    assert names["route"] and len(names["tracks"]) and (tmp_path / "tracks.txt").exists()


def test_a_wider_door_empties_the_room_sooner(tmp_path):
    said = python(EXAMPLES / "evacuation.py", "--people=30", "--seeds=1", cwd=tmp_path)
    times = [float(time) for time in re.findall(r"out at ([\d.]+)", said)]
    assert len(times) == 5 and times[0] > 1.5 * times[-1]
    assert (tmp_path / "evacuation.png").read_bytes().startswith(b"\x89PNG")


def test_a_mixed_epidemic_follows_its_equations(tmp_path):
    said = python(EXAMPLES / "epidemic.py", "--people=1000", cwd=tmp_path)
    solved, mixed, nearby = (float(share) for share in re.findall(r"([\d.]+)% fall ill", said))
    assert abs(mixed - solved) < 4 and nearby < mixed
    assert (tmp_path / "epidemic.png").read_bytes().startswith(b"\x89PNG")

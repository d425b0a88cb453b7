import math

import numpy as np
import pytest

import throng
from scenes import program

PLANNERS = ["auto", "astar", "theta", "lazy-theta", "jps", "dstar", "dp", "field", "hierarchy"]


@pytest.fixture
def world():
    walls = np.zeros((10, 20), bool)
    walls[:8, 10] = True
    with throng.World(walls) as made:
        yield made


@pytest.mark.parametrize("name", PLANNERS)
def test_a_route_is_that_of_the_program(name, tmp_path):
    path = tmp_path / "wall.map"
    rows = ["....@...."] * 5 + ["........."] * 2
    path.write_text("type octile\nheight 7\nwidth 9\nmap\n" + "\n".join(rows) + "\n")
    route = throng.Planner(throng.World(path), name).find((0.5, 0.5), (8.5, 0.5))
    expected = program("path", path, "--planner", name, "--from=0.5,0.5", "--to=8.5,0.5")
    assert route and route.length == pytest.approx(expected["rows"][0]["length"])
    assert route.points[[0, -1]].tolist() == [[0.5, 0.5, 0], [8.5, 0.5, 0]]
    assert np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum() == pytest.approx(
        route.length
    )


def test_a_planner_follows_its_world_and_ends_with_it(world):
    planner = throng.Planner(world, "dstar")
    assert planner.find((1, 1), (18, 1))
    world.set_blocked((10, 8, 1, 2))
    route = planner.find((1, 1), (18, 1))
    assert not route and route.points.shape == (0, 3) and world.walls()[:, 10].all()
    found = planner.measure((1, 1), [(4, 1), (18, 1), (10.5, 1), (50, 1)])
    assert found["status"].tolist() == ["ok", "unreachable", "blocked", "off-map"]
    assert found["length"].tolist() == [3, math.inf, math.inf, math.inf]
    world.close()
    with pytest.raises(throng.Error, match="world is closed"):
        planner.find((1, 1), (2, 2))
    with pytest.raises(throng.Error, match="world is closed"):
        throng.Planner(world)


def test_radius_and_bad_names(world):
    assert not throng.Planner(world, radius=1.4).find((4, 4), (16, 4))
    with pytest.raises(throng.Error, match="expected one of: auto, astar"):
        throng.Planner(world, "a*")


def test_a_route_in_3d():
    world = throng.World({"world": {"size": [20, 20, 20], "circles": [[10, 10, 10, 3]]}})
    route = throng.Planner(world).find((2, 10, 10), (18, 10, 10))
    assert route.length > 16.5 and route.points[-1].tolist() == [18, 10, 10]


def test_stages():
    edges = [(0, 1, 1), (0, 2, 2), (1, 3, 2), (2, 3, 1), (0, 3, 4)]
    cost, routes = throng.solve_stages(edges, 0, 3)
    assert (cost, sorted(routes)) == (3, [[0, 1, 3], [0, 2, 3]])
    assert len(throng.solve_stages(edges, 0, 3, most=1)[1]) == 1
    assert throng.solve_stages(edges, 3, 0) == (math.inf, [])
    with pytest.raises(throng.Error, match="cycle"):
        throng.solve_stages([*edges, (3, 0, 1)], 0, 3)

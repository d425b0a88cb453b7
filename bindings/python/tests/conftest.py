import pytest

import throng
from scenes import YARD


@pytest.fixture
def sim():
    with throng.Sim(YARD, threads=1) as made:
        yield made

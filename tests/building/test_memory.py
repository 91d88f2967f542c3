"""Data in a reference cycle waits for the collector, so memory would grow with the source."""

import gc

import numpy as np
import polars as pl
import pytest

import textscape
from tests.generated import news_frame


@pytest.fixture
def left_in_cycles():
    def run(work):
        work()  # Compiling and importing leave cycles of their own.
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        work()
        gc.collect()
        held = [*gc.garbage, *gc.get_referents(*gc.garbage)]
        return [type(it) for it in held if isinstance(it, pl.Series | pl.DataFrame | np.ndarray)]

    yield run
    gc.set_debug(0)
    gc.garbage.clear()


@pytest.mark.parametrize("kind", ["csv", "ndjson", "parquet"])
def test_a_build_leaves_no_data_to_the_collector(tmp_path, left_in_cycles, kind):
    getattr(news_frame(60), f"write_{kind}")(source := tmp_path / f"news.{kind}")
    assert left_in_cycles(lambda: len(textscape.build(source, tmp_path / "built"))) == []


def test_the_check_sees_a_cycle(left_in_cycles):
    def leak():
        held = [np.zeros(3)]
        held.append(held)

    assert left_in_cycles(leak) == [np.ndarray]

import os

import pytest

from textscape.numerics.parallel import cores, each
from textscape.search.lanes import in_lanes


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_chunks_come_back_in_order(threads):
    with cores(threads):
        assert in_lanes(lambda *span: span, 7, 3) == [(0, 3), (3, 6), (6, 7)]
        assert in_lanes(lambda *span: span, 0, 3) == []


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Only Linux has affinities.")
def test_threads_get_all_their_cores_back_even_after_an_error():
    with pytest.raises(ZeroDivisionError):
        in_lanes(lambda start, _: 1 / start, 50, 1)
    assert each(os.sched_getaffinity, [0] * 50) == [os.sched_getaffinity(0)] * 50

import socket
import sys
import threading
from itertools import count, islice

import distributed
import pytest

from textscape.errors import TextscapeError
from textscape.numerics import executors
from textscape.numerics.executors import executor_for, mapped


def test_work_runs_on_the_schedulers_workers_and_leaves_the_cluster_up():
    def where(_):
        return threading.current_thread().name

    with distributed.LocalCluster(
        n_workers=1, processes=False, host="127.0.0.1", protocol="tcp://", dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:  # fmt: skip
        for _ in range(2):
            with executor_for(cluster.scheduler_address) as executor:
                assert list(executor.map(abs, [-1, 2, -3])) == [1, 2, 3]
                assert "Dask" in executor.submit(where, 0).result()


def test_a_cluster_without_workers_or_without_the_package_says_so(caplog, monkeypatch):
    with distributed.LocalCluster(
        n_workers=0, processes=False, host="127.0.0.1", protocol="tcp://", dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:  # fmt: skip
        with executor_for(cluster.scheduler_address):
            assert "Waiting for a worker" in caplog.text
        monkeypatch.setitem(sys.modules, "textscape", None)
        with (
            pytest.raises(TextscapeError, match="not installed at tcp://127"),
            executor_for(cluster.scheduler_address),
        ):
            pass


def test_mapping_keeps_order_and_takes_only_what_it_needs():
    numbers = count()
    with executor_for() as executor:
        assert list(islice(mapped(executor, str, numbers, 2), 3)) == ["0", "1", "2"]
    assert next(numbers) == 4


def test_an_address_without_a_scheduler_is_a_users_mistake(monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as held:  # Bound and not listening, so it is ours and it refuses.
        held.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(TextscapeError, match="No Dask scheduler"), executor_for(address):
            pass


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(TextscapeError, match=r"textscape\[dask\]"), executor_for("any"):
        pass

"""A real Dask scheduler and two worker processes, on loopback."""

import pytest
from polars.testing import assert_frame_equal

import textscape
from tests.building.test_given import model  # noqa: F401
from tests.generated import news_frame
from textscape import TextscapeError
from textscape.building import segments
from textscape.progress import Progress

distributed = pytest.importorskip("distributed")
NEWS = news_frame(400)


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:  # fmt: skip
        yield cluster


@pytest.fixture
def both(cluster, tmp_path, segment_rows, monkeypatch):
    """Runs a job here, and then on the cluster with this process unable to index or place."""
    segment_rows(40)

    def run(job):
        local = job(tmp_path / "local", None)
        for name in ("index_documents", "place"):
            monkeypatch.delattr(segments, name)
        assert_frame_equal(job(tmp_path / "remote", cluster.scheduler_address), local)

    return run


def test_building_adding_refitting_and_predicting_give_the_local_result(both):
    classifier = textscape.Classifier(method="multinomial").fit(NEWS["text"], NEWS["label"])

    def job(path, scheduler):
        news = textscape.build(NEWS.head(300), path, scheduler=scheduler)
        news.add(NEWS.tail(100), scheduler=scheduler)
        news.refit(scheduler=scheduler)
        predicted = news.classify_predict(classifier, scheduler=scheduler)
        assert predicted["label"].to_list() == classifier.predict(news.examples().texts).tolist()
        return news.table().join(predicted, on="id", maintain_order="left")

    both(job)


def test_encoding_gives_the_local_result(both, model):  # noqa: F811
    texts = [f"{'cat ' * (n % 7)}{'ship ' * (n % 5)}boat" for n in range(90)]

    def job(path, scheduler):
        built = textscape.build(texts, path, encoder=model, scheduler=scheduler)
        built.add(["kitten kitten"], scheduler=scheduler)
        return built.table()

    both(job)


def test_killing_a_worker_halfway_changes_nothing(both, cluster):
    class Killer(Progress):
        victim = next(iter(cluster.workers.values())).process.process
        done = 0

        def advance(self, steps=1):
            self.done += steps
            if self.done == 120:
                self.victim.kill()

    def job(path, scheduler):
        progress = Killer() if scheduler else None
        return textscape.build(NEWS, path, scheduler=scheduler, progress=progress).table()

    both(job)
    assert Killer.victim.exitcode == -9


def test_a_workers_error_reaches_the_user(cluster, build):
    rows = [{"text": "oak", "own": "1 2"}, {"text": "ash", "own": "x y"}]
    with pytest.raises(TextscapeError, match="has something else"):
        build(rows, text="text", vectors="own", scheduler=cluster.scheduler_address)

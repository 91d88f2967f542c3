import json
from datetime import date, datetime

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from tests.stories.saga import saga_frame
from textscape.errors import TextscapeError
from textscape.stories.rising import rise, surprise


def test_surprise_is_the_g_test():
    for now, before in [(30, 10), (5, 0), (100, 250)]:
        table = [[now, 100 - now], [before, 300 - before]]
        expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        found = surprise(np.array([[now], [before]], float), np.array([100.0, 300.0]))
        assert found == pytest.approx([expected])


def test_only_a_clear_rise_counts():
    scores = rise([30, 0, 2, 11, 0], [10, 90, 0, 30, 0], (100, 300))
    assert (scores > 0).tolist() == [True, False, False, False, False]


def test_a_burst_is_found_and_each_query_leads_to_its_documents(saga):
    trends = saga.trends("2024-03-20", "2024-03")
    assert (trends.since, trends.until) == (datetime(2024, 3, 20), datetime(2024, 4, 1))
    assert trends.clusters
    assert trends.phrases[0].documents >= 18
    for trend in trends.clusters + trends.phrases:
        assert saga.matches(trend.query).sum() == trend.documents


def test_new_means_that_no_earlier_document_has_it(saga):
    phrases = saga.trends(date(2024, 3, 20)).phrases
    earlier = [saga.matches(f'+"{it.name}" date:<2024-03-20').any() for it in phrases]
    assert [not it.new for it in phrases] == earlier
    assert {True, False} == set(earlier)


def test_steady_news_has_no_trends(news):
    trends = news.trends("2024-03")
    assert trends.documents > 100 < trends.before
    assert trends.clusters + trends.phrases == []


@pytest.mark.parametrize(
    "options", [{"since": "1990"}, {"until": "1990"}, {"since": "9999"}, {"where": "zzzz"}]
)
def test_with_nothing_to_compare_nothing_rises(saga, options):
    trends = saga.trends(**options)
    assert 0 in (trends.documents, trends.before)
    assert trends.clusters + trends.phrases == []


@pytest.mark.parametrize(
    ("period", "message"),
    [(["March"], "no date"), (["2024-02-30"], "no date"), (["2024-03", "2024-02"], "Swap")],
)
def test_a_bad_period_is_explained(saga, period, message):
    with pytest.raises(TextscapeError, match=message):
        saga.trends(*period)


def test_the_command_lists_them(saga, cli):
    found = json.loads(cli("trends", saga.path, "--since", "2024-03-20", "--json").out)
    assert found["phrases"][0]["query"] in cli("trends", saga.path, "--since", "2024-03-20").out


def test_queries_are_right_beside_columns_called_date_and_cluster(build):
    table = saga_frame().rename({"date": "sent on"}).with_columns(date=1, cluster=2)
    built = build(table, text="text", date="sent on")
    trends = built.trends("2024-03-20")
    assert built.matches(trends.phrases[0].query).sum() == trends.phrases[0].documents
    assert trends.clusters[0].query is None

import polars as pl
import pytest
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles

from tests.companions.scorerank.leagues import seasons
from textscape.companions import scorerank

MARKUP = '<b id="x">A & B</b>'


@pytest.fixture(scope="module")
def league():
    return seasons().with_columns(pl.col("HomeTeam", "AwayTeam").replace("Köln", MARKUP))


@pytest.fixture
def page(visit, league, tmp_path, cli):
    league.write_csv(tmp_path / "league.csv")
    cli("scorerank", "report", tmp_path / "league.csv", "-o", tmp_path / "index.html")
    return visit(StaticFiles(directory=tmp_path, html=True))


def test_the_report_draws_each_chart_offline_with_names_as_typed(page, league):
    expect(page.get_by_role("heading", level=1)).to_have_text("Bundesliga 2003–04")
    expect(page.get_by_role("img")).to_have_count(7)
    expect(page.get_by_role("rowheader", name=MARKUP)).to_be_visible()
    expect(page.locator("#x")).to_have_count(0)
    discs = page.get_by_role("img", name="The vote graph").locator("circle")
    areas = discs.evaluate_all("all => all.map(disc => disc.r.baseVal.value ** 2)")
    ratings = scorerank.table(league, league="D1")["rating"].to_list()
    assert [6 * area / sum(areas) for area in areas] == pytest.approx(ratings, rel=0.01)


def test_a_clicked_team_is_followed_through_the_charts(page):
    page.get_by_role("rowheader", name="Málaga").click()
    page.mouse.move(0, 0)
    expect(page.locator(".team.on > text")).to_have_text(["Málaga"] * 3)
    page.keyboard.press("Escape")
    expect(page.locator(".on")).to_have_count(0)

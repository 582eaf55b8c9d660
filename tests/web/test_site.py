"""Reports and sites, followed from link to link in a browser."""

import re

import pytest

from gloam.apps.balance import plan_study, weigh
from gloam.apps.balance.page import examples_of, html_of
from gloam.apps.client.control.reel import Reel
from gloam.apps.tournament import Plan, prepare, replay_of, run_tournament
from gloam.apps.tournament.site import write_site
from gloam.apps.tournament.store import Store
from gloam.engine import TRUTH, GloamError, Playback
from gloam.engine.replay.narration import describe_outcome
from support.browser import PHONE, tab_of, viewer
from support.tournaments import Here

NAME = "</script><i>\"odd'"
AGENTS = f"{NAME}=greedy", "random", "tactician"


def held(folder, agents=AGENTS, **keys):
    run_tournament(prepare(Plan(agents, ("duel",), games=2, seed=1, **keys)), Here(), folder)
    return folder


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    return held(tmp_path_factory.mktemp("league"))


@pytest.fixture(scope="module")
def site(league, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    assert write_site(league, out, Here()) == []
    return out


def watched_to_the_end(page, link):
    link.click()
    length = viewer(page, "playback.length")
    assert viewer(page, "[...board.pictures.values()].every(Boolean)")
    page.keyboard.press("End")
    page.locator("#banner", has_text=re.compile("Victory|draw")).wait_for()
    return length, page.locator("#banner").inner_text()


def as_recorded(league, link):
    replay = replay_of(league, int(link.get_attribute("aria-label").split()[-1]))
    return len(Playback(replay).beats), describe_outcome(replay.outcome)


def test_the_tournaments_report_leads_to_its_games_and_back(page, league):
    page.goto((league / "report.html").as_uri())
    for link in (page.locator("a.watch").first, page.locator("a.watch").last):
        assert as_recorded(league, link) == watched_to_the_end(page, link)
        page.get_by_role("link", name="Back").click()
        page.get_by_role("heading", name="Ratings").wait_for()
        assert page.evaluate("scrollY") > 0


def test_the_balance_page_leads_to_a_fight_that_ended_so(page, tmp_path):
    study = plan_study("duel", ["greedy"], games=6, seed=1)
    balance = weigh(study, Here())
    (path := tmp_path / "b.html").write_text(
        html_of(balance, examples_of(balance, study, Here())), "utf-8"
    )
    page.goto(path.as_uri())
    endings = balance.results[0].endings
    assert page.locator("a.watch").count() == len(endings) > 1
    for number, ending in enumerate(endings):
        _, words = watched_to_the_end(page, page.locator("a.watch").nth(number))
        assert f"Victory goes to {ending.winner}" in words
        page.go_back()


def test_a_site_leads_from_the_standings_to_an_agent_its_games_and_one_of_them(page, league, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name=NAME).first.click()
    assert page.locator("h1").inner_text() == NAME
    page.get_by_role("link", name=re.compile("^won")).click()
    with Store.reading(league) as store:
        won = [result for result in store.results() if result.winner == 0]
    rows = page.locator("tbody tr:visible")
    assert page.locator("output").inner_text() == str(rows.count()) == str(len(won)) != "0"
    page.get_by_label("Result").select_option("")
    page.get_by_label("Against").select_option(label="random")
    assert rows.count() == 2
    link = rows.last.locator("a.watch")
    assert as_recorded(league, link) == watched_to_the_end(page, link)
    page.get_by_role("link", name="Back").click()
    page.get_by_label("Against").wait_for()
    assert rows.count() == 2


def test_no_page_of_a_site_is_wider_than_a_phone(browser, site):
    with tab_of(browser, viewport=PHONE) as page:
        for path in (site / "index.html", site / "games.html", *site.glob("agents/*")):
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_links_outlast_growth_and_a_new_site_leaves_other_files_alone(site, tmp_path):
    out, folder = tmp_path / "site", held(tmp_path / "league", AGENTS[::2], no_replays=True)
    write_site(folder, out, Here())
    (out / "CNAME").write_text("kept")
    (out / "games" / "stale.js").touch()
    before = {path.name for path in out.glob("games/*")} - {"stale.js"}
    write_site(held(folder, no_replays=True), out, Here())
    files = {path.relative_to(out) for path in out.rglob("*") if path.name != "CNAME"}
    assert files == {path.relative_to(site) for path in site.rglob("*")}
    assert before < {path.name for path in files} and (out / "CNAME").read_text() == "kept"


def test_a_site_replaces_nothing_else(league, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(GloamError, match="in the way"):
        write_site(league, tmp_path, Here())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("line", "public"),
    [("return SECRET", "It raised NameError"), ("return 'SECRET'", "It chose an illegal action")],
)
def test_a_site_publishes_no_code_no_path_and_no_seed(tmp_path, line, public):
    code = f"class Bot(Agent):\n def choose(self, view):\n  {line}\n"
    (tmp_path / "bot.py").write_text(f"from gloam.agents import Agent\n{code}")
    league = held(tmp_path / "league", (f"Ann={tmp_path}/bot.py:Bot", "random"))
    write_site(league, tmp_path / "site", Here())
    report = (league / "report.html").read_text("utf-8")
    site = "".join(path.read_text("utf-8") for path in (tmp_path / "site").rglob("*.html"))
    assert "SECRET" in report and "<dt>Seed" in report and public in site
    assert not any(words in site for words in ("SECRET", "<dt>Seed", "bot.py"))
    assert Reel(replay_of(league, 1), TRUTH).last_words(None).endswith("forfeits the game here.")

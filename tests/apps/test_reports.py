"""The HTML pages: what they say, that they stand alone, and that names stay text in them."""

import re
import sys
import unicodedata
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gloam.apps.balance import plan_study, weigh
from gloam.apps.balance.page import html_of as balance_page
from gloam.apps.reports.plots import axis_over, histogram
from gloam.apps.text import printable
from gloam.apps.tournament import Plan
from gloam.apps.tournament import summary as records
from gloam.apps.tournament.page import html_of
from support.arena import ann, bob, scenario_text
from support.tournaments import Here

NAMES = {
    "markup": ("<script>alert(1)</script></svg></title>&lt;{{ 7 * 7 }}", None),
    "quotes": ("\" onload=\"x' onclick='y", None),
    "scripts": ("бот 测试 بوت 🕯", None),
    "joiners": ("می\u200cروم\u200f 🧙\u200d♀\ufe0f \U0001fae9", None),
    "controls": ("a\x1b[2J\x07\u202eb", r"a\x1b[2J\x07\u202eb"),
    "long": ("first" + "w" * 240 + "last", "wwwwlast"),
}
"""Each as it is typed and, where that differs, as it is shown."""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.skeleton, self._texts = [], []
        self.feed(html)
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.skeleton.append((tag, {name for name, _ in attributes} - {"title"}))
        self._texts.append(" " * (tag in ("td", "th", "small")))

    def handle_data(self, data):
        self._texts.append(data)


def summary_with(name="new"):
    """The name stands wherever a user's text can."""
    won, lost = records.Score(7, 1, 2), records.Score(2, 1, 7)
    return records.Summary(
        Plan((name, "old"), (name,), (name,), "sprt", seed=5),
        games=10,
        finished=True,
        standings=(
            records.Standing(name, name, 0.75, (0.5, 0.9), 95, (-3, 190), 7, 1, 2, 1),
            records.Standing("old", "old", 0.25, (0.1, 0.5), -95, (-190, 3), 2, 1, 7, 0),
        ),
        sprt=records.Verdict(True, 3.1, (-2.94, 2.94), (0, 1, 1, 0, 3), ((2, -0.5), (10, 3.1))),
        cross_table={name: {"old": won}, "old": {name: lost}},
        sides=(records.Side(name, name, name, records.Score(6, 1, 3), {name: won}),),
        thinking=(records.Thinking(name, 1200, 0.0042, 1.5, 3),),
        forfeits=(records.Forfeit(name, f"raised {name}", 1, 8, f"Traceback\n{name}"),),
        notable=(
            records.Notable("upset", 4, name, name, (name, "old"), "old", 6, 0.3),
            records.Notable("longest", 9, name, name, (name, "old"), None, 50, 0),
        ),
    )


def tournament_page_with(name, _):
    return html_of(summary_with(name))


def balance_page_with(name, folder):
    text = scenario_text(ann(side=name) | {"name": name}, bob(), name=name)
    (path := folder / "named.toml").write_text(text, "utf-8")
    balance = weigh(plan_study(path, ["greedy"], "two-action", 1, sweep="bob.health=1"), Here())
    results = tuple(replace(result, value=name) for result in balance.results)
    agents = dict.fromkeys(balance.agents, name)
    return balance_page(replace(balance, sweep=name, results=results, agents=agents))


@pytest.mark.parametrize("page_with", [tournament_page_with, balance_page_with])
@pytest.mark.parametrize(("name", "shown"), NAMES.values(), ids=NAMES)
def test_a_name_stays_text_and_changes_nothing_else(page_with, name, shown, tmp_path):
    html = page_with(name, tmp_path)
    assert Page(html).skeleton == Page(page_with("plain", tmp_path)).skeleton
    assert (shown or name) in Page(html).text
    assert not set(html) & set("\x1b\x07\u202e")


def test_only_what_could_take_over_is_spelt_out():
    turning = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    every = [chr(code) for code in range(sys.maxunicode + 1) if code != ord("\n")]
    assert printable("\n".join(every)).split("\n") == [
        ascii(c)[1:-1]
        if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(c) in turning
        else c
        for c in every
    ]


@pytest.mark.parametrize("page_with", [tournament_page_with, balance_page_with])
def test_a_page_needs_no_script_and_no_other_file(page_with, tmp_path):
    html = page_with("plain", tmp_path)
    assert "<svg" in html
    assert not re.search(
        r'<script|<link(?! rel="icon" href="data:,")|src=|url\(|@import|href="(?!#|data:)', html
    )


def test_the_tournaments_page_gives_its_figures():
    text = Page(html_of(summary_with())).text
    for words in (
        "Passed: new leads old by more than 0 Elo",
        "pass at +2.94",
        "+95 −3 to +190 75% 50% to 90% 7–1–2 1 forfeit",
        "old 25% 2–1–7",
        "new 65% 6–1–3 75% 7–1–2",
        "4.20 ms 1.50 s 3 1,200",
        "new forfeited 1 game It raised new Traceback new gloam replay . --game 8",
        "old beat new in 6 rounds, with 30% of its health left",
        "new and old drew after 50 rounds",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"sprt": None}, "new comes first, with a score of 75%"),
        ({"sprt": None, "finished": False}, "Unfinished"),
        ({"sprt": records.Verdict(False, -3, (-2.9, 2.9), (0,) * 5)}, "Failed: new does not lead"),
        ({"sprt": records.Verdict(None, 0, (-2.9, 2.9), (0,) * 5)}, "Undecided"),
        ({"games": 0, "finished": False}, "No game has been played"),
        ({"cross_table": {}, "thinking": (), "forfeits": (), "notable": ()}, "There were none"),
    ],
)
def test_a_tournament_is_reported_at_any_stage(changes, words):
    assert words in Page(html_of(replace(summary_with(), **changes))).text


def test_the_balance_page_gives_its_figures(tmp_path):
    text = Page(balance_page_with("Ann", tmp_path)).text
    assert "100% 21% to 100% 1" in text
    assert "Ann 1 0 0 1.0 0% 50/50" in text
    assert "bob 0 1 0 0.0 100% 0/1" in text


@given(st.lists(st.floats(-1e6, 1e6), max_size=4))
def test_an_axis_holds_its_values_with_few_ticks(values):
    axis = axis_over(values)
    assert all(0 <= float(axis.at(value).rstrip("%")) <= 100 for value in values)
    assert 0 in axis.ticks
    assert 2 <= len(axis.ticks) <= 8


@given(st.dictionaries(st.integers(1, 10_000), st.integers(1, 500), min_size=1))
def test_a_histogram_loses_no_fight(counts):
    plot = histogram(counts)
    assert sum(bar.height for bar in plot.bars) == sum(counts.values())
    assert all(any(bar.first <= n <= bar.last for bar in plot.bars) for n in counts)
    assert plot.bars[-1].last < plot.across.high

"""Scores, history, ticks, seeds, the daily run and the levels that a win opens."""

from datetime import date

import pygame
import pytest
from msgspec.structs import replace

from gloam.agents import make_agent
from gloam.apps import records
from gloam.apps.client.campaign import CampaignScreen
from gloam.apps.client.screens.muster import Muster
from gloam.apps.gauntlet import journey, saving
from gloam.apps.gauntlet.run import Leg
from gloam.apps.gauntlet.scoring import score_of
from gloam.apps.gauntlet.setting import gauntlet
from support.arena import ann, bob, scenario_text
from support.gauntlet import fought, new_run, on_the_road
from support.helpers import ROOT

ROAD = gauntlet().stages[0].roads[0]
PARTY = "Brannoch", "Wren", "Ysolde", "Tamsin"


def won(difficulty="steady", **changes):
    legs = (Leg("Noon", ROAD, won=True, rounds=10),)
    return new_run(phase="won", stage="victory", difficulty=difficulty, legs=legs, **changes)


def opened(player):
    player.window.close()
    player.window.push(screen := CampaignScreen(player.window, gauntlet()))
    player.frame()
    return screen


def test_a_score_counts_victories_haste_deaths_rests_and_the_level():
    assert score_of(won()) == 100 + 3 * 10 + 300 + 50 * 3
    assert score_of(won("gentle", rests=0)) == (130 + 300) // 2
    legs = Leg("a", replace(ROAD, par=2), won=True, rounds=2), Leg("b", ROAD, died=("Wren",))
    assert score_of(new_run(phase="lost", legs=legs, retries=1)) == 150 - 25 - 25


def test_a_finished_run_is_shown_with_its_score_and_can_be_set_out_on_again(player, written):
    saving.save(run := on_the_road(new_run(77)))
    screen = opened(player)
    screen._settle(run, fought(run, "quitter"))
    records.note_run(screen.run)
    player.frame()
    assert any(words.startswith("Score 0") for words in written)
    assert [(one.seed, one.won) for one in records.read_records().runs] == [(77, False)]
    for label in ("New run", "History", "Seed 77", "Begin"):
        player.press(label)
    assert saving.load() == new_run(77)


def test_a_seed_can_be_typed(player):
    opened(player)
    for label in (*PARTY, "Seed"):
        player.press(label)
    player.frame(*(pygame.Event(pygame.TEXTINPUT, text=letter) for letter in "12x9"))
    player.key("backspace")
    player.frame(pygame.Event(pygame.TEXTINPUT, text="3"))
    player.key("return")
    player.press("Begin")
    assert saving.load() == journey.begin(PARTY, 123)


def test_the_daily_run_is_the_same_all_day_and_differs_by_day(player):
    opened(player)
    player.press("Daily run")
    run = saving.load()
    assert run == journey.begin_daily(gauntlet(), date.fromisoformat(str(run.seed)))
    days = [journey.begin_daily(gauntlet(), date(2027, 1, day)) for day in range(1, 6)]
    assert len({day.heroes for day in days}) > 2 and {day.difficulty for day in days} == {"steady"}


@pytest.mark.parametrize(
    ("level", "opens"),
    [("gentle", set()), ("steady", {"Dire"}), ("grim", {"Dire"}), ("dire", {"Dire", "Lightless"})],
)
def test_a_win_opens_harder_levels(player, level, opens):
    records.note_run(replace(won("dire"), phase="lost"))
    records.note_run(won(level))
    opened(player)
    assert {"Dire", "Lightless"} & set(player.labels) == opens


def test_a_run_from_the_history_does_not_open_a_level_that_is_shut(player):
    records.note_run(replace(won("dire", seed=77), phase="lost"))
    opened(player)
    for label in ("History", "Seed 77", "Begin"):
        player.press(label)
    assert (saving.load().seed, saving.load().difficulty) == (77, "steady")


def test_a_long_history_keeps_its_wins(player, monkeypatch):
    monkeypatch.setattr(records, "_LATEST", 3)
    for run in (won(), *(replace(won(seed=n), phase="lost") for n in range(2, 8))):
        records.note_run(run)
    assert [run.seed for run in records.read_records().runs] == [1, 5, 6, 7]


@pytest.mark.parametrize("foes_health", [1, 9000])
def test_a_scenario_that_was_won_has_a_tick(player, foes_health):
    name = "The Crypt"
    player.start(scenario=scenario_text(ann(), bob(health=foes_health), name=name, round_limit=1))
    while orders := player.screen.orders:
        player.perform(
            make_agent("greedy", 1).choose(orders.view)
            if foes_health == 1
            else orders.view.legal_actions[0]
        )
    player.window.push(Muster(player.window))
    player.frame()
    assert (f"{name}  ✓" in player.labels) == (foes_health == 1)


def test_the_sample_opens_and_a_damaged_file_is_told_and_kept(player, written):
    records.records_path().write_bytes((ROOT / "tests/samples/records-1/records.json").read_bytes())
    assert (records.read_records().won, records.read_records().runs[0].score) == (
        ("The Crypt",),
        580,
    )
    records.records_path().write_text("{")
    saving.save(run := on_the_road(new_run()))
    opened(player)._settle(run, fought(run, "quitter"))
    player.frame()
    assert "records.json" in " ".join(written) and saving.load().phase == "lost"
    assert records.records_path().read_text() == "{"

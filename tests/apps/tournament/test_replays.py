import json
import shutil

import pytest

from gloam.apps.cli.replays import show_replay
from gloam.apps.cli.tournaments import hold_tournament, show_results
from gloam.apps.tournament import Plan, read_summary, replay_of, run_tournament
from gloam.apps.tournament.replay_files import replay_path, saved_replays
from gloam.apps.tournament.store import Store
from gloam.engine import Encounter, GloamError, Move, Playback, first_difference
from gloam.engine.content.maps import making
from gloam.engine.formats import packing
from gloam.engine.replay.file import Chose
from support.helpers import ROOT
from support.tournaments import SCUFFLE, Here, alter, report, setup_of, stored

LONG = ROOT / "tests/samples/version-1/tournament"
"""204 games of built-in agents, with hiding, summons and walls that meet at a corner. Only four
have a replay file."""
RECORDED = ROOT / "tests/samples/version-1/tournament-recorded"
"""Four games, each with its replay."""
DRAWN = ROOT / "tests/samples/version-2/tournament"
"""Four games of `contest`, on two seeds, without replay files."""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    run_tournament(setup_of("greedy", "greedy"), Here(), folder)
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy", ignore=shutil.ignore_patterns("replays"))


@pytest.fixture
def scuffle(tmp_path):
    (tmp_path / "scuffle.toml").write_text(SCUFFLE)
    return lambda **options: setup_of(scenarios=("scuffle.toml",), folder=tmp_path, **options)


def save_all(folder):
    show_results(folder, files=False, replays=True, as_json=False)


def choices_in(replay):
    return [line.action for line in replay.lines if isinstance(line, Chose)]


def moves_of(folder, number):
    with Store.reading(folder) as store:
        return store.moves(next(store.results(number, number)))


def test_every_game_of_a_long_run_is_kept_as_it_is_played(scuffle, tmp_path, monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        run_tournament(scuffle(games=6000), Here(stop_after=2), out := tmp_path / "out")
    monkeypatch.delattr(Encounter, "run_from")  # no rule can run
    digests = [replay_of(str(out), number).ending.digest for number in (1, 2)]
    assert digests == [game["digest"] for game in report(out)["results"]]


def test_a_run_may_do_without_replays_and_resume_with_them(scuffle, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run_tournament(scuffle(no_replays=True), Here(stop_after=2), out := tmp_path / "out")
    run_tournament(scuffle(no_replays=True), Here(), out)
    assert (stored(out), saved_replays(out)) == (4, [])
    run_tournament(scuffle(), Here(), out)
    assert len(saved_replays(out)) == 4


def test_a_replay_that_cannot_be_written_costs_no_result(scuffle, tmp_path, capsys):
    (out := tmp_path / "out").mkdir()
    (out / "replays").write_text("in the way")
    hold_tournament(scuffle(), Here(), out, as_json=True)
    output, messages = capsys.readouterr()
    assert json.loads(output)["games"] == stored(out) == 4
    assert "game-00001.gloam: cannot be written" in messages
    (out / "replays").unlink()
    run_tournament(scuffle(), Here(), out)
    assert len(saved_replays(out)) == 4


def test_a_replay_over_the_limits_costs_no_result(scuffle, tmp_path, monkeypatch):
    monkeypatch.setattr(packing, "MAX_LINES", 2)
    with pytest.warns(UserWarning, match="no replay file: 4. .* over the limit of 2 lines"):
        assert run_tournament(scuffle(), Here(), tmp_path / "out").games == 4


def test_any_game_is_rebuilt_from_its_choices_without_its_content(finished, copy, monkeypatch):
    monkeypatch.delattr(Encounter, "load")
    for game in report(copy)["results"][2:4]:
        replay = replay_of(copy, game["number"])
        assert replay.ending.digest == game["digest"]
        assert replay.lines == replay_of(finished, game["number"]).lines
        assert list(replay.header.agents.values()) == game["players"]
    assert first_difference(replay) is None
    for number in (0, 13, 10**30, None):
        with pytest.raises(GloamError, match=r"no game|--game N"):
            replay_of(copy, number)


@pytest.mark.parametrize("fault", ["first checksum", "third checksum", "last checksum", "choice"])
def test_a_game_that_goes_otherwise_today_is_shown_as_far_as_it_agrees(finished, copy, fault):
    moves = moves_of(copy, 1)
    marks = list(moves.marks)
    wrong = {"first checksum": 0, "last checksum": len(marks) - 1}.get(fault, 2)
    if fault == "choice":
        moves.choices[marks[wrong] - 1] = Move((0, 0))
    else:
        moves.marks[marks[wrong]] += 1
    alter(copy, "UPDATE games SET course = ? WHERE number = 1", moves.packed())
    part, game = replay_of(copy, 1), report(copy)["results"][0]
    assert len(choices_in(part)) == (marks[wrong - 1] if wrong else 0)
    assert part.lines == replay_of(finished, 1).lines[: len(part.lines) if wrong else 1]
    side = game["sides"][game["players"].index(game["winner"])]
    assert f"{game['winner']} won as {side} in round {game['rounds']}" in part.header.note
    assert first_difference(part) == f"the round after decision {part.ending.decisions}"


def test_saving_goes_on_past_such_games_and_leaves_room_for_them(copy, capsys):
    alter(copy, "UPDATE games SET seed = seed + 1 WHERE number < 3")  # as under other rules
    save_all(copy)
    assert "no replay file: 2. The first is game 1: today's rules" in capsys.readouterr().err
    assert saved_replays(copy) == [replay_path(copy, 3), replay_path(copy, 4)]
    show_replay(copy, 1, None, None, None, None, verify=False, narrate=True, force=False)
    assert "As played, greedy #" in capsys.readouterr().out
    alter(copy, "UPDATE games SET seed = seed - 1 WHERE number < 3")
    save_all(copy)
    assert replay_of(copy, 1).ending.digest == report(copy)["results"][0]["digest"]


@pytest.mark.parametrize("stranger", ["other side", "other seed", "cut off", "unfinished"])
def test_another_file_does_not_pass_for_a_game(finished, copy, stranger, capsys):
    (path := replay_path(copy, 2)).parent.mkdir()
    if stranger == "unfinished":
        fight = Encounter.load("duel", report(copy)["results"][1]["seed"], record=True)
        fight.replay.credit(replay_of(finished, 2).header.agents)
        fight.save(path)
    else:
        number = {"other side": 1, "other seed": 4, "cut off": 2}[stranger]
        data = replay_path(finished, number).read_bytes()
        path.write_bytes(data[: -500 if stranger == "cut off" else None])
    before = path.read_bytes()
    with pytest.raises(GloamError, match=r"game-00002\.gloam is not the replay of game 2"):
        replay_of(copy, 2)
    save_all(copy)
    assert "no replay file: 1." in capsys.readouterr().err and path.read_bytes() == before


def test_the_same_choices_in_another_scenario_do_not_pass_for_a_game(scuffle, tmp_path):
    run_tournament(scuffle(games=2), Here(), ours := tmp_path / "ours")
    (tmp_path / "scuffle.toml").write_text(SCUFFLE.replace("0] }]", "0], health = 27 }]"))
    run_tournament(scuffle(games=2), Here(), theirs := tmp_path / "theirs")
    assert choices_in(replay_of(ours, 1)) == choices_in(replay_of(theirs, 1))
    shutil.copy(replay_path(theirs, 1), replay_path(ours, 1))
    with pytest.raises(GloamError, match="is not the replay of game 1"):
        replay_of(ours, 1)


def test_a_game_that_a_later_release_rebuilt_is_known_though_its_digest_differs(copy):
    alter(copy, "UPDATE games SET digest = 'of an older state'")
    save_all(copy)
    assert replay_path(copy, 1).exists() and first_difference(replay_of(copy, 1)) is None


@pytest.mark.parametrize("sample", [LONG, RECORDED], ids=lambda path: path.name)
def test_a_folder_from_the_first_release_opens_whole_under_any_rules(sample, monkeypatch, capsys):
    monkeypatch.delattr(Encounter, "run_from")
    written = json.loads((sample / "results.json").read_text())
    show_results(sample, files=False, replays=False, as_json=True)
    read = json.loads(capsys.readouterr().out)
    assert written["plan"].items() <= read["plan"].items()
    for key in ("games", "finished", "results", "cross_table", "sides", "notable"):
        assert read[key] == written[key]
    assert [row.wins for row in read_summary(sample).standings] == [
        row["wins"] for row in written["standings"]
    ]
    for number in (int(path.stem[-5:]) for path in saved_replays(sample)):
        assert replay_of(sample, number).ending.digest == written["results"][number - 1]["digest"]


def test_the_first_releases_unrecorded_games_can_be_watched():
    games, whole = report(LONG)["results"][::11], 0
    for game in games:
        replay = replay_of(LONG, game["number"])
        Playback(replay)
        shown = choices_in(replay)
        assert shown == moves_of(LONG, game["number"]).choices[: len(shown)]
        if not replay.header.note:
            assert len(shown) == sum(game["decisions"])
            whole += 1
        else:
            assert f"in round {game['rounds']}." in replay.header.note
    assert whole  # corrected rules change some games, but a wrong migration would change them all


def test_a_drawn_game_is_rebuilt_from_the_opening_of_its_own_seed(tmp_path, monkeypatch):
    setup = setup_of("random", "greedy", scenarios=Plan().scenarios, no_replays=True)
    run_tournament(setup, Here(), tmp_path)
    monkeypatch.delattr(making, "draw_map")  # a later release may draw other maps
    games = report(tmp_path)["results"][1:3]
    assert [game["scenario"] for game in games] == ["contest"] * 2
    for game in games:
        replay = replay_of(tmp_path, game["number"])
        assert (replay.header.note, replay.ending.digest) == ("", game["digest"])


def test_stored_drawn_games_open_on_their_own_maps():
    starts = [json.loads(bytes(replay_of(DRAWN, n).header.start)) for n in (1, 2, 3)]
    first, second, third = (start["entities"][0]["Board"] for start in starts)
    assert first == second != third
    assert read_summary(DRAWN).games == 4


def test_an_empty_file_does_not_keep_a_game_from_being_rebuilt(copy):
    (path := replay_path(copy, 2)).parent.mkdir()
    path.touch()
    assert first_difference(replay_of(copy, 2)) is None
    save_all(copy)
    assert path.stat().st_size

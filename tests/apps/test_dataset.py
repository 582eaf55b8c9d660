"""Recorded fights as arrays."""

import numpy as np
import pytest

from gloam.agents.features import MORE
from gloam.agents.pettingzoo import env
from gloam.apps.dataset import write_dataset
from gloam.engine import Concede, Encounter, GloamError, Move, Replay
from gloam.engine.replay.file import Chose
from support.helpers import gloam, played


def test_the_rows_are_the_steps_that_the_environment_takes_through_the_same_fight(tmp_path):
    fight = played("duel", 4, record=True)
    fight.replay.credit({"red": "one", "blue": "other"})
    fight.save(tmp_path / "fight.gloam")
    games, rows = write_dataset([tmp_path], tmp_path / "out.npz")
    data = dict(np.load(tmp_path / "out.npz"))
    assert (games, rows) == (1, fight.decisions + (data["action"] == MORE).sum())
    assert rows > fight.decisions

    game = env("duel", spaces="portable")
    game.reset(seed=4)
    for row in range(rows):
        seen, side = game.last()[0], game.agent_selection
        assert np.array_equal(seen["observation"].astype(np.float16), data["observation"][row])
        assert np.array_equal(seen["action_mask"], data["action_mask"][row])
        assert fight.sides[data["side"][row]] == side
        assert data["agents"][data["agent"][row]] == {"red": "one", "blue": "other"}[side]
        assert data["result"][row] == (1 if side == fight.winner else -1)
        game.step(data["action"][row])
    assert game.fight.digest() == fight.digest()
    assert data["finished"].all()
    assert (tmp_path / "out.npz").stat().st_size < 2000 * rows


def test_a_tournament_and_an_unfinished_save_go_into_one_file(tmp_path):
    arguments = ("greedy", "tactician", "--games", 2, "--workers", 1, "--no-replays")
    gloam("tournament", *arguments, "--out", "cup", cwd=tmp_path)
    played("duel", limit=5, record=True).save(tmp_path / "save.gloam")
    Encounter.load("duel", 1).save(tmp_path / "bare.gloam")
    write_dataset(tmp_path / "save.gloam", tmp_path / "out.npz")  # which the command may replace
    run = gloam("dataset", "cup", "bare.gloam", "save.gloam", "--out", "out.npz", cwd=tmp_path)
    assert "of 3 games" in run.stdout, run.stderr
    data = np.load(tmp_path / "out.npz")
    assert list(data["games"]) == ["cup, game 1", "cup, game 2", "save.gloam"]
    assert set(data["agents"]) == {"greedy", "tactician", ""}
    assert np.array_equal(data["finished"], data["game"] < 2)
    assert not data["result"][data["game"] == 2].any()


def test_a_concession_has_no_row_but_decides_the_result(tmp_path):
    fight = played("duel", limit=6, record=True)
    loser = fight.sides.index(fight.side_to_act)
    fight.apply(Concede())
    fight.save(tmp_path / "fight.gloam")
    write_dataset([tmp_path / "fight.gloam"], tmp_path / "out.npz")
    data = np.load(tmp_path / "out.npz")
    assert (data["action"] != MORE).sum() == 6
    assert np.array_equal(data["result"], np.where(data["side"] == loser, -1, 1))


def test_mistakes_are_named_and_nothing_is_lost(tmp_path):
    fight = played("duel", limit=20, record=True)
    fight.save(tmp_path / "good.gloam")
    lines = fight.replay.lines
    place = next(n for n, line in enumerate(lines) if isinstance(line, Chose))
    lines[place] = Chose(lines[place].side, Move((0, 0)))
    Replay(fight.replay.header, lines).write(tmp_path / "odd.gloam", fight.to_json().encode(), 20)
    Encounter.load("duel", 1).save(tmp_path / "bare.gloam")
    (tmp_path / "empty").mkdir()
    np.savez(tmp_path / "mine.npz", weights=[1])
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    for source, cause in {
        "odd.gloam": "odd.gloam: today's rules",
        "bare.gloam": "no decision",
        "empty": "neither a tournament",
        "missing.gloam": r"^\S*missing.gloam: cannot be read",
    }.items():
        with pytest.raises(GloamError, match=cause):
            write_dataset(tmp_path / source, tmp_path / "mine.npz", force=True)
    for out, cause in {"mine.npz": "not a dataset", "good.gloam": "must end in .npz"}.items():
        with pytest.raises(GloamError, match=cause):
            write_dataset([tmp_path / "good.gloam"], tmp_path / out)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before

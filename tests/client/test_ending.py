"""The page on which a fight ends, sharing, and the words that reach a screen."""

import json
import re
import zlib
from base64 import b64decode

import pytest

from gloam.agents import make_agents, play_out
from gloam.apps.client.control.export import Export
from gloam.apps.client.control.reel import Reel
from gloam.apps.client.export import export_replay
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.screens.viewer import Viewer
from gloam.apps.client.web import Gallery, storyboard
from gloam.engine import TRUTH, Encounter, EndTurn, Use, first_difference
from support.arena import SLAY, ann, kind, scenario_text

SKELETON = kind("skeleton", health=7, armed=False)
FOES = [{"kind": SKELETON, "side": "blue", "at": (x, 1)} for x in (2, 3)]
BRAWL = scenario_text(ann(SLAY), *FOES, size=(6, 3), name="Brawl")
ID = re.compile(r"\b[a-z]+(?:-[a-z]+)+\b")


def win(player):
    fight = player.start(scenario=BRAWL)
    while orders := player.screen.orders:
        blows = [Use("slay", foe.at) for foe in orders.view.enemies]
        player.screen.submit(next(filter(orders.view.legal_actions.__contains__, blows), EndTurn()))
        player.wait()
    return fight


def test_previews_and_the_last_page_number_namesakes_and_count_deeds(player, written):
    player.start(scenario=BRAWL)
    player.point(player.pixel_of((3, 1)))
    assert "Skeleton 2" in written and "Skeleton" not in written
    player.window.back()
    written.clear()
    win(player)
    row = written[written.index("Knock-outs") :]
    assert row[row.index("ann") :][3:7] == ["14", "0", "0", "2"]
    assert {"Victory", "Skeleton 1", "Skeleton 2"} <= set(written)


def test_a_rematch_is_the_same_fight_with_other_dice(player):
    first = win(player).replay
    player.press("Rematch")
    player.until(lambda: getattr(player.screen, "orders", None))
    (screen,), again = player.window.screens, player.screen.match.replay
    assert again.header.seed != first.header.seed and again.header.start != first.header.start
    assert again.header.agents == first.header.agents and again.outcome is None
    screen.match.save()
    assert first_difference(screen.match.whole_replay()) is None


def test_sharing_writes_a_file_in_the_background_and_says_where(player, written, tmp_path):
    win(player)
    player.keys("e p")
    assert "Web page" not in player.labels and any("Exporting" in words for words in written)
    player.until(lambda: "Folder" in player.labels)
    (page,) = (tmp_path / "exports").iterdir()
    assert "<title>Brawl" in page.read_text("utf-8")
    assert page.name in "".join(written)


def test_the_viewer_shares_only_the_viewpoint_that_it_shows(player, monkeypatch):
    replay, orders = win(player).replay, []
    monkeypatch.setattr("pickle.dumps", lambda order: orders.append(order) or b"")
    monkeypatch.setattr(Export, "_run", lambda *_: "the disk is full")
    player.window.push(Viewer(player.window, Reel(replay, "blue", secret=True), Skirmish))
    player.frame()
    player.keys("end e c")
    player.until(lambda: "Clip" in player.labels)
    last = player.screen.board.scene.moment.round
    assert last and [(side, path.suffix, rounds) for _, side, path, rounds in orders] == [
        ("blue", ".gif", (last, last))
    ]
    assert player.screen.sharing.news == "The export failed: the disk is full"


def test_a_film_names_the_sides(player, written, tmp_path):
    replay = win(player).replay
    replay.credit({"red": "human", "blue": "cast"})
    written.clear()
    export_replay(replay, tmp_path / "end.png")
    assert {"Red", "Blue"} <= set(written) and not re.search("human|cast", " ".join(written))


def test_a_clip_ends_within_its_round(player, written, tmp_path):
    replay = win(player).replay
    written.clear()
    export_replay(replay, tmp_path / "first.png", rounds=(1, 1))
    assert any("Round 1" in words for words in written)


@pytest.mark.parametrize("scenario", ["lich", "warren"])
def test_no_id_reaches_a_screen(player, written, scenario):
    fight = Encounter.load(scenario, 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "greedy"), 1))
    player.window.push(viewer := Viewer(player.window, Reel(fight.replay, TRUTH), Skirmish))
    player.frame()
    player.keys("end h b")
    written += [words for entry in viewer.log.whole() for words in (entry.words, *entry.sums)]
    board = zlib.decompress(b64decode(storyboard(fight.replay, Gallery())))
    json.loads(board, object_hook=lambda part: written.extend(map(str, words_of(part))))
    ids = set(ID.findall(" ".join(re.findall(r'"([a-z-]+)"', fight.to_json()))))
    assert len(ids) > 20
    assert not ids & set(ID.findall(" ".join(written).lower()))


def words_of(part):
    return [part.get(key) for key in ("name", "words", "right", "side", "sky", "ending")]

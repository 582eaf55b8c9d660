"""A side's page holds nothing that the side did not know."""

import json
import re
import zlib
from base64 import b64decode

import pytest

from gloam.agents import make_agents, play_out
from gloam.apps.reports import replay_page
from gloam.engine import TRUTH, Encounter, EndTurn, Move, Playback, Reason, Use
from gloam.engine.replay.chronicle import Chronicle
from gloam.engine.replay.redaction import as_known_by
from support.arena import Arena, ann, ben, bob, cat, column, damage, define, kind, natural, stats
from support.pictures import picture

END, WALL = EndTurn(), column(10)


def fought(*creatures, deeds=()):
    """Red stands by for two rounds, in which blue does its `deeds`."""
    fight, left = Arena(*creatures, tiles=WALL, ordered=False, round_limit=2).encounter, list(deeds)
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        action = (
            left.pop(0) if left and view.side == "blue" and left[0] in view.legal_actions else END
        )
        fight.apply(action, [Reason(action, 1, f"{view.side} plots")])
    assert not left
    return fight.replay


def storyboard_of(page):
    packed = re.search(r'id="game-fight">(.*?)<', page)[1]
    return zlib.decompress(b64decode(packed)).decode()


def hasty(creature, haste, **keys):
    return creature(modifiers=stats(initiative=haste), **keys)


ANN, BOB, BEN = hasty(ann, 300), hasty(bob, 100, at=(5, 5)), hasty(ben, 0, at=(20, 1))
SECRETS = {
    "a deed": ([ANN, BOB, BEN], [Move((22, 3)), Use("hide")]),
    "a place": ([ANN, BOB, hasty(ben, 0, at=(25, 6))], []),
    "a kind and its health": ([ANN, BOB, hasty(ben, 0, at=(20, 1), health=7, light="torch")], []),
    "a place in the order": ([ANN, BOB, hasty(ben, 200, at=(20, 1))], []),
    "a number": ([ANN, BEN, hasty(cat, 400, side="blue"), BOB], []),
    "that there is anyone": ([ANN, BOB], []),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_fights_that_differ_in_a_secret_give_the_same_bytes(secret):
    creatures, deeds = SECRETS[secret]
    plain, other = fought(ANN, BOB, BEN), fought(*creatures, deeds=deeds)
    assert replay_page(plain, "red") == replay_page(other, "red")
    assert replay_page(plain, "blue") != replay_page(other, "blue")


def test_numbers_tell_nothing_of_unseen_namesakes():
    kin = kind("skeleton", modifiers=stats(initiative=-100))
    seen = [{"kind": kin, "side": "blue", "at": at} for at in ((7, 2), (5, 5))]
    unseen = [{"kind": kin, "side": "blue", "at": at} for at in ((20, 0), (21, 6))]
    for some, named in ((seen[:1], '"Skeleton"'), (seen, '"Skeleton 2"')):
        page = replay_page(fought(ANN, *some), "red")
        assert page == replay_page(fought(ANN, *some, *unseen), "red")
        assert named in storyboard_of(page)


def test_it_holds_no_picture_of_a_creature_that_was_never_seen(tmp_path):
    def pages(colour):
        (tmp_path / "ben.png").write_bytes(picture(colour))
        replay = fought(ANN, BOB, hasty(ben, 0, at=(20, 1), look=str(tmp_path / "ben.png")))
        return replay_page(replay, "red"), replay_page(replay, "blue")

    (red, blue), (other_red, other_blue) = pages("teal"), pages("gold")
    assert red == other_red
    assert blue != other_blue


def test_it_holds_one_view_and_only_its_own_reasons():
    replay = fought(ANN, BOB, BEN)
    own, whole = (storyboard_of(replay_page(replay, side)) for side in ("red", TRUTH))
    assert [view["id"] for view in json.loads(own)["views"]] == ["red"]
    assert "red plots" in own and "blue plots" in whole and "ben" in whole
    assert "blue plots" not in own and "ben" not in own


@pytest.mark.parametrize("scenario", ["crypt", "three-way", "vault"])
def test_redaction_keeps_all_that_a_side_saw_at_each_event(scenario):
    def seen(replay, side):
        playback = Playback(replay, side)
        while beat := playback.step():
            if beat.event:
                scene = playback.scene
                figures = sorted((f.at, f.name, f.health, f.ghost) for f in scene.figures.values())
                who = scene.figures.get(beat.event.creature)
                yield type(beat.event), who and who.at, figures, scene.light.tobytes(), scene.goals

    fight = Encounter.load(scenario, 2, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "greedy"), 2))
    for side in fight.sides:
        assert list(seen(as_known_by(fight.replay, side), side)) == list(seen(fight.replay, side))


@pytest.mark.parametrize("when", [natural(1), natural(15)], ids=["a miss", "a hit"])
def test_an_onlookers_log_and_page_do_not_name_what_an_unseen_attacker_used(when):
    def told(side, **veil):
        replay = Arena(ann(**veil), bob(), cat()).use("sword", "bob", when=when).encounter.replay
        log = repr(Chronicle(Playback(replay, side)).read())
        assert ("sword" in log) == ("sword" in storyboard_of(replay_page(replay, side)))
        return "sword" in log

    unseen = {"statuses": {"invisible": 5}}
    assert (told("green"), told("green", **unseen), told("blue", **unseen)) == (True, False, True)


def test_an_onlooker_learns_an_aura_only_from_an_owner_that_it_sees():
    area = {"shape": "burst", "size": 1, "affects": "enemies"}
    stench = define("abilities", "stench", passive="aura", effects=[damage(2)], area=area)

    def told(side, **veil):
        replay = Arena(ann(stench, **veil), bob(), cat()).to_round(3).encounter.replay
        return "stench" in storyboard_of(replay_page(replay, side)).lower()

    unseen = {"statuses": {"invisible": 9}}
    assert (told("green"), told("green", **unseen), told("blue", **unseen)) == (True, False, True)

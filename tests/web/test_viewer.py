"""A replay's page, used in a browser."""

from statistics import fmean

import pytest

from gloam.agents import make_agents, play_out
from gloam.apps.client.control.reel import Reel
from gloam.apps.client.panels.log import Log
from gloam.apps.reports import replay_page
from gloam.components.creature import ON_MAP
from gloam.engine import TRUTH, Encounter, Playback, Replay
from gloam.engine.replay.narration import describe_outcome
from support.arena import ann, bob, scenario_text
from support.browser import PHONE, tab_of, viewer
from support.helpers import ROOT

DRAWN = """(() => {
    const drawn = [], stamp = board.stamp;
    board.stamp = (picture, x, y) => drawn.push([picture, x, y]);
    board.draw(playback);
    board.stamp = stamp;
    return playback.standing().flatMap(({ id, health, body }) => drawn
        .filter(([picture]) => body.sprites.includes(picture))
        .map(([, x, y]) => [id, Math.round(x), Math.round(y), health]));
})()"""
BRIGHTNESS = """(() => {
    const { shades } = board.ground, fine = shades.width / playback.width;
    const copy = new OffscreenCanvas(shades.width, shades.height).getContext("2d");
    copy.drawImage(shades, 0, 0);
    const { data } = copy.getImageData(0, 0, shades.width, shades.height);
    const middle = (n) => Math.floor((n + 0.5) * fine);
    return [...playback.light].map((_, cell) => {
        const [x, y] = [cell % playback.width, Math.floor(cell / playback.width)].map(middle);
        return data.subarray(4 * (y * shades.width + x)).slice(0, 2).reduce((a, b) => a + b);
    });
})()"""


def played(fight, *names):
    agents = dict(zip(fight.sides, names, strict=True))
    fight.replay.credit(agents)
    play_out(fight, make_agents(agents, 1), explain=True)
    return Replay.unpacked(fight.replay.packed(fight.to_json().encode(), fight.decisions))


def saved(replay, folder, side=TRUTH):
    (path := folder / "fight.html").write_text(replay_page(replay, side), "utf-8")
    return path


@pytest.fixture(scope="module")
def replay():
    return played(Encounter.load("crypt", 1, record=True), "tactician", "greedy")


@pytest.fixture(scope="module")
def address(replay, tmp_path_factory):
    path = saved(replay, tmp_path_factory.mktemp("page"))
    assert path.stat().st_size < 1_000_000
    return path.as_uri()


def position(page):
    return viewer(page, "playback.position")


def test_it_plays_to_the_end_seeks_back_and_switches_sides(page, address, replay):
    page.goto(address)
    assert viewer(page, "playing")
    for _ in range(4):
        page.get_by_label("Speed").click()
    assert page.get_by_label("Speed").inner_text() == "16×"
    page.get_by_role("status").get_by_text(describe_outcome(replay.outcome)).wait_for(
        timeout=90_000
    )
    reel = Reel(replay, TRUTH)
    assert (position(page), viewer(page, "playing")) == (len(reel.playback.beats), False)

    page.get_by_label("Timeline").click()
    assert position(page) == pytest.approx(len(reel.playback.beats) / 2, rel=0.05)
    reel.playback.seek(position(page))
    for name, viewpoint in (("Red", "red"), ("Blue", "blue"), ("All", TRUTH)):
        page.get_by_role("button", name=name, exact=True).click()
        reel.switch(viewpoint)
        assert viewer(page, "[playback.view.id, playback.position]") == [
            viewpoint,
            reel.playback.position,
        ]


@pytest.mark.parametrize("viewpoint", [TRUTH, "red", "blue"])
def test_it_shows_what_playback_has(page, address, replay, viewpoint):
    playback = Playback(replay, viewpoint)
    log, end = read_log(playback), len(playback.beats)
    for place in (end // 2, end, 0, end * 3 // 4):
        page.goto(f"{address}#view={viewpoint}&at={place}")
        page.wait_for_function(f"() => watching?.viewer?.playback.position === {place}")
        playback.seek(place)
        scene = playback.scene
        present = [f for f in scene.figures.values() if f.state in ON_MAP]
        drawn = viewer(page, DRAWN)
        assert all([f.id, *f.at, f.health] in drawn for f in present)
        assert {tuple(one[1:3]) for one in drawn} == {f.at for f in present}

        levels = scene.light.ravel().tolist()
        assert viewer(page, "[...playback.light]") == levels
        shades = list(zip(levels, viewer(page, BRIGHTNESS), strict=True))
        means = [fmean(b for n, b in shades if n == level) for level in sorted(set(levels) - {0})]
        assert means == sorted(means)
        assert len(means) > 1 or viewpoint != TRUTH

        lines = page.locator("#log .line > span").all_inner_texts()
        assert lines[-20:] == [entry.words for entry in log.entries()[-20:]]
        page.keyboard.press("h")
        for figure in (f for f in present if f.kind):
            row = page.locator(f"#health [data-figure='{figure.id}'] b")
            assert row.inner_text() == f"{max(0, figure.health)}{'?' * figure.ghost}"
        page.keyboard.press("o")


def read_log(playback):
    """As the window's viewer has it, with no entry that is still growing."""
    (log := Log(playback)).whole()
    return log


def test_the_keyboard_alone_reaches_it_all(page, address, replay):
    page.goto(f"{address}#at=0")
    rounds = [0, *(start for start, _ in viewer(page, "playback.view.rounds"))]
    for key in ["ArrowDown"] * 6 + ["ArrowUp"]:
        page.keyboard.press(key)
    assert position(page) == rounds[5]
    assert page.locator("#when").inner_text() == "Round 5 of 50"
    assert "Hold the nave for 5 rounds" in page.locator("#strip").inner_text()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert position(page) == rounds[5]

    for _ in range(5):  # past the views, to the second in the turn order
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    second = viewer(page, "playback.figures.get(playback.order[1])")
    assert f"{second['health']} / {second['body']['most']}" in page.locator("#card").inner_text()
    assert not viewer(page, "playing")


def test_a_line_opens_to_its_arithmetic_and_a_link_leads_to_the_moment(page, address, replay):
    page.goto(f"{address}#view=blue&at=300")
    assert position(page) == 300
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    line = page.locator("#log details").last
    line.click()
    playback = Playback(replay, "blue")
    playback.seek(position(page))
    sums = [entry.sums for entry in read_log(playback).entries() if entry.sums]
    assert tuple(line.locator("p").all_inner_texts()) == sums[-1]

    link = page.url
    page.goto("about:blank")
    page.goto(link)
    assert viewer(page, "[playback.view.id, playback.position]") == ["blue", playback.position]


def test_the_reasons_are_those_of_the_choice_that_is_playing_out(page, address, replay):
    playback = Playback(replay, "red")
    made, choice = next(one for one in playback.choices() if len(one[1].reasons) > 1)
    page.goto(f"{address}#view=red&at={made + 1}")
    assert position(page) == made + 1
    page.get_by_role("button", name="Reasons").click()
    words = page.locator("#reasons").inner_text()
    assert "Red (tactician)" in words and all(reason.note in words for reason in choice.reasons)


def test_it_fits_a_phone_and_a_tap_shows_a_card(browser, address):
    with tab_of(browser, viewport=PHONE, has_touch=True, device_scale_factor=2) as page:
        page.goto(f"{address}#at=200")
        page.get_by_label("Whole map").tap()
        for button in page.locator("#controls button, #tabs button, #views button").all():
            box = button.bounding_box()
            assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"]
        figure = viewer(page, "playback.standing().findLast(({ id }) => id !== playback.active)")
        x, y = viewer(page, f"board.camera.middle({figure['x']}, {figure['y']})")
        page.locator("canvas").tap(position={"x": x / 2, "y": y / 2})
        card, box = page.locator("#card").inner_text(), page.locator("#card").bounding_box()
        assert box["y"] + box["height"] <= PHONE["height"] + 1
        assert figure["body"]["name"] in card and figure["body"]["side"] in card


def test_names_stay_text(page, tmp_path):
    name = "</script><img src=x onerror=alert(1)>"
    text = scenario_text(ann(side=name) | {"name": name}, bob(), name=name, text=name)
    replay = played(Encounter.from_toml(text, 1, record=True), "greedy", "greedy")
    replay.credit(dict.fromkeys(replay.header.sides, name))
    page.goto(f"{saved(replay, tmp_path).as_uri()}#at=30")
    assert position(page) == 30
    for part in ("#title", "#credits", "#text", "#log", "#order", "#views"):
        assert name in page.locator(part).text_content()
    assert not page.locator("img[src=x]").count()


@pytest.mark.parametrize("name", ["replay", "save", "fights/two-action-end"])
def test_a_replay_of_the_first_release_exports(page, tmp_path, name):
    replay = Replay.read(ROOT / f"tests/samples/version-1/{name}.gloam")
    page.goto(f"{saved(replay, tmp_path).as_uri()}#at=0")
    assert position(page) == 0
    page.keyboard.press("End")
    assert position(page) == len(Playback(replay).beats)


@pytest.mark.parametrize("asked", ["view=green&at=-5", "at=nonsense", "at=1e99"])
def test_a_mistyped_address_still_shows_the_game(page, address, asked):
    page.goto(f"{address}#{asked}")
    assert viewer(page, "playback.position") in (0, viewer(page, "playback.length"))

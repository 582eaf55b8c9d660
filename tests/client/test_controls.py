"""What clicks and keys do, on any keyboard, and how the window fits any desktop."""

import string

import pygame
import pytest

from gloam.agents import Agent
from gloam.apps.client.control.settings import read_settings
from gloam.apps.client.ui import tips
from gloam.apps.client.window import Window
from gloam.engine import EndTurn, Move, Use
from gloam.engine.replay.file import Chose


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def begin(player, rows, kind, red, blue, more="", ambient="normal", foe=Waiter):
    creatures = f'{{ kind = "{kind}", side = "red", at = {red}, {more} }},'.replace(",  }", "}")
    creatures += f'{{ kind = "knight", side = "blue", at = {blue} }}'
    rows = "\n".join(rows.split())
    scenario = f'ambient = "{ambient}"\nmap = """\n{rows}\n"""\ncreatures = [{creatures}]'
    fight = player.start(scenario=scenario, agents={"blue": foe()})
    player.reach_turn(kind)
    return fight


def last_choice(fight):
    chosen = [c.action for c in fight.replay.lines if isinstance(c, Chose) and c.side == "red"]
    return chosen[-1] if chosen else None


@pytest.fixture
def torchbearer(player):
    return begin(player, f"{'.' * 70} " * 50, "knight", [30, 20], [33, 20], 'light = "torch"')


@pytest.mark.parametrize(
    ("kind", "wanted"), [("archer", Use("longbow", (4, 0))), ("knight", Move((3, 0)))]
)
def test_a_remembered_enemy_on_a_lit_cell_is_attacked(player, kind, wanted):
    class Leaver(Waiter):
        def choose(self, view):
            away = Move((4, 1))
            return away if view.round > 1 and away in view.legal_actions else super().choose(view)

    fight = begin(player, "..... ####. ####.", kind, [0, 0], [4, 0], foe=Leaver)
    while not (view := player.screen.orders.view).memories:
        player.perform(view.legal_actions[0])
    view = player.reach_turn(kind)
    assert [memory.at for memory in view.memories] == [(4, 0)] and view.light[0, 4] > 0
    player.click(player.pixel_of((4, 0)))
    player.wait()
    assert last_choice(fight) == wanted


def test_a_bow_goes_to_the_nearest_cell_with_a_shot(player):
    rows = "\n".join(["#.##########", "#._________.", *["#.#########."] * 2, "#..........."])
    scenario = f'''map = """\n{rows}\n"""
    creatures = [
        {{ kind = "archer", side = "red", at = [1, 3] }},
        {{ kind = "mage", side = "red", at = [11, 4] }},
        {{ kind = "knight", side = "blue", at = [11, 1] }},
    ]
    '''
    fight = player.start(scenario=scenario, agents={"blue": Waiter()})
    player.reach_turn("archer")
    for wanted in (Move((1, 1)), Use("longbow", (11, 1))):
        player.click(player.pixel_of((11, 1)))
        player.wait()
        assert last_choice(fight) == wanted


@pytest.mark.parametrize("first", ["1", "m"])
def test_space_ends_no_turn_while_something_is_being_picked(player, torchbearer, first):
    player.perform(Move((32, 20)))
    player.keys(f"{first} space")
    player.wait()
    assert last_choice(torchbearer) == Move((32, 20))
    player.keys("escape space")
    player.wait()
    assert last_choice(torchbearer) == EndTurn()


def test_no_ability_changes_its_key(player, monkeypatch):
    keys = {}

    def look():
        ui, draw = player.screen.ui, player.screen.ui.button

        def note(rect, button):
            if button.icon and button.key:
                keys.setdefault(button.label, set()).add(button.key)
            return draw(rect, button)

        with monkeypatch.context() as patch:
            patch.setattr(ui, "button", note)
            player.keys("m m")

    player.window.native.size = 1280, 800
    begin(player, "..+.. .....", "knight", [0, 0], [4, 1], 'light = "torch"')
    for action in (Move((1, 0)), Use("douse"), Move((3, 1)), Use("kindle"), Use("drop-light")):
        look()
        player.perform(action)
    look()
    assert {"Throw light", "Operate", "Shove", "Longsword"} <= keys.keys()
    assert {label: found for label, found in keys.items() if len(found) > 1} == {}


def test_a_key_works_while_its_button_is_under_more(player):
    begin(player, "..... .....", "archmage", [0, 0], [4, 1], 'light = "torch"')
    assert "Throw light" not in player.labels
    player.key("h")
    assert player.screen.orders.ability.name == "throw-light"


# The window.


@pytest.mark.parametrize(
    ("desktop", "size", "scale"),
    [
        ((1280, 720), (1088, 612), 1),
        ((1920, 1080), (1632, 918), 1.1),
        ((3840, 2160), (3264, 1836), 2.25),
    ],
)
def test_the_window_takes_most_of_any_desktop(player, monkeypatch, desktop, size, scale):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    window = Window()
    assert (window.native.size, window.scale) == (size, scale)
    window.native.destroy()


def test_the_board_grows_with_the_window(player, torchbearer):
    small = player.screen.board.camera.size
    player.window.native.size = 2560, 1600
    player.frame()
    assert player.screen.board.camera.size == 2 * small


@pytest.mark.parametrize(("key", "mod"), [(pygame.K_RETURN, pygame.KMOD_LALT), (pygame.K_F11, 0)])
def test_fullscreen_comes_and_goes_and_moves_nobody(player, torchbearer, key, mod):
    player.key("down")
    for fullscreen in (True, False):
        player.frame(*(pygame.Event(t, key=key, mod=mod) for t in (pygame.KEYDOWN, pygame.KEYUP)))
        player.wait()
        assert player.screen.orders.actor.at == (30, 20)
        assert read_settings().fullscreen == fullscreen
        assert (player.window.native.size != (960, 600)) == fullscreen


def test_no_tooltip_covers_the_more_menu(player, monkeypatch):
    begin(player, "......... " * 6, "archmage", [0, 0], [4, 1], 'light = "torch"')
    player.press("More")
    ui, boxes = player.screen.ui, []
    (menu,) = [s.rect for s in ui.spots if s.rect.contains(player.spot("Walk").rect.inflate(2, 2))][
        -1:
    ]
    monkeypatch.setattr(tips, "box", lambda _, rect, *colors: boxes.append(rect))
    for pixel in [*(spot.rect.center for spot in ui.spots if spot.tip), player.pixel_of((4, 1))]:
        player.point(pixel)
    assert len(boxes) > 20
    assert not menu.collidelistall(boxes)


def test_a_late_heros_card_leaves_the_log_six_lines_and_loses_nothing(player, written):
    begin(player, "..... .....", "archmage", [0, 0], [4, 1], 'light = "torch"')
    (log, *_) = (spot.rect for spot in player.screen.ui.spots if spot.scroll)
    assert log.height >= 6 * 19
    player.point(player.spot("Card").rect.center)
    assert any(words.startswith("Walk 6") for words in written)


def test_at_noon_what_is_out_of_sight_does_not_look_like_shadow(player, written):
    def shade(ambient, cell):
        player.window.close()
        begin(player, "...#.... ...#.... ...#....", "knight", [0, 0], [7, 0], ambient=ambient)
        rect = player.screen.board.camera.rect(cell).scale_by(0.8)
        return sum(pygame.transform.average_color(player.window.surface, rect)[:3])

    dark, dim = shade("darkness", (5, 1)), shade("dim", (2, 2))
    assert shade("daylight", (5, 1)) > 1.2 * dim > 1.5 * dark
    player.point(player.pixel_of((5, 1)))
    assert "Lit by the sky, unless a spell darkens it." in written


def test_a_darkness_of_unknown_source_looks_dark_at_noon(player):
    rows = "\n".join(["." * 20] * 9)
    player.start(
        scenario=f'''ambient = "daylight"\nmap = """\n{rows}\n"""
    lights = [{{ kind = "gloom", at = [14, 4] }}]
    creatures = [
        {{ kind = "knight", side = "red", at = [0, 4] }},
        {{ kind = "knight", side = "blue", at = [0, 0] }},
    ]'''
    )
    dark, lit = (player.window.surface.get_at(player.pixel_of((x, 4)))[:3] for x in (14, 8))
    assert not player.screen.board.scene.lamps and sum(dark) < sum(lit) / 2


# Keyboards. Each layout gives what SDL reports for the keys that are A to Z, and −, in the US.

PLACES = [*range(pygame.KSCAN_A, pygame.KSCAN_Z + 1), pygame.KSCAN_MINUS]
LAYOUTS = {
    "us": string.ascii_lowercase + "-",
    "russian": "фисвуапршолдьтщзйкыегмцчня-",
    "greek": "αβψδεφγηιξκλμνοπ;ρστθωςχυζ-",
    "azerty": "qbcdefghijkl,noparstuvzxyw)",
}


@pytest.fixture(params=LAYOUTS)
def keyboard(request, monkeypatch):
    """Gives the event for the key in the place of a US one."""
    codes = dict(zip(PLACES, map(ord, LAYOUTS[request.param]), strict=True))
    places = {code: place for place, code in codes.items()}
    places |= {ord("m"): pygame.KSCAN_SEMICOLON} if request.param == "azerty" else {}

    class Wrapper:
        def __init__(self, _):
            pass

        def __getitem__(self, code):
            return places.get(code, 0)

    def event(us, kind=pygame.KEYDOWN):
        place = PLACES[LAYOUTS["us"].index(us)]
        return pygame.Event(kind, key=codes[place], scancode=place, mod=0)

    monkeypatch.setattr(pygame.key, "ScancodeWrapper", Wrapper)
    event.layout = request.param
    return event


def test_letters_and_pans_work_on_every_keyboard(player, torchbearer, keyboard, written):
    def tap(us):
        player.frame(keyboard(us), seconds=0.1)
        player.frame(keyboard(us, pygame.KEYUP))

    camera = player.screen.board.camera
    tap("v")
    assert player.window.settings.muted
    fitted = camera.size
    tap("-")
    assert (zoomed := camera.size) < fitted
    for us, way in zip("wasd", [(0, 90), (90, 0), (0, -90), (-90, 0)], strict=True):
        before = camera.rect((0, 0))
        tap(us)
        assert (camera.rect((0, 0)), camera.size) == (before.move(way), zoomed)
    tap("z")
    assert camera.size == fitted
    player.press("Menu")
    azerty = keyboard.layout == "azerty"
    assert f"Right drag, or {'Z Q S D' if azerty else 'W A S D'}" in written
    assert f"Wheel, {'+ and ), W' if azerty else '+ and −, Z'} to fit" in written
    tap("a" if azerty else "q")  # the key that is marked Q
    assert not player.window.screens

"""Files as people save them play like clean ones, and mistakes are named."""

import textwrap

import pytest

from gloam.engine import ContentError, Encounter
from support.helpers import GUARD_ROOM

AS_PEOPLE_SAVE_IT = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "indented": lambda text: textwrap.indent(text, "\t  "),
    "trailing spaces": lambda text: text.replace("#\n", "#  \n"),
    "blank lines around the map": lambda text: text.replace('"""', '"""\n\n'),
    "capitals": lambda text: text.replace("knight", "Knight").replace("darkness", "DARKNESS"),
    "stray spaces": lambda text: text.replace('"torch"', '" torch "'),
}


@pytest.mark.parametrize("habit", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_plays_the_same(habit, tmp_path):
    path = tmp_path / "salle de garde é 部屋.toml"
    path.write_bytes(AS_PEOPLE_SAVE_IT[habit](GUARD_ROOM).encode())
    assert Encounter.load(path, 1).digest() == Encounter.from_toml(GUARD_ROOM, 1).digest()


def test_an_edited_file_is_read_again(tmp_path):
    path = tmp_path / "room.toml"
    for kind in ("knight", "cleric"):
        path.write_text(GUARD_ROOM.replace("knight", kind))
        assert Encounter.load(str(path), 1).creatures[0].kind == kind


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "knight",
            "knigt",
            r"creatures\[#1\].kind: unknown creature 'knigt'; did you mean 'knight'",
        ),
        ("torch", "troch", r"lights\[#1\].kind: .*did you mean 'torch'"),
        ('"darkness"', '"darknes"', "ambient: unknown value 'darknes'; did you mean 'darkness'"),
        ("ambient", "ambeint", "unknown key 'ambeint'; did you mean 'ambient'"),
        ('side = "blue"', 'sied = "blue"', r"creatures\[#2\].sied: .*did you mean 'side'"),
        ('side = "blue"', "", r"creatures\[#2\]: it needs the key `side`"),
        ('"blue"', '"red"', "2 to 16 sides, not 1"),
        ('"blue"', '"Red"', "'Red' is spelt 'red' earlier"),
        ("[7, 2]", "[4, 2]", r"creatures\[#2\].at: \[4, 2\] is wall"),
        ("[7, 2]", "[2, 7]", "off the 9×4 map"),
        ("[7, 2]", "[-1, 2]", "off the 9×4 map"),
        ("[7, 2]", "[1, 1]", "taken by Knight"),
        ("[7, 2]", "[7]", r"creatures\[#2\].at: expected a list of length 2"),
        ("#...#...#", "#...#..#", "map: row 3 is 8 cells long, but row 1 is 9"),
        ("#...#...#", "#...Q...#", "row 3 has 'Q' in column 5"),
        ("#...#...#", "." * 9 + "\n........." * 1024, "the limit is 1024×1024"),
        ("[[lights]]", "[[lights]", "not valid TOML at column 9"),
        ("name =", "format = 2\nname =", "reads format 1, not 2"),
        ("[7, 2]", "[7, 2]\nround_limit = 5", "move it above the first one"),
        ("[[lights]]", "[items.pike]\n[[lights]]", r"goes under \[define.items.pike\]"),
        ("[7, 2]", '[7, 2]\nagent = "evil.py:Bot"', "unknown temperament"),
        ("name =", "backdrop = {}\nname =", "backdrop: it comes from a Tiled map"),
        ("[7, 2]", "[7, 2]\nluck = 9", "luck: it is more than its full pool"),
        ("name =", "round_limit = 0\nname =", "round_limit: expected a whole number of at least 1"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, message, tmp_path):
    (path := tmp_path / "room.toml").write_text(GUARD_ROOM.replace(old, new))
    with pytest.raises(ContentError, match=f"room.toml:[0-9]*:? .*{message}"):
        Encounter.load(path)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("[define.abilites.x]", "did you mean 'abilities'"),
        ('[define.abilities.x]\ntags = ["bassic"]', r"x.tags\[#1\]: .*did you mean 'basic'"),
        ('[define.abilities.x]\neffects = [{ type = "heel" }]', "did you mean 'heal'"),
        ('[define.abilities.x]\neffects = [{ type = "heal", dise = "1" }]', "did you mean 'dice'"),
        (
            '[define.abilities.x]\neffects = [{ type = "heal", dice = "2x6" }]',
            r"dice: '2x6' is not",
        ),
        ('[define.abilities.x]\neffects = [{ type = "heal", dice = "999d6" }]', "at most 100 dice"),
        ('[define.items.x]\nextends = "y"\n[define.items.y]\nextends = "x"', "in a circle"),
        ('[define.abilities.x]\nagainst = "warding"', "x.target: it looks like an attack"),
        ('[define.temperaments.x]\nagent = "greedy"\nleash = 1', "heeds no other key"),
        ('[define.creatures.x]\nlook = "knigt"', "x.look: .*did you mean 'knight'"),
        ("[define.creatures.x]\ntext = 1979-05-27", "x.text: it reads as a date"),
        ("[define.creatures.x]\nhealth = nan", "x.health: nan, inf"),
        ("[define.creatures.x]\nhealth = -inf", "x.health: nan, inf"),
        ("[define.creatures.x]\nhealth = 0x" + "f" * 5000, "x.health: the number is far too large"),
        ("[define.creatures.x]\n[define.creatures.X]", "'x' is defined twice"),
        ('[define.tiles.wall]\nextends = "wall"\nsymbol = "+"', "wall.symbol: .*stands for door"),
        ('[define.rulesets.x]\nto_hit = "d10"', 'it needs `extends = "standard"`'),
        ('[define.creatures.x]\nitems = ["longswrod"]', "did you mean 'longsword'"),
    ],
)
def test_a_mistake_in_content_is_named_even_if_nobody_uses_it(entry, message):
    with pytest.raises(ContentError, match=message):
        Encounter.from_toml(f"{GUARD_ROOM}\n{entry}")


def test_files_that_are_no_scenario_at_all(tmp_path):
    (tmp_path / "wide.toml").write_bytes(GUARD_ROOM.encode("utf-16"))
    (tmp_path / "huge.toml").write_bytes(b" " * 5_000_000)
    (tmp_path / "empty.toml").touch()
    causes = {"wide.toml": "UTF-8", "huge.toml": "limit of 4 MB", "empty.toml": "needs the key"}
    for name, cause in (causes | {"absent.toml": "No such file", ".": "cannot be read"}).items():
        with pytest.raises(ContentError, match=cause):
            Encounter.load(tmp_path / name)

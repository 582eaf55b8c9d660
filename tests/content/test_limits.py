"""Input past a stated limit is refused quickly, in little memory."""

import json
import sys

import pytest

from gloam.engine import Encounter
from support.helpers import GUARD_ROOM, python

MEGABYTES, SECONDS = 256, 3
UNDER_A_CAP = f"""
import json, resource, sys, time
from gloam.engine import ContentError, Encounter
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + ({MEGABYTES} << 20),) * 2)
for file in sys.argv[1:]:
    start = time.process_time()
    try:
        Encounter.load(file)
    except ContentError as error:
        print(json.dumps([file, str(error), time.process_time() - start]))
"""


def field(width, height, count, sides=2):
    creatures = (
        f'{{ kind = "knight", side = "s{n % sides}", at = [{n % width}, {n // width}] }},'
        for n in range(count)
    )
    return f'map = """\n{("." * width + chr(10)) * height}"""\ncreatures = [{"".join(creatures)}]'


def defining(*lines):
    return "\n".join((GUARD_ROOM, *lines))


def healing(*dice):
    effects = ", ".join(f'{{ type = "heal", dice = "{one}" }}' for one in dice)
    return defining(f"[define.abilities.x]\neffects = [{effects}]")


def summoning(levels, width):
    """Each kind calls every kind of the next level."""
    lines = [f"[define.creatures.k{levels}-{n}]" for n in range(width)]
    for level in range(levels):
        calls = ", ".join(f'{{ type = "summon", kind = "k{level + 1}-{n}" }}' for n in range(width))
        lines += [f"[define.abilities.a{level}]\neffects = [{calls}]"]
        lines += [
            f'[define.creatures.k{level}-{n}]\nabilities = ["a{level}"]' for n in range(width)
        ]
    return defining(*lines)


def chain(length):
    links = (f'[define.creatures.k{n + 1}]\nextends = "k{n}"' for n in range(length))
    return defining("[define.creatures.k0]", *links)


def including(names):
    return f"include = {json.dumps(names)}\n{GUARD_ROOM}"


def damaging(dice):
    return f'effects = [{{ type = "damage", dice = "{dice}", kind = "physical" }}]'


MELEE = 'tags = ["basic", "weapon", "melee"]\nagainst = "parry"'
WORDY = [f'[define.abilities.a{n}]\ntext = "{"x" * 2000}"' for n in range(30)]
BONUSES = ", ".join(['{ stat = "speed" }'] * 100)
PAST_A_LIMIT = {
    "wide": (field(1025, 1, 2), "the limit is 1024×1024"),
    "tall": (field(2, 1_000_000, 2), "the limit is 1024×1024"),
    "crowded": (field(100, 100, 2001), "the limit is 2000"),
    "sides": (field(20, 1, 17, sides=17), "2 to 16 sides"),
    "large": (" " * 5_000_000, "limit of 4 MB"),
    "values": (f"a = [{'1,' * 2_000_000}]", "limit of 200,000 values"),
    "dotted": ("a." * 100_000 + "a = 1", "16 dotted parts"),
    "nested": ("a = " + "[" * 50_000, "nested too deeply"),
    "unclosed": ('a = """' + '\\"""' * 500_000, "not valid TOML"),
    "digits": ("round_limit = " + "9" * 1_000_000, "not valid TOML"),
    "rounds": ("round_limit = 10001\n" + GUARD_ROOM, "at most 10000"),
    "text": (f'text = "{"x" * 100_000}"\n{GUARD_ROOM}', "limit of 2000 characters"),
    "mistakes": (
        defining(*(f"k{n} = 1" for n in range(99)), *(f"[define.x{n}]" for n in range(1900))),
        "more;",
    ),
    "dice": (healing("101d6"), "at most 100 dice"),
    "faces": (healing("1d999999999"), "1 to 100 sides"),
    "outcomes": (healing("100d100", "100d100"), "20,000 outcomes"),
    "lent": (
        defining(
            f'[define.abilities.sweep]\n{MELEE}\ntarget = "all-enemies"\n{damaging("1")}',
            f'[define.abilities.maul]\n{MELEE}\ntarget = "enemy"\n{damaging("2d100")}',
            '[define.abilities.smite]\ntags = ["advanced"]\nwith_weapon = true\ntarget = "enemy"',
            damaging("2d100"),
            '[define.creatures.x]\nabilities = ["sweep", "maul", "smite"]',
        ),
        "20,000 outcomes",
    ),
    "effects": (healing(*"123456789"), "the limit is 8"),
    "extends": (chain(1500), "over 16 deep"),
    "circle": (chain(3).replace("k0]", 'k0]\nextends = "k3"'), "in a circle"),
    "itself": (including(["itself.toml"]), "in a circle"),
    "includes": (including([f"part{n}.toml" for n in range(65)]), "64 included files"),
    "together": (including([f"heavy{n}.toml" for n in range(3)]), "limit of 8 MB"),
    "summons": (summoning(4, 1), "over 3 deep"),
    "broods": (summoning(3, 8), "limit of 32 kinds"),
    "light": (defining("[define.lights.x]\nradius = 101"), "at most 100 cells"),
    "range": (defining('[define.abilities.x]\ntarget = "cell"\nrange = 1024'), "at most 100 cells"),
    "modifiers": (
        defining(
            f'[define.items.x]\nslot = "tool"\nmodifiers = [{BONUSES}]',
            f"[define.creatures.x]\nitems = {['x'] * 100}",
        ),
        "limit of 200 modifiers",
    ),
    "roster": (
        "\n".join([field(100, 100, 2000), *WORDY, "[define.creatures.knight]"])
        + f"\nabilities = {[f'a{n}' for n in range(30)]}",
        "limit of 32 MB",
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is set from /proc")
def test_each_limit_gives_a_quick_refusal_under_a_memory_cap(tmp_path):
    files = {name: text for name, (text, _) in PAST_A_LIMIT.items()}
    files |= {f"part{n}": "[define]" for n in range(65)}
    files |= {f"heavy{n}": "#" * 3_000_000 for n in range(3)}
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    run = python("-c", UNDER_A_CAP, *(f"{name}.toml" for name in PAST_A_LIMIT), cwd=tmp_path)
    assert run.returncode == 0, run.stderr
    results = {file: rest for file, *rest in map(json.loads, run.stdout.splitlines())}
    for name, (_, words) in PAST_A_LIMIT.items():
        message, seconds = results[f"{name}.toml"]
        assert words in message, name
        assert seconds < SECONDS, name
        assert len(message) < 300, name


@pytest.mark.parametrize(
    "text", [field(1024, 1024, 2), field(50, 40, 2000), chain(16), healing("100d100")], ids=len
)
def test_input_at_a_limit_loads(text):
    fight = Encounter.from_toml(text, 1)
    assert len(fight.view(fight.side_to_act).legal_actions) > 1

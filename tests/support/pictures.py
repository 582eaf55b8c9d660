"""Pictures drawn in code, and a scenario that has one of every sort."""

from hashlib import sha256
from io import BytesIO

from PIL import Image

COLOURS = {
    "map": (0, 255, 0),
    "dragon": (255, 0, 0),
    "altar": (255, 0, 255),
    "orb": (0, 255, 255),
    "mark": (255, 255, 0),
    "zap": (0, 0, 255),
    "ring": (255, 128, 0),
    "unused": (9, 9, 9),
}
BEASTS = """
[define.creatures.dragon]
extends = "wolf"
look = "../art/Dragon.png"
abilities = ["zap"]
items = ["my-ring"]
[define.creatures.wyrm]
extends = "dragon"
[define.creatures.absent]
look = "../art/Unused.png"
[define.abilities.zap]
extends = "bite"
icon = "../art/Zap.png"
[define.items.my-ring]
slot = "ring"
icon = "../art/Ring.png"
"""
LAIR = '''include = "more/beasts.toml"
background = "art/Map.png"
round_limit = 3
map = """
#.+A~
.x...
.....
"""
lights = [{ kind = "orb", at = [2, 2] }]
creatures = [
    { kind = "wyrm", side = "red", at = [0, 2], statuses = { marked = 9 } },
    { kind = "wolf", side = "blue", at = [4, 2] },
]
[define.tiles.altar]
symbol = "A"
look = "art/Altar.png"
[define.lights.orb]
radius = 1
look = "art/Orb.png"
[define.statuses.marked]
icon = "art/Mark.png"
'''


def picture(colour, size=(8, 8), kind="PNG", mode="RGB"):
    Image.new(mode, size, colour).save(file := BytesIO(), kind)
    return file.getvalue()


def svg(inside, box="0 0 8 8"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{inside}</svg>'.encode()


def digest(data):
    return sha256(data).hexdigest()


def digest_of(name):
    return digest(picture(COLOURS[name]))


def lair(folder):
    for part in ("art", "more"):
        (folder / part).mkdir(parents=True)
    for name, colour in COLOURS.items():
        (folder / "art" / f"{name.title()}.png").write_bytes(picture(colour))
    (folder / "more" / "beasts.toml").write_text(BEASTS)
    (folder / "lair.toml").write_text(LAIR)
    return folder / "lair.toml"

import pytest

from gloam.engine import GloamError
from gloam.engine.content import read_scenario

MAP = "type octile\nheight 2\nwidth 7\nmap\n.G@OTSW\n.......\n"


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        "\ufeff" + MAP.replace("\n", "\r\n"),
        MAP.replace("\n", "\r"),
        "\n" + MAP.replace("\n", "  \n\n").replace("height", "Height\t"),
        MAP.replace("height 2\nwidth 7", "width 7\nheight 2").rstrip(),
    ],
)
def test_every_letter_becomes_its_tile_however_the_file_is_saved(tmp_path, text):
    (path := tmp_path / "forêt.map").write_bytes(text.encode())
    scenario = read_scenario(f"{path}:party=knight")
    assert (scenario.name, scenario.map) == ("forêt", "..###;~\n.......")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (MAP.replace("G", "g"), "row 1 has 'g' in column 2"),
        (MAP.replace(".......", "......"), "row 2 is 6 cells long"),
        (MAP.replace("height 2", "height 3"), "has 2 rows"),
        (MAP + ".......\n", "has more rows"),
        (MAP.replace("width 7", "width 1025"), "1024×1024"),
        (MAP.replace("width 7\n", ""), "`width`"),
        (MAP.replace("octile", "hex"), "hexagonal"),
        ('{"version": 3}', "not a Moving AI map"),
        (MAP.replace(".......", "@@@@@@@"), "too little floor"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    (path := tmp_path / "a.map").write_text(text)
    with pytest.raises(GloamError, match=complaint):
        read_scenario(f"{path}:party=heroes")

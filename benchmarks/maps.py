"""How long the largest maps take to import and to generate."""

import base64
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np

from gloam.engine import Encounter
from gloam.engine.content import read_scenario
from gloam.engine.content.maps import GENERATORS

SIDE = 1024


def write_maps(folder: Path) -> list[Path]:
    """One cave in each format. The Tiled maps have a layer of ground and one of walls."""
    rows = read_scenario(f"cave:size={SIDE}").map.split("\n")
    walls = np.array([list(row) for row in rows]) == "#"
    size = f'width="{SIDE}" height="{SIDE}"'

    def tmx(how: str, ground: str, rock: str) -> str:
        layers = "".join(
            f'<layer name="{name}" {size}><data {how}>{data}</data></layer>'
            for name, data in (("ground", ground), ("walls", rock))
        )
        tile = 'tilewidth="16" tileheight="16"'
        tileset = f'<tileset firstgid="1" name="a" {tile} tilecount="1" columns="1"/>'
        return f'<map orientation="orthogonal" {size} {tile}>{tileset}{layers}</map>'

    planes = [np.ones(walls.size, "<u4"), walls.ravel().astype("<u4")]
    packed = [base64.b64encode(zlib.compress(plane.data)).decode() for plane in planes]
    letters = "\n".join(map("".join, np.where(walls, "@", ".")))
    files = {
        "csv.tmx": tmx('encoding="csv"', *(",".join(map(str, p.tolist())) for p in planes)),
        "zlib.tmx": tmx('encoding="base64" compression="zlib"', *packed),
        "moving-ai.map": f"type octile\nheight {SIDE}\nwidth {SIDE}\nmap\n{letters}\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return [folder / name for name in files]


def main() -> None:
    Encounter.load("cave", 1)
    print(f"{SIDE}×{SIDE}, in seconds of CPU: to a scenario with two parties, and on to a fight")
    with TemporaryDirectory() as folder:
        sources = {path.name: f"{path}:party=heroes" for path in write_maps(Path(folder))}
        for name, source in (
            sources | {name: f"{name}:size={SIDE}" for name in GENERATORS}
        ).items():
            start = process_time()
            scenario = read_scenario(source)
            read = process_time()
            Encounter.load(scenario, 1)
            print(f"  {name:14} {read - start:5.2f} {process_time() - read:5.2f}")


if __name__ == "__main__":
    main()

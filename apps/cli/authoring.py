"""`gloam check`, `gloam new`, `gloam pack` and `gloam schema`."""

import json
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...engine import ContentError, Encounter, GloamError
from ...engine.content import packs, read_scenario
from ...engine.content.campaigns import FILE, locate_campaign, names_a_campaign, read_campaign
from ...engine.content.faults import reasons_of
from ...engine.content.maps import with_option
from ...engine.content.maps.names import name_and_options
from ...engine.paths import write_whole, writing
from ..authoring.checking import NO_CREATURES, check_file
from ..authoring.schema import schema_text
from ..authoring.starters import write_starter
from ..marks import MAP
from ..outputs import Output
from .terminal import say


def check_files(files: Sequence[str], png: Path | None, *, force: bool) -> None:
    if png and len(files) > 1:
        raise GloamError("--png draws one map, so name one file")
    picture = png and Output(png, MAP.objection, force=force)
    sound = [_check(file, picture) for file in files]
    if not all(sound):
        sys.exit(2)


def _check(file: str, png: Output | None) -> bool:
    try:
        kind, notes = check_file(file)
    except ContentError as error:
        for reason in reasons_of(error):
            say(reason, sys.stderr)
        if png:  # a picture shows why the sides cannot meet
            with suppress(ContentError):
                _draw(file, png)
        return False
    say(f"{file}: a sound {kind}")
    for note in notes:
        say(f"{file}: note: {note}")
    if png:
        if kind not in ("scenario", "map"):
            raise GloamError(f"--png draws a scenario or a map, and {file} is a {kind}")
        _draw(with_option(file, "party=knight") if NO_CREATURES in notes else file, png)
    return True


def _draw(file: str, png: Output) -> None:
    from ..client.export import export_map

    fight = Encounter.load(file, seed=0, record=True)  # only a replay holds the map's art
    png.check()
    export_map(fight, png.path, read_scenario(file).zones)
    say(f"The map is drawn in {png.name}")


def write_pack(file: str, out: Path | None, *, force: bool) -> None:
    """A pack is for handing to others, so its content is checked in full first."""
    path = locate_campaign(file) if names_a_campaign(file) else Path(name_and_options(file)[0])
    stem = path.resolve().parent.name if path.name == FILE else path.stem
    out = out or Path(stem)
    out = out if packs.names_a_pack(out) else Path(f"{out}{packs.SUFFIX}")
    output = Output(out, _objection_to_a_pack, force=force)
    if (kind := check_file(file).kind) not in ("scenario", "campaign", "map"):
        raise GloamError(f"a pack holds a scenario or a campaign, and {file} is a {kind}")
    content = read_campaign(file) if kind == "campaign" else read_scenario(file)
    output.check()
    with writing(out):
        write_whole(output.path, packs.packed(content))
    say(f"Wrote {out}. Anyone can play it: gloam play {shlex.quote(str(out))}")


def _objection_to_a_pack(path: Path) -> str:
    with suppress(ContentError):
        return packs.read_label(path) and ""
    return "it is not a pack"


def print_schema(kind: str) -> None:
    print(schema_text(kind.lower()), end="")


def start_file(kind: str, name: str, *, force: bool) -> None:
    path = write_starter(kind := kind.lower(), name, force=force)
    listed = json.dumps([path.name], ensure_ascii=False)
    next_steps = {
        "scenario": f"Play it: gloam play {shlex.quote(str(path))}",
        "campaign": f"Play it: gloam play {shlex.quote(str(path))}",
        "content": f"In a scenario beside it: include = {listed}",
        "ruleset": f"Try it: gloam play crypt --ruleset {shlex.quote(str(path))}",
        "bot": f"Try it: gloam fight duel --agents {shlex.quote(f'{path}:MyBot')} random",
    }
    say(f"Wrote {path}. {next_steps[kind]}")

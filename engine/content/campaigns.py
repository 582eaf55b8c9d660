"""From a name or a file to a campaign that needs no other file, or to its faults."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from ...components.content.campaign import Campaign, Road, Stage
from ...components.content.scenario import Scenario
from ..errors import ContentError, unknown
from ..paths import typed_path, written_path
from .campaign_checks import check_campaign
from .faults import BROKEN, SCENARIO, Faults, Place
from .files import ASSETS, Source, canonical, locate, parse, read_text, title_of
from .maps import names_a_map
from .packs import names_a_pack, read_label, unpacked
from .reading import Reading, kind_of_file
from .scenarios import check_record, read_scenario, scenario_names
from .screening import screened

FILE = "campaign.toml"
"""The campaign's file within a folder. Naming the folder is the same as naming this file."""
_SHIPPED = ASSETS / "campaigns"


def campaign_names() -> list[str]:
    return sorted(path.parent.name for path in _SHIPPED.glob(f"*/{FILE}"))


def names_a_campaign(source: Source) -> bool:
    """False for a file that cannot be read, so that the scenario reader reports the fault."""
    if canonical(str(source)) in scenario_names() or names_a_map(source):
        return False
    try:
        if names_a_pack(path := locate_campaign(source)):
            return read_label(path).is_campaign
        return path.name == FILE or kind_of_file(parse(read_text(path), Place(""))) == "campaign"
    except ContentError:
        return False


def locate_campaign(source: Source) -> Path:
    if (name := canonical(str(source))) in campaign_names():
        return _SHIPPED / name / FILE
    if (inside := typed_path(source) / FILE).is_file():
        return inside
    return locate(source, "campaign", campaign_names())


def read_campaign(source: Source) -> Campaign:
    """A shipped campaign by name, or a campaign from a file, which is checked in full."""
    path = locate_campaign(source)
    if names_a_pack(path):
        return _unpacked(path)
    return _shipped(path) if path.is_relative_to(_SHIPPED) else _read(path)


def _read(path: Path) -> Campaign:
    with Reading(str(path)) as reading:
        campaign = reading.campaign(reading.table(read_text(path), SCENARIO), path)
        scenarios: dict[str, Scenario] = {}
        stages = [
            reading.faults.attempt(
                _with_roads, stage, SCENARIO / "stages" / n, path, scenarios, reading.faults
            )
            for n, stage in enumerate(campaign.stages)
        ]
        for source, scenario in scenarios.items():
            with reading.faults:
                for data in scenario.pictures.values():
                    reading.pictures.add(data)
                scenarios[source] = replace(scenario, pictures={})
        title = path.resolve().parent.name if path.name == FILE else title_of(path)
        name = title if campaign.name is BROKEN else campaign.name or title
        campaign = replace(
            campaign,
            name=name,
            stages=tuple(stages),
            scenarios=scenarios,
            pictures=dict(reading.pictures),
        )
        check_campaign(campaign, reading.faults)
    return campaign


_shipped = cache(_read)


def _unpacked(path: Path) -> Campaign:
    with Reading(str(path)) as reading:
        if not isinstance(campaign := unpacked(path), Campaign):
            raise SCENARIO.error("it is a scenario, and not a campaign")
        screened(
            json.decode(json.encode(replace(campaign, scenarios={}, pictures={}))),
            SCENARIO,
            reading.faults,
        )
        named = {name for stage in campaign.stages for road in stage.roads for name in _files(road)}
        if not all(stage.roads for stage in campaign.stages) or named != campaign.scenarios.keys():
            raise SCENARIO.error("the pack is damaged: its stages and its scenarios do not agree")
        for scenario in campaign.scenarios.values():
            check_record(scenario)
        check_campaign(campaign, reading.faults)
    return campaign


def _files(road: Road) -> list[str]:
    return [road.scenario] if road.scenario else [road.map] * _is_a_file(road.map)


def _with_roads(
    stage: Stage, place: Place, path: Path, scenarios: dict[str, Scenario], faults: Faults
) -> Stage:
    """The stage with its `scenario` turned into a road.

    The scenarios that its roads name are read, and added to `scenarios`.
    """
    if bool(stage.scenario) == bool(stage.roads):
        raise place.error(
            "it needs a `scenario` or some `roads`" + ", not both" * bool(stage.roads)
        )
    roads = [(road, place / "roads" / n) for n, road in enumerate(stage.roads)]
    roads = roads or [(Road(stage.name, scenario=stage.scenario), place)]
    read: list[Road] = []
    for road, here in roads:
        key = "scenario" if road.scenario else "map"
        for source in _files(road):
            if source not in scenarios:
                scenarios[source] = faults.attempt(_scenario, source, path.parent, here / key)
            if road.scenario and (fight := scenarios[source]) is not BROKEN:
                sky = {"ambient": fight.ambient, "weather": fight.weather}
                road = replace(road, text=road.text or fight.text, **sky)
        read.append(road)
    return replace(stage, roads=tuple(read))


def _is_a_file(road_map: str) -> bool:
    return road_map.strip().lower().endswith(".toml")


def _scenario(source: str, folder: Path, place: Place) -> Scenario:
    name = written_path(source.strip(), place.error)
    if canonical(name) in scenario_names():
        return read_scenario(name)
    path = folder / typed_path(name)
    if names_a_map(name):
        return read_scenario(path if "." in name.partition(":")[0] else name)
    path = _as_spelt(path, path.parent.glob("*"), place)
    if (kind := kind_of_file(parse(read_text(path), Place(str(path))))) != "scenario":
        raise place.error(f"{path.name} is no scenario, but reads as a {kind} file")
    return read_scenario(path)


def _as_spelt(path: Path, beside: Iterable[Path], place: Place) -> Path:
    """Find the file regardless of case, as the campaign may come from Windows or macOS."""
    files = [file for file in beside if _is_a_file(file.name)]
    wanted = path.name.casefold(), f"{path.name.casefold()}.toml"
    alike = [file for file in files if file.name.casefold() in wanted]
    if path in alike or len(alike) == 1:
        return path if path in alike else alike[0]
    raise place.error(unknown("scenario", path.name, [*(f.name for f in files), *scenario_names()]))

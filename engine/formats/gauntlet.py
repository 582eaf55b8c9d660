"""The migrations of a gauntlet run."""

from pathlib import Path

import msgspec

from .format import Json

_VERSION_1 = Path(__file__).parents[2] / "assets" / "migrations" / "gauntlet-1.json"


def hold_own_facts(run: Json) -> Json:
    """Version 1 stored only the names of a run's roads, tables and difficulty.

    Their contents are filled in from a frozen copy of that release's data.
    """
    then = msgspec.json.decode(_VERSION_1.read_bytes())
    roads, tables = ({each["name"]: each for each in then[key]} for key in ("roads", "tables"))

    def held(roll: Json) -> Json:
        return roll | {"table": tables[roll["table"]]}

    legs = []
    for number, leg in enumerate(run.get("legs", ())):
        (stage, tiers), road = then["stages"][number], roads[leg["road"]]
        facts = {"stage": stage, "tiers": tiers, "road": road, "encounter": held(leg["encounter"])}
        facts |= {"won": True, "died": [kind.capitalize() for kind in leg.get("died", ())]}
        legs.append(leg | facts | {"loot": [*map(held, leg.get("loot", ()))]})
    if legs and run.get("phase") in ("fight", "lost"):
        legs[-1]["won"] = False
    if legs and run.get("phase") == "fight":
        legs[-1]["prizes"] = [tables[name] for name in legs[-1]["road"]["loot"]]
    ahead = [*(name for name, _ in then["stages"]), "victory"][sum(leg["won"] for leg in legs)]
    if (ahead == "victory") != (run.get("phase") == "won"):
        raise ValueError(f"a run of {len(legs)} fights cannot be at “{run.get('phase')}”")
    stage = "defeat" if run.get("phase") == "lost" else ahead
    return run | {"agent": then["agents"][run["difficulty"]], "stage": stage, "legs": legs}

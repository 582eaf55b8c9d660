"""A replay's page and a league's site: `python benchmarks/web.py [GAMES]`. It needs Chromium."""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

from gloam.agents import make_agents, play_out
from gloam.apps.executors import executor_for
from gloam.apps.reports import replay_page
from gloam.apps.tournament import Plan, prepare, run_tournament
from gloam.apps.tournament.site import write_site
from gloam.engine import Encounter, Playback, Replay
from gloam.engine.content import scenario_names

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.browser import DESKTOP, launched, viewer

AGENTS = "tactician", "greedy", "random", "cast", "tactician:objectives=false"
LONG = "field:seed=5,size=40x30,party={0},foes={0}".format("+".join(["knight", "cleric"] * 4))
SEEKS = """Array.from({ length: 100 }, (_, n) => {
    const start = performance.now();
    watching.viewer.seek(Math.floor(playback.length * ((n * 0.618) % 1)));
    watching.viewer.draw();
    board.pen.getImageData(0, 0, 1, 1); // which waits until all is drawn
    document.body.offsetHeight; // and laid out
    return performance.now() - start;
})"""


def played(scenario: str, agent: str) -> Replay:
    fight = Encounter.load(scenario, 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, agent), 1), explain=agent != "random")
    return Replay.unpacked(fight.replay.packed(fight.to_json().encode(), fight.decisions))


def sizes() -> None:
    found = [len(replay_page(played(name, "cast")).encode()) / 1000 for name in scenario_names()]
    print(f"a page for each shipped scenario: median {median(found):.0f} kB, most {max(found):.0f}")


def seeking(folder: Path) -> None:
    replay = played(LONG, "random")
    events = sum(beat.event is not None for beat in Playback(replay).beats)
    (path := folder / "long.html").write_text(replay_page(replay), "utf-8")
    with launched() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.goto(f"{path.as_uri()}#at=0")
        times = viewer(page, SEEKS)
    print(f"a seek in {events:,} events: median {median(times):.0f} ms, most {max(times):.0f}")


def publishing(folder: Path, games: int) -> None:
    plan = Plan(AGENTS, games=games // 20 * 2, seed=2027)
    summary = run_tournament(prepare(plan), executor_for(), folder / "league")
    start = monotonic()
    write_site(folder / "league", folder / "site", executor_for())
    seconds = monotonic() - start
    size = sum(path.stat().st_size for path in (folder / "site").rglob("*") if path.is_file())
    print(f"the site of {summary.games:,} games of contest: {seconds:.0f} s, {size / 1e6:.1f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sizes()
        seeking(Path(scratch))
        publishing(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 1000)

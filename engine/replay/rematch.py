"""The same fight from the start, with other dice."""

from ...systems.mechanics.rolling import deal_dice
from ..encounter import Encounter, fresh_seed
from ..state import decode_state
from .file import Replay
from .recorder import Recorder


def rematch(replay: Replay) -> Encounter:
    """Restart a replay's fight with a new seed. Its starting state stands in for the scenario."""
    seed = fresh_seed(None)
    with decode_state(bytes(replay.header.start)) as world:
        deal_dice(world, seed)
        recorder = Recorder.start(world, seed, replay.header.metadata)
    return Encounter.run_from(world, recorder)

"""Every stored format, with the migrations that bring its older versions up to date.

To change a format, add a migration to its entry, which raises its version, and add a sample of the
new version to `tests/samples`. A migration works on plain JSON and imports no record, because
records change while the old documents do not.
"""

from .format import Format, unchanged
from .gauntlet import hold_own_facts
from .settings import free_the_scale
from .state import compose_entities, compose_view
from .tournament import without_clock

STATE = Format("gloam-state", "state", (compose_entities,))
VIEW = Format("gloam-view", "view", (compose_view,))
# Version 2 of a replay added a note, markers, packed light and `Said` lines.
REPLAY = Format("gloam-replay", "replay", (unchanged,))
TOURNAMENT = Format("gloam-tournament", "tournament", (without_clock,))
GAUNTLET = Format("gloam-gauntlet", "gauntlet run", (hold_own_facts,))
RECORDS = Format("gloam-records", "file of records")
PACK = Format("gloam-pack", "pack")
SETTINGS = Format("gloam-settings", "settings file", (free_the_scale,))

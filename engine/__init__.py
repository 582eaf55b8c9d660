"""Encounters, views and replays: all that a program needs to run a fight."""

from ..components.actions import Action, Concede, Decline, EndTurn, Move, Reason, Release, Use
from ..components.creature import Creature
from ..components.goals import Progress
from ..components.scene import TRUTH
from ..components.steps import Offer, Turn
from ..systems.rules.odds import Odds
from .action_space import action_from_json, action_to_json
from .encounter import Encounter, View
from .errors import (
    BeliefError,
    ContentError,
    FormatError,
    GloamError,
    IllegalActionError,
    UnknownNameError,
)
from .replay.file import Replay
from .replay.playback import Playback
from .replay.verify import decisions_of, first_difference
from .sampling import Belief

__all__ = [
    "TRUTH",
    "Action",
    "Belief",
    "BeliefError",
    "Concede",
    "ContentError",
    "Creature",
    "Decline",
    "Encounter",
    "EndTurn",
    "FormatError",
    "GloamError",
    "IllegalActionError",
    "Move",
    "Odds",
    "Offer",
    "Playback",
    "Progress",
    "Reason",
    "Release",
    "Replay",
    "Turn",
    "UnknownNameError",
    "Use",
    "View",
    "action_from_json",
    "action_to_json",
    "decisions_of",
    "first_difference",
]

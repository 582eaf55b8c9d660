"""The pure rules, for agents and tools. None of them touches a fight."""

from ..systems.board.geometry import STRAIGHT, adjacent, distance, neighbourhood, ray, within_radius
from ..systems.board.kernels import WALL, reach
from ..systems.board.terrain import Terrain
from ..systems.jit import kernel, lean_kernel, on_compile, wide
from ..systems.rules.budgets import SLOTS, WHOLE_TURN, Price, price_of
from ..systems.rules.dice import SEED_BITS, average, derive_seed, fight_seed
from ..systems.rules.effects import expand_effect
from ..systems.rules.equipment import attunement_slots, slots_needed
from ..systems.rules.hitting import (
    PARTIAL_CONCEALMENT,
    TOTAL_CONCEALMENT,
    Surroundings,
    concealment,
)
from ..systems.rules.legality import ROLL_TRIGGERS, prepared_by, usable_in_turn
from ..systems.rules.luck import row_for
from ..systems.rules.memo import Memo
from ..systems.rules.objectives import (
    as_last_known,
    holds_ground,
    in_words,
    may_reach,
    named,
    sides_in,
)
from ..systems.rules.odds import chances_against, mean_damage, odds_against
from ..systems.rules.outfit import brought_out, equipping, outfitted
from ..systems.rules.passives import passives_of, reached_by_passive
from ..systems.rules.paths import Paths, allowances, footing, pushed_along, why_still
from ..systems.rules.rulebook import MAX_ABILITIES, Repertoire, Rules, must_be_prepared, rules_of
from ..systems.rules.stats import attribute, bonus, darkvision, potency, scaled, total
from ..systems.rules.statuses import admits, over_time, save_chance, with_statuses
from ..systems.rules.stealth import SEARCH_RADIUS, in_sight_range, is_screened
from ..systems.rules.targeting import (
    can_pick,
    in_reach,
    in_shape,
    is_touch,
    is_walled_off,
    reached,
    receptive,
)
from ..systems.vision import field_of_view
from ..systems.vision.kernels import UNLIMITED, Levels, Mask, cast, cells_in_range
from ..systems.world.store import EventSink, World

__all__ = [
    "MAX_ABILITIES",
    "PARTIAL_CONCEALMENT",
    "ROLL_TRIGGERS",
    "SEARCH_RADIUS",
    "SEED_BITS",
    "SLOTS",
    "STRAIGHT",
    "TOTAL_CONCEALMENT",
    "UNLIMITED",
    "WALL",
    "WHOLE_TURN",
    "EventSink",
    "Levels",
    "Mask",
    "Memo",
    "Paths",
    "Price",
    "Repertoire",
    "Rules",
    "Surroundings",
    "Terrain",
    "World",
    "adjacent",
    "admits",
    "allowances",
    "as_last_known",
    "attribute",
    "attunement_slots",
    "average",
    "bonus",
    "brought_out",
    "can_pick",
    "cast",
    "cells_in_range",
    "chances_against",
    "concealment",
    "darkvision",
    "derive_seed",
    "distance",
    "equipping",
    "expand_effect",
    "field_of_view",
    "fight_seed",
    "footing",
    "holds_ground",
    "in_reach",
    "in_shape",
    "in_sight_range",
    "in_words",
    "is_screened",
    "is_touch",
    "is_walled_off",
    "kernel",
    "lean_kernel",
    "may_reach",
    "mean_damage",
    "must_be_prepared",
    "named",
    "neighbourhood",
    "odds_against",
    "on_compile",
    "outfitted",
    "over_time",
    "passives_of",
    "potency",
    "prepared_by",
    "price_of",
    "pushed_along",
    "ray",
    "reach",
    "reached",
    "reached_by_passive",
    "receptive",
    "row_for",
    "rules_of",
    "save_chance",
    "scaled",
    "sides_in",
    "slots_needed",
    "total",
    "usable_in_turn",
    "why_still",
    "wide",
    "with_statuses",
    "within_radius",
]

"""What a side is given in place of the world."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ..components.actions import Action, Move, Use
from ..components.content.abilities import Ability
from ..components.content.vocabulary import MODES, UNSEEN, Mode
from ..components.creature import Creature, Position
from ..components.events import AnyEvent
from ..components.fight import Conditions, Outcome, TurnOrder
from ..components.goals import Prize, Progress
from ..components.knowledge import Heard, Lamp, Memory, Owner, Role
from ..components.record import THE_FIGHT, Cell, stored_name
from ..components.steps import AnyStep, Decision, Turn
from ..components.trap import Trap
from ..systems.board.terrain import Terrain
from ..systems.read_only import read_only_grid
from ..systems.rules.effects import effects_on
from ..systems.rules.hitting import Surroundings
from ..systems.rules.legal_actions import LegalActions
from ..systems.rules.legality import Choices, known_traps, provoked_along, why_not
from ..systems.rules.objectives import objectives_in
from ..systems.rules.odds import Odds, odds_against
from ..systems.rules.overwatch import shots_along
from ..systems.rules.paths import Path
from ..systems.rules.rulebook import Rules
from ..systems.rules.targeting import area_cells, reached
from ..systems.vision.kernels import Levels
from ..systems.world.records import FIELDS
from .action_space import ActionSpace, action_space_of
from .errors import GloamError, IllegalActionError, UnknownNameError, unknown
from .sampling import Sampler
from .schedule import hooks_for
from .view_json import encode_view

T = TypeVar("T")


class ViewBase:
    """Most of `View`. The rest needs `Encounter`, and so is defined in `encounter.py`."""

    __slots__ = ("_choices", "_light", "_objectives", "_observation", "_sampler")

    def __init__(self, choices: Choices, light: Levels) -> None:
        self._choices, self._observation, self._light = choices, choices.observation, light
        self._sampler: Sampler | None = None
        self._objectives: tuple[Progress, ...] | None = None

    # The fight.

    @property
    def side(self) -> str:
        return self._observation.side

    @property
    def sides(self) -> tuple[str, ...]:
        return self._observation.sides

    @property
    def round(self) -> int:
        """The round's number, from 1. It is 0 during set-up."""
        return self._observation.clock.round

    @property
    def round_limit(self) -> int:
        return self._observation.clock.round_limit

    @property
    def turns(self) -> TurnOrder:
        """The turn order, and whose turn it is, among the creatures in sight."""
        return self._observation.turns

    @property
    def outcome(self) -> Outcome | None:
        return self._observation.outcome

    @property
    def rules(self) -> Rules:
        return self._choices.rules

    # What the side sees and remembers.

    @property
    def terrain(self) -> Terrain:
        """The map as the side last knew it. `terrain[x, y]` is a tile."""
        return self._choices.terrain

    @property
    def sky(self) -> Conditions:
        return self._observation.sky.now

    @property
    def light(self) -> Levels:
        """A read-only array, `[y, x]`: the level of each cell in sight, and -1 for the others."""
        cells = base if type(base := self._light.base) is bytes else self._light.tobytes()
        return read_only_grid(cells, self._light.shape[1], np.int8)

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """The side's own creatures and the others in sight, conscious or not."""
        return self._observation.creatures

    @property
    def allies(self) -> list[Creature]:
        """The conscious creatures that this side directs."""
        side, everyone = self.side, self.creatures
        return [c for c in everyone if c.allegiance.serves == side and c.conscious]

    @property
    def enemies(self) -> list[Creature]:
        """The conscious creatures in sight that other sides direct."""
        side, everyone = self.side, self.creatures
        return [c for c in everyone if c.allegiance.serves != side and c.conscious]

    @property
    def memories(self) -> list[Memory]:
        """Where unseen creatures were last seen or heard, except those seen to die or leave."""
        return [m for m in self._observation.memories if m.creature is None or m.creature.on_map]

    @property
    def departed(self) -> list[Creature]:
        """The creatures out of sight that were seen to die or leave."""
        last_seen = [memory.creature for memory in self._observation.memories]
        return [creature for creature in last_seen if creature and not creature.on_map]

    @property
    def lamps(self) -> tuple[Lamp, ...]:
        return self._observation.lamps

    @property
    def heard(self) -> tuple[Heard, ...]:
        return self._observation.heard

    @property
    def events(self) -> tuple[AnyEvent, ...]:
        """The events that the side has witnessed since its last decision, except steps of walks."""
        return self._observation.events

    @property
    def objectives(self) -> tuple[Progress, ...]:
        """Every side's objectives, each with its progress as far as this side knows it."""
        if self._objectives is None:
            self._objectives = objectives_in(self._observation)
        return self._objectives

    @property
    def prizes(self) -> dict[str, Cell]:
        """The cell of each prize that nobody is carrying, by the prize's name."""
        return {prize.name: at for at, prize in self.query(Prize) if isinstance(at, tuple)}

    @property
    def traps(self) -> list[tuple[Cell, Trap]]:
        """The known traps that the side's creatures would spring. `rules.traps` has their kinds."""
        return known_traps(self._observation)

    def query(self, kind: type[T] | str) -> list[tuple[Owner, T]]:
        """`(owner, component)` for each component of a type that the side sees.

        The owner is a creature's id, a prop's cell, or None for the fight. A plug-in's type may be
        given by its name, or by the class from any import of its file.
        """
        if not isinstance(kind, type | str):
            raise GloamError(f"expected a component's class or its name, got {kind!r:.40}")
        if field := FIELDS.get(kind) if isinstance(kind, type) else None:
            return [(c.id, held) for c in self.creatures if (held := getattr(c, field)) is not None]
        name = stored_name(kind) if isinstance(kind, type) else f"plugin:{kind}"
        return [(one.owner, one.value) for one in self._observation.components if one.type == name]

    def component(self, owner: Owner | Creature, kind: type[T] | str) -> T | None:
        """An owner's component of a type, or None if it has none that the side may see.

        For a component of the fight, pass None as the owner.
        """
        owner = None if owner is THE_FIGHT else owner.id if isinstance(owner, Creature) else owner
        return next((value for at, value in self.query(kind) if at == owner), None)

    def creature_at(self, cell: Cell) -> Creature | None:
        return next((creature for creature in self.creatures if creature.at == cell), None)

    # The decision.

    @property
    def decision(self) -> Decision | None:
        """A `Turn` or an `Offer`; None if this side has nothing to decide."""
        return self._observation.decision

    @property
    def pending(self) -> tuple[AnyStep, ...]:
        """The steps that wait on the decision, as far as the side knows. The last one runs next."""
        return self._observation.pending

    @property
    def actor(self) -> Creature | None:
        """The creature that the decision is for."""
        return self._choices.actor

    @property
    def role(self) -> Role | None:
        """How the scenario wants the actor to be played, or None if it does not say."""
        roles = self._observation.roles if self.actor else ()
        return next((role for role in roles if self.actor and role.id == self.actor.id), None)

    @property
    def abilities(self) -> dict[str, Ability]:
        """All of the actor's abilities by name, whether or not they are usable now."""
        return dict(self.rules.repertoire(self.actor.profile).by_name) if self.actor else {}

    @property
    def legal_actions(self) -> LegalActions:
        """The legal actions, as a sequence. The first always ends the turn or declines."""
        return self._choices.options

    def why_not(self, action: Action) -> str:
        """The reason that an action is illegal, or "" if it is legal."""
        return why_not(self._choices, action)

    @property
    def action_space(self) -> ActionSpace:
        choices = self._choices
        repertoire = choices.rules.repertoire(choices.actor.profile) if choices.actor else None
        return action_space_of(repertoire, choices.terrain.width, choices.terrain.height)

    def action_mask(self) -> NDArray[np.int8]:
        """1 at the index of each legal action in `action_space`."""
        return self.action_space.mask(self._choices.options)

    # Looking ahead.

    def path(self, move: Move) -> list[Cell]:
        """The cells that a legal move would enter."""
        return [(x, y) for x, y, _ in self._route(move)]

    def provokes(self, move: Move) -> list[tuple[Cell, Creature]]:
        """`(cell, enemy)` for each enemy in sight that could react to a legal move at that cell."""
        stops, actor = self._stops(move), self.actor
        assert actor  # the move is legal
        rules, terrain, others = self.rules, self.terrain, self.creatures
        found = provoked_along(rules, terrain, actor, stops, others)
        return [*found, *shots_along(rules, terrain, self.light, actor, stops, others)]

    def springs(self, move: Move) -> list[tuple[Cell, Trap]]:
        """The known traps on a legal move's path. The first trap would end the move."""
        stops, traps = self._stops(move), self.traps * (move.mode != "fly")
        return [(at, trap) for cell in stops for at, trap in traps if at == cell]

    def _stops(self, move: Move) -> list[Cell]:
        """The free cells of a move's path. Nothing can stop a mover in an occupied one."""
        return [at for at in self.path(move) if not self.creature_at(at)]

    def plan(self, to: Cell, mode: Mode = "walk") -> list[Cell]:
        """The actor's shortest way to a cell, through doors and over many turns; [] if none."""
        if mode not in MODES:
            raise UnknownNameError(unknown("mode", mode, MODES))
        return [(x, y) for x, y, _ in self._choices.plan(to, mode)]

    def area(self, use: Use) -> list[Cell]:
        """The cells that a legal use of an ability would cover."""
        actor, ability = self._user(use)
        at = use.at or (actor.at.x, actor.at.y)
        return area_cells(self.terrain, ability, actor.at, at)

    def odds(self, action: Action) -> list[Odds]:
        """What a legal action may do to each known creature that it would reach.

        For an attack on a remembered cell, the odds assume the creature is there as last seen.
        """
        if not isinstance(action, Use):
            self._require(action)
            return []
        actor, ability = self._user(action)
        prepares = ability.trigger and isinstance(self.decision, Turn)
        if prepares or not (ability.against or effects_on(ability, "target")):
            return []
        return self._odds_of(actor, ability, action.at or actor.at)

    def _odds_of(self, actor: Creature, ability: Ability, at: Cell) -> list[Odds]:
        rules, terrain = self.rules, self.terrain
        targets = reached(rules, terrain, self.creatures, actor, ability, at)
        levels = [int(self._light[target.at.y, target.at.x]) for target in targets]
        if ability.target == "enemy" and not self.creature_at(at):
            for memory in self.memories:
                if memory.at == at and memory.creature and memory.creature.conscious:
                    targets.append(replace(memory.creature, at=Position(*at)))
                    levels.append(UNSEEN)
                    break
        seen, active = self.creatures, self.turns.active
        return [
            odds_against(rules, Surroundings(terrain, seen, level), actor, target, ability, active)
            for target, level in zip(targets, levels, strict=True)
        ]

    def worth(self, creature: Creature) -> float:
        """The value, in points of health, that plug-ins put on a creature's state.

        The creature may be hypothetical, such as the actor in another cell.
        """
        return sum([worth(self, creature) for worth in hooks_for(self.rules).worths])

    def _require(self, action: Action) -> None:
        if reason := self.why_not(action):
            raise IllegalActionError(f"{action!r} is illegal: {reason}")

    def _route(self, move: Move) -> Path:
        self._require(move)
        return self._choices.paths.route(move.to, move.mode) if self._choices.paths else ()

    def _user(self, use: Use) -> tuple[Creature, Ability]:
        self._require(use)
        assert self.actor
        return self.actor, self.rules.repertoire(self.actor.profile).by_name[use.ability]

    # As JSON.

    def to_json(self) -> str:
        """The view as JSON. Views that hold the same knowledge give the same text."""
        return encode_view(self._choices, self._light)

    def __repr__(self) -> str:
        return f"<View of {self.side}, round {self.round}, {len(self.legal_actions)} legal actions>"

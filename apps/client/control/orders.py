"""From what the player points at to one of a view's legal actions."""

from collections import defaultdict
from functools import cached_property
from math import dist

from msgspec.structs import replace

from ....components.content.abilities import Ability
from ....components.content.effects import Conjure, Effect, HandleLight, HandlePrize
from ....components.content.vocabulary import MODES, UNAIMED, Mode
from ....components.record import Cell
from ....engine import Action, Move, Release, Use, View
from ....engine.foresight import Foresight, Relighting, ThreatRange, known_threats
from ....engine.rules import Paths, adjacent, allowances, cells_in_range, is_walled_off


class Orders:
    """The player's choices at one decision.

    At most one of `ability`, `mode` and `party` is armed. With none, a click's meaning depends on
    its cell.
    """

    def __init__(self, view: View) -> None:
        assert view.actor
        self.view, self.actor, self.abilities = view, view.actor, view.abilities
        self.ability: Ability | None = None
        self.mode: Mode | None = None
        self.party = False
        self._relit: dict[Action, Relighting | None] = {}
        self.moves: dict[Mode, set[Cell]] = defaultdict(set)
        self.aims: dict[str, set[Cell]] = defaultdict(set)
        self.releases: list[Release] = []
        for action in view.legal_actions:
            if isinstance(action, Move):
                self.moves[action.mode].add(action.to)
            elif isinstance(action, Use) and action.at:
                self.aims[action.ability].add(action.at)
            elif isinstance(action, Release):
                self.releases.append(action)
        self.modes: list[Mode] = [m for m in MODES if getattr(self.actor.profile.speed, m)]
        self.attacks = [
            ability
            for own in self.actor.profile.abilities
            if _is_plain_attack(ability := self.abilities[own.name])
        ]

    @property
    def armed(self) -> bool:
        return bool(self.ability or self.mode or self.party)

    @cached_property
    def foresight(self) -> Foresight:
        return Foresight(self.view)

    @cached_property
    def threats(self) -> list[ThreatRange]:
        return known_threats(self.view)

    def light_after(self, action: Action) -> Relighting | None:
        if action not in self._relit:
            worth_trying = isinstance(action, Release) or (
                isinstance(action, Use) and _may_relight(self.abilities[action.ability])
            )
            self._relit[action] = self.foresight.light_after(action) if worth_trying else None
        return self._relit[action]

    def arm(
        self, ability: Ability | None = None, mode: Mode | None = None, party: bool = False
    ) -> None:
        """Arming what is armed already puts it away."""
        again = (ability, mode, party) == (self.ability, self.mode, self.party)
        self.ability, self.mode, self.party = ability, mode, party
        if again:
            self.disarm()

    def disarm(self) -> None:
        self.ability, self.mode, self.party = None, None, False

    def reach(self) -> set[Cell]:
        return set().union(*(self.moves[mode] for mode in self._modes()))

    def running(self) -> set[Cell]:
        """The cells that the actor can reach only by giving up its actions (ACT-10)."""
        view, actor = self.view, self.actor
        if view.rules.budget.moves(actor) == 1:
            return set()
        left = allowances(view.rules, replace(actor, actions=replace(actor.actions, acted=True)))
        paths = Paths(view.rules, view.terrain, actor, view.creatures, left)
        near = (divmod(cell, view.terrain.width) for *_, cells in paths.reach() for cell in cells)
        return self.reach() - {(x, y) for y, x in near}

    def targets(self) -> set[Cell]:
        """The cells to highlight: the armed ability's targets, or else the plain attacks'."""
        if self.ability:
            return set() if self.ability.target == "cell" else self.aims[self.ability.name]
        return set().union(*(self.aims[attack.name] for attack in self.attacks if not self.mode))

    def why_not(self, ability: Ability) -> str:
        """Why the ability cannot be used at any cell, or "" if it can."""
        if self.aims[ability.name]:
            return ""
        unaimed = self.view.why_not(Use(ability.name))
        # A reason that changes with the cell is about the aim, and not about the user.
        if needs_aim(ability) and unaimed != self.view.why_not(Use(ability.name, self.actor.at)):
            return "there is nothing in range to use it on"
        return unaimed

    def at(self, cell: Cell) -> Action | str:
        """What a click on a cell does, or else why it does nothing."""
        view = self.view
        if self.ability:
            return self._or_reason(Use(self.ability.name, cell), cell)
        there = view.creature_at(cell)
        if not self.mode and self.attacks and self._has_enemy(cell):
            uses = [Use(a.name, cell) for a in self.attacks if cell in self.aims[a.name]]
            if uses:
                return max(uses, key=lambda u: sum(o.expected_damage for o in view.odds(u)))
            longest = max(self.attacks, key=lambda attack: attack.range)
            return self._close_in(cell, longest) or self._or_reason(Use(longest.name, cell), cell)
        if action := self._handling(cell) or self._move_to(cell):
            return action
        if there:
            return ""
        return self._operation(cell) or self._approach(cell)

    def _has_enemy(self, cell: Cell) -> bool:
        """Whether an enemy is seen in the cell, or was last known to be there."""
        view = self.view
        if there := view.creature_at(cell):
            return there.conscious and there.serves != view.side
        remembered = any(memory.at == cell and memory.conscious for memory in view.memories)
        return remembered and not view.terrain[cell].opaque

    def _modes(self) -> list[Mode]:
        return [self.mode] if self.mode else self.modes

    def _move_to(self, cell: Cell) -> Move | None:
        return next((Move(cell, mode) for mode in self._modes() if cell in self.moves[mode]), None)

    def _close_in(self, enemy: Cell, attack: Ability) -> Move | None:
        """A move to the nearest cell that has the enemy in range, or else toward the enemy."""
        view, terrain = self.view, self.view.terrain
        near = cells_in_range(terrain.clear, *enemy, attack.range, view.rules.diagonal)
        cells = [(cell % terrain.width, cell // terrain.width) for cell in near]
        stands = [cell for cell in cells if not is_walled_off(terrain, attack, cell, enemy)]
        if self.actor.at in stands:
            return None
        running = self.running()

        def price(move: Move) -> tuple[object, ...]:
            risky = bool(terrain[move.to].hazard or view.springs(move))
            return move.to in running, risky, len(view.path(move)), dist(self.actor.at, move.to)

        return min(filter(None, map(self._move_to, stands)), key=price, default=self._toward(enemy))

    def _toward(self, cell: Cell) -> Move | None:
        """A move toward the cell, as far as this turn allows."""
        for mode in self._modes():
            for step in reversed(self.view.plan(cell, mode)):
                if step in self.moves[mode]:
                    return Move(step, mode)
        return None

    def _handling(self, cell: Cell) -> Use | None:
        """Taking a prize or tending a fixed light. A click does this sooner than move there."""
        view, wanted = self.view, list[Effect]([HandlePrize("take")])
        lights = [view.rules.lights[lamp.light.kind] for lamp in view.lamps if lamp.at == cell]
        if any(light.tended and not light.portable for light in lights):
            wanted.append(HandleLight("toggle"))
        able = (
            [] if self.mode else [a for a in self.abilities.values() if cell in self.aims[a.name]]
        )
        return next((Use(a.name, cell) for e in wanted for a in able if a.effects == (e,)), None)

    def _operation(self, cell: Cell) -> Action | str:
        terrain = self.view.terrain
        if self.mode or cell not in terrain or not adjacent(cell, self.actor.at):
            return ""
        wanted = {"hand": "fixture", "whisper": "listener"}.get(terrain[cell].operated_by or "")
        wanted = "crate" if terrain[cell].pushable else wanted
        ability = next((a for a in self.abilities.values() if a.target == wanted), None)
        beneath = cell == self.actor.at
        return self._or_reason(Use(ability.name, cell), cell) if ability and not beneath else ""

    def _approach(self, cell: Cell) -> Action | str:
        if move := self._toward(cell):
            return move
        if self.view.terrain[cell].opaque or not self.modes:
            return ""
        return self._or_reason(Move(cell, self._modes()[0]), cell)

    def _or_reason(self, action: Action, cell: Cell) -> Action | str:
        reason = self.view.why_not(action)
        return reason.replace(f"at {cell}", "there").replace(f"{cell}", "that cell") or action


def needs_aim(ability: Ability) -> bool:
    return not ability.trigger and ability.target not in UNAIMED


def _may_relight(ability: Ability) -> bool:
    """Concentration counts, since starting one ends the last, which may hold a darkness."""
    lights = any(isinstance(effect, Conjure | HandleLight) for effect in ability.effects)
    return (lights or "concentration" in ability.tags) and not ability.trigger


def _is_plain_attack(ability: Ability) -> bool:
    """Whether a plain click may make this attack, which must cost nothing but actions."""
    spends = ability.limited or ability.luck
    return bool(ability.against) and ability.target == "enemy" and not (spends or ability.trigger)

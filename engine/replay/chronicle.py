"""Turning a playback's beats into log entries. Every account of a fight in words uses these."""

from ...components import events
from ...components.events import AnyEvent
from ...components.record import NOBODY
from ...components.scene import AnyChange, FigureChanged, MomentChanged
from ..plain_words import title
from .action_text import IMPLIED
from .deeds import Deeds
from .draft import Draft
from .draft import Entry as Entry
from .narration import describe, predicate
from .passages import Deed, Passage, Tone
from .playback import Playback
from .roll_text import arithmetic, score_of, working

_GAITS = {"walk": "moves", "fly": "flies", "swim": "swims"}
_TONES: dict[type, Tone] = {
    events.RoundBegan: "round",
    events.FightEnded: "end",
    events.TurnBegan: "turn",
    events.Scored: "prize",
    events.PrizeChanged: "prize",
    events.Stopped: "quiet",
    events.FocusEnded: "quiet",
}


class Chronicle:
    def __init__(self, playback: Playback, *, walks: bool = False) -> None:
        """With `walks`, the log also tells what a board would show: who moves where, and when."""
        self._playback, self._walks, self._draft = playback, walks, Draft(playback)
        self._deeds = Deeds(self._draft)
        self.tallies = self._deeds.tallies
        """Each creature's totals, over the beats read so far."""
        self._latest: dict[str, Passage] = {}
        """The latest passage on each topic. The next event joins it if nothing came between."""
        self._search: Deed | None = None
        self._turn = NOBODY

    def read(self, position: int | None = None) -> list[Entry]:
        """The log's entries up to `position`, by default the end. It never goes backwards.

        An entry that is still growing tells what has happened so far, and a later one replaces it.
        """
        draft = self._draft
        for changes, event in self._playback.beats[draft.position : position]:
            draft.position += 1
            if self._search:
                self._look_for_finds(self._search, changes, event)
            for change in changes:
                if type(change) is MomentChanged and self._changes_turn(change):
                    self._deeds.close()  # an unseen creature's turn has no event
                draft.fold(change)
            if event:
                self._tell(event)
        return draft.entries()

    def _changes_turn(self, change: AnyChange) -> bool:
        active = self._draft.scene.moment.active
        return type(change) is MomentChanged and change.moment.active != active

    def _phrase(self, event: AnyEvent) -> str:
        return predicate(event, self._draft.scene, self._draft.lexicon)

    def _goes_on(self, topic: str, creature: int) -> bool:
        last = self._draft.last
        return self._latest.get(topic) is last and last.creature == creature and not last.others

    def _tell(self, event: AnyEvent) -> None:
        draft, deeds = self._draft, self._deeds
        if type(event) in (events.RoundBegan, events.TurnBegan):
            deeds.close()
            self._turn = event.creature
        elif self._walks and self._turn and event.creature and not draft.scene.moment.active:
            self._turn = NOBODY
            draft.write(Passage("turn", ["Later in the round:"]))
        match event:
            case events.Moved():
                self._tell_move(event)
            case events.Used():
                deeds.use(event)
            case events.Rolled():
                self._tell_roll(event)
            case events.Missed():
                deeds.miss(event)
            case events.Damaged():
                self._tell_damage(event)
            case events.Healed():
                if healer := deeds.named(event.source):
                    self.tallies[healer.creature].healed += event.gained
                    self._tell_effect(event, "heal")
                else:
                    draft.say(event.creature, self._phrase(event), "heal")
            case events.StatusChanged():
                self._tell_status(event)
            case events.StateChanged():
                self._tell_state(event)
            case _:
                tone = _TONES.get(type(event), "plain" if event.creature else "news")
                if tone != "turn" and (phrase := self._phrase(event)):
                    draft.say(event.creature, phrase, tone)
                else:
                    draft.write(Passage(tone, [describe(event, draft.scene, draft.lexicon)]))

    def _tell_move(self, move: events.Moved) -> None:
        draft = self._draft
        if move.how not in _GAITS:
            self._tell_effect(move, "plain")
            return
        self._deeds.close()
        if self._walks:
            if self._goes_on("walk", move.creature):
                draft.erase(draft.last)
            words = f"{_GAITS[move.how]} to {move.to}"
            self._latest["walk"] = draft.say(move.creature, words, "quiet")

    def _tell_roll(self, roll: events.Rolled) -> None:
        draft, deeds = self._draft, self._deeds
        if roll.purpose == "hit":
            return deeds.roll_to_hit(roll)
        if roll.purpose in ("miss chance", "fortification"):
            return deeds.roll_to_escape(roll)
        for name, _ in roll.modifiers:
            if (aid := deeds.named(name)) and aid.may_be_an_aid and aid.creature == roll.creature:
                deeds.absorb(aid)
        if roll.purpose in ("initiative", "side order"):
            return self._tell_order(roll)
        draft.sums.append(working(roll))
        if roll.purpose in ("stealth", "search") and isinstance(last := draft.last, Deed):
            if roll.purpose == "search":
                last.phrases, self._search = ["searches, and finds nothing new"], last
            return draft.write(last)
        told = draft.say(roll.creature, self._phrase(roll), "quiet")
        if roll.purpose.startswith("shaking off") and roll.result == "success":
            self._latest["endings"] = told
        return None

    def _tell_order(self, roll: events.Rolled) -> None:
        draft = self._draft
        who = draft.name(roll.creature) if roll.creature else title(roll.result)
        if self._goes_on("order", NOBODY):
            draft.last.phrases[-1] = ", "
        else:
            self._latest["order"] = Passage("news", ["Initiative: "])
        self._latest["order"].phrases += f"{score_of(roll)} for {who}", "."
        draft.sums.append(f"{who}: {arithmetic(roll)}")
        draft.write(self._latest["order"])

    def _look_for_finds(
        self, search: Deed, changes: tuple[AnyChange, ...], event: AnyEvent | None
    ) -> None:
        """Reword a search by what it found.

        A side gets no event for a creature that it finds, so the next beat's changes are examined.
        """
        self._search, figures = None, self._draft.scene.figures
        if any(map(self._changes_turn, changes)):
            return
        changed = [change.figure.id for change in changes if type(change) is FigureChanged]
        match event:
            case events.TrapChanged():
                search.phrases = ["searches"]
            case events.StatusChanged(status="hidden") if event.creature != search.creature:
                search.phrases = ["searches, and finds someone hiding"]
            case None if any(one not in figures or figures[one].ghost for one in changed):
                search.phrases = ["searches, and finds someone hiding"]
            case _:
                return
        search.tone = "plain"
        self._draft.write(search)

    def _tell_damage(self, harm: events.Damaged) -> None:
        draft, deeds = self._draft, self._deeds
        draft.sums.append(working(harm))
        self.tallies[harm.creature].taken += harm.lost
        if deeds.named(harm.source) or draft.lexicon.attack(harm.source):
            deeds.wound(harm)
        else:
            deeds.blow = None
            tone = draft.tone_of_harm(harm.creature) if harm.lost else "quiet"
            draft.say(harm.creature, self._phrase(harm), tone)

    def _tell_status(self, event: events.StatusChanged) -> None:
        draft, last = self._draft, self._draft.last
        creature, phrase = event.creature, self._phrase(event)
        own = last.use.ability if isinstance(last, Deed) and last.creature == creature else ""
        if told := IMPLIED.get((own, event.status, event.change)):
            last.phrases, last.tone = [told], "plain"
            draft.write(last)
        elif event.change != "ended":
            self._tell_effect(event, "status")
        elif self._goes_on("endings", creature):
            last.phrases.append(phrase)
            draft.write(last)
        elif self._latest.get("endings") is last and last.shares(draft.name(creature), phrase):
            draft.write(last)
        else:
            self._latest["endings"] = draft.say(creature, phrase, "quiet")

    def _tell_effect(self, event: AnyEvent, tone: Tone) -> None:
        """Add an effect to the passage that told of its cause, or else start a new passage."""
        draft, blow, phrase = self._draft, self._deeds.blow, self._phrase(event)
        for passage in filter(None, (blow, draft.last)):
            if passage.takes(event.creature, draft.name(event.creature), phrase):
                passage.tone = tone if passage.tone in ("plain", "quiet") else passage.tone
                return draft.write(passage)
        draft.say(event.creature, phrase, tone)
        return None

    def _tell_state(self, event: events.StateChanged) -> None:
        draft, creature = self._draft, event.creature
        if event.state != "conscious" and self._goes_on("unconscious", creature):
            draft.erase(draft.last)  # it died or vanished as it fell, so tell only that
            is_harm = True
        else:
            is_harm = event.state in ("unconscious", "dead")
        if event.state == "unconscious":
            self._deeds.fall(creature)
        tone = draft.tone_of_harm(creature) if is_harm else "plain"
        self._latest[event.state] = draft.say(creature, self._phrase(event), tone)

"""Short sounds, synthesised from the recipes in assets/sounds."""

import io
import os
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
import pygame

from ...components import events
from ...components.events import AnyEvent
from ...components.record import Record
from ...engine.content.files import ASSETS

RATE = 22_050
_ATTACK = 0.004
"""The seconds that a sound takes to reach full volume. An instant start would click."""
_VOLUME = 0.5
_STDERR = 2


class Voice(Record, frozen=True):
    """One part of a sound. It glides from its first pitch to its last, dying away."""

    wave: Literal["sine", "triangle", "noise"]
    pitch: tuple[float, float]
    seconds: float
    volume: float
    delay: float = 0


@cache
def recipes() -> dict[str, list[Voice]]:
    recipe_book = (ASSETS / "sounds" / "sounds.toml").read_bytes()
    return msgspec.toml.decode(recipe_book, type=dict[str, list[Voice]])


def synthesise(voices: list[Voice]) -> np.ndarray:
    """Samples from -1 to 1."""
    mixed = np.zeros(round(max(voice.delay + voice.seconds for voice in voices) * RATE) + 1)
    for voice in voices:
        count, first = int(voice.seconds * RATE), int(voice.delay * RATE)
        cycles, time = np.geomspace(*voice.pitch, count).cumsum() / RATE, np.arange(count) / RATE
        if voice.wave == "noise":
            knots = np.random.default_rng(0).uniform(-1, 1, int(2 * cycles[-1]) + 2)
            samples = np.interp(2 * cycles, np.arange(len(knots)), knots)
        elif voice.wave == "triangle":
            samples = 4 * abs(cycles % 1 - 0.5) - 1
        else:
            samples = np.sin(2 * np.pi * cycles)
        envelope = np.minimum(time / _ATTACK, 1) * (1 - time / voice.seconds) ** 2
        mixed[first : first + count] += voice.volume * envelope * samples
    return mixed


def sound_of(event: AnyEvent) -> str | None:
    match event:
        case events.RoundBegan():
            return "round"
        case events.Moved():
            return "blink" if event.how == "teleport" else "step"
        case events.Used(prepared=False):
            sounds = {"magic": "spell", "projectile": "shot", "melee": "swing"}
            tagged = next((sound for tag, sound in sounds.items() if tag in event.tags), None)
            return "blast" if event.area and tagged else tagged
        case events.Missed():
            return "parry" if event.reason == "defended" else "miss"
        case events.Damaged():
            return "critical" if event.critical else "hit" if event.lost else "parry"
        case events.TrapChanged(change="sprung"):
            return "parry"
        case events.Healed():
            return "heal"
        case events.StatusChanged(change="gained") | events.PrizeChanged() | events.Scored():
            return "status"
        case events.StateChanged(state="unconscious" | "dead"):
            return "fall"
        case events.Appeared():
            return "blink"
        case events.FightEnded():
            return "ending"
    return None


class Speaker:
    """The audio device is opened for the first sound. Where there is none, all is silent."""

    def __init__(self, muted: bool = False) -> None:
        self.muted = muted
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str) -> None:
        if self.muted:
            return
        if self._sounds is None:
            self._sounds = _load()
        # At high speed a sound would pile up on itself and only get louder.
        if (sound := self._sounds.get(name)) and sound.get_num_channels() < 2:
            sound.play()

    def close(self) -> None:
        self._sounds = None
        pygame.mixer.quit()


def _load() -> dict[str, pygame.mixer.Sound]:
    try:
        with _no_complaints():
            pygame.mixer.init()
    except (pygame.error, OSError):
        return {}
    return {name: pygame.mixer.Sound(_as_wav(voices)) for name, voices in recipes().items()}


@contextmanager
def _no_complaints() -> Iterator[None]:
    """With no device, ALSA writes a page of errors straight to the terminal."""
    terminal = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(terminal, _STDERR)
        os.close(terminal)


def _as_wav(voices: list[Voice]) -> io.BytesIO:
    """A sound as a WAV file. The mixer converts a file to the device's format, but not a buffer."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((synthesise(voices) * _VOLUME * 32767).astype(np.int16).tobytes())
    file.seek(0)
    return file

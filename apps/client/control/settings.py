"""What the player has set, kept in the user's data folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ....engine.formats import SETTINGS
from ....engine.paths import data_folder
from ...documents import read_document, write_document
from ...locks import Lock

SCALES = (0.8, 1.0, 1.25, 1.5, 2.0, 3.0)
SPEEDS = (1, 2, 4, 16)
_PATIENCE = 2
"""The seconds for which another window may be writing them."""


class Settings(msgspec.Struct, frozen=True):
    format: str = SETTINGS.name
    version: int = SETTINGS.version
    scale: Annotated[float, Meta(ge=min(SCALES), le=max(SCALES))] | None = None
    """With None, it follows the size of the window."""
    speed: Literal[1, 2, 4, 16] = 1
    muted: bool = False
    fullscreen: bool = False
    answers: dict[str, bool] = {}
    """Whether to take an offer, by the questions of `Answers`."""


def changed(
    settings: Settings, answers: Mapping[str, bool | None] | None = None, **changes: Any
) -> Settings:
    """`answers` holds only those that change, with None for one to forget."""
    merged = {**settings.answers, **(answers or {})}
    return replace(settings, answers={q: a for q, a in merged.items() if a is not None}, **changes)


def settings_path() -> Path:
    return data_folder() / "settings.json"


def read_settings() -> Settings:
    return read_document(settings_path(), Settings, SETTINGS) or Settings()


def change_settings(**changes: Any) -> None:
    """The others stay as they are stored, since another window may have set them.

    A file that cannot be read, such as a newer Gloam's, is left as it is.
    """
    lock = Lock(settings_path(), "The file")
    lock.take(_PATIENCE)
    try:
        stored = read_settings()
        if (wanted := changed(stored, **changes)) != stored:
            write_document(settings_path(), wanted)
    finally:
        lock.release()

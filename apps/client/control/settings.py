"""What the player has set, kept in the user's data folder."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ....engine.formats import SETTINGS
from ....engine.paths import data_folder
from ...documents import change_document, read_document

SCALES = (0.8, 1.0, 1.25, 1.5, 2.0, 3.0)
SPEEDS = (1, 2, 4, 16)


class Settings(msgspec.Struct, frozen=True):
    format: str = SETTINGS.name
    version: int = SETTINGS.version
    scale: Annotated[float, Meta(ge=min(SCALES), le=max(SCALES))] | None = None
    """None means that the scale follows the size of the window."""
    speed: Literal[1, 2, 4, 16] = 1
    muted: bool = False
    fullscreen: bool = False
    answers: dict[str, bool] = {}
    """Whether to take an offer, keyed by question as in `Answers`."""


def changed(
    settings: Settings, answers: Mapping[str, bool | None] | None = None, **changes: Any
) -> Settings:
    """`answers` holds only the answers that change, with None for one to forget."""
    merged = {**settings.answers, **(answers or {})}
    return replace(settings, answers={q: a for q, a in merged.items() if a is not None}, **changes)


def settings_path() -> Path:
    return data_folder() / "settings.json"


def read_settings() -> Settings:
    return read_document(settings_path(), Settings, SETTINGS) or Settings()


def change_settings(**changes: Any) -> None:
    change_document(settings_path(), read_settings, partial(changed, **changes))

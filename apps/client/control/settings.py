"""What the player has set, kept in the user's data folder."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from ....engine import FormatError
from ....engine.paths import data_folder, write_whole
from ....engine.state import check_version

FORMAT, VERSION = "gloam-settings", 1
SCALES = (0.8, 1.0, 1.25, 1.5, 2.0, 3.0)
SPEEDS = (1, 2, 4, 16)
_MOST_BYTES = 1 << 16


class Settings(msgspec.Struct, frozen=True):
    format: str = FORMAT
    version: int = VERSION
    scale: Annotated[float, Meta(ge=min(SCALES), le=max(SCALES))] = 1.0
    speed: Literal[1, 2, 4, 16] = 1
    muted: bool = False


def settings_path() -> Path:
    return data_folder() / "settings.json"


def read_settings() -> Settings:
    path = settings_path()
    try:
        with path.open(encoding="utf-8-sig") as file:
            words = file.read(_MOST_BYTES)
        check_version(words, "settings file", FORMAT, VERSION)
        return msgspec.json.decode(words, type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, RecursionError, FormatError) as error:
        raise FormatError(f"{path}: {error}") from None


def write_settings(settings: Settings) -> None:
    """A file that cannot be read, such as a newer Gloam's, is left as it is."""
    read_settings()
    write_whole(settings_path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")

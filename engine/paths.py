"""Where a user's files are."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("gloam", appauthor=False)


def typed_path(name: str | os.PathLike[str]) -> Path:
    """With `~` spelt out. `Path.expanduser` would raise for a `~user` who does not exist."""
    return Path(os.path.expanduser(name))  # noqa: PTH111

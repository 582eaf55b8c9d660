"""Importing this checks for pygame-ce, which plain pygame overwrites as they share a name."""

from ...engine import GloamError

try:
    from pygame import IS_CE as IS_CE
except ImportError as error:
    raise GloamError(
        f"drawing needs pygame-ce, which is missing or was replaced by plain pygame ({error}). "
        "Run `pip uninstall pygame pygame-ce`, and then `pip install pygame-ce`"
    ) from None

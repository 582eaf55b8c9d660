"""Bots' processes, kept between games so that each starts only once."""

MOST = 8


def dismiss() -> None:
    pass

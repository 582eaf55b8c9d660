"""The games that a page can show, and the script that shows them."""

from base64 import b64encode
from functools import cache
from hashlib import sha256

from markupsafe import Markup

from ...engine import TRUTH, Replay
from ...engine.content.files import ASSETS

VIEWER = "playback", "camera", "ground", "effects", "board", "panels", "viewer", "address"


class Album:
    """Games to go inside a page, with the pictures that they share."""

    def __init__(self) -> None:
        self.games: dict[str, str] = {}
        self.pictures: dict[str, str] = {}

    def add(self, name: str, replay: Replay, side: str = TRUTH) -> None:
        from ..client.web import Gallery, storyboard  # it loads pygame

        gallery = Gallery(self.pictures)
        self.games[name] = storyboard(replay, gallery, side)
        self.pictures |= {key: b64encode(data).decode() for key, data in gallery.take_new().items()}


@cache
def script(*names: str) -> Markup:
    """The named scripts joined into one, since a browser loads no modules from a local folder."""
    texts = [(ASSETS / "viewer" / f"{name}.js").read_text("utf-8") for name in names]
    return Markup("\n".join(['"use strict";', *texts]) if texts else "")


def policy(script: str, *, beside: bool) -> str:
    """The content security policy. With `beside`, it allows the page's own host or folder too."""
    digest, own = b64encode(sha256(script.encode()).digest()).decode(), " 'self' file:" * beside
    scripts = f"; script-src 'sha256-{digest}'{own}" * bool(script)
    return f"default-src 'none'; style-src 'unsafe-inline'; img-src data:{own}{scripts}"

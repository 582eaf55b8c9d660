"""Pages in a real browser, which must log no error and ask nothing of the network."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

NAMES = "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}


@contextmanager
def launched():
    path = os.environ.get("GLOAM_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("no browser: install Chromium, or name one in GLOAM_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def tab_of(browser, **keys):
    with browser.new_context(**{"viewport": DESKTOP} | keys) as context:
        page, faults = context.new_page(), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        own = ("file:", "data:")
        page.on("request", lambda one: one.url.startswith(own) or faults.append(one.url))
        yield page
    assert not faults


def viewer(page, expression):
    """Something of the viewer, once there is one."""
    page.wait_for_selector("canvas")
    return page.evaluate(f"(({{ playback, board, playing }}) => {expression})(watching.viewer)")

"""Tells a failure of the browser from one of the page.

Headless Chromium can stop giving a page its animation frames while the page's scripts still run. Playwright waits
for a frame before each click, so every click on that page then times out.
"""

from playwright.sync_api import Error

_PROBE = """patience => new Promise(answer => {
    requestAnimationFrame(() => requestAnimationFrame(() => answer("drawn")));
    setTimeout(() => answer("frameless"), patience);
})"""


class NoFrames(Exception):
    """The only failure after which a test is run a second time."""


def is_frameless(page, patience_ms=10_000):
    """False too for a page that has crashed or whose scripts hang: that may be the product's fault."""
    try:
        return page.wait_for_function(_PROBE, arg=patience_ms, timeout=3 * patience_ms).json_value() == "frameless"
    except Error:
        return False

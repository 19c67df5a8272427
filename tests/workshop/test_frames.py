"""The probe that decides whether a failed browser test is run again."""

import pytest
from support.frames import is_frameless


@pytest.fixture
def tab(new_context, site_url):
    tab = new_context().new_page()
    tab.goto(site_url)
    return tab


def test_a_page_that_is_drawn_is_not_excused(tab):
    assert not is_frameless(tab)


def test_a_page_that_gets_no_frames_is_found(tab):
    tab.evaluate("() => { window.requestAnimationFrame = () => 0 }")
    assert tab.evaluate("1 + 1") == 2
    assert is_frameless(tab, patience_ms=2_000)


def test_a_page_whose_script_hangs_is_not_excused(tab):
    tab.evaluate("() => { window.requestAnimationFrame = () => { for (;;); } }")
    assert not is_frameless(tab, patience_ms=200)

from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import Visitor, launch_browser

_BROWSERS = pytest.StashKey()


@pytest.fixture
def browser(request):
    """Chromium, unless the test is marked with `in_both_browsers`.

    A browser is slow to start, but Playwright runs an event loop that other tests should not meet.
    So they last as long as this directory's tests, for which pytest has no scope.
    """
    directory = request.node.getparent(pytest.Dir)
    if _BROWSERS not in directory.stash:
        playwright = sync_playwright().start()
        directory.stash[_BROWSERS] = cache(lambda name: launch_browser(playwright, name))
        directory.addfinalizer(playwright.stop)
        directory.addfinalizer(lambda: directory.stash.__delitem__(_BROWSERS))
    return directory.stash[_BROWSERS](getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser, served):
    """Makes visitors, with Playwright's options for a context. Tests share no tab or storage."""
    visitors = []

    def new_visitor(url=served.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield new_visitor
    with ExitStack() as stack:
        for context in {visitor.context for visitor in visitors}:
            stack.callback(context.close)
        for visitor in visitors:
            visitor.check_visit()


@pytest.fixture
def player(visit):
    return visit()

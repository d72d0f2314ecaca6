import pytest

from tests.support.browser import Visitor, chromium


# Playwright keeps an event loop running, which the tests of other modules should not meet.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def _regular(browser, served):
    return Visitor(browser, served.url)


@pytest.fixture
def player(_regular):
    """A visitor who remembers nothing. Tests take turns in its tab, which is slow to open."""
    yield _regular
    _regular.leave()


@pytest.fixture
def visit(browser, served):
    """Makes further visitors, with Playwright's options for a context."""
    visitors = []

    def new_visitor(**options):
        visitors.append(Visitor(browser, served.url, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.leave()
        visitor.page.context.close()

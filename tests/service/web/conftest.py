import pytest

from tests.support.browser import Visitor, chromium


# Playwright keeps an event loop running, which the tests of other modules should not meet.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, served):
    """Makes visitors. A console error or a request to another host fails the test."""
    visitors = []

    def new_visitor(**options):
        visitors.append(Visitor(browser, served.url, **options))
        return visitors[-1]

    yield new_visitor
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert [url for url in visitor.requests if not url.startswith(served.url)] == []


@pytest.fixture
def player(visit):
    return visit()

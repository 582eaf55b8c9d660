import pytest

from support.browser import launched, tab_of


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with tab_of(browser) as page:
        yield page

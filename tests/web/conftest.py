import os
import shutil

import pytest

from tests.web.chromium import FLAGS, PHONE, Phone
from tests.web.pages import serve
from tests.web.webkit import PROGRAMS, webkit_page
from tests.whole.peers import Party


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """The link of an open table that a module's tests share."""
    with Party(tmp_path_factory.mktemp("party")) as party:
        yield serve(party, command="watch")[1]


def give_up(why):
    """Skip a test that lacks its browser, unless P2PCARDS_NEEDS_BROWSER is set."""
    (pytest.fail if os.environ.get("P2PCARDS_NEEDS_BROWSER") else pytest.skip)(why)


@pytest.fixture
def webkit(tmp_path):
    if not all(map(shutil.which, PROGRAMS)):
        give_up(f"the test in WebKit needs {' and '.join(PROGRAMS)} on PATH")
    with webkit_page(tmp_path) as page:
        yield page


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("P2PCARDS_CHROMIUM") or shutil.which("chromium")
    if not path:
        give_up("the page's tests need chromium on PATH, or its path in P2PCARDS_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    """Opens a page at an address, each in a browser of its own. None may have had an error."""
    phones = []

    def open_page(url, **device):
        phones.append(Phone(browser.new_context(**PHONE | device), url))
        return phones[-1]

    yield open_page
    for each in phones:
        each.page.context.close()
    assert [error for each in phones for error in each.errors] == []

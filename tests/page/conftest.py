"""Each job as a user would do it, in Chromium. Any console error fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.helpers import program
from tests.support.page import User
from tests.support.server import QUIET


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def user(browser, server, tmp_path, request):
    context = browser.new_context(**getattr(request, "param", {}))
    visitor = User(context.new_page(), tmp_path, server.address)
    yield visitor
    context.close()
    assert visitor.errors == []

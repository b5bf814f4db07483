"""Each job as a user would do it, in Chromium. Any console error fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from app.build import build
from app.runtime import PYODIDE
from tests.support.helpers import needed, program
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


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder with the one file and the site."""
    program("node")
    needed(PYODIDE.exists(), "npm's pyodide")
    build(folder := tmp_path_factory.mktemp("app"))
    return folder

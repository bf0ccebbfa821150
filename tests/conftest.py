import os
from pathlib import Path

import pytest
from hypothesis import settings

from tools import jupyterlab_driver as driver

settings.register_profile("course", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("course")


@pytest.fixture(scope="session")
def reference_data():
    """Published data sets that have no clear licence, and so are kept outside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data, ../shared/data, is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def browser():
    if driver.find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on the PATH; install it, or set CHROMIUM to its location")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with driver.course_server() as server:
        yield server


@pytest.fixture
def page(browser):
    """A page that fails the test on any JavaScript error or request that leaves this machine."""
    page, faults = driver.watched_page(browser)
    yield page
    driver.close_page(page)
    assert faults == []


@pytest.fixture
def screenshot():
    """Saves pictures for a person to look at, if SCREENSHOTS names a folder."""

    def save(target, name):
        if folder := os.environ.get("SCREENSHOTS"):
            target.screenshot(path=Path(folder, f"{name}.png"))

    return save

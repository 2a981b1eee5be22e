"""Opens Roofcast's pages in the system's Chromium. ROOFCAST names the binary, and CHROMIUM the browser."""

import os
import shlex
import shutil
import subprocess

import pytest
from commands import BINARY
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def roofcast(tmp_path_factory):
    """Runs a command line once, and returns the file that it wrote."""
    folder = tmp_path_factory.mktemp("reports")
    written = {}

    def run(command, ending="html", flag="--output"):
        key = (command, ending, flag)
        if key not in written:
            path = folder / f"{len(written)}.{ending}"
            done = subprocess.run([BINARY, *shlex.split(command), flag, path], capture_output=True, text=True)
            assert done.returncode in (0, 1), done.stderr
            written[key] = path
        return written[key]

    return run


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert path, "install chromium, or name a browser in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser, roofcast):
    """Opens a command's page offline. The test fails if the page logs, throws or asks for anything."""
    contexts, faults = [], []

    def show(command, **options):
        url = roofcast(command).as_uri()
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url == url or faults.append(request.url))
        page.goto(url)
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []

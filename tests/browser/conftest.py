"""Real Chromium against real servers on loopback, for any of the project's pages."""

import os
import shutil
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from textscape.server import create_app
from textscape.server.loopback import running

FLAGS = [
    # WebGL in software, so that results do not depend on a graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
]

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def chromium():
    names = [os.environ.get("TEXTSCAPE_CHROMIUM") or "chromium"]
    if names == ["chromium"]:
        names.append("chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("TEXTSCAPE_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"Found no {names[0]}. Install Chromium, or set TEXTSCAPE_CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Serves an ASGI app and opens its page. Options go to Playwright's `new_context`.

    The test fails on an uncaught exception, on a console error that does not contain `allow`, and
    on any request to another server, which is never sent.
    """
    problems = []
    with ExitStack() as stack:

        def visit(app, path="", *, allow=None, script=None, **options):
            url = stack.enter_context(running(app))
            defaults = {
                "viewport": {"width": 1280, "height": 720},
                "locale": "en-US",
                "reduced_motion": "reduce",
            }
            context = chromium.new_context(**defaults | options)
            stack.callback(context.close)

            def refuse(route):
                problems.append(f"Outside request: {route.request.url}")
                route.abort()

            def note(message):
                if message.type == "error" and not (allow and allow in message.text):
                    problems.append(message.text)

            context.route(lambda address: not address.startswith(url), refuse)
            if script:
                context.add_init_script(script)
            page = context.new_page()
            page.on("console", note)
            page.on("pageerror", problems.append)
            page.goto(url + path)
            return page

        yield visit
    assert problems == []


@pytest.fixture
def explore(visit):
    """Opens a collection's page, and waits until it has loaded."""

    def explore(collection, path="", **options):
        page = visit(create_app(collection), path, **options)
        expect(page.get_by_role("searchbox")).to_be_visible()
        return page

    return explore


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any serious or critical accessibility violation that axe-core finds."""
    engine = Axe()

    def axe(page):
        found = [
            f"{rule['id']}: {node['html'][:160]} {node['failureSummary']}"
            for rule in engine.run(page).response["violations"]
            if rule["impact"] in ("serious", "critical")
            for node in rule["nodes"]
        ]
        assert not found, "\n".join(found)

    return axe

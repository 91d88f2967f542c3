"""Salt and Pepper in Chromium, with its fake camera and a stand-in for speech."""

import io
import re
import shutil
import statistics
import time
from types import SimpleNamespace

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.companions.wall.household import MARKUP, PASSWORD, enrol, image, mock_openverse
from textscape.companions.wall import Settings, Smtp, Wall, create_app, tickets
from textscape.server.loopback import running

SPEECH = """window.SpeechRecognition = class {
  start() { window.listened = true; this.onresult({results: [[{transcript: "Good morning"}]]}); }
  stop() { this.onend?.(); }
}"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, textarea")]
  .map((target) => [target.outerHTML, target.getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 44)"""
NOTE_DELAYS = """(posts) => {
  window.delays = [];
  new MutationObserver(() => {
    delays.push(Date.now() / 1000 - posts.querySelector("[data-at]").dataset.at);
  }).observe(posts, {childList: true});
}"""
PHONE = {"width": 375, "height": 667}


@pytest.fixture(scope="module")
def camera_chromium(chromium):
    """The shared browser has no camera, and one can be added only at launch."""
    session = chromium.new_browser_cdp_session()
    path = shutil.which(session.send("SystemInfo.getInfo")["commandLine"].split(" --")[0])
    flags = ["--use-fake-device-for-media-stream", "--disable-background-networking"]
    browser = chromium.browser_type.launch(executable_path=path, args=flags)
    yield browser
    browser.close()


@pytest.fixture
def site(camera_chromium, tmp_path):
    """A served wall. `open` gives a new device, which fails the test on any outside request."""
    problems, contexts = [], []
    with (
        running(mock_openverse()) as library,
        Wall(tmp_path / "wall", Settings(openverse=library)) as wall,
        running(create_app(wall)) as url,
    ):
        wall.move_to(url)

        def open_device(address="/", cookies=None, **options):
            defaults = {"viewport": PHONE, "permissions": ["camera"], "reduced_motion": "reduce"}
            context = camera_chromium.new_context(base_url=url, **defaults | options)
            contexts.append(context)
            context.add_init_script(SPEECH)
            context.add_cookies(
                [
                    {"name": key, "value": value, "url": url}
                    for key, value in (cookies or {}).items()
                ]
            )
            outside = re.compile(f"^(?!(blob:)?{re.escape(url)})")
            context.route(outside, lambda route: (problems.append(route.request), route.abort()))
            page = context.new_page()
            page.on("pageerror", problems.append)
            page.on("console", lambda note: "Policy" in note.text and problems.append(note.text))
            page.goto(address)
            return page

        yield SimpleNamespace(wall=wall, open=open_device)
        for context in contexts:
            context.close()
    assert problems == []


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).click()


def test_a_grandmother_comes_in_from_her_sheet_and_posts_in_all_five_ways(site):
    ann = site.open(site.wall.group_link())
    ann.get_by_label("The group’s name").fill("The Parks")
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_label("Choose a password").fill(PASSWORD)
    tap(ann, "Start the group")
    tap(ann, "Add a person")
    ann.get_by_label("Their name").fill("Gran")
    ann.get_by_label("A first password").fill(PASSWORD)
    ann.get_by_label("penguin").check()
    tap(ann, "Add them, and show their sheet")
    expect(ann.locator(".square")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert b"/Count 1\n" in ann.pdf(format=paper)
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(ann.screenshot(full_page=True))))
    tap(ann, "Messages")

    gran = site.open(scanned.text)
    tap(gran, "Come in")
    newest = ann.locator(".post").first
    ann.locator("#posts").evaluate(NOTE_DELAYS)

    def send():
        count = ann.locator(".post").count()
        tap(gran, "Send")
        expect(ann.locator(".post")).to_have_count(count + 1)

    gran.get_by_label("Write a message").fill(MARKUP)
    send()
    expect(newest.locator(".words")).to_have_text(MARKUP)

    tap(gran, "Speak a message")
    expect(gran.get_by_text("may send the sound to the company")).to_be_visible()
    assert not gran.evaluate("window.listened")
    tap(gran, "That is fine, start listening")
    tap(gran, "I have finished speaking")
    send()
    expect(newest).to_contain_text("Good morning")

    tap(gran, "Take a photo")
    tap(gran, "Take it now")
    expect(gran.locator("#preview")).to_be_visible()
    gran.locator("#detach").dispatch_event("click", {"detail": 2})  # A double tap's second half.
    expect(gran.locator("#send")).to_be_in_viewport()
    send()
    expect(newest.get_by_alt_text("A photo from Gran")).to_be_visible()

    with gran.expect_file_chooser() as choosing:
        tap(gran, "Choose a photo")
    choosing.value.set_files({"name": "a.heic", "mimeType": "image/heic", "buffer": image("HEIF")})
    send()
    expect(newest.locator("img")).to_have_js_property("naturalWidth", 64)

    tap(gran, "Find a picture")
    gran.get_by_label("What would you like").fill("cake")
    tap(gran, "Find pictures")
    tap(gran, "cake 4")
    send()
    expect(newest).to_contain_text("CC BY 2.0")
    # The median, so that one stall of a loaded machine does not fail this.
    assert statistics.median(ann.evaluate("window.delays")) < 1

    gran.get_by_role("link", name="Delete").first.click()
    tap(gran, "Yes, delete it")
    expect(ann.locator(".post")).to_have_count(4)
    ann.goto("/people/2/remove")
    tap(ann, "Yes, remove them")
    expect(gran.get_by_role("heading", name="Welcome")).to_be_visible()


def test_a_draft_survives_a_lost_connection_and_a_double_tap_posts_once(site):
    page = site.open(cookies=enrol(site.wall, "Gran", group="The Parks"))
    box = page.get_by_label("Write a message")
    box.fill("Hello")
    page.locator("#send").dblclick()
    expect(page.locator("#status")).to_contain_text("Sent")

    # The post arrives, but its answer is lost.
    page.route("**/posts", lambda route: (route.fetch(), route.abort()))
    box.fill("Are you there?")
    tap(page, "Send")
    expect(page.locator("#status")).to_contain_text("Your message is safe")
    page.unroute("**/posts")
    page.reload()
    expect(box).to_have_value("Are you there?")
    tap(page, "Send")
    expect(box).to_have_value("")

    box.fill("Look")
    page.set_input_files("#photo", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": image()})
    expect(page.locator("#preview")).to_be_visible()
    page.context.set_offline(True)
    tap(page, "Send")
    expect(page.locator("#status")).to_contain_text("Your message is safe")
    page.context.set_offline(False)
    expect(box).to_have_value("")
    expect(page.locator(".post .words")).to_have_text(["Look", "Are you there?", "Hello"])
    expect(page.locator(".post img")).to_have_count(1)


def test_an_unsent_photo_survives_a_reload(site):
    page = site.open(cookies=enrol(site.wall, "Gran", group="The Parks"))
    page.set_input_files("#photo", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": image()})
    page.evaluate("""new Promise((done) => { indexedDB.open("drafts").onsuccess = (event) => {
        event.target.result.transaction("photos").objectStore("photos").count().onsuccess = done;
    }; }).then(() => true)""")
    page.reload()
    expect(page.locator("#preview")).to_be_visible()


def test_times_keep_current_even_if_the_tablets_clock_is_wrong(site):
    page = site.open("/about", enrol(site.wall, "Gran", group="The Parks"))
    site.wall.posts.add(site.wall.member("Gran"), "", "Hello")
    page.clock.install(time=time.time() - 10**8)
    page.goto("/")
    expect(page.locator("[data-at]")).to_have_text("just now")
    page.clock.fast_forward("05:00")
    expect(page.locator("[data-at]")).to_have_text("5 minutes ago")


def test_signing_in_by_name_and_posting_work_without_scripts(site):
    cookies = enrol(site.wall, "Gran", group="The Parks", animal="frog")
    page = site.open(cookies={"wall-device": cookies["wall-device"]}, java_script_enabled=False)
    tap(page, "The Parks")
    page.get_by_role("link", name=re.compile("frog ?Gran")).click()
    page.get_by_label("Your password").fill(PASSWORD)
    tap(page, "Come in")
    page.get_by_label("Write a message").fill("Hello")
    tap(page, "Send")
    expect(page.locator(".post")).to_contain_text("Hello")


def test_every_page_is_accessible_and_fits_a_small_phone_at_double_zoom(site):
    wall, engine = site.wall, Axe()
    cookies = enrol(wall, "Ann", group="The Featherstonehaughs", email="ann@example.org")
    enrol(wall, "Great-Grandmother Wilhelmina", email="gran@example.org")
    gran = wall.member("Great-Grandmother Wilhelmina")
    wall.settings = Settings(smtp=Smtp("127.0.0.1", "wall@example.org"), openverse=None)
    (found, *_), _ = wall.openverse.search(1, "cake")
    wall.posts.add(gran, "", "w" * 90, found.picture, found.credit)
    tickets.issue_sheet(wall.database, gran.id, wall.member("Ann"), cookies["wall-session"])
    scan = tickets.sheet_of(wall.database, gran.id, cookies["wall-session"]).scan

    def check(page):
        rules = {"rules": {"color-contrast-enhanced": {"enabled": True}}}
        found = engine.run(page, options=rules | {"resultTypes": ["violations"]})
        assert not found.violations_count, found.generate_report()
        for width in (160, PHONE["width"]):  # 320 px at 200% is 160 CSS pixels.
            page.set_viewport_size(PHONE | {"width": width})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
            assert page.evaluate(SMALL_TARGETS) == [], page.url

    page = site.open(cookies=cookies)
    for way, back in (("Take a photo", "Go back"), ("Speak a message", "No, I will type")):
        tap(page, way)
        check(page)
        tap(page, back)
    inside = ["/", "/me?saved", "/people", "/people/new", "/people/2", "/people/2/sheet"]
    inside += ["/posts/1/delete", "/find?words=cake", f"/find/{found.id}", "/groups/1", "/terms"]
    outside = ["/", "/groups/1", "/forgot", f"/hello/{scan}", wall.group_link(), "/hello/used"]
    for device, paths in ((page, inside), (site.open(), [*outside, wall.password_link(gran)])):
        for path in paths:
            device.goto(path)
            check(device)

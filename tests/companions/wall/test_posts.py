import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ExifTags, Image, ImageCms

from tests.companions.wall.household import enrol, image
from textscape.companions.wall import pictures
from textscape.errors import TextscapeError


def words(reply):
    return re.findall(r'class="words" dir="auto">(.*?)</p>', reply.text, re.S)


def test_a_repeat_posts_once_but_changed_words_are_never_dropped(wall, family):
    gran = wall.member("Gran")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: wall.posts.add(gran, "key", "Hello"), range(8)))
    family.gran.say("Hello\r\nagain\0", key="key")
    family.gran.say("Hello", key="another")
    assert words(family.ann.get("/")) == ["Hello", "Hello\nagain", "Hello"]


@pytest.mark.parametrize(("text", "photo"), [(" ", None), ("x" * 5001, None), ("Look", b"%PDF")])
def test_a_refused_post_keeps_its_words_in_the_box(family, text, photo):
    reply = family.gran.say(text, photo)
    assert (reply.status_code, words(reply)) == (400, [])
    assert f">{text}</textarea>" in reply.text


def test_people_delete_their_own_posts_and_admins_any(wall, family):
    family.ann.say("Mine")
    family.gran.say("Oops", image())
    family.gran.say("Oops again")
    assert family.gran.submit("/posts/1/delete").status_code == 403
    family.gran.submit("/posts/2/delete")
    assert words(family.ann.submit("/posts/3/delete")) == ["Mine"]
    assert list(wall.posts.folder.iterdir()) == []
    news = family.gran.get("/news?after=3").json()
    assert news["changes"] == [{"id": 2, "html": None}, {"id": 3, "html": None}]


def test_older_pages_and_news_each_give_every_post_once(wall, family):
    sent = [str(number) for number in range(65)]
    for text in sent:
        wall.posts.add(wall.member("Ann"), text, text)
    paged, path = [], ["/"]
    while path:
        page = family.gran.get(path[0])
        paged += words(page)
        path = re.findall(r'href="(/\?before=\d+)"', page.text)
    assert paged == sent[::-1]
    heard, version = [], 0
    while version < 65:
        news = family.gran.get(f"/news?after={version}").json()
        heard, version = heard + [change["id"] for change in news["changes"]], news["version"]
    assert heard == list(range(1, 66))


def test_the_admin_sees_counts(family):
    family.gran.say("One", image())
    family.gran.say("Two")
    assert re.findall("<dd>(.*?)</dd>", family.ann.get("/people").text) == ["1 of 2", "2", "2", "1"]


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP"])
def test_a_phones_photo_comes_out_upright_with_no_location(kind):
    sideways = Image.new("RGB", (128, 64), "blue")
    sideways.paste("red", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "Home Street"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    original = io.BytesIO()
    sideways.save(original, kind, exif=exif.tobytes(), comment="Home Street", icc_profile=profile)
    assert b"Home Street" in original.getvalue()
    picture = pictures.prepare(original.getvalue())
    shown = Image.open(io.BytesIO(picture.data))
    assert (shown.format, shown.size, dict(shown.getexif())) == ("JPEG", (64, 128), {})
    assert shown.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=12)
    assert b"Home Street" not in picture.data


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "PNG"])
def test_an_animation_keeps_its_frames_and_timing(kind):
    rest = [Image.new("RGB", (800, 80), colour) for colour in ("red", "blue")]
    options = {"duration": [50, 200, 90], "loop": 0, "comment": "Home Street"}
    picture = pictures.prepare(image(kind, (800, 80), save_all=True, append_images=rest, **options))
    shown = Image.open(io.BytesIO(picture.data))
    assert (shown.n_frames, shown.size, shown.info["loop"]) == (3, (640, 64), 0)
    shown.seek(1)
    assert shown.info["duration"] == 200
    assert shown.convert("RGB").getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=12)
    assert b"Home Street" not in picture.data


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shown"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (255, 255, 255)),
        ("LA", (0, 255), "PNG", (0, 0, 0)),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
    ],
)
def test_scans_and_drawings_keep_their_colours(mode, colour, kind, shown):
    original = io.BytesIO()
    Image.new(mode, (8, 8), colour).save(original, kind)
    picture = Image.open(io.BytesIO(pictures.prepare(original.getvalue()).data))
    assert picture.getpixel((4, 4)) == pytest.approx(shown, abs=3)


@pytest.mark.parametrize("data", [b"", b"<svg/>", image()[:400], image("HEIF")[:300], image("EPS")])
def test_what_is_not_a_whole_picture_is_refused(data):
    with pytest.raises(TextscapeError, match="not a picture"):
        pictures.prepare(data)


def test_too_many_pixels_frames_or_bytes_are_refused(family):
    wide = io.BytesIO()
    Image.new("1", (9000, 8000)).save(wide, "PNG")
    frames = [Image.new("L", (1, 1), number % 2 * 255) for number in range(601)]
    for data in (wide.getvalue(), image("GIF", (1, 1), save_all=True, append_images=frames)):
        assert "too big" in family.gran.say(photo=data).text
    assert family.gran.say(photo=bytes(26_000_000)).status_code == 413


def test_an_admin_is_offered_to_add_someone_until_there_is_someone(wall, browser):
    ann = browser(enrol(wall, "Ann", group="The Parks"))
    ann.say("Hello")
    assert "Add a person" in ann.get("/").text
    enrol(wall, "Gran")
    assert "Add a person" not in ann.get("/").text

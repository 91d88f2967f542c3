from datetime import datetime

import pytest

from tests.sources.loading import load, refusal
from textscape.columns import DATE

RSS = """<rss version="2.0"><channel><title>News</title><item><title>Ice &amp;amp; snow</title>
<link>https://news.example/a#top</link><pubDate>Tue, 13 Apr 2021 17:30:00 +0200</pubDate>
<description><![CDATA[<p>It&nbsp;&amp;quot;froze&amp;quot;</p><a href="b">More</a>]]></description>
</item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry>
<title>Ice &amp; snow</title><link href="https://news.example/a"/><summary>It</summary>
<updated>2021-04-13T15:30:00Z</updated><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>It "froze"</p><a href="/b">More</a></div></content>
</entry></feed>"""


@pytest.mark.parametrize("feed", [RSS, ATOM], ids=["rss", "atom"])
def test_an_entry_gives_plain_words_from_a_file_a_folder_or_an_address(save, serve, feed):
    path = save("news.xml", feed)
    for source in (path, path.parent, serve({"/": feed}).url):
        assert load(source).frame.select("url", "title", "text", DATE, "links").row(0) == (
            "https://news.example/a",
            "Ice & snow",
            'It "froze"\n\nMore',
            datetime(2021, 4, 13, 15, 30),
            [{"url": "https://news.example/b", "text": "More"}],
        )


def test_a_feed_cut_short_is_named_and_other_xml_is_refused(save):
    assert "malformed at line" in load(save("a.rss", RSS[:-10])).notes
    assert "not an RSS or Atom feed" in refusal(save("a.xml", "<rows><row/></rows>"))


def texts_of(save, bodies):
    items = (
        f"<item><title>Story {n}</title><description><![CDATA[{body}]]></description></item>"
        for n, body in enumerate(bodies)
    )
    return load(
        save("a.rss", f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>')
    ).texts


@pytest.mark.parametrize(
    "around",
    [
        '{own}<p>Der Beitrag <a href="/{n}">Story {n}</a> erschien zuerst auf Blog.</p>',
        '{own}<p>sent by <a href="/u">user{n}</a></p><a href="/{n}">[{n} comments]</a>',
        "<p>Our sponsor sells socks</p>{own}<p>Story {n} was first printed in Weekly</p>",
    ],
)
def test_what_a_feed_adds_to_every_entry_is_left_out(save, around):
    own = [f"It was {n} degrees" for n in range(4)]
    bodies = [around.format(own=f"<p>{text}</p>", n=n) for n, text in enumerate(own)]
    assert texts_of(save, bodies) == own


@pytest.mark.parametrize(
    "end",
    [
        " [&#8230;]",
        ' <a href="/a">Continue reading Ice →</a>',
        "<p>Read more...</p>",
        " [...]<p>The post Ice appeared first on News.</p>",
    ],
)
def test_the_commonest_additions_are_known_in_a_single_entry(save, end):
    assert texts_of(save, [f"It froze.{end}"]) == ["It froze."]


def test_an_entrys_own_words_stay_even_if_others_have_them(save):
    code = [f"Use {n}\n\nreturn x\n\nYou should read more" + "!" * n for n in range(4)]
    assert texts_of(save, [text.replace("\n\n", "<p>") for text in code]) == code
    titles = [f"Story {n}" for n in range(4)]
    assert texts_of(save, titles) == titles


def test_a_roundup_keeps_its_headlines_and_a_repeated_notice_its_text(save):
    words = ["Ice", "Fog", "Hail", "Rain"]
    bodies = [f'<p><a href="/a">{it} ahead</a><p><a href="/b">{it} gone</a>' for it in words]
    assert texts_of(save, bodies) == [f"{it} ahead\n\n{it} gone" for it in words]
    notices = ["This has been resolved."] * 3 + ["The queue is slow."]
    assert texts_of(save, notices) == notices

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

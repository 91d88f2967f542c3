from datetime import datetime

import pytest

from tests.sources.loading import load
from textscape.columns import DATE
from textscape.sources import folders

PAGE = """<title>Ice | The Harbour Times</title><meta name="date" content="2021-04-13">
<script>var x</script><header>The Harbour Times</header><nav><a href="../">Home</a></nav>
<h1>Ice</h1><p>The har<b>bour</b>&nbsp;froze
 over.<br>Again.<ul><li>One<li><a href="b%20c.html?q#x">Two</a></ul><pre>a\nb</pre>
<div class="sidebar"><a href="HTTPS://Example.org:443#a">Ad</a><a href="mailto:a@b.c">Mail</a></div>
<footer><a href="#top">Top</a><a href="/about.html">About</a></footer>"""


@pytest.mark.parametrize("threshold", [0, 10**9], ids=["processes", "threads"])
def test_a_page_gives_its_main_text_title_date_and_links(save, tmp_path, monkeypatch, threshold):
    monkeypatch.setattr(folders, "_BYTES_FOR_PROCESSES", threshold)
    save("news/a.html", PAGE)
    assert load(tmp_path).frame.select("url", "title", DATE, "text", "links").row(0) == (
        "news/a.html",
        "Ice",
        datetime(2021, 4, 13),
        "Ice\n\nThe harbour froze over.\nAgain.\n\nOne\n\nTwo\n\na\nb",
        [
            {"url": "index.html", "text": "Home"},
            {"url": "news/b c.html", "text": "Two"},
            {"url": "https://example.org/", "text": "Ad"},
            {"url": "about.html", "text": "About"},
        ],
    )


@pytest.mark.parametrize(
    "page",
    [
        "<div>Buy now</div><main>Café</main>",
        "<p>Ad</p><article>Café</article>",
        '<div class="sidebar">Café</div>',
        '<meta charset="windows-1252"><p>Café'.encode("cp1252"),
        '<meta charset="windows-1252"><p>Café',
    ],
)
def test_the_main_text_is_found(save, page):
    assert load(save("a.html", page)).texts == ["Café"]

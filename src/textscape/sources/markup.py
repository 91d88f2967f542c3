"""Takes the words, title, date and links out of HTML."""

import html
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urljoin, urlsplit

from textscape.sources.options import ReadOptions
from textscape.sources.texts import read_plain

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_UNSEEN = "script, style, template, noscript, svg, iframe, select, button, [hidden], a.headerlink"
_FURNITURE = (
    "nav, aside:not([class*=footnote]), footer, dialog, [role=navigation], [role=banner], "
    "[role=search], [role=contentinfo], [role=complementary], "
) + ", ".join(
    f"{mark}{name}"
    for name in (
        *("nav", "navbar", "navigation", "navheader", "navfooter", "menu", "sidebar", "footer"),
        *("breadcrumb", "breadcrumbs", "cookie-banner", "skip-link"),
    )
    for mark in ("div#", "ul#", ".")
)
_BLOCKS = (
    "p, div, li, dt, dd, tr, h1, h2, h3, h4, h5, h6, pre, blockquote, section, article, header, "
    "table, ul, ol, figcaption, caption, address, summary, hr"
)
_DATES = (
    "meta[property='article:published_time'], meta[itemprop=datePublished], meta[name=date i], "
    "meta[name='dc.date' i], meta[name='dcterms.date' i], meta[name=pubdate]"
)
_MARKED_UP = re.compile(r"</[a-zA-Z]\w*>|<(?:br|img|p)\b[^<>]*>|&(?:[a-zA-Z]\w+|#\d+|#[xX]\w+);")
_ENTITY = re.compile(r"&#?\w+;")
_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
# Stand for the ends of blocks and lines until the source's own white space is collapsed.
_BLOCK_END, _LINE_END = "\ufdd0", "\ufdd1"


def read_html(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """A saved page. Its links to other files stay relative, for the folder's reader to resolve."""
    if not options.encoding:
        with path.open("rb") as file:
            data = file.read(1 << 20)
        if _CHARSET.search(data[:2048]) and not _is_utf8(data):
            return page_of(path.read_bytes(), None)
    return page_of(read_plain(path, options, notes)["text"], None)


def page_of(source: str | bytes, url: str | None) -> dict[str, Any]:
    """The title, date, main text and links of a whole page. Bytes say their own encoding."""
    tree = _parsed(source)
    base = tree.css_first("base[href]")
    links = _links(tree, absolute(base.attrs.sget("href"), url) or url if base else url)
    stated = tree.css_first(_DATES)
    linked = (
        re.search(r'"datePublished"\s*:\s*"([^"]+)', script.text())
        for script in tree.css("script[type='application/ld+json']")
    )
    date = stated.attrs.get("content") if stated else next((m[1] for m in linked if m), None)
    main = _main(tree)
    time = main.css_first("time[datetime]")
    return {
        "title": _title(tree, main),
        "date": date or (time.attrs.get("datetime") if time else None),
        "text": _text(main),
        "links": [link for link in links if link["url"] != url],
    }


def fragment_of(source: str, url: str | None, without: str = "") -> dict[str, Any]:
    """The text and links of a piece of HTML, less what the selector `without` matches."""
    tree = _parsed(source)
    assert tree.root
    _remove(tree.root, ", ".join(filter(None, ("head", _UNSEEN, without))))
    links = _links(tree, url)
    return {"text": _text(tree.root), "links": links}


def unmarked(text: str) -> str:
    """The words of a text that may be HTML, even if it was escaped twice. Plain text stays."""
    if not _MARKED_UP.search(text):
        return text
    if "<" in text:
        text = fragment_of(text, None)["text"]
    return unescaped(unescaped(text))


def unescaped(text: str) -> str:
    """Without entities. Unlike `html.unescape`, this leaves the "&copy=1" of a URL alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).replace("\xa0", " ")


def absolute(href: str, base: str | None) -> str | None:
    """The link in one spelling, without fragment or login. None unless it leads to a page."""
    try:
        parts = urlsplit(urljoin(base or "", href.strip()))
        port = parts.port
    except ValueError:
        return None
    if not parts.scheme and not parts.netloc:
        return parts.path or None
    scheme = parts.scheme or "https"
    if scheme not in ("http", "https") or not parts.hostname or "\\" in parts.netloc:
        return None
    host = parts.netloc.rpartition("@")[2].lower()
    host = host.rpartition(":")[0] if port == (80 if scheme == "http" else 443) else host
    rest = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return f"{scheme}://{host}" + quote(rest, safe="!$%&'()*+,/:;=?@[]~")


def _parsed(source: str | bytes) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    return LexborHTMLParser(source, encoding=isinstance(source, bytes))


def _is_utf8(data: bytes) -> bool:
    return "\ufffd" not in data.decode(errors="replace")[:-1]


def _links(tree: "LexborHTMLParser", base: str | None) -> list[dict[str, str]]:
    anchors = [(a.attrs.sget("href").partition("#")[0], a) for a in tree.css("a[href]")]
    targets = {href: absolute(href, base) for href in {href for href, _ in anchors} if href}
    found = dict.fromkeys(
        (url, " ".join(anchor.text().split()))
        for href, anchor in anchors
        if (url := targets.get(href))
    )
    return [{"url": url, "text": text} for url, text in found]


def _main(tree: "LexborHTMLParser") -> "LexborNode":
    body = tree.body or tree.root
    assert body
    _remove(body, _UNSEEN)
    main = body.css_first("main, [role=main]")
    if not main and len(articles := body.css("article")) == 1:
        main = articles[0] if 3 * len(articles[0].text()) > len(body.text()) else None
    if not main:
        main = body
        for header in reversed(body.css("header:not(article header)")):
            if not header.css_first("h1"):
                header.decompose()
    # A wrapper around the whole page is sometimes named after the sidebar that it makes room for.
    most = 0.9 * len(main.text())
    for node in reversed(main.css(_FURNITURE)):
        if node.mem_id != main.mem_id and (node.tag == "nav" or len(node.text()) < most):
            node.remove(recursive=False)
    return main


def _title(tree: "LexborHTMLParser", main: "LexborNode") -> str | None:
    """The page's title, or its heading where the title only adds the site's name to that."""
    title, heading = (
        " ".join(node.text().split()) if node else ""
        for node in (tree.css_first("title"), main.css_first("h1"))
    )
    adds_site = heading in title and (title.startswith(heading) or 2 * len(heading) > len(title))
    return (heading if heading and (adds_site or not title) else title) or None


def _remove(root: "LexborNode", selector: str) -> None:
    for node in root.css(selector):
        node.remove(recursive=False)


def _text(root: "LexborNode") -> str:
    for node in root.css(_BLOCKS):
        node.insert_before(_BLOCK_END)
        node.insert_after(_BLOCK_END)
    for node in root.css("br, td, th"):
        node.insert_after(_LINE_END if node.tag == "br" else " ")
    for node in root.css("pre"):
        for part in list(node.traverse(include_text=True)):
            if part.is_text_node and "\n" in (code := part.text_content or ""):
                part.replace_with(code.replace("\n", _LINE_END))
    text = " ".join(root.text().split())
    for mark in (_LINE_END, _BLOCK_END):
        text = text.replace(f" {mark}", mark).replace(f"{mark} ", mark)
    blocks = (block.strip(_LINE_END) for block in filter(None, text.split(_BLOCK_END)))
    return "\n\n".join(filter(None, blocks)).replace(_LINE_END, "\n")

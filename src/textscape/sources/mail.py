"""Reads e-mail, keeping what each sender wrote and not what they quoted."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from textscape.errors import TextscapeError
from textscape.sources.decoding import detect
from textscape.sources.markup import fragment_of
from textscape.sources.options import ReadOptions

_QUOTED_HTML = "blockquote[type=cite], .gmail_quote, .moz-cite-prefix, .yahoo_quoted"
# Below these lies the earlier message, not marked line by line, or else a signature.
_END = re.compile(
    r"^(?:-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original)"
    r"|(?:_{20,}\n+)?(?:From|Von|De) ?: .+\n+(?:Sent|Gesendet|Envoyé|Enviado(?: el)?) ?: |-- $)",
    re.MULTILINE | re.IGNORECASE,
)
# "On Monday, Ann wrote:" in any language has a year or an address, and may be wrapped.
_QUOTE = re.compile(
    r"^(?:(?:(?:On|Am|Le|El) .*\d.*\n)?(?=.*(?:\d{4}|@|wrote|writes|schrieb|écrit)).*:[ \t]*\n+)?"
    r"(?:>(?!From ).*(?:\n|\Z))+",
    re.MULTILINE,
)


def read_eml(path: Path, options: ReadOptions, notes: list[str]) -> dict[str, Any]:
    """One message."""
    return _message(path.read_bytes())


def read_mbox(path: Path, notes: list[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each message with its number from 1. One that cannot be read is named in the notes."""
    import mailbox

    with closing(mailbox.mbox(path, create=False)) as box:
        if not len(box) and path.stat().st_size:
            raise TextscapeError(f'{path} is not a mailbox: no line starts with "From ".')
        for number, key in enumerate(box.iterkeys(), 1):
            try:
                yield number, _message(re.sub(rb"(?m)^>(>*From )", rb"\1", box.get_bytes(key)))
            except (ValueError, LookupError, AttributeError, RecursionError) as error:
                notes.append(f"Skipped message {number} of {path}, which is damaged: {error}.")


def _message(data: bytes) -> dict[str, Any]:
    from email import message_from_bytes, policy

    message = message_from_bytes(data, policy=policy.default)
    text = ""
    if (body := message.get_body(("plain", "html"))) is not None:
        payload: Any = body.get_payload(decode=True) or b""
        try:
            text = payload.decode(body.get_content_charset("utf-8"))
        except (LookupError, UnicodeError):  # Mail programs misname what they send.
            text = payload.decode(detect(payload), errors="replace")
        if body.get_content_subtype() == "html":
            text = fragment_of(text, None, without=_QUOTED_HTML)["text"]
    text = text.replace("\r\n", "\n")
    # A message passed on without a word of its own keeps what it passes on.
    own = _END.split(text, maxsplit=1)[0].strip() or text
    sent = getattr(message["date"], "datetime", None)
    return {
        "title": str(message["subject"] or "") or None,
        "date": sent and sent.isoformat(),
        **{name: str(message[name] or "") or None for name in ("from", "to")},
        "text": _QUOTE.sub("", own).strip(),
    }

from datetime import datetime
from email.message import EmailMessage

import pytest

from tests.sources.loading import load
from textscape.columns import DATE, ID


def message(body, subtype="plain"):
    mail = EmailMessage()
    mail["Subject"], mail["Date"] = "Café", "Tue, 13 Apr 2021 17:30:00 +0200"
    mail.set_content(body, subtype=subtype, charset="latin-1", cte="quoted-printable")
    mail.add_attachment(b"left out", maintype="application", subtype="pdf")
    return mail.as_bytes()


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("Très bien\n\nOn 12 Apr 2021, at 10:00, A <\na@example.org> wrote:\n> Well?\n", "plain"),
        ("Am 12.04.2021 schrieb A:\n\n> Well?\n>> So\nTrès bien\n> And?\n-- \nB", "plain"),
        ("Très bien\n\n-----Original Message-----\nWell?", "plain"),
        ("Très bien\n\nFrom: A\nSent: Monday\n\nWell?", "plain"),
        ('<p>Très bien</p><div class="gmail_quote">Well?</div>', "html"),
    ],
)
def test_a_message_gives_only_its_senders_words(save, body, subtype):
    found = load(save("a.eml", message(body, subtype)))
    assert found.frame.select("title", DATE, "text").rows() == [
        ("Café", datetime(2021, 4, 13, 15, 30), "Très bien")
    ]


def test_a_mailbox_gives_a_document_a_message(save, tmp_path):
    save("work/in.mbox", b"".join(b"From a 2021\n" + message(b) for b in ("One", ">From here")))
    save("other.mbox", "No mail")
    found = load(tmp_path)
    assert (found[ID], found.texts) == (["work/in.mbox#1", "work/in.mbox#2"], ["One", "From here"])
    assert "other.mbox is not a mailbox" in found.notes

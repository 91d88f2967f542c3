import json
from datetime import datetime

import pytest

from tests.sources.loading import load
from textscape.columns import DATE


@pytest.mark.parametrize(
    ("stamp", "photo"),
    [
        ("13/04/2021, 15:30 - ", "<Media omitted>"),
        ("4/13/21, 3:30\u202fPM - ", "IMG-1.jpg (file attached)"),
        ("\u200e[13.04.21, 15:30:00] ", "\u200eimage omitted"),
    ],
)
def test_a_whatsapp_chat_gives_a_document_a_message(save, small_batches, stamp, photo):
    lines = ["Messages are encrypted", "A: Bring:\n\nmilk", f"B C: {photo}", "A: Thanks"]
    path = save("chat/_chat.txt", "".join(f"{stamp}{line}\r\n" for line in lines))
    save("chat/IMG-1.jpg", b"")
    for source in (path, path.parent):
        found = load(source)
        assert found.texts == ["Messages are encrypted", "Bring:\n\nmilk", "", "Thanks"]
        assert found["from"] == [None, "A", "B C", "A"]
        assert found[DATE] == [datetime(2021, 4, 13, 15, 30)] * 4


def test_a_slack_export_gives_its_messages_and_not_its_users(save, tmp_path):
    save("users.json", json.dumps([{"id": "U1", "name": "a"}]))
    save("channels.json", json.dumps([{"id": "C1", "purpose": {"value": "Talk about anything"}}]))
    for channel in ("food", "work"):
        message = {"user": "U1", "text": f"About {channel}", "ts": "1618327800.000000"}
        save(f"{channel}/2021-04-13.json", json.dumps([message]))
    found = load(tmp_path)
    assert (found.texts, found["channel"]) == (["About food", "About work"], ["food", "work"])
    assert found[DATE] == [datetime(2021, 4, 13, 15, 30)] * 2


def test_a_twitter_archive_gives_its_tweets(save, tmp_path):
    tweets = [{"tweet": {"full_text": "It froze", "created_at": "Tue Apr 13 15:30:00 +0000 2021"}}]
    path = save("data/tweets.js", f"window.YTD.tweets.part0 = {json.dumps(tweets, indent=2)}")
    save("data/account.js", 'window.YTD.account.part0 = [{"account": {"username": "a"}}]')
    save("Your archive.html", "<p>Loading</p>")
    for source in (path, tmp_path):
        found = load(source)
        assert (found.texts, found[DATE]) == (["It froze"], [datetime(2021, 4, 13, 15, 30)])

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


def test_messages_that_look_like_attachments_stay_and_chats_are_told_apart(save, tmp_path):
    said = ["example.com (my new site)", "12.500 (with tax)", "Details omitted"]
    for name in ("billing/1.txt", "refunds/1.txt"):
        save(name, "".join(f"13/04/2021, 15:30 - A: {text}\n" for text in said))
    found = load(tmp_path)
    assert found.texts == said * 2
    assert found["chat"] == ["billing/1.txt"] * 3 + ["refunds/1.txt"] * 3
    assert found["folder"] == ["billing"] * 3 + ["refunds"] * 3


def test_a_log_is_no_chat(save):
    lines = [f"2024-01-05 12:00:0{n} - Connection to db failed: timeout" for n in range(4)]
    assert "Connection to db failed: timeout" in load(save("a.txt", "\n".join(lines))).texts[0]


def test_a_site_with_a_script_named_tweet_is_read_as_pages(save, tmp_path):
    save("index.html", "<p>Welcome home</p>")
    save("js/tweet.js", "function share() {}")
    assert load(tmp_path).texts == ["Welcome home"]

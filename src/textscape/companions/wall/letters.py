"""The invitation, the password reset and the daily email."""

import logging
import smtplib
import sqlite3
import textwrap
import time
from datetime import datetime
from email.message import EmailMessage

from textscape.companions.wall import mail, members
from textscape.companions.wall.members import Member
from textscape.companions.wall.settings import Smtp
from textscape.companions.wall.state import Wall
from textscape.companions.wall.tickets import DAY, HOUR

INVITATION_DAYS = 14
_RETRY_AFTER = HOUR / 4
log = logging.getLogger("textscape.wall")


def invite(wall: Wall, smtp: Smtp, admin: Member, guest: Member) -> None:
    subject = f"{admin.name} invites you to {admin.group}"
    paragraphs = [
        f"{subject}, a private place to share messages and photos.",
        f"To join, use the link below and choose a password. It works for {INVITATION_DAYS} days.",
    ]
    link = wall.password_link(guest, INVITATION_DAYS * DAY)
    mail.send(smtp, mail.compose(smtp, guest, subject, paragraphs, "Join", link))


def offer_reset(wall: Wall, smtp: Smtp, member: Member) -> None:
    paragraphs = [
        f"Someone asked to choose a new password for you in {member.group}.",
        "If that was you, use the link below within two hours. If not, you need do nothing.",
    ]
    link, subject = wall.password_link(member, 2 * HOUR), "Choose a new password"
    mail.send(smtp, mail.compose(smtp, member, subject, paragraphs, subject, link))


def send_daily(wall: Wall, smtp: Smtp, now: float | None = None) -> int:
    """Write to each person who has new unseen posts and had no email for 24 hours. Gives how many.

    A letter is recorded before it is sent, so a crash can lose one but never repeat one. One that
    the server puts off, or that it refuses for the sender's sake, stays due.
    """
    now = now or time.time()
    if datetime.fromtimestamp(now).hour < wall.settings.email_hour:
        return 0
    wall.seen.save()
    # An invitation that nobody took up may have gone to the wrong address.
    joined = "(password NOTNULL OR seen_at)"
    unseen = (
        "SELECT 1 FROM posts p WHERE p.group_id = m.group_id AND NOT deleted"
        " AND number > max(seen_version, mailed_version) AND member_id != m.id"
    )
    condition = f"daily AND email NOTNULL AND {joined} AND mailed_at <= ? AND EXISTS ({unseen})"
    due = members.where(wall.database, condition, now - DAY)
    if not due:
        return 0
    sent, record = 0, "UPDATE members SET mailed_at = ?, mailed_version = ? WHERE id = ?"
    with mail.connected(smtp) as server:
        for member in due:
            version = wall.posts.version(member.group_id)
            letter = _daily(wall, smtp, member, now)
            [before] = wall.database.rows(
                "SELECT mailed_at, mailed_version FROM members WHERE id = ?", member.id
            )
            if letter and wall.database.write(
                f"{record} AND mailed_at <= ? AND daily AND email = ?",
                *(now, version, member.id, now - DAY, member.email),
            ):
                try:
                    server.send_message(letter)
                    sent += 1
                except smtplib.SMTPSenderRefused:
                    wall.database.write(record, *before, member.id)
                    raise
                except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as error:
                    log.warning("The daily email to %s was refused: %s", member.email, error)
                    if _is_put_off(error):
                        retry = now - DAY + _RETRY_AFTER
                        wall.database.write(record, retry, before["mailed_version"], member.id)
    return sent


def _is_put_off(error: smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError) -> bool:
    """Codes below 500, as greylisting gives, ask for another try."""
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code < 500
    return all(code < 500 for code, _ in error.recipients.values())


def _daily(wall: Wall, smtp: Smtp, member: Member, now: float) -> EmailMessage | None:
    # With max(), SQLite takes `text` from each writer's latest post.
    writers = wall.database.rows(
        "SELECT name, count(*) AS posts, count(picture) AS pictures, max(number) AS latest, text"
        " FROM posts p JOIN members m ON m.id = member_id"
        " WHERE p.group_id = ?1 AND NOT deleted AND member_id != ?2"
        " AND number > (SELECT seen_version FROM members WHERE id = ?2)"
        " GROUP BY member_id ORDER BY posts DESC, latest DESC",
        *(member.group_id, member.id),
    )
    if not writers:
        return None
    subject = _news(writers)
    away = None if member.seen_at is None else now - member.seen_at
    paragraphs = [_greeting(member.group, away), f"{subject}."]
    latest = max(writers, key=lambda writer: writer["latest"])
    if latest["text"]:
        start = textwrap.wrap(latest["text"], 140, max_lines=1, placeholder="…")[0]
        paragraphs.append(f"{latest['name']} wrote: “{start}”")
    stop = f"{wall.address}/unsubscribe/{member.unsubscribe}"
    return mail.compose(smtp, member, subject, paragraphs, "Come and see", f"{wall.address}/", stop)


def _news(writers: list[sqlite3.Row]) -> str:
    """Such as "Ann and Bob sent 3 messages and a picture"."""
    names = [writer["name"] for writer in writers]
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} others"]
    pictures = sum(writer["pictures"] for writer in writers)
    messages = sum(writer["posts"] for writer in writers) - pictures
    amounts = [
        f"a {noun}" if count == 1 else f"{count:,} {noun}s"
        for count, noun in ((messages, "message"), (pictures, "picture"))
        if count
    ]
    return f"{_listed(names)} sent {_listed(amounts)}"


def _greeting(group: str, away: float | None) -> str:
    if away is None:
        return f"Everyone in {group} is looking forward to your first visit."
    if away < 48 * HOUR:
        return f"There is news in {group} since you last looked."
    days = int(away // DAY)
    if days < 14:
        return f"It is {days} days since you looked in on {group}."
    absence = f"{days // 7} weeks" if days < 61 else f"{days // 30} months"
    return f"You have been away from {group} for {absence}, and you are missed."


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))

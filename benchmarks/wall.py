"""A wall with 100,000 posts, and 200 members of one group connected while one posts each second."""

import asyncio
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.measuring import Row
from textscape.companions.wall import Settings, Wall, members, sessions

POSTS, CLIENTS, SECONDS = 100_000, 200, 10


def measure(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        cookies = _fill(folder)
        line = [sys.executable, "-m", "textscape", "wall", "serve", "--data", folder]
        line += ["--port", "0", "--no-picture-search"]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = urlsplit(server.stdout.readline().split()[-1]).port
                times = asyncio.run(_load(port, cookies))
            finally:
                server.terminate()
    for name, seconds in times.items():
        yield {
            "Step": name,
            "Count": f"{len(seconds):,}",
            "Median": f"{statistics.median(seconds) * 1000:.1f} ms",
            "Slowest": f"{max(seconds) * 1000:.0f} ms",
        }


def _fill(folder: str) -> list[str]:
    with Wall(folder, Settings(openverse=None)) as wall, wall.database.writing() as change:
        first, *rest = (members.Details(f"Person {n}", "cat", None) for n in range(CLIENTS))
        ids = [members.found_group(change, "Everyone", first, "")]
        ids += [members.add(change, 1, details, None) for details in rest]
        change.executemany(
            "INSERT INTO posts (group_id, member_id, number, version, at, fingerprint, text)"
            " VALUES (1, ?1, ?2, ?2, ?2, ?2, ?3)",
            [(ids[n % CLIENTS], n + 1, "A few words about the day. " * 5) for n in range(POSTS)],
        )
        change.execute("UPDATE groups SET version = ?", (POSTS,))
        return [sessions.start(change, member_id, "device") for member_id in ids]


class _Client:
    """Bare HTTP on one connection, so that 200 of them leave the processor to the server."""

    async def connect(self, port: int | None, cookie: str) -> "_Client":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port)
        self._headers = f"Host: wall\r\nCookie: wall-session={cookie}\r\nAccept: application/json"
        return self

    async def ask(self, line: str, form: str = "") -> str:
        body = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}"
        self._writer.write(f"{line} HTTP/1.1\r\n{self._headers}\r\n{body}\r\n\r\n{form}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        assert head.startswith("HTTP/1.1 200"), head
        return (await self._reader.readexactly(int(_find(r"length: (\d+)", head)))).decode()


async def _load(port: int | None, cookies: list[str]) -> dict[str, list[float]]:
    loads: list[float] = []
    acknowledgements: list[float] = []
    deliveries: list[float] = []
    sent: list[float] = []

    async def listen(cookie: str) -> None:
        client, seen = await _Client().connect(port, cookie), 0
        while seen < SECONDS:
            news = await client.ask(f"GET /news?after={POSTS + seen}")
            latest = int(_find(r'"version":(\d+)', news)) - POSTS
            deliveries.extend(time.perf_counter() - start for start in sent[seen:latest])
            seen = latest

    async def post() -> None:
        client = await _Client().connect(port, cookies[0])
        token = _find(r'name="token" value="(\w+)"', await client.ask("GET /"))
        for number in range(SECONDS):
            await asyncio.sleep(1)
            sent.append(time.perf_counter())
            await client.ask("POST /posts", f"token={token}&key={number}&text=Hello")
            acknowledgements.append(time.perf_counter() - sent[-1])

    async def load(delay: float) -> None:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        room = await (await _Client().connect(port, cookies[1])).ask("GET /")
        loads.append(time.perf_counter() - start)
        assert room.count("<article") == 30

    # Loads start at random moments, so that a busy server is sampled as often as an idle one.
    moments = random.Random(0)
    visits = (load(moments.uniform(1, SECONDS + 1)) for _ in range(200))
    await asyncio.gather(post(), *map(listen, cookies), *visits)
    return {
        "The room loads": loads,
        "A post is acknowledged": acknowledgements,
        "A post reaches a connected client": deliveries,
    }


def _find(pattern: str, text: str) -> str:
    return re.findall(pattern, text)[0]

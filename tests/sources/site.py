"""A web server for tests, which records what it is asked."""

import json
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl


class Site(ThreadingHTTPServer):
    """A page is a body, a (status, headers, body), or a function of the query that gives either."""

    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.url = pages, f"http://127.0.0.1:{self.server_port}"
        self.asked, self.times, self.headers = [], [], []


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        site.times.append(time.monotonic())
        site.headers.append(dict(self.headers))
        path, _, query = self.path.partition("?")
        page = site.pages.get(path, (404, {}, ""))
        page = page(dict(parse_qsl(query))) if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = json.dumps(body) if isinstance(body, dict | list) else body
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *arguments):
        pass

import signal
import socket
import subprocess
import sys

import httpx
import pytest
from starlette.applications import Starlette

from textscape.errors import TextscapeError
from textscape.server import loopback, serve


@pytest.fixture
def taken_port():
    with socket.create_server((loopback.HOST, 0)) as listener:
        yield listener.getsockname()[1]


def test_serve_answers_once_ready_opens_the_browser_and_returns_on_ctrl_c(news, monkeypatch):
    seen = []

    def open_browser(url):
        seen.append(url)
        signal.raise_signal(signal.SIGINT)

    def on_ready(url):
        seen.append(httpx.get(url, trust_env=False).raise_for_status().url)

    monkeypatch.setattr("webbrowser.open", open_browser)
    # A shell starts its background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        serve(news, port=0, on_ready=on_ready)
    finally:
        signal.signal(signal.SIGINT, before)
    ready, opened = seen
    assert ready == opened
    assert ready.host == "127.0.0.1"


def test_a_given_port_that_is_taken_is_an_error(news, taken_port):
    with pytest.raises(TextscapeError, match=f"Port {taken_port} is in use.*--port"):
        serve(news, port=taken_port, open_browser=False, on_ready=print)


def test_an_impossible_port_is_an_error(news):
    with pytest.raises(TextscapeError, match="no port 70000"):
        serve(news, port=70000, open_browser=False, on_ready=print)


def test_a_taken_default_port_is_passed_over(taken_port, monkeypatch):
    monkeypatch.setattr(loopback, "DEFAULT_PORT", taken_port)
    with loopback.running(Starlette(), port=None) as url:
        assert httpx.URL(url).port != taken_port


def test_importing_the_package_loads_no_web_framework():
    code = "import sys, textscape.server; print({'fastapi', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

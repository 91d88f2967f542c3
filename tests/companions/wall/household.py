"""What the wall's tests share: a browser without scripts, sample pictures and a mock Openverse."""

import io
import re
import secrets
from uuid import UUID

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from PIL import Image

from textscape.companions.wall import members, passwords, sessions

PASSWORD = "three short words"
MARKUP = '<img src=x onerror="alert(1)">&amp;{{7*7}}'[:40]


class Person:
    """Fills in forms through an HTTP client, as a browser would."""

    def __init__(self, client):
        self.client = client
        self.get = client.get

    def token(self):
        return re.search(r'name="token" value="(\w+)"', self.get("/").text)[1]

    def submit(self, path, files=None, token=None, **fields):
        return self.client.post(path, data={"token": token or self.token()} | fields, files=files)

    def say(self, text="", photo=None, key=None):
        files = {"photo": ("photo", photo)} if photo is not None else None
        return self.submit("/posts", files, text=text, key=key or secrets.token_hex())

    def start(self, link, group="The Parks", name="Ann"):
        token = re.search(r'name="token" value="(\w+)"', self.get(link).text)[1]
        return self.submit(
            link, token=token, group=group, name=name, animal="cat", password=PASSWORD
        )

    @property
    def inside(self):
        return 'id="composer"' in self.get("/").text


def enrol(wall, name, *, group=1, email=None, animal="cat"):
    """Add a member, or with a group's name found it, and give the cookies of a signed-in device."""
    details, password = members.Details(name, animal, email), passwords.hashed(PASSWORD)
    device = secrets.token_hex()
    with wall.database.writing() as change:
        join = members.found_group if isinstance(group, str) else members.add
        session = sessions.start(change, join(change, group, details, password), device)
    return {"wall-session": session, "wall-device": device}


def image(kind="JPEG", size=(64, 48), colour="teal", **options):
    encoded = io.BytesIO()
    Image.new("RGB", size, colour).save(encoded, kind, **options)
    return encoded.getvalue()


def mock_openverse():
    """Replies shaped like the examples in Openverse's API reference.

    Result 1 is mature, 2 has a broken thumbnail, and 3 has one that redirects.
    """
    app = FastAPI()
    app.state.requests, app.state.throttled = [], False

    @app.middleware("http")
    async def record(request, call_next):
        app.state.requests.append(request.url)
        if app.state.throttled:
            return JSONResponse({"detail": "Request was throttled."}, 429, {"Retry-After": "60"})
        return await call_next(request)

    @app.get("/v1/images/")
    def search(request: Request, q: str, page_size: int = 20):
        if page_size > 20:
            return JSONResponse({"detail": "page_size may not exceed 20"}, 401)
        results = [
            {
                "id": str(UUID(int=number, version=4)),
                "title": f"{q} {number}",
                "creator": None if number == 4 else "A maker",
                "license": "by",
                "license_version": "2.0",
                "attribution": f'"{q} {number}" by A maker is licensed under CC BY 2.0.',
                "foreign_landing_url": f"{request.base_url}landing" if number else "javascript:1",
                "url": f"{request.base_url}original",
                "thumbnail": f"{request.base_url}v1/images/{UUID(int=number, version=4)}/thumb/",
                "mature": number == 1,
            }
            for number in range(0 if q == "nothing" else page_size)
        ]
        paging = {"page_count": 1, "page_size": page_size, "page": 1}
        return {"result_count": len(results), "results": results} | paging

    @app.get("/v1/images/{identifier}/thumb/")
    def thumbnail(identifier: UUID):
        number = identifier.int % 256
        if number == 2:
            return JSONResponse({"detail": "Could not render thumbnail."}, 424)
        if number == 3:
            return RedirectResponse("/original")
        picture = image(size=(600, 400), colour=f"hsl({number * 47}, 50%, 55%)")
        return Response(picture, media_type="image/jpeg")

    return app

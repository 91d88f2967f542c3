"""Turns an upload into a picture that any browser shows: upright, small, and only pixels."""

import io
import threading
from contextlib import suppress
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageSequence
from pillow_heif import register_heif_opener

from textscape.errors import TextscapeError

MOST_BYTES = 25_000_000
MOST_PIXELS = 70_000_000
# For an animation, over all its frames.
MOST_MOVING_PIXELS = 120_000_000
MOST_FRAMES = 600
STILL_SIDE, MOVING_SIDE = 1600, 640
TOO_BIG = "That picture is too big to send. Please choose a smaller one."

_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "HEIF", "BMP")
# A decoded picture can take hundreds of megabytes.
_AT_ONCE = threading.Semaphore(2)

register_heif_opener()


class Picture(NamedTuple):
    data: bytes
    extension: str
    width: int
    height: int


def prepare(data: bytes) -> Picture:
    """A JPEG, or a GIF for an animation, with none of the original's metadata."""
    if len(data) > MOST_BYTES:
        raise TextscapeError(TOO_BIG)
    try:
        with _AT_ONCE, Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise TextscapeError(TOO_BIG)
            # A phone's JPEG or HEIC may hold further frames too, but they are not an animation.
            moving = image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False)
            return _moving(image) if moving else _still(image)
    except TextscapeError:
        raise
    except Image.DecompressionBombError:
        raise TextscapeError(TOO_BIG) from None
    except Exception as error:  # Decoders report a damaged file with many kinds of exception.
        raise TextscapeError(
            "That file is not a picture that can be shown here. Please choose another."
        ) from error


def _still(image: Image.Image) -> Picture:
    image.draft(None, (STILL_SIDE, STILL_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    plain = _plain(image, STILL_SIDE)
    encoded = io.BytesIO()
    plain.save(encoded, "JPEG", quality=85, progressive=True)
    return Picture(encoded.getvalue(), "jpg", *plain.size)


def _moving(image: Image.Image) -> Picture:
    count = getattr(image, "n_frames", 1)
    if count > MOST_FRAMES:
        raise TextscapeError(TOO_BIG)
    looping = {"loop": image.info["loop"]} if "loop" in image.info else {}
    frames, durations = [], []
    for frame in ImageSequence.Iterator(image):
        if count * frame.width * frame.height > MOST_MOVING_PIXELS:  # A GIF's frames can grow.
            raise TextscapeError(TOO_BIG)
        frames.append(_plain(frame, MOVING_SIDE).quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(frame.info.get("duration") or 100)
    encoded = io.BytesIO()
    frames[0].save(encoded, "GIF", append_images=frames[1:], duration=durations, **looping)
    return Picture(encoded.getvalue(), "gif", *frames[0].size)


def _plain(image: Image.Image, side: int) -> Image.Image:
    """The pixels alone, in sRGB on white, in a new image that has no metadata to pass on."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow clips 16-bit greys where it should scale them.
        image = image.point(lambda level: level / 256)
    clear = image.has_transparency_data
    small = image.convert("RGBA" if clear else "CMYK" if image.mode == "CMYK" else "RGB")
    small.thumbnail((side, side))
    mask = small.getchannel("A") if clear else None
    if profile:
        with suppress(ImageCms.PyCMSError):  # A browser ignores a broken profile too.
            srgb = ImageCms.createProfile("sRGB")
            small = ImageCms.profileToProfile(small, io.BytesIO(profile), srgb, outputMode="RGB")  # type: ignore[assignment]
    plain = Image.new("RGB", small.size, "white")
    plain.paste(small.convert("RGB"), mask=mask)
    return plain

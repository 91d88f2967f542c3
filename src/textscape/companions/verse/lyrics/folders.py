"""Where WordNet's files are, and fetching them when asked."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from textscape.errors import TextscapeError

SYSTEM = Path("/usr/share/wordnet")
# WordNet 3.0, as the NLTK project publishes it.
ADDRESS = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
SHA256 = "cbda5ea6eef7f36a97a43d4a75f85e07fccbb4f23657d27b4ccbc93e2646ab59"

_PARTS = ("noun", "verb", "adj", "adv")
FILES = (
    *(name for part in _PARTS for name in (f"index.{part}", f"data.{part}", f"{part}.exc")),
    "cntlist.rev",
)


def find_wordnet(named: str | os.PathLike[str] | None = None) -> Path:
    """The folder that the user names, or else the system's copy or a downloaded one."""
    if named is not None:
        folder = Path(named).expanduser()
        folder = folder / "dict" if (folder / "dict").is_dir() else folder
        if missing := _missing(folder):
            raise TextscapeError(
                f"{folder} has no {missing}. Give --wordnet the folder of WordNet's database, "
                "which holds index.noun and data.noun."
            )
        return folder.resolve()
    for folder in (SYSTEM, _downloaded()):
        if not _missing(folder):
            return folder.resolve()
    raise TextscapeError(
        "Related words need WordNet, and there is no copy here. Run `textscape verse download` "
        "(11 MB), install Debian's wordnet-base, or name a folder with --wordnet."
    )


def download_wordnet() -> Path:
    """Fetch WordNet into the user's cache. The folder appears only once it is whole and checked."""
    import pooch

    folder = _downloaded()
    if not _missing(folder):
        return folder
    pooch.get_logger().setLevel("WARNING")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as staging:
            unzip = pooch.Unzip(extract_dir="files")
            pooch.retrieve(ADDRESS, SHA256, "wordnet.zip", staging, processor=unzip)
            shutil.rmtree(folder, ignore_errors=True)
            Path(staging, "files", "wordnet").rename(folder)
    except (OSError, ValueError) as error:
        raise TextscapeError(
            f"Could not download WordNet from {ADDRESS}: {error} "
            "Try again, or name a folder that has it with --wordnet."
        ) from error
    return folder


def _downloaded() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "textscape", "wordnet")


def _missing(folder: Path) -> str | None:
    return next((name for name in FILES if not (folder / name).is_file()), None)

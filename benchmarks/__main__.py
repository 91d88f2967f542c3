"""Runs the benchmarks: each is a module here with a `measure(data)` that yields table rows."""

import argparse
import os
import platform
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measuring import measured

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"
# A benchmark's tables stand between two comments, of which the first names it.
_PLACE = r"(<!-- ({name}) -->\n).*?(<!-- end -->)"


def main() -> None:
    known = placed(PAGE.read_text("utf-8"))
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"by default, all of {', '.join(known)}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--write", action="store_true", help=f"put the tables in {PAGE.name}")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in known and not Path(__file__).with_stem(name).exists():
            parser.error(f"no benchmark is called {name}")

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in arguments.names or known:
        # In a new process, so that no peer's threads or memory outlast its benchmark.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            text = process.submit(measured, name, arguments.data).result()
        print(f"\n## {name}\n\n{text}", flush=True)
        if arguments.write:
            PAGE.write_text(with_tables(PAGE.read_text("utf-8"), name, text), "utf-8")


def placed(page: str) -> list[str]:
    """The benchmarks that have a place on the page."""
    return [found[2] for found in re.finditer(_PLACE.format(name=r"\w+"), page, re.DOTALL)]


def with_tables(page: str, name: str, text: str) -> str:
    place = re.compile(_PLACE.format(name=name), re.DOTALL)
    return place.sub(lambda found: f"{found[1]}\n{text}\n{found[3]}", page)


if __name__ == "__main__":
    main()

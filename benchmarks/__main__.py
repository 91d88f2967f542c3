"""Runs the benchmarks: each is a module here with a `measure(data)` that yields table rows."""

import argparse
import os
import pkgutil
import platform
from importlib import import_module
from pathlib import Path

_SUPPORT = {"__main__", "corpora", "measuring", "peers"}


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if module.name not in _SUPPORT]
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; by default, all")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no benchmark is called {', '.join(unknown)}")

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in arguments.names or known:
        module = import_module(f"benchmarks.{name}")
        print(f"\n## {name}\n\n{module.__doc__}\n")
        header: list[str] = []
        for row in module.measure(arguments.data):
            if list(row) != header:
                print(end="\n" if header else "")
                header = list(row)
                print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
            print(f"| {' | '.join(map(str, row.values()))} |", flush=True)


if __name__ == "__main__":
    main()

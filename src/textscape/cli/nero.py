"""`textscape nero`: train robot teams by neuro-evolution, and send them to battle."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter, validators

from textscape.cli.options import Json, NoOpen, Port
from textscape.cli.terminal import print_json, say
from textscape.errors import counted

app = App(name="nero", help="A game in which you train robots by neuro-evolution.")

Folder = Annotated[
    Path | None,
    Parameter(name="--teams", help="The folder of teams. By default, one in your data folder."),
]
Seed = Annotated[
    int, Parameter(help="The same seed gives the same result.", validator=validators.Number(gte=0))
]
Times = Annotated[int, Parameter(validator=validators.Number(gte=1))]


@app.command(sort_key=0)
def play(
    *, team: str | None = None, folder: Folder = None, port: Port = None, no_open: NoOpen = False
) -> None:
    """Train and battle in the browser.

    Parameters
    ----------
    team
        The team to resume or make. By default, the one that was trained last.
    """
    from textscape.companions.nero import Teams
    from textscape.companions.nero.game import Game
    from textscape.companions.nero.server import create_app
    from textscape.server.loopback import run

    with _compiling():
        game = Game(Teams(folder), team)
    run(
        create_app(game),
        port=port,
        open_browser=not no_open,
        on_ready=lambda url: say(f"NERO is at {url}  Press Ctrl-C to stop."),
    )


@app.command(sort_key=1)
def train(
    curriculum: str,
    /,
    *,
    team: str | None = None,
    folder: Folder = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Train a team from a curriculum, with no browser. An interrupted run carries on.

    Parameters
    ----------
    curriculum
        A TOML file, or one that is shipped: approach, circle, soldier or walls.
    team
        The team to train further, or to make. By default, the curriculum's name.
    """
    from textscape.companions.nero import Teams, read_curriculum

    course = read_curriculum(curriculum)
    name = team or Path(curriculum).stem
    lessons = []
    with _compiling(), Teams(folder).open(name, course.sensors, seed) as opened:
        for lesson in opened.follow(course):
            best, mean = opened.marks()
            say(f"{lesson.name}: best {best:.0f} and mean {mean:.0f} out of 100.")
            lessons.append({"name": lesson.name, "ticks": lesson.ticks, "best": best, "mean": mean})
    say(f"Saved {opened.path}")
    if json:
        ticks = opened.training.ticks
        print_json({"team": name, "file": opened.path, "ticks": ticks, "lessons": lessons})


@app.command(sort_key=2)
def battle(
    first: str,
    second: str = "untrained",
    /,
    *,
    mode: Literal["elimination", "capture"] = "elimination",
    battles: Times = 1,
    folder: Folder = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Set two squads against each other.

    Parameters
    ----------
    first
        A team, or a mix such as scouts:20,snipers:30.
    second
        The same, for the other side.
    mode
        In capture, a side also wins by holding the other's base.
    battles
        How many to fight, each with the next seed.
    """
    from textscape.companions.nero import Teams, fight

    teams, names = Teams(folder), (first, second)
    results = []
    with _compiling():
        for number in range(seed, seed + battles):
            outcome = fight(teams.squads(first, second, number), mode, number)
            results.append({"seed": number} | outcome._asdict())
            if not json:
                verdict = "A draw" if outcome.winner is None else f"{names[outcome.winner]} wins"
                left, right = outcome.survivors
                ending = f"by {outcome.reason} after {counted(outcome.ticks, 'tick')}"
                print(f"{verdict} {ending}, with {left} left against {right}.")
    wins = [sum(result["winner"] == side for result in results) for side in (0, 1)]
    if json:
        print_json({"wins": wins, "draws": battles - sum(wins), "battles": results})
    elif battles > 1:
        print(f"{first} {wins[0]}, {second} {wins[1]}")


@app.command(sort_key=3)
def benchmark(
    task: Literal["xor", "double-pole", "double-pole-no-velocities"],
    /,
    *,
    runs: Times = 100,
    champions: Path | None = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Count the evaluations that the game's NEAT needs for the NEAT paper's problems.

    Parameters
    ----------
    task
        The problem.
    runs
        How many times to solve it, each with the next seed.
    champions
        The folder for the winning networks. By default, one in your data folder.
    """
    from textscape.companions import nero

    champions = champions or nero.Teams().folder / "champions"
    with _compiling():
        summary = nero.benchmark(task, runs, champions, seed)
    say(f"The champions are in {champions}")
    if json:
        print_json(summary)
    else:
        mean = summary["mean_evaluations"]
        print(f"Solved {summary['solved']} of {runs}, in {mean:,.0f} evaluations on average.")


@contextmanager
def _compiling() -> Iterator[None]:
    from textscape.numerics.kernel import when_compiling

    with when_compiling(lambda: say("Compiling for this machine. This happens only once.")):
        yield

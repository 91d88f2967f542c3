"""ScoreRank's refinements."""

from dataclasses import dataclass

from textscape.errors import TextscapeError


@dataclass(frozen=True, kw_only=True)
class Votes:
    """How matches become votes. The defaults are plain ScoreRank.

    Attributes
    ----------
    match_votes
        One vote a match, split by the score, so that 0-0 counts and 8-0 is not twice 4-0.
    home_away
        Rate each team at home and away separately.
    shots
        The share of votes, from 0 to 1, that comes from shots on target in place of goals.
    attack_defence
        Rate each team's attack and defence separately.
    half_life
        The days after which a match counts half.
    window
        Use this many of each league's latest matches. By default, one season.
    short_window
        Average with the ratings from this many of each league's latest matches.
    join_leagues
        Put leagues that are tied by promotion or cup matches in one graph.
    damping
        The share of its rating that a team passes on.
    """

    match_votes: bool = False
    home_away: bool = False
    shots: float = 0.0
    attack_defence: bool = False
    half_life: float | None = None
    window: int | None = None
    short_window: int | None = None
    join_leagues: bool = False
    damping: float = 0.8

    def __post_init__(self) -> None:
        for name, sound, expected in (
            ("shots", 0 <= self.shots <= 1, "from 0 to 1"),
            ("damping", 0 <= self.damping <= 0.99, "from 0 to 0.99"),
            ("half_life", self.half_life is None or self.half_life >= 1, "of 1 or more"),
            ("window", self.window is None or self.window >= 1, "of 1 or more"),
            ("short_window", self.short_window is None or self.short_window >= 1, "of 1 or more"),
        ):
            if not sound:
                flag, value = name.replace("_", "-"), getattr(self, name)
                raise TextscapeError(f"--{flag} is {value}. Give a number {expected}.")


PLAIN = Votes()
REFINEMENTS = {
    "--match-votes": Votes(match_votes=True),
    "--home-away": Votes(home_away=True),
    "--shots 0.5": Votes(shots=0.5),
    "--shots 1": Votes(shots=1),
    "--attack-defence": Votes(attack_defence=True),
    "--half-life 180": Votes(half_life=180),
    "--short-window 100": Votes(short_window=100),
    "--join-leagues": Votes(join_leagues=True),
}

"""Who plays what, under which house rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.errors import RefereeError
from referee.rules.house import House

GameName = Literal["taboo", "relay"]
LONGEST_NAME = 30
MOST_PLAYERS = 40
MOST_COOPERATING = 5
TEAM_NAMES = ("Owls", "Foxes")
SEPARATOR = re.compile("[,;，\n]")  # between typed names


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...]

    def joined_by(self, player: str) -> "Team":
        return Team(self.name, (*self.players, player))

    def without(self, player: str) -> "Team":
        return Team(self.name, tuple(name for name in self.players if name != player))


@dataclass(frozen=True)
class Setup:
    game: GameName
    teams: tuple[Team, ...]  # a single team plays co-operative Relay
    house: House = field(default_factory=House)
    decks: tuple[str, ...] = ()  # names or files; none means the game's built-in decks
    difficulties: tuple[str, ...] = ()  # none means all

    def __post_init__(self) -> None:
        check_names([team.name for team in self.teams], "team")
        check_names(self.players, "player")
        count = len(self.players)
        if count < 2:
            raise RefereeError("A game needs at least two players.")
        if self.game == "taboo" and (len(self.teams) != 2 or count < 4):
            raise RefereeError("Taboo needs two teams of two or more. With two or three players, try Relay.")
        if len(self.teams) not in (1, 2):
            raise RefereeError("Relay needs one team or two.")
        if self.game == "relay" and (len(self.teams) == 1) != (count <= MOST_COOPERATING):
            raise RefereeError(f"Relay is one team for five players or fewer and two for six or more; you are {count}.")
        for team in self.teams:
            if len(team.players) < self.smallest_team:
                raise RefereeError(f"{team.name} needs at least {self.smallest_team} players.")

    @property
    def players(self) -> tuple[str, ...]:
        return players_of(self.teams)

    @property
    def smallest_team(self) -> int:
        return 3 if self.game == "relay" and not self.house.lone_performer else 2


def players_of(teams: Sequence[Team]) -> tuple[str, ...]:
    return tuple(player for team in teams for player in team.players)


def typed_names(listed: str) -> list[str]:
    return [" ".join(name.split()) for name in SEPARATOR.split(listed) if name.strip()]


def check_names(names: Sequence[str], what: str) -> None:
    if len(names) > MOST_PLAYERS:
        raise RefereeError(f"There is room for {MOST_PLAYERS} {what}s, not {len(names)}.")
    folded = [name.strip().casefold() for name in names]
    for name, plain in zip(names, folded, strict=True):
        if not plain or len(name) > LONGEST_NAME or any(_is_control(letter) for letter in name):
            raise RefereeError(f"A {what}'s name needs 1 to {LONGEST_NAME} printable characters, not {name[:40]!r}.")
        if folded.count(plain) > 1:
            raise RefereeError(f"Two {what}s are called {name}. Add an initial to one of them.")


def _is_control(letter: str) -> bool:
    return letter < " " or "\x7f" <= letter < "\xa0" or "\ud800" <= letter <= "\udfff"


def split(game: GameName, players: Sequence[str]) -> tuple[Team, ...]:
    """The players in as many teams as the game wants for that number, picked alternately."""
    if game == "relay" and len(players) <= MOST_COOPERATING:
        return (Team(TEAM_NAMES[0], tuple(players)),)
    return tuple(Team(name, tuple(players[index::2])) for index, name in enumerate(TEAM_NAMES))

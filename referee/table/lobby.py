"""The set-up as it is being made. It may be short of players, but nothing in it is ever malformed."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from referee import decks
from referee.errors import RefereeError
from referee.game.pack import BUILT_IN
from referee.rules import House, Refused, Setup, Team
from referee.rules.setup import MOST_COOPERATING, TEAM_NAMES, GameName, check_names, players_of, split, typed_names
from referee.store.codec import decode, encode
from referee.store.settings import Settings
from referee.table import library

_TITLES = {"taboo": "Taboo", "relay-action": "Action", "relay-sketch": "Sketch"}
_FEWEST = {"taboo": 4, "relay": 2}


class Lobby:
    def __init__(self, settings: Settings) -> None:
        self.draft = settings
        self.kept = library.kept()
        self._named = [deck for deck in settings.decks if deck not in _TITLES and deck not in self.kept]
        self._decks_of: dict[GameName, tuple[str, ...]] = {}
        self._team_names = list(TEAM_NAMES)
        self.seat(settings.teams)

    @property
    def players(self) -> list[str]:
        return list(players_of(self.draft.teams))

    @property
    def decks(self) -> tuple[str, ...]:
        return self.draft.decks or BUILT_IN[self.draft.game]

    def setup(self) -> Setup:
        """Raises RefereeError with what is still wanted."""
        draft = self.draft
        if (short := _FEWEST[draft.game] - len(self.players)) > 0:
            more = " more" if self.players else ""
            raise RefereeError(f"Add {short}{more} player{'s' * (short > 1)} to play {draft.game.title()}.")
        return Setup(draft.game, draft.teams, draft.house, draft.decks, draft.difficulties)

    def seat(self, teams: Sequence[Team]) -> None:
        """These teams, or as many as the game wants for their players."""
        for index, team in enumerate(teams[:2]):
            self._team_names[index] = team.name
        if self._team_names[0].casefold() == self._team_names[1].casefold() and len(teams) == 1:
            self._team_names[1] = next(name for name in TEAM_NAMES if name.casefold() != teams[0].name.casefold())
        wanted = split(self.draft.game, players_of(teams))
        self.draft = replace(self.draft, teams=tuple(teams) if len(teams) == len(wanted) else self._renamed(wanted))

    def choose_game(self, game: GameName) -> None:
        self._decks_of[self.draft.game] = self.draft.decks
        self.draft = replace(self.draft, game=game, decks=self._decks_of.get(game, ()))
        self.seat(self.draft.teams)

    def add(self, listed: str) -> None:
        """Names with commas between them; with none, a guest. Each joins the smaller team."""
        names = typed_names(listed)
        taken = {player.casefold() for player in self.players}
        names = names or [next(f"Player {n}" for n in count(len(taken) + 1) if f"player {n}" not in taken)]
        check_names([*self.players, *names], "player")
        for name in names:
            teams = list(self.draft.teams)
            index = min(range(len(teams)), key=lambda index: len(teams[index].players))
            teams[index] = teams[index].joined_by(name)
            self.seat(teams)

    def remove(self, player: str) -> None:
        self.seat([team.without(player) for team in self.draft.teams])

    def move(self, player: str) -> None:
        """To the other team."""
        if len(self.draft.teams) == 2 and player in self.players:
            teams = self.draft.teams
            self.seat([team.without(player) if player in team.players else team.joined_by(player) for team in teams])

    def shuffle(self) -> None:
        self.seat(self._renamed(split(self.draft.game, random.sample(self.players, len(self.players)))))

    def name_team(self, number: int, name: str) -> None:
        name = " ".join(name.split())
        teams = [replace(team, name=name) if at == number else team for at, team in enumerate(self.draft.teams)]
        check_names([team.name for team in teams], "team")
        self.seat(teams)

    def pick_deck(self, deck: str, wanted: bool) -> None:
        if deck not in self._offered():
            raise Refused("There is no such deck.")
        picked = tuple(each for each in self._offered() if (wanted if each == deck else each in self.decks))
        if not picked:
            raise Refused("Keep at least one deck.")
        self.draft = replace(self.draft, decks=picked)

    def deck_kept(self, path: str) -> None:
        """Whoever brings cards wants to see them, so they are not lost among a thousand built-in ones."""
        self.kept = library.kept()
        own = [deck for deck in self.decks if deck not in _TITLES and deck != path]
        self.draft = replace(self.draft, decks=(*own, path))

    def forget_deck(self, path: str) -> None:
        library.forget(path)
        self.kept = library.kept()
        self._named = [deck for deck in self._named if deck != path]
        self._decks_of = {game: tuple(set(picked) - {path}) for game, picked in self._decks_of.items()}
        self.draft = replace(self.draft, decks=tuple(deck for deck in self.draft.decks if deck != path))

    def pick_difficulty(self, difficulty: str, wanted: bool) -> None:
        now = self.draft.difficulties or decks.DIFFICULTIES
        picked = tuple(each for each in decks.DIFFICULTIES if (wanted if each == difficulty else each in now))
        if not picked:
            raise Refused("Keep at least one difficulty.")
        self.draft = replace(self.draft, difficulties=() if picked == decks.DIFFICULTIES else picked)

    def change_house(self, changes: object) -> None:
        """With no changes, back to the usual rules."""
        values = encode(self.draft.house) | changes if isinstance(changes, dict) else {}
        self.draft = replace(self.draft, house=decode(House, values))

    def view(self) -> dict[str, Any]:
        draft = self.draft
        return {
            "game": draft.game,
            "teams": [encode(team) for team in draft.teams],
            "suggest_relay": 2 <= len(self.players) <= MOST_COOPERATING,
            "decks": [
                {"id": deck, "title": _TITLES.get(deck) or Path(deck).stem, "on": deck in self.decks}
                | {"own": deck not in _TITLES, "kept": deck in self.kept}
                for deck in self._offered()
            ],
            "difficulties": {each: each in (draft.difficulties or each) for each in decks.DIFFICULTIES},
            "house": [rule for rule in draft.house.describe() if rule["game"] in (draft.game, "both")],
            "problem": self._problem(),
            "most_bytes": decks.MAX_BYTES,
        }

    def _offered(self) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN[self.draft.game], *self._named, *self.kept, *self.draft.decks]))

    def _renamed(self, teams: Sequence[Team]) -> tuple[Team, ...]:
        return tuple(Team(name, team.players) for name, team in zip(self._team_names, teams, strict=False))

    def _problem(self) -> str:
        try:
            self.setup()
        except RefereeError as error:
            return str(error)
        return ""

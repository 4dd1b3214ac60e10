"""What each key and typed command does."""

from typing import get_args

from referee.errors import RefereeError
from referee.game import Session
from referee.game.actions import Verb
from referee.views import View

# A key does the first of its actions that is open now.
KEYS: dict[str, dict[str, str]] = {
    "enter": {"resume": "resume", "ready": "ready", "go": "go", "answer": "answer now", "next": "go on"},
    "c": {"correct": "correct", "stolen": "right"},
    "b": {"buzz": "buzz", "foul": "foul", "wrong": "wrong"},
    "p": {"pass": "pass", "swap": "swap"},
    "u": {"undo": "undo"},
    "space": {"resume": "resume", "pause": "pause"},
    "tab": {"choose": "someone else"},
    "r": {"hold": "review"},
    "n": {"rematch": "rematch"},
}
AMENDS = {
    "taboo": {"c": "correct", "b": "buzz", "p": "pass", "v": "void"},
    "relay": {"c": "correct", "s": "stolen", "m": "missed", "v": "void"},
}
COMMANDS = "join NAME [TEAM], sit out NAME, leave NAME, choose NAME, voice NAME, amend CARD OUTCOME [TIMER], end"


class Controls:
    def __init__(self, session: Session) -> None:
        self.quit = False
        self.typing: str | None = None  # the command so far, after ":"
        self._session = session
        self._selected = (0, 0)  # (turn, card) in the review

    def press(self, key: str) -> str | None:
        """Returns why it did nothing, if there is something to say."""
        if self.typing is not None:
            return self._type(self.typing, key)
        key, view = key.lower(), self._session.view()
        if key == "q":
            self.quit = True
        elif key == ":":
            self.typing = ""
        elif view["roll_call"]:
            return self._send({"enter": "skip_player", "s": "skip_roll_call"}.get(key))
        elif game := view["game"]:
            return self._in_review(key, game) if game["review"] else self._in_play(key, game)
        return None

    def command(self, line: str) -> str | None:
        """A key's name, an action's, or one of COMMANDS."""
        verb, _, rest = " ".join(line.split()).partition(" ")
        verb, game = verb.lower(), self._session.view()["game"]
        if verb == "sit" and rest.lower().startswith("out "):
            verb, rest = "sit_out", rest[4:]
        if not rest and verb != ":" and (len(verb) <= 1 or verb in (*KEYS, "up", "down", "quit")):
            return self.press({"": "enter", "quit": "q"}.get(verb, verb))
        if game and verb in ("join", "sit_out", "leave", "choose", "voice"):
            return self._about_player(verb, rest, game)
        if game and verb == "amend":
            return self._amend(rest.lower().split(), game)
        return self._send(verb) if verb in get_args(Verb) and not rest else f"Not a command. Try: {COMMANDS}"

    def selected(self, game: View) -> int:
        """The card that keys change in the review: at first the last, which a late press was meant for."""
        cards = game["review"]["cards"]
        if self._selected[0] == game["review"]["turn"] and self._selected[1] < len(cards):
            return self._selected[1]
        return len(cards) - 1

    def _type(self, typed: str, key: str) -> str | None:
        if key in ("enter", "escape"):
            self.typing = None
            return self.command(typed) if key == "enter" and typed.strip() else None
        letter = " " if key == "space" else key if len(key) == 1 else ""
        self.typing = typed[:-1] if key == "backspace" else (typed + letter)[:100]
        return None

    def _in_play(self, key: str, game: View) -> str | None:
        verb = next((verb for verb in KEYS.get(key, ()) if verb in game["actions"]), None)
        if verb != "choose":
            return self._send(verb, deal=game["deal"])
        team = game["teams"][game["turn"]["team"]]
        players = [player for player in team["players"] if player not in team["resting"]]
        return self._send(verb, player=players[(players.index(game["turn"]["player"]) + 1) % len(players)])

    def _in_review(self, key: str, game: View) -> str | None:
        cards, index = game["review"]["cards"], self.selected(game)
        step = {"up": -1, "k": -1, "down": 1, "j": 1}.get(key, 0)
        self._selected = (game["review"]["turn"], (index + step) % len(cards))
        play = cards[index]
        if key in AMENDS[game["game"]]:
            return self._send("amend", deal=play["deal"], outcome=AMENDS[game["game"]][key])
        if key.isdecimal() and game["game"] == "relay":
            return self._send("amend", deal=play["deal"], outcome="correct", timer=int(key) - 1)
        if key == "l":
            moments = [*(doubt["moment"] for doubt in play["doubts"]), play["moment"]]
            self._send("hold")
            return None if moments[0] and self._session.replay(moments[0]) else "There is no sound for that card."
        return self._send("hold") if step else self._in_play(key, game)

    def _about_player(self, verb: str, name: str, game: View) -> str | None:
        teams = game["teams"]
        team = min(range(len(teams)), key=lambda index: len(teams[index]["players"]))
        named = [index for index, each in enumerate(teams) if name.casefold().endswith(f" {each['name'].casefold()}")]
        if verb == "join" and named:
            name = name[: -len(teams[named[0]]["name"]) - 1]
        known = {player.casefold(): (player, index) for index, each in enumerate(teams) for player in each["players"]}
        name, team = known.get(name.casefold(), (name, team))
        if verb != "voice":
            return self._send(verb, player=name, team=named[0] if named else team)
        if name.casefold() not in known:
            return "Nobody of that name is playing."
        try:
            self._session.roll_call([name])
        except RefereeError as error:
            return str(error)
        return None

    def _amend(self, words: list[str], game: View) -> str | None:
        cards = game["sheet"][-1]["cards"] if game["sheet"] else []
        numbers = [int(word) - 1 for word in words[::2] if word.isdecimal() and len(word) < 4]
        if len(words) not in (2, 3) or len(numbers) != len(words) - 1 or numbers[0] not in range(len(cards)):
            return "After a turn, give the card's number in the review and its outcome, as in: amend 2 void"
        timer = numbers[1] if numbers[1:] else None
        return self._send("amend", deal=cards[numbers[0]]["deal"], outcome=words[1], timer=timer)

    def _send(self, verb: str | None, **details: object) -> str | None:
        return self._session.send({"do": verb, **details}) if verb else None


def hints(view: View) -> list[tuple[str, str]]:
    """The keys that do something now, with what."""
    game = view["game"]
    if not game:
        return [("enter", "skip this player"), ("s", "skip the roll call"), ("q", "quit")]
    shown = {key: next((verbs[verb] for verb in verbs if verb in game["actions"]), "") for key, verbs in KEYS.items()}
    if game["stage"] == "look_away" and not game["turn"]["timer"] and not game["paused"]:
        shown["enter"] = "show the card"
    if game["review"]:
        shown |= {"r": "wait", "up/down": "pick a card", **AMENDS[game["game"]]}
        shown |= {"s": ""} if len(game["teams"]) == 1 else {}
        shown |= {"1-9": "timer" * (game["game"] == "relay"), "l": "listen" * view["listening"]}
    shown |= {":": "players, end" * ("join" in game["actions"]), "q": "quit"}
    return [(key, label) for key, label in shown.items() if label]

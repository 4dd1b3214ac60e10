"""The laptop's view, drawn. Everything from a view goes in as `Text`, never as markup."""

from math import ceil

from rich import box
from rich.align import Align
from rich.console import Group, RenderableType
from rich.layout import Layout
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from referee.cli.terminal import text
from referee.cli.terminal.controls import COMMANDS, Controls, hints
from referee.views import View

_COLOURS = {"correct": "green", "stolen": "green", "buzz": "red", "pass": "yellow"}
_SIDES = {"green": "green", "purple": "magenta"}
_BAR = 30
_AROUND_REVIEW = 13  # rows that the review leaves for the rest of the screen


def draw(view: View, controls: Controls, message: str, height: int) -> RenderableType:
    game = view["game"]
    top = [_scores(game), _clock(game)] if game else []
    middle = _game(view, controls, height) if game else _roll_call(view["roll_call"]) if view["roll_call"] else []
    notices = [_line(notice, "yellow") for notice in view["notices"]]
    footer = Group(_line(message or view["caption"]["text"], "bold red" if message else "italic"), _ear(view))
    layout = Layout()
    layout.split_column(
        Layout(Group(*top), size=2),
        Layout(Align.center(Group(*middle, *notices), vertical="middle")),
        Layout(Group(footer, _keys(view, controls)), size=4),
    )
    return layout


def _line(words: str, style: str = "") -> Text:
    return Text(text.printable(words), style, justify="center")


def _scores(game: View) -> Text:
    turn = game["turn"]
    line = _line("")
    for index, team in enumerate(game["teams"]):
        playing = index == turn["team"] and not game["result"]
        line.append(text.printable(f" {team['name']} {team['score']} "), "bold reverse" if playing else "bold")
        line.append("  ")
    return line.append("Tie-break" if turn["tie_break"] else f"Round {turn['round']} of {turn['rounds']}", "dim")


def _clock(game: View) -> Text:
    clock = game["clock"]
    if clock is None:
        return Text()
    urgent = game["stage"] in ("turn", "timer", "steal", "answer") and clock["left"] <= min(10, clock["total"] / 3)
    return _line(f"{_bar(clock['left'] / (clock['total'] or 1), _BAR)} {ceil(clock['left']):>2} s", "red" * urgent)


def _bar(share: float, width: int) -> str:
    full = ceil(min(1.0, share) * width)
    return "█" * full + "░" * (width - full)


def _game(view: View, controls: Controls, height: int) -> list[RenderableType]:
    game = view["game"]
    if game["result"]:
        return [_line(game["result"]["text"], "bold reverse"), Text(), _sheet(game, height - _AROUND_REVIEW)]
    parts: list[RenderableType] = [_line(game["prompt"], "bold")]
    if game["paused"]:
        parts = [_line("PAUSED", "bold reverse"), _line(game["paused_why"]), *parts]
    if game["review"]:
        return [*parts, _review(game, controls.selected(game), height - _AROUND_REVIEW)]
    if game["stage"] == "ready":
        how = "say “I'm ready”, or press Enter" if view["listening"] else "press Enter when you are ready"
        parts += [_line(f"{game['turn']['player']}, {how}."), Text(), *map(_team, game["teams"])]
    elif game["game"] == "relay":
        parts.append(_timers(game["turn"]))
    if game["card"]:
        parts.append(_card(game["card"]))
    if game["rulings"]:
        last = game["rulings"][-1]
        parts.append(_line(text.ruling(last), f"bold {_COLOURS.get(last['outcome'], '')}"))
    return parts


def _team(team: View) -> Text:
    names = [name + " (sitting out)" * (name in team["resting"]) for name in team["players"]]
    return _line(f"{team['name']}: {', '.join(names)}", "dim")


def _timers(turn: View) -> Text:
    line = _line("")
    for index, (name, worth) in enumerate(zip(turn["performers"], turn["worth"], strict=True)):
        line.append(text.printable(f" {name} +{worth} "), "reverse" if index == turn["timer"] else "dim")
    return line


def _card(card: View) -> RenderableType:
    colour = _SIDES[card["side"]] if card["kind"] == "taboo" else "cyan"
    forbidden = [Text(), *map(_line, card["taboo"])] if card["taboo"] else []
    title = {"taboo": card["side"], "action": "act it", "sketch": "draw it"}[card["kind"]]
    words = Group(_line(card["answer"].upper(), f"bold {colour}"), *forbidden)
    return Align.center(Panel(words, box.HEAVY, title=title, border_style=colour, width=44, padding=(1, 2)))


def _review(game: View, selected: int, rows: int) -> RenderableType:
    table = Table(box=box.SIMPLE, show_header=False)
    teams = [team["name"] for team in game["teams"]]
    cards = list(enumerate(game["review"]["cards"]))
    for index, play in cards[max(0, selected + 1 - max(rows, 1)) :][: max(rows, 1)]:
        cells = [f"{'>' if index == selected else ' '} {index + 1}", play["card"]["answer"]]
        cells += [text.OUTCOMES[play["outcome"]], text.earned(teams, play["points"]), "; ".join(text.remarks(play))]
        style = f"{_COLOURS.get(play['outcome'], '')} {'reverse' * (index == selected)}"
        table.add_row(*(Text(text.printable(cell)) for cell in cells), style=style.strip())
    return Align.center(table)


def _sheet(game: View, rows: int) -> RenderableType:
    names = (Text(text.printable(team["name"])) for team in game["teams"])
    table = Table(box=box.SIMPLE)
    for heading in (Text("Turn"), Text("Player"), *names):
        table.add_column(heading)
    for turn in game["sheet"][-max(rows, 1) :]:
        table.add_row(str(turn["turn"]), Text(text.printable(turn["player"])), *map(str, turn["totals"]))
    return Align.center(table)


def _roll_call(roll: View) -> list[RenderableType]:
    names = "   ".join(name + " ✓" * (name in roll["heard"]) for name in roll["players"])
    return [
        _line("Roll call, so that the referee knows your voices", "dim"),
        _line(f"{roll['player']}, read this aloud:", "bold"),
        Align.center(Panel(_line(roll["line"], "bold"), width=56, padding=(1, 2))),
        _line(_bar(roll["progress"], _BAR)),
        _line(names),
    ]


def _ear(view: View) -> Text:
    if not view["listening"]:
        return _line("Not listening: play by keys", "dim")
    heard = view["heard"]
    said = f"   {heard['speaker'] or 'Heard'}: “{heard['text']}”{'?' * (heard['kind'] == 'doubt')}" if heard else ""
    return _line(f"Microphone {_bar(view['level'], 12)}{said}", "dim")


def _keys(view: View, controls: Controls) -> RenderableType:
    if controls.typing is not None:
        return Group(Text(f":{text.printable(controls.typing)}█"), Text(COMMANDS, "dim", no_wrap=True))
    line = _line("")
    for key, label in hints(view):
        line.append(f"[{key}]", "bold").append(f" {label}".replace(" ", "\N{NO-BREAK SPACE}") + "  ")
    return line

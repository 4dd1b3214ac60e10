"""A line for each happening, for a pipe, a log or a screen reader."""

from collections.abc import Iterator

from referee.cli.terminal import text
from referee.views import View


def happenings(before: View | None, view: View) -> Iterator[str]:
    before = before or {"notices": [], "listening": False, "roll_call": None, "game": None, "caption": None}
    yield from (f"Notice: {notice}" for notice in view["notices"] if notice not in before["notices"])
    if view["listening"] != before["listening"]:
        yield "Listening." if view["listening"] else "Not listening."
    roll, heard = view["roll_call"], view["heard"]
    if roll and roll["player"] != (before["roll_call"] or {}).get("player"):
        yield f"Roll call: {roll['player']}, read this aloud: {roll['line']}"
    if heard and heard["kind"] == "command" and heard != before.get("heard"):
        yield f"Heard: {heard['text']}"
    if view["game"]:
        yield from _in_the_game(before["game"] or {}, view["game"])
    if view["caption"]["text"] and view["caption"] != before["caption"]:
        yield f"Referee: {view['caption']['text']}"


def _in_the_game(before: View, game: View) -> Iterator[str]:
    def changed(*keys: str) -> bool:
        return any(before.get(key) != game[key] for key in keys)

    known = {(ruling["deal"], ruling["outcome"]) for ruling in before.get("rulings", ())}
    if before.get("stage") not in (None, "ready", "over"):
        yield from (text.ruling(each) for each in game["rulings"] if (each["deal"], each["outcome"]) not in known)
    if before and text.score(before) != text.score(game):
        yield f"Score: {text.score(game)}"
    if before.get("paused", False) != game["paused"]:
        yield f"Paused. {game['paused_why']}".strip() if game["paused"] else "Resumed."
    if before and _teams(before) != _teams(game):
        yield f"Teams: {_teams(game)}"
    if changed("stage", "prompt"):
        yield f"{game['stage'].replace('_', ' ').capitalize()}: {game['prompt']}"
    if game["card"] and changed("card", "deal"):
        card = game["card"]
        yield f"Card: {card['answer']} ({'not: ' + ', '.join(card['taboo']) if card['taboo'] else card['kind']})"
    if game["review"] and changed("review"):
        for number, play in enumerate(game["review"]["cards"], 1):
            yield "; ".join(
                [f"  {number}. {play['card']['answer']}: {text.OUTCOMES[play['outcome']]}", *text.remarks(play)]
            )
    if game["result"] and changed("result"):
        yield f"Result: {game['result']['text']} ({text.score(game)})"


def _teams(game: View) -> str:
    playing = ([name for name in team["players"] if name not in team["resting"]] for team in game["teams"])
    return "; ".join(f"{team['name']}: {', '.join(names)}" for team, names in zip(game["teams"], playing, strict=True))

"""Spoken commands: how each is said, and when it counts."""

from collections.abc import Iterator

from referee.calls.terms import REFEREE, Command, Said, Situation
from referee.words import check_clue, check_guess

_ADDRESSED: tuple[Command, ...] = ("correct", "foul", "undo", "pause", "resume", "score", "time")
PHRASES: dict[str, Command] = {
    "i'm ready": "ready",
    "i am ready": "ready",
    "go": "go",
    "pass": "pass",
    "skip": "pass",
    "final answer": "final answer",
    **{f"referee {command}": command for command in _ADDRESSED},
}
BY_ITSELF = frozenset({"go", "pass", "skip"})
_SURE = 0.6


def phrases(situation: Situation) -> Iterator[str]:
    return (phrase for phrase, command in PHRASES.items() if command in situation.commands)


def command(said: Said, situation: Situation) -> Command | None:
    meant = PHRASES.get(said.text)
    if meant not in situation.commands or said.by([REFEREE]) > 0.5:
        return None
    if said.text in BY_ITSELF:
        card = situation.card
        if not said.alone or (card and (check_guess(card, said.text) or check_clue(card, said.text))):
            return None
    if meant == "pass":  # it costs a point, so the speaker counts for as much as the word
        return meant if said.confidence * said.by([situation.giver]) >= _SURE else None
    if meant == "go":
        performer = said.by([situation.giver, *situation.others]) > 0.05 or not situation.others
        return meant if performer and said.confidence >= _SURE / 2 else None
    if meant == "ready" and situation.starter and said.by([situation.starter]) < 0.05:
        return None
    return meant if said.confidence >= _SURE else None

"""Spoken commands: how each is said, and when it counts."""

from collections.abc import Iterator

from referee.calls.terms import REFEREE, Command, Said, Situation, weighed
from referee.words import check_clue, check_guess

_TO_THE_REFEREE: tuple[Command, ...] = ("correct", "foul", "undo", "pause", "resume", "score", "time")
ADDRESSED = {f"referee {command}": command for command in _TO_THE_REFEREE}
PHRASES: dict[str, Command] = {
    "i'm ready": "ready",
    "i am ready": "ready",
    "go": "go",
    "pass": "pass",
    "skip": "pass",
    "final answer": "final answer",
    **ADDRESSED,
}
BY_ITSELF = frozenset({"go", "pass", "skip"})
_SURE = 0.6
_LONE_PASS = 3.0  # the odds that a giver's one word is a pass, against any other given word


def phrases(situation: Situation) -> Iterator[str]:
    """A command to the referee that means nothing now is still listened for, or it would be taken for another."""
    wanted = situation.commands.union(() if situation.commands.isdisjoint(_TO_THE_REFEREE) else _TO_THE_REFEREE)
    return (phrase for phrase, command in PHRASES.items() if command in wanted)


def command(said: Said, situation: Situation) -> Command | None:
    meant = PHRASES.get(said.text)
    if meant not in situation.commands or said.by([REFEREE]) > 0.5:
        return None
    if said.text in BY_ITSELF:
        card = situation.card
        if not said.alone or (card and (check_guess(card, said.text) or check_clue(card, said.text))):
            return None
    if meant == "pass":  # it costs a point, so the speaker counts for as much as the word
        return meant if weighed(said.confidence, _LONE_PASS) * said.by([situation.giver]) >= _SURE else None
    if meant == "go":
        performer = said.by([situation.giver, *situation.others]) > 0.05 or not situation.others
        return meant if performer and said.confidence >= _SURE / 2 else None
    if meant == "ready" and situation.starter and said.by([situation.starter]) < 0.05:
        return None
    return meant if said.confidence >= _SURE else None

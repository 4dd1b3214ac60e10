"""Markdown tables of the yardstick's figures."""

from collections.abc import Iterable, Sequence
from types import ModuleType

from lab.turns import Record, Ruled, Turn

SHARES = ("Right", "Answers heard", "Slips caught", "False buzzes", "False points")
Verdicts = dict[Turn, list[Record]]


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]], note: str = "") -> None:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows)]
    print(f"## {title}\n", *lines, f"\n{note}\n" if note else "", sep="\n", flush=True)


def share(flags: Sequence[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.1f}%" if flags else ""


def ruled(verdicts: Verdicts, turns: Iterable[Turn]) -> Ruled:
    return [card for turn in turns for card in turn.ruled(verdicts[turn])]


def shares(score: ModuleType, cards: Ruled) -> list[str]:
    """The columns of SHARES. One that no card bears on is left empty."""
    figures, due = score.summary(cards), {truth["ruling"] for truth, _ in cards}
    names = ("right", "answers_heard", "slips_caught", "false_buzz", "false_point")
    empty = {name for name, ruling in (("answers_heard", "correct"), ("slips_caught", "buzz")) if ruling not in due}
    return ["" if name in empty else f"{figures[f'{name}_pct']}%" for name in names]


def delay(score: ModuleType, cards: Ruled) -> str:
    figures = score.summary(cards)
    return "" if figures["delay_p95_ms"] is None else f"{figures['delay_median_ms']} / {figures['delay_p95_ms']}"


def cpu(measured: dict[Turn, Record], turns: Sequence[Turn]) -> str:
    return f"{sum(measured[turn]['cpu'] for turn in turns) / sum(measured[turn]['seconds'] for turn in turns):.3f}"


def doubts(verdicts: Verdicts, turns: Iterable[Turn]) -> list[Record]:
    return [verdict for turn in turns for verdict in verdicts[turn] if "doubt" in verdict]


def is_true(score: ModuleType, turn: Turn, verdict: Record) -> bool:
    """Whether a call was earned, or a doubt would have been as a call."""
    truth = turn.truths[verdict["card"]]
    if "ruling" in verdict:
        return score.is_earned(truth, verdict)
    return score.is_earned(truth, {**verdict, "ruling": verdict["doubt"]}) and verdict["end"] > truth["start"]


def misses_doubted(score: ModuleType, verdicts: Verdicts, turns: Iterable[Turn]) -> list[bool]:
    """For each answer or slip that was missed: whether the review has a doubt on that moment."""
    return [
        any(one["start"] < truth["end"] and truth["start"] < one["end"] for one in doubts(verdicts, [turn]))
        for turn in turns
        for truth, ruling in turn.ruled(verdicts[turn])
        if truth["ruling"] and not score.is_right(truth, ruling)
    ]

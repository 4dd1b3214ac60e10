# /// script
# dependencies = ["faster-whisper", "matplotlib", "pocketsphinx", "referee", "torch", "transformers"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Accuracy, delay and CPU on the yardstick's turns, for the referee and for what a developer would use instead.

Prints Markdown. Results are kept in the referee's cache folder, so a run that was stopped goes on where it was.
"""

import argparse
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from types import ModuleType

from lab import hearing, plot, report, results, voice_error
from lab.peers import ruling
from lab.report import SHARES, Verdicts, ruled, share, shares, table
from lab.turns import YARDSTICK, Record, Turn, script

from referee.calls.caller import BUZZ, POINT

Groups = dict[str, list[Turn]]
POOLED = "all Taboo"
FIGURES = ("Cards", *SHARES, "Delay, median / 95th (ms)", "CPU (cores)")
BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.97, 1)


@dataclass(frozen=True)
class Entrant:
    name: str
    measured: dict[Turn, Record]
    verdicts: Verdicts


def chosen(scenes: Path, only: str | None, count: int | None) -> Groups:
    groups: Groups = {}
    for sheet in sorted(scenes.glob(f"{only or '*'}-*/cues.json")):
        groups.setdefault((turn := Turn(sheet.parent)).setting, []).append(turn)
    groups = {name: turns[:count] for name, turns in groups.items()}
    taboo = {name: turns for name, turns in groups.items() if turns[0].giver}
    pooled = {POOLED: [turn for turns in taboo.values() for turn in turns]} if len(taboo) > 1 else {}
    return taboo | pooled | groups


def own(name: str, measured: dict[Turn, Record], way: str = "verdicts") -> Entrant:
    return Entrant(name, measured, {turn: result[way] for turn, result in measured.items()})


def peer(name: str, measured: dict[Turn, Record], least: float = float("-inf")) -> Entrant:
    return Entrant(name, measured, {turn: ruling.verdicts(turn, one["heard"], least) for turn, one in measured.items()})


def run_peers(args: argparse.Namespace, turns: list[Turn]) -> tuple[Entrant, list[Entrant]]:
    """With the referee as it was timed beside them."""
    from lab.peers import sphinx, transcriber, vosk_alone

    run = partial(results.measure, turns=turns, jobs=args.jobs)
    both = run("transcriber", transcriber.hear_after_the_referee, transcriber.key())
    peers = [
        peer("Whisper transcript", both),
        peer("PocketSphinx", run("sphinx", sphinx.hear, sphinx.key()), sphinx.THRESHOLD),
    ]
    if args.vosk:
        key = hearing.key(args.vosk, Path(vosk_alone.__file__))
        peers.append(peer("Vosk", run("vosk-alone", partial(vosk_alone.hear, model=args.vosk), key), POINT))
    return own("referee", {turn: result["referee"] for turn, result in both.items()}), peers


def print_sphinx_thresholds(score: ModuleType, turns: list[Turn], jobs: int) -> None:
    from lab.peers import sphinx

    measured = results.measure("sphinx", sphinx.hear, sphinx.key(), turns, jobs)
    rows = [(bar, *shares(score, ruled(peer("", measured, bar).verdicts, turns))) for bar in sphinx.THRESHOLDS]
    table("PocketSphinx, by threshold", ("Threshold", *SHARES), rows)


def figures(score: ModuleType, entrant: Entrant, turns: list[Turn]) -> list[object]:
    cards = ruled(entrant.verdicts, turns)
    return [len(cards), *shares(score, cards), report.delay(score, cards), report.cpu(entrant.measured, turns)]


def print_rulings(score: ModuleType, ours: Entrant, groups: Groups) -> None:
    rows = [(name, *figures(score, ours, turns)) for name, turns in groups.items()]
    note = "Delay leaves out computing. CPU is process time over audio time, with voice samples and without loading."
    table("Rulings", ("Setting", *FIGURES), rows, note)
    bare = own("", ours.measured, "no voices")
    rows = [(name, *figures(score, bare, turns)[:-1]) for name, turns in groups.items() if turns[0].cues.voices]
    table("With no voice samples", ("Setting", *FIGURES[:-1]), rows)
    told = {turn: result["told"] for turn, result in ours.measured.items() if turn.giver}
    rows = [(name, *shares(score, ruled(told, turns))) for name, turns in groups.items() if turns[0].giver]
    table("Told who truly spoke", ("Setting", *SHARES), rows, "What is still wrong here is the ear's doing.")


def print_slow_machine(score: ModuleType, groups: Groups, turns: list[Turn], jobs: int) -> None:
    hurried = own("", results.measure("hurried", hearing.hear_in_a_hurry, hearing.key(), turns, jobs))
    rows = [(name, *figures(score, hurried, group)) for name, group in groups.items()]
    table("Looking less often, as on a slow machine", ("Setting", *FIGURES), rows)


def print_doubts(score: ModuleType, ours: Entrant, groups: Groups) -> None:
    rows = []
    for name, turns in groups.items():
        doubted = report.misses_doubted(score, ours.verdicts, turns)
        rows.append(
            (name, f"{len(report.doubts(ours.verdicts, turns)) / len(turns):.2f}", len(doubted), share(doubted))
        )
    table("Doubts", ("Setting", "Doubts a turn", "Misses", "Misses kept as a doubt"), rows)


def print_calibration(score: ModuleType, ours: Entrant) -> None:
    rows = []
    for kind, name in (("doubt", "doubts"), ("ruling", "calls")):
        made = [(turn, verdict) for turn, verdicts in ours.verdicts.items() for verdict in verdicts if kind in verdict]
        for low, high in pairwise(BANDS):
            if band := [(turn, verdict) for turn, verdict in made if low < verdict["confidence"] <= high]:
                claimed = f"{100 * sum(verdict['confidence'] for _, verdict in band) / len(band):.1f}%"
                true = share([report.is_true(score, turn, verdict) for turn, verdict in band])
                rows.append((name, f"{low} to {high}", len(band), claimed, true))
    note = "A call is made as soon as its chance passes the threshold, and keeps the confidence that it had then."
    table("Confidence", ("Kind", "Confidence", "Number", "Mean confidence", "True"), rows, note)


def at_threshold(ours: Entrant, threshold: float) -> Verdicts:
    return {turn: result["thresholds"][str(threshold)] for turn, result in ours.measured.items() if turn.giver}


def print_strictness(score: ModuleType, ours: Entrant, taboo: list[Turn]) -> None:
    rows = []
    for name, threshold in BUZZ.items():
        verdicts = at_threshold(ours, threshold)
        doubts = f"{len(report.doubts(verdicts, taboo)) / len(taboo):.2f}"
        rows.append((name, threshold, *shares(score, ruled(verdicts, taboo)), doubts))
    pairs = zip(ruled(ours.verdicts, taboo), ruled(at_threshold(ours, BUZZ["normal"]), taboo), strict=True)
    changed = sum(score.is_right(*first) != score.is_right(*again) for first, again in pairs)
    note = f"The calls alone are made again for each threshold. At normal, that changes {changed} cards."
    table("Strictness, in all Taboo settings", ("Strictness", "Threshold", *SHARES, "Doubts a turn"), rows, note)


def print_voice_error(groups: Groups, jobs: int) -> None:
    groups = {name: turns for name, turns in groups.items() if turns[0].cues.voices}
    turns = list(dict.fromkeys(turn for group in groups.values() for turn in group))
    scores = results.measure("voices", voice_error.scores, hearing.key(Path(voice_error.__file__)), turns, jobs)
    rows = []
    for name, group in groups.items():
        trials = [[trial for turn in group for trial in scores[turn][way]] for way in voice_error.WAYS]
        rows.append((name, len(trials[0]), *(f"{voice_error.equal_error_rate(each):.1f}%" for each in trials)))
    note = "Equal error rate, giver against the rest, on 0.5 s of one player's speech, with all four voices sampled."
    table("Who spoke, by voice print alone", ("Setting", "Moments", *voice_error.WAYS), rows, note)


def print_second_opinion(score: ModuleType, groups: Groups, turns: list[Turn], jobs: int) -> None:
    measured = hearing.measure_both_ways(turns, jobs)
    ways = [own(name, {turn: both[name] for turn, both in measured.items()}) for name in measured[turns[0]]]
    rows = []
    for name, group in groups.items():
        for way in ways:
            doubts = len(report.doubts(way.verdicts, group)) / len(group)
            rows.append((name, way.name, *figures(score, way, group), f"{doubts:.2f}"))
    pairs = zip(*(ruled(way.verdicts, turns) for way in ways), strict=True)
    changes = [score.is_right(*after) - score.is_right(*before) for before, after in pairs]
    note = f"The second opinion mends {changes.count(1)} cards and spoils {changes.count(-1)}."
    table("With a second opinion", ("Setting", "Ear", *FIGURES, "Doubts a turn"), rows, note)


def draw(score: ModuleType, path: Path, ours: Entrant, peers: list[Entrant], taboo: list[Turn]) -> None:
    def point(verdicts: Verdicts) -> plot.Point:
        summary = score.summary(ruled(verdicts, taboo))
        return summary["false_buzz_pct"], 100 - summary["slips_caught_pct"]

    curve = {threshold: point(at_threshold(ours, threshold)) for threshold in hearing.THRESHOLDS}
    marks = {name: curve[threshold] for name, threshold in BUZZ.items()}
    plot.draw(path, list(curve.values()), marks, {one.name: point(one.verdicts) for one in peers})


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="a folder that the yardstick's scenes.py made")
    parser.add_argument("--turns", type=int, help="the first so many of each setting")
    parser.add_argument("--only", metavar="SETTING")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--peer-turns", type=int, metavar="N", help="compare with the peers on fewer turns")
    parser.add_argument("--vosk", type=Path, metavar="MODEL", help="measure the Vosk engine too, with this model")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="missed slips against false buzzes: .svg or .png")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--second-opinion", action="store_true", help="only compare with and without whisper-small")
    parser.add_argument("--slow-machine", action="store_true", help="only measure an ear that is always in a hurry")
    parser.add_argument("--sphinx-thresholds", action="store_true", help="only try PocketSphinx's; for fit turns")
    parser.add_argument("--yardstick", type=Path, default=YARDSTICK, metavar="FOLDER")
    args = parser.parse_args()
    if any(count is not None and count < 1 for count in (args.turns, args.peer_turns, args.jobs)):
        parser.error("--turns, --peer-turns and --jobs must be 1 or more")
    if not chosen(args.scenes, args.only, 1):
        parser.error(f"there are no such turns in {args.scenes}. Make them with the yardstick's scenes.py")
    return args


def main() -> None:
    args = options()
    score, groups = script(args.yardstick, "score"), chosen(args.scenes, args.only, args.turns)
    turns = [turn for name, group in groups.items() if name != POOLED for turn in group]
    if args.sphinx_thresholds:
        return print_sphinx_thresholds(score, turns, args.jobs)
    if args.second_opinion:
        return print_second_opinion(score, groups, turns, args.jobs)
    if args.slow_machine:
        return print_slow_machine(score, groups, turns, args.jobs)
    ours = own(
        "referee", results.measure("referee", partial(hearing.hear, sweep=True), hearing.key(), turns, args.jobs)
    )
    print_rulings(score, ours, groups)
    print_doubts(score, ours, groups)
    print_calibration(score, ours)
    if taboo := [turn for turn in turns if turn.giver]:
        print_strictness(score, ours, taboo)
        print_voice_error(groups, args.jobs)
    if args.peer_turns and not args.no_peers:
        groups = chosen(args.scenes, args.only, min(args.peer_turns, args.turns or args.peer_turns))
        turns = [turn for name, group in groups.items() if name != POOLED for turn in group]
    beside, peers = (ours, []) if args.no_peers else run_peers(args, turns)
    entrants = [beside]
    if args.vosk:
        job = partial(hearing.hear_with_vosk, model=args.vosk)
        entrants.append(
            own("referee --engine vosk", results.measure("vosk", job, hearing.key(args.vosk), turns, args.jobs))
        )
    if peers or args.vosk:
        rows = [
            (name, one.name, *figures(score, one, group)) for name, group in groups.items() for one in entrants + peers
        ]
        note = "All but the referee are told who truly spoke, and what they hear in a pause is ignored."
        table("Against the peers", ("Setting", "Heard by", *FIGURES), rows, note)
    if args.plot and taboo:
        draw(score, args.plot, ours, peers, [turn for turn in turns if turn.giver])


if __name__ == "__main__":
    main()

"""`referee doctor`: check this machine, and give the remedy for each failure."""

import argparse

from referee.cli.ear_options import add_ear_options


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("doctor", help="check the microphone, loudspeaker, voice, model and speed")
    parser.add_argument("--microphone", metavar="NAME", help="any part of its name; default: as in the last game")
    parser.add_argument("--loudspeaker", metavar="NAME", help="likewise")
    add_ear_options(parser)
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    import textwrap

    from referee.audio import Loudspeaker, Microphone
    from referee.cli.checkup import examine
    from referee.store import settings

    remembered, _ = settings.load()
    failed = []
    with (
        Microphone(args.microphone or remembered.microphone) as microphone,
        Loudspeaker(args.loudspeaker or remembered.loudspeaker) as loudspeaker,
    ):
        for finding in examine(microphone, loudspeaker, args.engine, args.model, args.strictness):
            text = "".join(char if char.isprintable() else " " for char in finding.text)  # devices name themselves
            head = f"{finding.verdict:<8}{finding.subject:<13}"
            print(head + f"\n{' ' * len(head)}".join(textwrap.wrap(text, 78, break_long_words=False)), flush=True)
            if finding.verdict == "FAILED":
                failed.append(finding.subject)
    print(f"\nTo put right: {', '.join(failed)}." if failed else "\nReady to play.")
    return 1 if failed else 0

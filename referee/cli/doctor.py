"""`referee doctor`: check this machine, and give the remedy for each failure."""

import argparse

from referee.cli.ear_options import add_device_options, add_ear_options
from referee.cli.terminal.text import say


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("doctor", help="check the microphone, loudspeaker, voice, model and speed")
    add_device_options(parser)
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
            head = f"{finding.verdict:<8}{finding.subject:<13}"
            for number, line in enumerate(textwrap.wrap(finding.text, 78, break_long_words=False) or [""]):
                say((" " * len(head) if number else head) + line)
            if finding.verdict == "FAILED":
                failed.append(finding.subject)
    print(f"\nTo put right: {', '.join(failed)}." if failed else "\nReady to play.")
    return 1 if failed else 0

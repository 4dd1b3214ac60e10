"""`referee models`: list, download, verify and remove the engines' models."""

import argparse
import sys

from referee import folders, models
from referee.errors import RefereeError


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("models", help="list, download, verify or remove the speech models")
    parser.set_defaults(run=_list)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    actions.add_parser("list", help="show each model, and whether it is here").set_defaults(run=_list)

    download = actions.add_parser("download", help="fetch a model, or mend a damaged one")
    download.add_argument("names", nargs="*", metavar="NAME", default=["whisper-base"], help="default: whisper-base")
    download.set_defaults(run=_download)

    verify = actions.add_parser("verify", help="check every byte of a model")
    verify.add_argument("names", nargs="*", metavar="NAME", help="default: all that are downloaded")
    verify.set_defaults(run=_verify)

    remove = actions.add_parser("remove", help="delete a model and all that was made from it")
    remove.add_argument("names", nargs="+", metavar="NAME")
    remove.set_defaults(run=_remove)


def _list(_: argparse.Namespace) -> None:
    row = "{:<18} {:<8} {:>6}  {:<11} {:<15} {}".format
    print(row("model", "engine", "size", "licence", "state", "").rstrip())
    for model in models.catalogue().values():
        state = "downloaded" if model.installed.is_dir() else "not downloaded"
        print(row(model.name, model.engine, f"{model.megabytes} MB", model.licence, state, model.about))
    print(f"\nModels are kept in {folders.cache() / 'models'}")


def _chosen(args: argparse.Namespace) -> list[str]:
    """Every name is checked before anything is done."""
    return [models.find(name).name for name in args.names]


def _download(args: argparse.Namespace) -> None:
    for name in _chosen(args):
        print(f"{name} is in {models.download(name)}")


def _verify(args: argparse.Namespace) -> int:
    names = _chosen(args) or [model.name for model in models.catalogue().values() if model.installed.is_dir()]
    if not names:
        print("No model is downloaded.")
    status = 0
    for name in names:
        try:
            models.verify(name)
            print(f"{name} is sound.")
        except RefereeError as error:
            print(f"referee: {error}", file=sys.stderr)
            status = 1
    return status


def _remove(args: argparse.Namespace) -> None:
    for name in _chosen(args):
        print(f"Removed {name}." if models.remove(name) else f"{name} was not there.")

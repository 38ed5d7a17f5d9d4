"""The `jazh` command. Each command imports its libraries when it runs, so that `--help` is quick."""

import io
import os
import sys
from importlib import import_module

import typer

from jazh.errors import exit_on_error
from jazh.garbage import collect_rarely

COMMANDS = [
    "init",
    "run",
    "check",
    "tokenize",
    "segment",
    "anymalign",
    "decode",
    "translate",
    "index",
    "score",
]


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Japanese–Chinese statistical machine translation without word segmentation.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    chosen = [name for name in sys.argv[1:2] if name in COMMANDS]
    for name in chosen or COMMANDS:
        app.command(name, context_settings={"ignore_unknown_options": name == "run"})(
            import_module(f"jazh.cli.{name}").command
        )
    return app


def main() -> None:
    collect_rarely()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with exit_on_error():
        try:
            build_app()(prog_name="jazh")
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

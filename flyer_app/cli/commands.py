"""Finding a command, running it, and turning bad input into one line."""

import os
import sys
from collections.abc import Sequence
from pkgutil import resolve_name

import typer

import flyer_env
from flyer_app.cli import interrupts
from flyer_env.errors import InputError

COMMANDS = {
    "list": "flyer_app.cli.roster:list_flyers",
    "show": "flyer_app.cli.roster:show",
    "import": "flyer_app.cli.armies:import_army",
    "best": "flyer_app.cli.best:best",
    "solve": "flyer_app.cli.solve:solve",
    "report": "flyer_app.cli.study:report",
    "card": "flyer_app.cli.study:card",
    "odds": "flyer_app.cli.odds:odds",
    "skills": "flyer_app.cli.skills:skills",
    "train": "flyer_app.cli.train:train",
    "sweep": "flyer_app.cli.sweep:sweep",
    "evaluate": "flyer_app.cli.evaluate:evaluate",
    "rate": "flyer_app.cli.rate:rate",
    "export": "flyer_app.cli.export:export",
    "play": "flyer_app.cli.play:play",
    "serve": "flyer_app.cli.serve:serve",
    "campaign": "flyer_app.cli.campaign:campaign",
}
"""Each is `module:function` or `module:typer_app`. A module imports what needs an extra inside its function."""

EXTRAS = {
    "train": ("torch", "stable_baselines3", "sb3_contrib", "tensorboard"),
    "report": ("jinja2",),
    "serve": ("fastapi", "fastapi_offline", "psutil", "uvicorn", "starlette"),
    "onnx": ("onnx",),
    "openspiel": ("pyspiel", "open_spiel"),
    "sweep": ("dask", "distributed"),
}
BAD_INPUT = 2


def _version(asked: bool) -> None:
    if asked:
        print(flyer_env.__version__)
        raise typer.Exit


def _overview(version: bool = typer.Option(False, "--version", callback=_version, help="Show the version.")) -> None:
    """Solve, learn and play air combat in Warhammer 40,000."""


def _application(arguments: Sequence[str]) -> typer.Typer:
    """Loads only the command that is asked for, so that it starts sooner."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None, callback=_overview)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        command = resolve_name(COMMANDS[name])
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(arguments: list[str]) -> int:
    try:
        status: int = _application(arguments)(arguments, prog_name="flyer", standalone_mode=False) or 0
        if status == interrupts.STATUS:  # Typer has caught it
            raise KeyboardInterrupt
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader has seen enough, as in `flyer list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except typer.Abort:
        cause = "stopped"
    except typer.TyperException as error:
        cause = error.format_message()
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0]
        extra = next((extra for extra, packages in EXTRAS.items() if package in packages), None)
        if extra is None:
            raise
        cause = f'this needs {package}: install flyer-env with its {extra} extra, as in pip install ".[{extra}]"'
    print("flyer:", "".join(letter if letter.isprintable() else " " for letter in cause), file=sys.stderr)
    return BAD_INPUT

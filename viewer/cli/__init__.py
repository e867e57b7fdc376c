"""The `hitbench` command. Each command imports what it needs only when it runs, so that `--help` is instant."""

import atexit
import errno
import gc
import os
import sys
from pathlib import Path

import typer

from . import checking, explaining, info, pictures, probing, simulating, viewing, watching

__all__ = ["main"]


_app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_app.command("view")(viewing.view)
_app.command("list")(simulating.list_all)
_app.command("run")(simulating.run)
_app.command("compare")(simulating.compare)
_app.command("probe")(probing.probe)
_app.command("explain")(explaining.explain)
_app.command("check")(checking.check)
_app.command("judge")(checking.judge)
_app.command("watch")(watching.watch)
_app.command("info")(info.info)
_app.command("shot")(pictures.shot)
_shots = typer.Typer(help="Screenshot regressions.", no_args_is_help=True, rich_markup_mode=None)
_shots.command("check")(pictures.check_shots)
_shots.command("update")(pictures.update_shots)
_app.add_typer(_shots, name="shots")


@_app.callback(invoke_without_command=True)
def _bench(context: typer.Context) -> None:
    """A test bench for game collision code. With no command, opens the window.

    SCENE is a preset (see `list`), a scene file, a level, a recording, an F12 picture, a trace, or your own preset.py.
    """
    if context.invoked_subcommand is None:
        viewing.view()


def _refuse_a_scene_for_a_command(arguments: list[str]) -> None:
    """Typer would only say that there is no such command. A misspelled command is left to it."""
    commands = [*(str(command.name) for command in _app.registered_commands), "shots"]
    if not arguments or (word := arguments[0]).startswith("-") or word in commands:
        return
    from difflib import get_close_matches

    from hitbench.scenes import InputError
    from hitbench.scenes.movers.spec import names_user_code
    from hitbench.scenes.presets import built_in

    from ..reports.pages import command_line

    [nearest] = get_close_matches(word.lower(), [*commands, *built_in()], n=1, cutoff=0.75) or [""]
    if names_user_code(word):
        meant = ["check", word]
    elif Path(word).suffix:
        meant = ["view", word]
    elif nearest in built_in():
        meant = ["view", nearest]
    else:
        return
    raise InputError(f"{word!r} is not a command. Try: {command_line(['hitbench', *meant, *arguments[1:]])}")


def _cause_of(error: Exception) -> str | None:
    """None if it is a fault of ours, which deserves its traceback."""
    from hitbench.scenes import InputError
    from hitbench.scenes.presets import blame

    if isinstance(error, InputError):
        return str(error)
    if in_users_file := blame(error):
        return in_users_file
    if isinstance(error, MemoryError):
        return "there is not enough memory for this; try a smaller size, count or clip"
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EFBIG):
        return f"cannot write the output: {error.strerror}"
    return None


def main() -> None:
    # Little of our garbage is in cycles. Looking for it at Python's usual rate, and at exit, slows every command.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's spare threads would only spin, on every core
    arguments, encoding = sys.argv[1:], None
    if sys.platform == "win32":
        arguments = [os.path.expanduser(word) for word in arguments]  # noqa: PTH111  Its shells leave ~ to the program
        encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"  # a pipe would get the ANSI code page
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")  # a name may not fit the encoding
    try:
        if arguments == ["list"]:  # Typer takes as long to get ready to parse as the listing itself takes
            simulating.list_all()
        else:
            _refuse_a_scene_for_a_command(arguments)
            _app(arguments, prog_name="hitbench")  # left to fetch them, Typer expands "Wall*" to file names on Windows
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except Exception as error:
        if (message := _cause_of(error)) is None:
            raise
        print(f"hitbench: {message}", file=sys.stderr)
        sys.exit(2)

"""Sets hitbench up in .venv, the first time, and starts it.

python3 start.py            opens the bench
python3 start.py ARGS       is the same as `hitbench ARGS`
python3 start.py --test     runs the tests; further arguments go to pytest
"""

import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NOT_INSTALLED = """\
Could not install hitbench's libraries; pip says why above.
If it found no matching version of one, that library has no wheel for Python {} on {}.
There are wheels for 64-bit Python 3.13 on Windows, Linux, and macOS 14 or later. To try another Python, delete .venv.
See docs/platforms.md."""


def succeeds(*command: object, quiet: bool = False) -> bool:
    """What it prints goes to standard error, to keep `--json` output clean."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(word) for word in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def set_up(extra: str) -> None:
    stamp = VENV / ("installed" + extra)
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up in", VENV, "(a minute or two, once)", file=sys.stderr)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    # Without a wheel, pip would begin a long and silent build of C++, which few machines have the tools for.
    options = "--quiet", "--disable-pip-version-check", "--only-binary", ":all:"
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "-e", str(ROOT) + extra):
        sys.exit(NOT_INSTALLED.format(platform.python_version(), platform.platform()))
    stamp.write_bytes(wanted)
    (VENV / "installed").write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  This is the one file that an older Python may be asked to run
        sys.exit("hitbench needs Python 3.11 or later, and this is " + sys.version.split()[0])
    if arguments[:1] == ["--test"]:
        set_up("[test]")
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]], cwd=ROOT
        )
    set_up("")
    return subprocess.call([str(PYTHON), "-P", "-m", "hitbench.viewer", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

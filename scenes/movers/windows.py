"""Starts a command on Windows: finds it as a shell would, and keeps its processes in a job object."""

import ctypes
import os
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

_BATCH_FILES = ".bat", ".cmd"
_PROGRAMS = ".com", ".exe", *_BATCH_FILES
_CREATE_SUSPENDED, _EXTENDED_LIMIT_INFORMATION, _KILL_ON_JOB_CLOSE = 0x4, 9, 0x2000


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 64-bit Windows lays it out."""

    _fields_ = ("times", ctypes.c_int64 * 2), ("flags", ctypes.c_uint32), ("others", ctypes.c_byte * 124)


def start_in_a_job(
    words: Sequence[str], cwd: Path | None, **options: Any
) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
    """Windows ends all of a job's processes when its handle closes, which it does when we end."""
    if sys.platform != "win32":
        raise OSError("only Windows has job objects")
    command = command_for(words, cwd or Path())
    # Suspended, so that it starts nothing before it is in the job.
    process = subprocess.Popen(
        command, shell=isinstance(command, str), cwd=cwd, creationflags=_CREATE_SUSPENDED, **options
    )
    kernel, limits = ctypes.WinDLL("kernel32"), _Limits(flags=_KILL_ON_JOB_CLOSE)
    kernel.CreateJobObjectW.restype = ctypes.c_void_p
    job, handle = ctypes.c_void_p(kernel.CreateJobObjectW(None, None)), ctypes.c_void_p(process._handle)
    kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits))
    kernel.AssignProcessToJobObject(job, handle)
    ctypes.WinDLL("ntdll").NtResumeProcess(handle)
    return process, lambda: kernel.CloseHandle(job)


def command_for(words: Sequence[str], folder: Path) -> list[str] | str:
    """A list of words, or for a batch file such as `npx`, a line for cmd.exe."""
    found = [_program(words[0], folder), *words[1:]]
    return " ".join(map(_quoted, found)) if found[0].lower().endswith(_BATCH_FILES) else found


def _program(name: str, folder: Path) -> str:
    """Windows itself would try only `.exe`, and in our own folder instead of the one that the command runs in."""
    names = [name] if name.lower().endswith(_PROGRAMS) else [name + suffix for suffix in _PROGRAMS]
    folders = [folder, *(os.get_exec_path() if Path(name).name == name else ())]
    files = (Path(place, each).absolute() for place in folders for each in names)
    return str(next(filter(os.path.isfile, files), name))


def _quoted(word: str) -> str:
    """Outside quotes, cmd.exe would take & or | for the start of another command."""
    if re.fullmatch(r"[\w./:@+\\-]+", word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'

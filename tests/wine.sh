#!/usr/bin/env bash
# Runs Windows Python under Wine, with this checkout installed in it. It is run by hand, and is no part of CI.
#
#   bash tests/wine.sh -m hitbench.viewer check examples/own_code/buggy.py:move
#   xvfb-run -a bash tests/wine.sh -m pytest tests/scenes/movers
#
# It needs Debian's wine and wine64, micromamba and uv. The first run downloads Python and the libraries into
# $HITBENCH_WINE. Delete that folder to start afresh. Whatever draws needs a display.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
home=${HITBENCH_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/hitbench-wine}
python=$home/python
packages=$python/Lib/site-packages

# Wine 8's own C runtime lacks functions that numpy calls. The other two would ask to download Mono and Gecko.
export WINEPREFIX=$home/prefix WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml=" WINEDEBUG=${WINEDEBUG:--all}
export WINEPATH="Z:$python;Z:$python/Library/bin${WINEPATH:+;$WINEPATH}"

if [ ! -e "$home/ready" ]; then
    [ -e "$python/python.exe" ] || micromamba create -y -q --platform win-64 -p "$python" -c conda-forge python=3.12
    rm -rf "$python/lib" # it would hide Lib, since Windows ignores case

    # Wine 8 cannot load pydantic, which later versions of Typer import, and has neither WMI nor CopyFile2.
    uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.12 --target "$packages" \
        -r "$root/pyproject.toml" --extra test typer==0.16.0 "click<8.3"
    rm -f "$python/DLLs/_wmi.pyd"
    echo "import _winapi; del _winapi.CopyFile2" >"$packages/sitecustomize.py"
    wine winecfg -v win10 >&2
    touch "$home/ready"
fi
mkdir -p "$packages/hitbench"
ln -sfn -t "$packages/hitbench" "$root"/{collision,scenes,viewer}

# Python cannot start under Wine unless all three standard streams are pipes.
true | PYTEST_PLUGINS=hitbench.viewer.pytest_plugin wine "$python/python.exe" -P "$@" 2>&1 | cat

#!/usr/bin/env bash
# Makes Windows Python and a Wine prefix in .wine/, once, and installs this checkout there.
set -euo pipefail
cd "$(dirname "$0")/../.."
home=$PWD/.wine

if [ "$(uname -sm)" != "Linux x86_64" ]; then
  echo "The Windows checks run under Wine on x86-64 Linux." >&2
  exit 1
fi

if ! command -v wine >/dev/null; then
  command -v apt-get >/dev/null || { echo "Install Wine (64-bit), then run this again." >&2; exit 1; }
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64
fi

if [ ! -e "$home/ready" ]; then
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Windows Python." >&2; exit 1; }
  rm -rf "$home"
  mkdir "$home"
  micromamba create --quiet --yes --prefix "$home/python" --platform win-64 --channel conda-forge python=3.12
  rm -rf "$home/python/lib"          # to Wine, it is the same folder as Lib
  rm "$home/python/DLLs/_wmi.pyd"    # it crashes Wine 8, and Python does without it
  export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
  wineboot --init
  wine winecfg -v win10
  touch "$home/ready"
fi

# Newer releases of cryptography need a DLL that Wine 8 lacks. pip would overlook colorama, which only Windows needs.
rm -rf "$home/python/Lib/site-packages"
.venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile \
  --platform win_amd64 --python-version 3.12 --only-binary :all: --target "$home/python/Lib/site-packages" \
  ".[ssh]" "asyncssh==2.21.*" "cryptography==42.*" colorama

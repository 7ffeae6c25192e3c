# Sourced by the other scripts: `ensure_venv EXTRAS` makes .venv and installs the project into it,
# again only when pyproject.toml has changed. Sets $root and $bin.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=${SWORDMASTER_VENV:-$root/.venv}

find_python() {
    for python in "${PYTHON:-python3}" python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Swordmaster needs Python 3.11 or newer; install it, or name it in PYTHON." >&2
    exit 2
}

make_venv() {
    if [ ! -f "$venv/pyvenv.cfg" ]; then
        find_python
        "$python" -m venv "$venv" || { rm -f "$venv/pyvenv.cfg"; exit 2; }
    fi
    bin=$venv/bin
    [ -d "$bin" ] || bin=$venv/Scripts
}

ensure_venv() {
    make_venv
    stamp=$venv/installed$1
    wanted="$(cksum <"$root/pyproject.toml") $root"
    [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ] || return 0
    echo "Installing Swordmaster into $venv (about a minute, once)..." >&2
    if [ -n "${SWORDMASTER_WHEEL:-}" ]; then
        set -- "$root$1" # built and installed as a user's copy would be
    else
        set -- --editable "$root$1"
    fi
    # Where the newest llvmlite has no wheel, as on Intel Macs, take an older one that has.
    "$bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary "$@" >&2
    echo "$wanted" >"$stamp"
}

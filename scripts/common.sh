# Sourced by the scripts beside it, which set $root first.

bin="$root/.venv/bin"

# prepare [dev]: make .venv and install the checkout in it, with the development tools if asked.
prepare() {
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" "$root/scripts/environment.py" "$@"
            return
        fi
    done
    echo "Melestra needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    exit 1
}

#!/usr/bin/env bash
# Install from a wheel and from a git URL, each in a clean environment outside the checkout, and use it there.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"

install() { bin/pip install -q --no-compile -c "$root/constraints.txt" "$1"; }

use() {
    bin/flyer solve stormhawk valkyrie --json | grep -q '"tables"'
    bin/flyer train --algo mmd --steps 1e5 --out run --json
    bin/flyer evaluate run --json | grep -q '"exploitability"'
    bin/flyer evaluate generalist dakkajet heldrake --json | grep -q '"exploitability"'
    bin/flyer play --game air-war --episodes 2 --json
    bin/flyer report stormhawk valkyrie --run run --out report.html
    coproc bin/flyer serve --port 0 --data matches --json
    read -r address <&"${COPROC[0]}"
    bin/python -c 'import json, sys, urllib.request as web
url = json.loads(sys.argv[1])["url"]
assert b"<html" in web.urlopen(url).read() and json.load(web.urlopen(url + "/v1/roster"))' "$address"
    kill "$COPROC_PID"
    wait || true
}

"$root/.venv/bin/python" -m build --wheel --outdir . "$root" >/dev/null
wheel=$(echo "$work"/*.whl)

"$root/.venv/bin/python" -m venv wheel
cd wheel
install "$wheel"
status=0
bin/flyer train --out run 2>refusal || status=$?
[ $status = 2 ] && grep -q 'train extra' refusal || { echo "flyer train should name its extra"; exit 1; }
install "$wheel[train,serve]"
use

if [ "${1:-}" != --wheel-only ]; then
    "$root/.venv/bin/python" -m venv "$work/git"
    cd "$work/git"
    install "flyer-env[train,serve] @ git+file://localhost$root" # Python 3.11's pip wants a host
    use
fi
echo "The install works."

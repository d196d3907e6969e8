#!/usr/bin/env bash
# Install the lowest version of every dependency that pyproject.toml allows, and run tests that use each of them.
# With a folder as its argument it keeps the environment there, so that a second run is quick.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${1:-$(mktemp -d)}
[ $# -gt 0 ] || trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work"
"$work/bin/python" - >"$work/oldest.txt" <<'END'
import re, tomllib

with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
extras = (needs for extra, needs in project["optional-dependencies"].items() if extra not in ("dev", "bench"))
for need in sum(extras, project["dependencies"]):
    if not need.startswith("flyer-env"):
        print("==".join(re.match(r"(.+)>=([\d.]+)", need).groups()))
END
"$work/bin/pip" install -q --no-compile -r "$work/oldest.txt" -e . \
    httpx hypothesis icepool onnxruntime jsonschema-rs pytest supersuit torchrl

# Old libraries warn about each other, which is no fault of ours.
NUMBA_CACHE_DIR=$work/kernels "$work/bin/pytest" -o filterwarnings= \
    tests/env/{datasheets,envs,solver/test_matrix.py,test_documents.py} \
    tests/agents/test_{released,runs,sweep,vec_env}.py \
    tests/app/test_{cli,campaign_files,destination,export_onnx,export_openspiel,interrupts,openapi,service}.py

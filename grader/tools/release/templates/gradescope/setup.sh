#!/usr/bin/env bash
# Installs a Python of our own. Gradescope's is too old, and its harness depends on it.
set -euo pipefail
source "${AUTOGRADER_ROOT:-/autograder}/source/environment.sh"

python3 -m pip --version || { apt-get update && apt-get install --yes python3-pip; }
installer="$(mktemp -d)"
python3 -m pip install --quiet --target "$installer" "{{rattler}}"
PYTHONPATH="$installer" python3 "$root/source/install_python.py" "$root/runtime" "{{python}}"
rm -r "$installer"
"$python" -m pip install --quiet --no-cache-dir \
    --constraint "$root/source/constraints.txt" --requirement "$root/source/requirements.txt"

# This installs SWI-Prolog if it is needed, and fails the build if the model solution loses marks.
"$python" -P -m grader.api.gradescope rehearse "$root"

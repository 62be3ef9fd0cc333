# Read by setup.sh and run_autograder.
root="${AUTOGRADER_ROOT:-/autograder}"
python="$root/runtime/bin/python"
export PYTHONPATH="$root/source" PYTHONNOUSERSITE=1 XDG_CACHE_HOME="$root/cache"
export GRADER_DATA="$root/source/data" GRADER_OFFLINE=1

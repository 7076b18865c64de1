#!/usr/bin/env bash
# Checks formatting, the module arrows, the scripts, and then runs clang-tidy.
# Usage: scripts/lint.sh [MODULE...]    With modules named, clang-tidy reads only those.
set -euo pipefail
cd "$(dirname "$0")/.."

tracked() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

tracked '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror
/usr/bin/python3 scripts/check_includes.py
tracked '*.sh' .ci/run | xargs -0 shellcheck --external-sources
tracked '*.py' | xargs -0 /usr/bin/python3 -m flake8 --max-line-length 100
tracked 'scripts/*.py' | xargs -0 /usr/bin/python3 -m mypy --strict --no-error-summary

# The lint preset makes one unit of each module's sources and one of its tests, so that the
# libraries' headers are read once a module instead of once a file.
cmake --preset lint > /dev/null
modules=$(IFS='|'; echo "${*:-.*}")
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/lint/compile_commands.json |
    grep -E "_($modules)\.dir/|/src/($modules)/" |
    xargs -d '\n' -n 1 -P "${JOBS:-$(nproc)}" clang-tidy-19 -p build/lint --quiet \
        --config-file .clang-tidy 2> >(grep -v 'warnings\? generated' >&2)
echo "lint: clean"

#!/bin/sh
# A whole goal, from checklist to wrap-up, on fictional pages and in a scratch workspace.
set -eu
cd "$(dirname "$0")/e-bike"
GOALGRAPH_WORKSPACE=$(mktemp -d)
export GOALGRAPH_WORKSPACE

step() {
    printf '\n$ goalgraph %s\n' "$1"
    goalgraph "$@"
}

step start "Choose a folding e-bike for my hilly commute" -c "under 2000 euro" -c "under 20 kg"
step read ./*.md
step status
step search battery warranty --limit 3
step wrap-up

printf '\nThe files of this goal are in %s\n' "$GOALGRAPH_WORKSPACE"

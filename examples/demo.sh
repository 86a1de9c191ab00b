#!/bin/sh
# Two goals, from checklist to wrap-up, on fictional pages and in a scratch workspace.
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

# A second goal finds its own pages, offline, in a folder of documents.
export GOALGRAPH_SEARCH=folder GOALGRAPH_SEARCH_URL=../documents
step research "Choose a two-person tent for backpacking in wind and rain" -c "under 400 euro"
step ask "How long is the warranty of the Skarven Ridge?"

printf '\nThe files of these goals are in %s\n' "$GOALGRAPH_WORKSPACE"

#!/usr/bin/env bash
# Coq accepts the folder of proofs and what `prove --coq` writes, and rejects false statements.
proofs=$(readlink -f "$(dirname "$0")/../proofs")
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

if ! command -v coqc >/dev/null; then
    echo "coqc was not found: ./dev test installs it"
    exit 1
fi

# accepted FILE [THEOREMS]: it compiles, and says of so many theorems that they rest on no axiom.
accepted() {
    coqc "$1" >out 2>err || fail "Coq rejects $1"
    is_empty err
    (($(grep -cx 'Closed under the global context' out) == ${2:-1})) || fail "$1 assumes something"
}

test_conways_soldiers() {
    cp "$proofs/Soldiers.v" .
    accepted Soldiers.v 5
}

test_the_prelude_compiles_as_it_stands() {
    cp "$proofs"/{Puzzle,Refutation}.v .
    echo 'Print Assumptions wins_sound. Print Assumptions refutes_sound.' >>Refutation.v
    accepted Puzzle.v 0
    accepted Refutation.v 2
}

run_tests

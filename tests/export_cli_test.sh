#!/usr/bin/env bash
# The `export` command.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_the_files_hold_what_is_otherwise_printed() {
    exits 0 export four-frogs --to pddl -o frogs.pddl
    is_empty out
    exits 0 export four-frogs
    prints '(:metric minimize (total-cost))'
    cat frogs-domain.pddl frogs-problem.pddl | reads out
}

test_a_refusal_writes_nothing() {
    exits 2 export greyhound -o tour
    complains 'only a puzzle of moving pieces'
    [[ ! -e tour-domain.pddl ]] || fail "a file was written"
    exits 2 export four-frogs --to pdl
    complains "did you mean 'pddl'"
}

run_tests

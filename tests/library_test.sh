#!/usr/bin/env bash
# Every built-in puzzle bears out its own `expect` and `solution` lines.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_the_whole_library() {
    exits 0 list --json
    local count
    count=$(jq '.puzzles | length' out)
    exits 0 test --json
    json ".status == \"solved\" and (.puzzles | length) == $count
          and all(.puzzles[]; any(.checks[]; .verdict == \"passed\"))"
    is_empty err
}

test_slow_lines_wait_to_be_asked() {
    printf 'board line 2\nstart A .\ngoal . A\nrule step: A . -> . A\nslow expect length 2\n' >slow.leap
    exits 0 test slow.leap --json
    json '.puzzles[0].checks[0].verdict == "skipped"'
    exits 1 test slow.leap --slow
    exits 0 show slow.leap
    prints "slow expect length 2"
}

run_tests

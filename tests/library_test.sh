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

run_tests

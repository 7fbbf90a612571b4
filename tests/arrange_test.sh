#!/usr/bin/env bash
# Arrangements and placements, through the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_counts() {
    exits 0 count setting-the-board
    prints "208,089,907,200 arrangements."
    exits 0 count counting-oblongs --json
    json '.solutions == "1092"'
    exits 0 count eight-queens --symmetry --json
    json '.solutions == "12" and .symmetries == 8'
    exits 0 count mutilated-board --json
    json '.solutions == "0"'
}

test_a_goal_may_count_on_some_cells() {
    printf '%s\n' 'board grid 3x3' 'arrange X*2 O*2' \
        'goal count X on a1:c1 > count O on a1:c1' >rows.leap
    exits 0 count rows.leap --json
    json '.solutions == "243"'
}

test_a_solution_replays() {
    local name position
    for name in setting-the-board eight-queens dominoes counting-squares; do
        exits 0 solve "$name" --json
        position=$(jq -r .position out)
        exits 0 replay "$name" "$position"
    done
}

test_what_is_no_solution() {
    exits 1 solve mutilated-board
    prints "There is no placement."
    exits 1 replay eight-queens "Q*8 .*56"
    prints "Q on a8 and Q on b8 are not apart."
    exits 1 replay counting-squares --set n=2 "x x / . ."
    prints "none of the shapes"
    exits 2 replay eight-queens "q*8 .*56"
    complains "did you mean 'Q'?"
    exits 2 replay eight-queens "Q*8"
    complains "has 8 cells, but the board has 64"
}

test_lists() {
    exits 0 solve counting-oblongs --set n=2 --all
    prints "A A / . ."
    prints "4 solutions in all."
}

test_refusals() {
    exits 2 census eight-queens
    complains "no census"
    exits 2 goals eight-queens
    exits 2 hint setting-the-board
    exits 2 count setting-the-board --symmetry
    exits 2 solve eight-queens --start "Q*8 .*56"
    exits 3 prove mutilated-board -o proof.json
    [[ ! -e proof.json ]] || fail "a certificate was written"
}

run_tests

#!/usr/bin/env bash
# Train puzzles, through the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

siding() {
    printf '%s\n' 'board graph' 'cells m1..m4 s1' 'line m1..m4' 'line m1 m2 s1' \
        'engine E heading east' 'start E a . . .' "$@" >siding.leap
}

test_a_solution_replays() {
    exits 0 solve low-bridge --json
    json '.length == 9 and .optimal and .metric == "reversals"'
    exits 0 replay low-bridge "$(jq -r '[.moves[].text] | join(", ")' out)"
    prints 'reaches a goal in 9 reversals'
}

test_the_track_is_drawn() {
    siding 'goal a on s1'
    exits 0 solve siding.leap --boards
    prints 'E east via s1 for 1'
    prints '|.E..|  m1 to m4'
    prints '\a|'
}

test_show_reads_back() {
    exits 0 show railway-muddle
    cp out shown.leap
    exits 0 show shown.leap
    reads out <shown.leap
    exits 0 test shown.leap
    prints 'it reaches a goal in 6 reversals'
}

test_endless_track_proves_only_what_it_can() {
    exits 0 solve railway-muddle --set c=2 --quick --json
    json '.optimal == false and .lower_bound <= 6 and .length >= 6'
    siding 'endless m1 m4' 'goal train a E in m1..m4'
    exits 1 solve siding.leap
}

test_bad_runs() {
    siding 'goal a on s1'
    exits 1 replay siding.leap 'E east via m4 for 3'
    prints 'the line ends at m4'
    exits 2 replay siding.leap 'E east for 1'
    complains 'more than one line'
    exits 2 replay siding.leap 'E eats for 1'
    complains "did you mean 'east'"
}

test_bad_puzzles() {
    siding 'endless m2'
    exits 2 solve siding.leap
    complains 'cannot be endless'
    siding 'line m3 m2'
    exits 2 solve siding.leap
    complains 'listed both ways'
    siding 'goal train a E in m2 m1'
    exits 2 solve siding.leap
    complains 'from west to east'
    siding 'rule go: E . -> . E'
    exits 2 solve siding.leap
    complains 'does not suit a train puzzle'
}

test_other_questions_are_refused() {
    exits 2 count inglenook
    exits 2 census inglenook
    exits 2 solve inglenook --metric plays
    exits 2 solve six-frogs --metric reversals
    complains 'only a train puzzle'
}

test_endless_track_may_leave_it_undecided() {
    printf '%s\n' 'board graph' 'cells a3..a1 b1 b2 c1 c2' 'line a3..a1 b1 b2' 'line a3..a1 c1 c2' \
        'endless a3' 'engine E heading east' 'start . . . E x . .' 'goal x on b1' 'and E on b2' >ends.leap
    exits 3 solve ends.leap
    prints "has not been ruled out"
}

run_tests

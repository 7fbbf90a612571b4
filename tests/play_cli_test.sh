#!/usr/bin/env bash
# Games in the terminal, through a pipe.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# plays PUZZLE LINE...: the limit is high so that nothing depends on the clock.
plays() {
    local puzzle=$1
    shift
    exits 0 play "$puzzle" --time 60 < <(printf '%s\n' "$@")
}

test_a_win_in_the_minimum_ends_the_game() {
    exits 0 play toads-and-frogs --set n=1 --set m=1 --time 60 <<<$'F\nT F\nhelp'
    prints '1 move so far; the minimum is 3. With best play, 2 more.'
    prints 'Solved in 3 moves, which is the minimum.'
    ! grep -q 'restart' out || fail "the game went on"
}

test_a_dead_end_is_told_once() {
    plays toads-and-frogs 3-4 2-3 1-2 hint undo undo hint redo
    [[ $(grep -c 'can no longer be won' out) == 2 ]] || fail "not once for each dead end"
    prints "No move wins from here; try 'undo'."
    prints 'Try T: 5-3'
}

test_faults_are_explained() {
    plays toads-and-frogs '3-4 1-7' hnit undo moves solution quit
    prints 'None of that line was played.'
    prints "the nearest is 'hint'"
    prints 'There is no move to undo.'
    prints 'F: 3-4'
    prints 'Solved in 15 moves'
}

test_a_piece_may_be_named_like_a_command() {
    printf 'start undo . .\ngoal . . undo\nrule s: undo . -> . undo\n' >odd.leap
    plays odd.leap 'move undo' b1-a1 a1-b1-c1
    prints 'Solved in 4 moves; the minimum is 2.'
}

test_the_program_defends_a_mate() {
    plays crusader-mate d4 undo hint
    prints 'The defence plays K'
    prints 'Try d4'
}

test_tours_armies_and_trains() {
    plays greyhound a4 a4-c3 a4
    prints '2 cells so far.'
    prints 'for a second time'
    exits 0 play conways-soldiers --set level=1 --start '(0,0) (0,-1)' <<<'(0,-1)-(0,1)'
    prints 'weighs 1.0000'
    prints 'Solved in 1 move'
    plays low-bridge 'E east for 99' moves
    prints 'is illegal'
}

test_what_cannot_be_played() {
    exits 2 play eight-queens
    complains 'no moves to play'
    exits 2 play
    exits 2 play -
    exits 2 play --gallery
    exits 2 play klotski --gallery -o index.html
    exits 2 solve klotski --gallery
}

run_tests

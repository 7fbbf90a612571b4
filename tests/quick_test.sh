#!/usr/bin/env bash
# A good answer where the best is out of reach.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# slides BOARD START GOAL [STATEMENT]
slides() {
    printf 'board %s\nstart %s\ngoal %s\nrule slide: any . -> . any\n%s\n' "$1" "$2" "$3" "${4:-}"
}

test_a_small_puzzle_is_still_proved() {
    exits 0 solve letter-blocks --quick
    prints "Solved in 23 moves, proved shortest."
    exits 0 solve letter-blocks --time 600
    prints "Solved in 23 moves, proved shortest."
    exits 1 solve - --quick < <(slides "grid 6x6" "2 1 3..35 ." "1..35 .")
}

test_large_sliding_puzzles() {
    exits 0 solve - --quick < <(slides "grid 9x9" "80..1 ." "1..80 .")
    prints "not proved shortest"
    exits 0 solve - --quick --json < <(slides "triangle 7" ". 1..27" ". 27..1")
    json '.status == "solved" and .optimal == false'
}

test_several_holes_and_plays() {
    exits 0 solve - --quick --json < <(slides "grid 5x5" "22..1 .*3" "1..22 .*3" "metric plays")
    json '.optimal == false and .length <= (.moves | length)'
}

test_resting_pieces_rest() {
    exits 0 solve - --quick --json < <(slides "grid 6x6" "1 2 34..3 35 ." "1..35 ." "rest 2")
    json '.resting >= 2 and .optimal == false'
}

test_a_solution_that_meets_the_bound_is_proved() {
    exits 0 solve - --quick <<<$'board grid 8x8\nstart o*10 . o*53\ngoal count o = 1
rule jump: o o . -> . . o'
    prints "Solved in 62 moves, proved shortest."
}

test_running_out_of_memory_leaves_a_solution() {
    exits 3 solve toads-and-frogs-7x7 --memory 16M
    prints "Stopped at the memory limit. Any solution takes at least 96 moves."
    prints "not proved shortest"
}

run_tests

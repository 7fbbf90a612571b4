#!/usr/bin/env bash
# Impossible puzzles as a user meets them: refused without a search, with a reason and a picture.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# refuted PUZZLE TEXT...: solving it needs no search, and the reason has each of the texts.
refuted() {
    local puzzle=$1 text
    shift
    exits 1 solve "$puzzle" --json --verbose --time 60
    complains "No search is needed"
    for text in "$@"; do
        prints "$text"
    done
}

army() {
    printf 'board grid 11x11\nstart .*55 o*66\ngoal %s\nrule jump: o o . -> . . o\n' "$1" >army.leap
}

# Whether this build can find weight functions.
can_weigh() {
    printf 'board line 9\nstart o . o o o o . . .\ngoal o on 9\n' >line.leap
    printf 'rule jump: o o . -> . . o\nrule step left: o . -> . o\n' >>line.leap
    exits 1 solve line.leap
    grep -q "weights" out
}

test_the_library_of_impossible_puzzles() {
    refuted fourteen-fifteen "wrong parity" "1 swap from the start"
    refuted prisoners-question "wrong parity"
    refuted victoria-cross-distinct "all 4 arrangements"
    refuted french-solitaire "coloured A, B and C" "12, 12 and 12" "37 arrangements"
}

test_count_gives_the_same_reason() {
    exits 0 count french-solitaire --json
    prints "12, 12 and 12"
}

test_three_colours_run_along_the_diagonals() {
    exits 1 solve french-solitaire
    grep -qE "A B C A B C|C B A C B A" out || fail "no row shows the three colours in turn"
}

test_the_fifth_row_is_too_heavy() {
    can_weigh || return 0
    army "o on f11"
    refuted army.leap "no move raises that total" "needs at least"
    army "o on any $(echo {a..k}11)"
    refuted army.leap "the other 10 ways"
}

test_counters_on_a_ring_keep_their_order() {
    printf 'board ring 30\nstart 1..20 .*10\ngoal 1..7 9 8 10..20 .*10\n' >ring.leap
    echo 'rule slide: any . -> . any' >>ring.leap
    refuted ring.leap "single ring" "7 8 9 10" "7 9 8 10"
}

test_knights_on_a_small_board_go_round_a_ring() {
    printf 'start W . W / . . . / B . B\ngoal W . B / . . . / B . W\n' >knights.leap
    echo 'rule hop knight: any . -> . any' >>knights.leap
    refuted knights.leap "The 8 numbered cells form a single ring"
}

test_order_holds_against_a_goal_too_loose_to_list() {
    printf 'board line 40\nstart 1..12 .*28\ngoal 5 on 20\nand 4 on 30\n' >line.leap
    echo 'rule slide: any . -> . any' >>line.leap
    refuted line.leap "single track" "needs 5 4"
}

test_a_count_that_never_rises() {
    printf 'board grid 9x9\nstart o*40 .*41\ngoal count o >= 41\n' >more.leap
    echo 'rule jump: o o . -> . . o' >>more.leap
    refuted more.leap "no move raises that number" "40 at the start" "at least 41"
}

test_pieces_that_can_never_be_taken() {
    printf 'board line 7\nstart o o . . . . o\ngoal count o = 0\n' >stay.leap
    echo 'rule jump right: o o . -> . . o' >>stay.leap
    refuted stay.leap "always count" "at least 1"
}

test_bishops_keep_their_colours_even_where_a_search_is_instant() {
    printf 'board grid 3x3\nstart o o . . . . . . .\ngoal o . o . . . . . .\n' >bishops.leap
    echo 'rule step diagonal: o . -> . o' >>bishops.leap
    exits 1 solve bishops.leap --json
    prints "on the cells marked x: no move changes that number"
}

test_a_colouring_modulo_three() {
    printf 'board grid 6x6\nstart o*20 .*16\ngoal o .*35\n' >threes.leap
    printf 'rule step: o . -> . o\nrule take: o o o -> . . .\n' >>threes.leap
    refuted threes.leap "a multiple of 3" "20 at the start"
}

test_the_switches_change_the_reason_and_not_the_answer() {
    printf 'board ring 6\nstart 1 2 3 . . .\ngoal 2 1 3 . . .\n' >small.leap
    echo 'rule slide: any . -> . any' >>small.leap
    exits 1 solve small.leap --without parity,dead-positions
    prints "complete search"
}

test_weights_prune_a_search_and_lose_no_solution() {
    can_weigh || return 0
    printf 'board grid 5x5\nstart o*11 . o*13\ngoal count o = 14\nand o on all a1 e1 a5 e5 c3\n' >p.leap
    echo 'rule jump: o o . -> . . o' >>p.leap
    exits 0 count p.leap --engine layered --without dead-positions --json
    local solutions
    solutions=$(jq .solutions out)
    exits 0 count p.leap --engine layered --verbose --json
    complains "weight functions"
    json ".solutions == $solutions"
}

run_tests

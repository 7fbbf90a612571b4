#!/usr/bin/env bash
# Inputs on which the fuzzers once found a fault.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_an_empty_text_is_refused_in_every_format() {
    : >empty
    exits 2 show empty
    for format in rush tiles blocks pegs xsb fen edges; do
        exits 2 show empty --from "$format"
    done
}

test_a_triangle_with_a_corner_cut_off_joins_only_neighbours() {
    printf 'board triangle 3\nstart - o o o . .\nrule step: o . -> . o\n' >cut.leap
    exits 0 draw cut.leap
    xmllint --xpath "string(//*[@class='lf-edge']/@d)" out | tr -cd L >lines
    [[ $(<lines) == LLLLLLL ]] || fail "there should be seven lines"
}

test_a_triangle_with_a_corner_cut_off_is_printed_in_its_shape() {
    printf 'board triangle 3\nstart - A B C . .\ngoal C on 5\nrule step: any . -> . any\n' >cut.leap
    exits 0 solve cut.leap --boards
    prints " A B       2 3"
    prints "C . .     4 5 6"
}

# What `show` prints of the text can be read, and shows the same.
round_trip() {
    printf '%b' "$1" >first.leap
    exits 0 show first.leap
    mv out shown.leap
    exits 0 show shown.leap
    reads out <shown.leap
}

test_pieces_named_like_keywords_are_shown_so_that_they_can_be_read() {
    round_trip 'start A B / and dog\nrule s: any . -> . any\n'
    round_trip 'board triangle 3\nstart - board line A . .\nrule s: any . -> . any\n'
}

test_a_goal_larger_than_its_block_is_drawn() {
    printf '%s\n' blocks 'start a S S b / c H H d / 3 . . 4' 'goal S on all b1 c1 b2 c2' \
        'rule step: any . -> . any' >large.leap
    exits 0 draw large.leap --view goal
    prints '</svg>'
}

# Here `u` is the tile's way and not the hole's, which only the end of the list shows.
test_a_list_that_replays_is_also_a_game() {
    local moves='A B F E C A B F E C u B D H G A B D H G D E F'
    exits 0 replay letter-blocks "$moves"
    exits 0 play letter-blocks <<<"$moves"
    prints 'Solved in 23 moves'
}

run_tests

#!/usr/bin/env bash
# The engines and analyses as a user meets them, on answers that are known from elsewhere.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# sliding COLUMNS ROWS: the usual sliding puzzle, solved.
sliding() {
    printf 'board grid %dx%d\nstart 1..%d .\n' "$1" "$2" $(($1 * $2 - 1))
    printf 'goal 1..%d .\nrule slide: any . -> . any\n' $(($1 * $2 - 1))
}

test_parity_refuses_loyds_puzzle_without_searching() {
    exits 1 solve fifteen-puzzle --start "1..13 15 14 ." --json --verbose
    json '.status == "impossible" and (.reason | test("parity"))'
    complains "No search is needed"
}

test_parity_works_on_any_board() {
    printf 'board grid 20x20\nstart 2 1 3..399 .\ngoal 1..399 .\n' >knights.leap
    echo 'rule hop knight: any . -> . any' >>knights.leap
    exits 1 solve knights.leap --json
    json '.reason | test("parity")'
}

test_parity_covers_every_arrangement_of_a_condition() {
    printf 'start 1 2 3 / 8 . 4 / 7 6 5\nrule slide: any . -> . any\n' >ring.leap
    printf 'goal 2 1 3 / 8 . 4 / 7 6 5\ngoal 1 3 2 / 8 . 4 / 7 6 5\n' >>ring.leap
    exits 1 solve ring.leap
    prints "all 2 arrangements"
}

test_a_piece_that_cannot_get_there_is_named() {
    printf 'board line 3\nstart . A .\ngoal A ? ?\nrule step right: A . -> . A\n' >stuck.leap
    exits 1 solve stuck.leap
    prints "needs A on cell 1"
}

test_dead_positions_keep_toads_and_frogs_small() {
    exits 0 count toads-and-frogs --set n=40 --set m=50 --memory 20M --json
    json '.length == 2090 and .solutions == "2"'
    exits 3 count toads-and-frogs --set n=40 --set m=50 --memory 20M --without dead-positions
}

# One counter crosses the board from corner to corner in C(158, 79) ways.
test_counts_pass_two_words() {
    printf 'board grid 80x80\nstart o .*6399\ngoal .*6399 o\nrule step: o . -> . o\n' >walk.leap
    local engine
    for engine in plain layered both-ends; do
        exits 0 count walk.leap --engine $engine --json
        json '.length == 158 and .solutions == "23156006494021191956342707682359261381151378400"'
    done
}

test_bitmap_census_of_two_by_five() {
    sliding 5 2 >sliding.leap
    exits 0 census sliding.leap --engine layered --json
    local depths without
    depths=$(jq -c .depths out)
    for without in parity vectors; do
        exits 0 census sliding.leap --json --verbose --without $without
        complains "Bitmap census"
        json ".positions == \"1814400\" and (.depths | length) == 56 and .depths == $depths"
    done
}

# Few arrangements can be reached, so a bitmap of them all would be a waste.
test_a_thin_space_stays_with_the_layers() {
    printf 'board ring 12\nstart . 1..11\nrule slide: any . -> . any\n' >ring.leap
    exits 0 census ring.leap --json --verbose
    json '.positions == "132"'
    complains "A layered search was enough"
}

test_deepening_gives_one_solution_whatever_the_threads() {
    local start="5 1 12 4 9 . 15 8 3 14 2 7 13 10 11 6"
    exits 0 solve fifteen-puzzle --start "$start" --engine both-ends --json
    local length
    length=$(jq .length out)
    exits 0 solve fifteen-puzzle --start "$start" --threads 1 --json --verbose
    complains "IDA*"
    json ".optimal and .length == $length"
    cp out alone
    exits 0 solve fifteen-puzzle --start "$start" --threads 3 --json
    reads out <alone
}

test_goals_lists_arrangements_and_tries_each() {
    exits 0 goals prisoners --json
    json '.arrangements == "80" and .reachable == "40" and .unreachable == "40"'
    exits 0 goals railway
    prints "12 arrangements meet the goal, and 4 can be reached."
    exits 2 goals klotski
}

# Three holes, so guided layers; they must count as the unguided ones do.
test_tables_guide_a_count_with_several_holes() {
    printf 'board grid 4x3\nstart 9..1 . . .\ngoal 1..9 . . .\nrule step: any . -> . any\n' >holes.leap
    exits 0 count holes.leap --engine both-ends --json
    cp out unguided
    exits 0 count holes.leap --json --verbose
    complains "Guided layers"
    reads out <unguided
}

# K can wander by many routes, disturbing different pieces, and leave the same position.
test_rest_counts_sequences_of_positions() {
    printf 'start K o o / o X o / o o o\nrule swap: K o -> o K\ngoal K on c1\n' >wander.leap
    local resting
    for resting in 1 2 4; do
        cat wander.leap - >resting.leap <<<"rest $resting"
        exits 0 count resting.leap --metric plays --json
        json '.length == 1 and .solutions == "1"'
        exits 0 count resting.leap --metric plays --symmetry --json
        json '.solutions == "1" and .symmetries == 2'
        exits 0 count resting.leap --json
        json '.length == 4 and .solutions == "2"'
    done
    cat wander.leap - >resting.leap <<<"rest 5"
    exits 1 solve resting.leap
}

run_tests

#!/usr/bin/env bash
# Tours and routes from the command line.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# knight SIZE open|closed [LINE...]: writes t.leap.
knight() { printf '%s\n' "board grid $1" "tour $2 knight" "${@:3}" >t.leap; }

test_a_tour_replays() {
    knight 30x31 closed
    exits 0 solve t.leap --json
    json '.closed and (.tour | unique | length) == 930'
    exits 0 replay t.leap "$(jq -r '.tour | join(" ")' out)"
    prints 'Legal: a closed tour of 930 cells.'
}

test_replay_names_the_fault() {
    knight 5x4 open
    exits 1 replay t.leap a4 b2 c3 --json
    json '.status == "illegal" and (.reason | contains("b2-c3"))'
    exits 1 replay t.leap a4 b2
    exits 2 replay t.leap a4 z9
    complains '<moves>:1:4'
}

test_a_count_says_its_convention() {
    knight 5x6 closed
    exits 0 count t.leap --json
    json '.solutions == "8" and (.convention | contains("whatever its start"))'
    knight 5x6 closed 'visit a1 first'
    exits 0 count t.leap
    prints '16 closed tours.'
    prints 'numbering'
}

# The published figures: OEIS A001230 and A165134, and their reductions by symmetry.
test_counts_up_to_symmetry() {
    local size kind classes
    while read -r size kind classes; do
        knight "$size" "$kind"
        exits 0 count t.leap --symmetry --json
        json ".solutions == \"$classes\""
    done <<<$'6x6 closed 1245\n5x6 closed 3\n5x5 open 112\n3x4 open 3'
}

test_classes_on_other_boards() {
    printf 'board graph\ncells 1..4\nloop 1 2 3 4\nline 1 3\nline 2 4\ntour open\n' >t.leap
    exits 0 count t.leap --symmetry --json
    json '.solutions == "1" and .symmetries == 24'
    printf 'board ring 7\ntour open clockwise\n' >t.leap
    exits 0 count t.leap --symmetry --json
    json '.solutions == "1"'
    knight 5x6 closed 'visit a1 first'
    exits 0 count t.leap --symmetry --json
    json '.solutions == "8" and .symmetries == 1'
}

test_all_are_listed() {
    knight 5x4 open 'visit a4 first' 'visit e1 last'
    exits 0 solve t.leap --all --json
    json_lines '(.[:-1] | map(.tour) | unique | length) == 12 and .[-1].complete'
    exits 0 solve t.leap --limit 2
    prints '2 solutions listed; there may be more.'
    exits 2 count t.leap --all
}

test_none_is_explained() {
    knight 5x5 closed
    exits 1 solve t.leap
    prints '13 of A and 12 of B'
    exits 0 count t.leap --json
    json '.solutions == "0"'
    exits 1 solve t.leap --all
}

test_a_limit_gives_no_count() {
    knight 8x8 closed
    exits 3 count t.leap --memory 4M --json
    json '.limit == "memory" and (has("solutions") | not)'
}

test_a_board_too_wide_blames_no_limit() {
    knight 30x30 closed
    exits 3 count t.leap --json
    json '.limit == null and (.reason | contains("too wide"))'
}

test_questions_that_do_not_fit() {
    knight 5x5 open
    exits 2 census t.leap
    exits 2 goals t.leap
    exits 2 solve t.leap --engine pegs
}

test_claims_about_longest_routes() {
    printf '%s\n' 'board grid 8x8' 'route open orthogonal diagonal' 'straight 5' uncrossed \
        'longest distance' 'visit d1 first' 'expect distance 17 + 12 sqrt 2' \
        'claim distance 24 + 7 sqrt 2' 'claim distance 17 + 14 sqrt 2' >t.leap
    exits 0 test t.leap --json
    json '[.puzzles[0].checks[].verdict] == ["passed", "beaten", "refuted"]'
}

test_a_board_too_wide_to_count_is_called_so() {
    printf '%s\n' 'board grid 30x30' 'tour closed leap(1,4)' >t.leap
    exits 3 count t.leap
    prints "too wide"
}

test_a_sample_is_drawn_on_its_own_board() {
    printf '%s\n' 'board line 3' 'tour open' >t.leap
    exits 0 solve t.leap --sample 12 --boards
    [[ $(grep -c '^1 2 3$' out) == "$(grep -cF '| 1 | 2 | 3 |' out)" ]] || fail "the boards differ"
    prints '| 3 | 2 | 1 |'
}

run_tests

#!/usr/bin/env bash
# The commands and their options, as a user meets them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

cat >tiles.leap <<'END'
title Five tiles
start 1 2 3 / . 4 5
goal  1 2 3 / 4 5 .
rule slide: any . -> . any
END
with() { cat tiles.leap - >more.leap; }

test_solve_names_the_metric_and_groups_plays() {
    exits 0 solve four-frogs
    prints "Solved in 7 plays (16 moves), proved shortest."
    is_empty err
    exits 0 solve four-frogs --json
    json '.status == "solved" and .metric == "plays" and .length == 7 and .optimal
          and (.moves | length) == 16 and (.moves[0] | keys) == ["from", "piece", "rule", "to"]'
}

test_printed_moves_can_be_pasted_into_replay() {
    local puzzle
    for puzzle in four-frogs klotski toads-and-frogs; do
        exits 0 solve $puzzle
        grep -E '^ +[0-9]+\. ' out >moves
        exits 0 replay $puzzle - <moves
        prints "reaches a goal"
    done
}

test_solve_in_full() {
    exits 0 solve tiles.leap
    reads out <<'END'
Five tiles
Solved in 2 moves, proved shortest.

  1. 4: b1-a1   2. 5: c1-b1

The same, as the pieces moved:
  4 5
END
}

test_options_go_anywhere_in_either_form() {
    exits 0 --json --set=n=2 solve --set m=4 toads-and-frogs --threads=2 --no-cache --memory 1.5G
    json '.length == 14'
    exits 0 solve four-frogs --metric moves --engine plain --without parity,vectors --json
    json '.metric == "moves" and .length == 16'
    exits 0 solve - --start "1 2 . / 4 5 3" --json --verbose <tiles.leap
    json '.moves == [{rule: "slide", piece: "3", from: "c1", to: "c2"}]'
    [[ -s err ]] || fail "--verbose said nothing"
}

test_no_solution_is_impossible_to_solve_and_zero_to_count() {
    exits 1 solve tiles.leap --start "2 1 3 4 5 ." --json
    json '.status == "impossible" and (.reason | length) > 0'
    exits 0 count tiles.leap --start "2 1 3 4 5 ." --json
    json '.status == "solved" and .solutions == "0"'
    exits 0 count tiles.leap --start "2 1 3 4 5 ."
    prints "0 solutions."
}

test_count() {
    exits 0 count four-frogs --metric moves
    prints "4,726,784 shortest solutions, of 16 moves."
    exits 0 count four-frogs --json
    json '.length == 7 and .solutions == "8"'
}

test_census_gives_farthest_positions_that_serve_as_starts() {
    exits 0 census tiles.leap --start "1 2 3 4 5 ."
    prints "360 positions can be reached, all within 21 moves of the start."
    prints "The farthest position:"
    exits 0 census tiles.leap --start "1 2 3 4 5 ." --json
    json '.positions == "360" and .depths[0:3] == ["1", "2", "3"]'
    exits 0 solve tiles.leap --start "$(jq -r '.farthest[0]' out)" --json
    json '.length == 21'
    local puzzle
    for puzzle in klotski:25955 four-frogs:280; do
        exits 0 census "${puzzle%:*}" --json
        exits 0 census "${puzzle%:*}" --json --start "$(jq -r '.farthest[0]' out)"
        json ".positions == \"${puzzle#*:}\""
    done
}

test_replay_verdicts() {
    exits 0 replay tiles.leap 4 c1-b1 --json
    json '.status == "solved" and .goal and .length == 2'
    exits 1 replay tiles.leap 4 --json
    json '.status == "illegal" and .goal == false and .position == "1 2 3 / 4 . 5"'
    exits 1 replay tiles.leap 4
    prints "does not end in a goal"
    exits 1 replay tiles.leap 4 c2-b2 --json
    json '.status == "illegal" and .move_number == 2 and .move == "c2-b2"
          and (.reason | contains("occupied by 2"))'
    exits 2 replay four-frogs W --json
    json '.status == "error" and .line == 1 and .column == 1'
    complains "ambiguous"
}

draws() {
    printf '%s\n' "$1" "start $2" "rule slide: any . -> . any" >board.leap
    exits 0 replay board.leap "" --boards
    tail -n +4 out >drawing
    reads drawing
}

test_each_kind_of_board_is_drawn_in_its_shape() {
    draws "" "10 - 2 / . 蛙 3" <<'END'
    2 | 10     2
    1 |  . 蛙  3
      +---------
         a  b  c
END
    draws "board line 3" "A . B" <<'END'
    | A | . | B |
      1   2   3
END
    draws "board ring 5" ". A B C D" <<'END'
        1   2   3
    ,-| . | A | B |-.
    `-| D | C |-----'
        5   4
END
    draws "board triangle 3" ". o*5" <<'END'
      .         1
     o o       2 3
    o o o     4 5 6
END
}

test_claims_are_reported_and_never_fail() {
    with <<<$'claim length 2\nclaim length 3\nclaim length 1\nclaim impossible\nsolution 4 5'
    exits 0 test more.leap --json
    json '.status == "solved" and [.puzzles[0].checks[].verdict]
          == ["confirmed", "beaten", "refuted", "refuted", "passed"]'
    exits 0 test more.leap
    prints "beaten     line 6, claim length 3: the shortest takes 2 moves"
}

test_a_wrong_expectation_fails() {
    local line
    for line in "expect length 3" "expect length 1" "expect solutions 2" "expect positions 720" \
        "expect impossible" "solution 4" "solution 5 4"; do
        with <<<"$line"
        exits 1 test tiles.leap more.leap --json
        json '.status == "failed" and [.puzzles[].status] == ["solved", "failed"]'
    done
    exits 1 test more.leap tiles.leap
    prints "2 puzzles: 1 passed, 1 failed, 0 undecided."
    with <<<"solution 4 z9-a1"
    exits 2 test tiles.leap more.leap --json
    json '.status == "error" and .line == 5 and .file == "more.leap"'
}

test_a_count_also_serves_for_the_length() {
    with <<<$'expect length 2\nclaim length 2\nexpect solutions 1'
    exits 0 count more.leap --verbose
    mv err once
    exits 0 test more.leap --verbose
    reads err <once
}

test_batch_goes_on_after_a_bad_line() {
    printf '%s\r\n' $'\xef\xbb\xbf# starts' "1 2 3 4 . 5" "" "1 2 3" "2 1 3 4 5 ." "1 2 3 4 5 ." >starts
    exits 2 solve tiles.leap --batch starts
    json_lines '[.[].status] == ["solved", "error", "impossible", "solved"]
                and .[1].line == 4 and .[1].file == "starts" and .[3].length == 0'
    complains "starts:4:"
    exits 1 solve tiles.leap --batch - <<<$'2 1 3 4 5 .\n1 2 3 4 5 .'
    exits 0 count tiles.leap --batch - <<<$'2 1 3 4 5 .\n1 2 3 4 5 .'
    json_lines '[.[].solutions] == ["0", "1"]'
    with <<<"metrik plays"
    exits 2 solve more.leap --batch starts
    json '.line == 5 and .file == "more.leap"'
}

test_batch_answers_each_line_before_the_next_is_read() {
    local answer
    coproc solver { "$program" solve tiles.leap --batch -; }
    echo "1 2 3 4 . 5" >&"${solver[1]}"
    read -r -t 60 answer <&"${solver[0]}" || fail "no answer came"
    echo "$answer" >out
    json '.length == 1'
}

test_list_and_show() {
    exits 0 list
    grep -qE '^four-frogs +341  The Four Frogs' out || fail "No. 341 is not listed"
    exits 0 list --json
    json '[.puzzles[].number | values] | . == sort and .[0] == 214'
    exits 0 show toads-and-frogs --set n=1 --set m=1
    mv out shown.leap
    exits 0 solve shown.leap --json
    json '.length == 3'
    exits 0 show shown.leap --json
    json '.text | contains("board line 3")'
}

test_a_file_comes_before_a_built_in_puzzle() {
    mkdir -p here/klotski && cp tiles.leap here/four-frogs && cd here || exit
    exits 0 solve four-frogs
    prints "Five tiles"
    exits 0 show klotski
}

refuses() {
    local message=$1
    shift
    exits 2 "$@"
    complains "$message"
    is_empty out
    exits 2 "$@" --json
    json '.status == "error" and has("line") and has("column") and (.message | length) > 0'
}

test_slips_get_the_nearest_right_word() {
    refuses "did you mean 'solve'?" slove four-frogs
    refuses "did you mean '--threads'?" solve four-frogs --thread 2
    refuses "did you mean 'four-frogs'?" solve four-frog
    refuses "did you mean 'plays'?" solve four-frogs --metric play
    refuses "did you mean 'parity'?" solve four-frogs --without vectors,pairty
    refuses "choose from auto, plain" solve four-frogs --engine quantum
    refuses "leapfrog solve four-frogs" four-frogs
}

test_bad_usage() {
    refuses "no command"
    refuses "too few arguments" solve
    refuses "unexpected argument 'n=5'" solve toads-and-frogs n=5
    refuses "--time needs a value" solve four-frogs --time
    refuses "takes no value" solve four-frogs --boards=yes
    refuses "only once" replay - -
    refuses "cannot read '.'" solve .
    local value
    for value in 0 -1 nan 1e9 0x10 soon ""; do
        refuses "--time takes" solve four-frogs --time "$value"
    done
    for value in 0G 4 4X G -1M; do
        refuses "--memory takes" solve four-frogs --memory "$value"
    done
    for value in n n= =3 n=x n=99999999999999999999; do
        refuses "--set takes" solve four-frogs --set "$value"
    done
    refuses "--threads takes" solve four-frogs --threads 0
    exits 2 show four-frogs --batch tiles.leap
    exits 2 solve four-frogs --batch no-such-file
}

test_a_bad_file_gets_a_caret() {
    with <<<"metrik plays"
    refuses "more.leap:5:1: error:" solve more.leap
    json '.line == 5 and .column == 1'
    complains "    5 | metrik plays"
    complains "      | ^^^^^^"
}

test_help_has_examples_that_name_real_puzzles() {
    exits 0 --version
    grep -qE '^leapfrog [0-9]+\.[0-9]+\.[0-9]+$' out || fail "no version"
    local name puzzle
    for name in solve count census replay test list show; do
        exits 0 --help
        prints "  leapfrog $name"
        exits 0 "$name" --help
        prints "Usage: leapfrog $name"
        awk '$1 == "leapfrog" && $3 ~ /^[a-z-]+$/ { print $3 }' out >named
        while read -r puzzle; do exits 0 show "$puzzle"; done <named
    done
}

test_lost_output_is_an_error() {
    local arguments
    for arguments in --help "solve four-frogs"; do
        # shellcheck disable=SC2086
        "$program" $arguments >/dev/full 2>err
        (($? == 2)) || fail "'$arguments' did not notice a full disk"
        complains "cannot write to standard output"
    done
}

run_tests

#!/usr/bin/env bash
# Chess problems from the command line.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

problem() { printf '%s\n' "chess $1" "${@:2}" >c.leap; }

test_a_mate_has_its_keys_and_its_tree() {
    exits 0 solve crusader-mate --json
    json '.length == 5 and .optimal and .keys == ["d4"] and (.moves | length) == 5
          and ([.tree[0].then[] | [.move, .then[].move]] | sort) == [["Kg4", "e4+"], ["Kh5", "Qd3"]]'
    exits 0 solve crusader-mate
    prints 'Mate in 3, and no fewer. 1 key: d4.'
    exits 0 solve crusader-mate --depth 1 --json
    json '.tree == [{"move": "d4", "length": 5}]'
    exits 0 count crusader-mate --json
    json '.solutions == "1"'
}

test_a_shorter_mate_is_preferred() {
    problem '7k/8/6K1/8/8/8/8/R7 w - - 0 1' 'goal mate in 2'
    exits 0 solve c.leap --json
    json '.length == 1 and .moves[0].text == "Ra8#" and (.keys | length) > 1'
}

test_no_mate() {
    problem start 'goal mate in 2'
    exits 1 solve c.leap
    exits 0 count c.leap --json
    json '.solutions == "0"'
}

test_helpmates_are_counted_and_listed() {
    problem start 'goal helpmate in 2'
    exits 0 solve c.leap --json
    json '.length == 4 and .exact_length and (.optimal | not)'
    exits 0 count c.leap --json
    json '.solutions == "8" and .length == 4'
    exits 0 solve c.leap --all
    prints '1. f3 e5 2. g4 Qh4#'
    prints '8 solutions in all.'
    cp out all
    exits 0 solve c.leap --sample 40
    ! grep '^1\.' out | grep -qvxFf all || fail "a game that is not in the list"
    (($(grep '^1\.' out | sort -u | wc -l) > 4)) || fail "too few different games"
}

test_pgn_replays() {
    exits 0 solve crusader-mate --pgn
    prints '[FEN "8/8/8/8/7k/'
    exits 0 replay crusader-mate "$(<out)"
    prints 'It ends in mate.'
}

test_replay_names_the_fault() {
    problem start
    exits 0 replay c.leap 'P--K4 P--K4; Kt to KB 3rd' --json
    json '.moves[2].text == "Nf3"'
    exits 1 replay c.leap e4 e5 Ke3 --json
    json '.move_number == 3 and .move == "Ke3"'
    exits 2 replay c.leap P-R4
    complains h4
}

test_the_mate_after_a_game_must_be_forced() {
    problem '7k/8/5K2/8/8/8/8/R7 w' 'goal white to move' 'and mate in 1'
    exits 0 replay c.leap Kg6 Kg8
    exits 1 replay c.leap Ke5 Kg8
    prints 'cannot be forced'
}

test_a_solution_must_begin_with_a_key() {
    problem '8/8/8/8/7k/8/PPPPPPPP/RNBQKBNR w KQ' 'goal mate in 3' 'solution d4' 'solution a3'
    exits 1 test c.leap --json
    json '[.puzzles[0].checks[].verdict] == ["passed", "failed"]'
}

# The sliding puzzle stands for the chess problem only if Black never has a choice.
test_black_only_marks_time_in_the_rookery() {
    local game games=0
    exits 0 show rookery-chess
    while read -r game; do
        exits 0 replay rookery-chess "$game" --json
        json '.goal and all(.moves[]; .piece == "R" or .forced)'
        games=$((games + 1))
    done < <(sed -z 's/\n  */ /g' out | sed -n 's/^solution //p')
    ((games == 2)) || fail "there are $games games"
}

test_perft() {
    problem start
    exits 0 perft c.leap 4 --json
    json '.games == ["1", "20", "400", "8902", "197281"]'
    exits 2 perft c.leap four
    exits 2 perft four-frogs 4
}

test_a_limit_gives_a_bound() {
    exits 3 solve stalemate --time 0.3 --json
    json '.lower_bound > 0 and .lower_bound <= 24 and (has("optimal") | not)'
}

test_questions_that_do_not_fit() {
    exits 2 census crusader-mate
    exits 2 count crusader-mate --symmetry
    exits 3 prove crusader-mate -o proof.json
    prints 'no certificates for chess'
}

run_tests

#!/usr/bin/env bash
# Conway's Soldiers and its kind, as a user meets them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# own_army GOAL TOP_LEFT ROW...
own_army() {
    printf 'board plane\ngoal o on %s\ntop-left %s\nrule jump: o o . -> . . o\nstart\n' "$1" "$2"
    shift 2
    printf '  %s\n' "$@"
}

test_the_fifth_level_is_refuted_by_weights() {
    exits 1 solve conways-soldiers
    prints 'w^10  w^9  w^8  w^7  w^6  w^5  w^6'
    exits 1 solve conways-soldiers --json
    json '.status == "impossible" and (.reason | contains("weighs exactly 1,"))
          and .marks["(0,5)"] == "1" and .marks["(-2,-1)"] == "w^8"'
    exits 1 solve conways-soldiers --set level=1000000 --json
    json '.reason | contains("shifted down")'
}

test_the_first_levels_that_weights_rule_out() {
    exits 1 solve diagonal-soldiers --set level=9 --json
    json '.reason | contains("row 9") and contains("-132 + 215w = 0.8773")'
    exits 1 solve hexagonal-soldiers --set level=8 --json
    json '.reason | contains("row 8") and contains("36 - 57w = 0.7720")'
}

test_the_least_army_is_shown_and_replays() {
    exits 0 solve conways-soldiers --set level=4 --verbose
    prints 'The army has 20 men, and no smaller one will do.'
    complains 'weights alone ask for 19 men'
    grep -F '. o: (' out >table
    exits 0 replay conways-soldiers --set level=4 "$(<table)"
    prints 'an army of 20 men'
    exits 0 solve conways-soldiers --set level=3 --json
    json '.optimal and .length == 7 and (.army | length) == 8 and .moves[-1].to == "(0,3)"'
}

test_a_replay_is_bound_by_no_window() {
    exits 0 replay conways-soldiers --set level=1 '(5000, -1)-(5000, 1)' --json
    json '.goal and .army == ["(5000,0)", "(5000,-1)"] and .men == ["(5000,1)"]'
    exits 1 replay conways-soldiers --set level=2 '(0,0)-(0,2)'
    prints 'needs o on cell (0,1)'
    exits 1 replay conways-soldiers --set level=1 '(0,-1)-(0,1) (0,-2)-(0,0)'
    prints 'Move 2'
    exits 2 replay conways-soldiers 'a1-a3'
    complains 'as in (0,-1)-(0,1)'
    exits 2 replay conways-soldiers '(0,-1)-(0,1) (9000,-9000)-(9000,-8998)'
    complains 'too far'
}

test_armies_of_ones_own() {
    own_army '(0,4)' '(-2,0)' ooooo ooooo ooooo ooooo >block.leap
    exits 1 solve block.leap --json
    json '.reason | contains("0.9787")'
    own_army '(0,4)' '(-3,0)' ooooooo .ooooo. .ooooo. ..ooo.. >rows.leap
    exits 1 solve rows.leap --json
    json '.reason | contains("The search was complete")'
    exits 1 solve conways-soldiers --start "$(printf 'o*64 / %.0s' {1..64})" --json
    json '.reason | contains("whole infinite army")'
    exits 0 solve conways-soldiers --set level=2 --start 'o o o / . . o' --json
    json '.length == 3 and .moves[-1].to == "(2,2)"'
}

test_a_limit_leaves_a_bound() {
    exits 3 solve hexagonal-soldiers --set level=7 --time 0.3 --json
    json '.status == "unknown" and .lower_bound < 145'
    exits 3 solve diagonal-soldiers --set level=8 --memory 1M --json
    json '.limit == "memory" and .lower_bound >= 96'
}

test_what_makes_no_sense_is_refused() {
    local command
    for command in census count goals; do
        exits 2 "$command" conways-soldiers
        complains 'unbounded board'
    done
    exits 2 solve conways-soldiers --metric plays
    exits 0 show conways-soldiers
    cp out shown.leap
    sed 's/o o \. -> \. \. o/o o o . -> . . . o/' shown.leap >long.leap
    exits 2 solve long.leap
    complains 'its weights need w^3 + w^2 + w = 1'
    sed 's/orthogonal/knight/' shown.leap >knight.leap
    exits 2 solve knight.leap
    complains 'not for leaps'
}

run_tests

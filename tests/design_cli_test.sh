#!/usr/bin/env bash
# Hints and the designer's questions, on the command line.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_hints() {
    exits 0 hint toads-and-frogs 3-4 --json
    json '.length == 14 and [.choices[].effect] == ["keeps", "loses"]'
    exits 1 hint toads-and-frogs 3-4 2-3
    exits 0 hint fifteen-puzzle --json
    json '[.choices[].length] == [34, 34, 36]'
    exits 0 hint knights-tour a1 b3 c5
    prints '61 cells to go'
    exits 2 hint eight-puzzle z9-a1
}

test_hardest_starts() {
    exits 0 hardest eight-puzzle --json
    json '.length == 31 and .starts == ["6 4 7 / 8 5 . / 3 2 1", "8 6 7 / 2 5 4 / 3 . 1"]'
    exits 2 hardest knights-tour
}

test_scrambles_are_a_batch() {
    exits 0 scramble eight-puzzle --distance 20 --starts 3 --unique
    cp out starts
    exits 0 count eight-puzzle --batch starts --json
    json_lines 'length == 3 and all(.length == 20 and .solutions == "1")'
    exits 1 scramble eight-puzzle --distance 32
    exits 2 scramble eight-puzzle
}

test_dead_ends() {
    exits 0 dead-ends toads-and-frogs --set n=6 --set m=6 --json
    json '.positions == "1089" and .stuck == "238"'
}

run_tests

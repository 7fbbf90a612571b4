#!/usr/bin/env bash
# Boards in other formats, as people paste them, and the move lists that go with them.
# shellcheck disable=SC2016 # a dollar is a box
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

RUSH=ooooooooBoooAABooooooooooooooooooooo

paste_in() { printf '%b\n' "$1" >in; }

# takes LENGTH TEXT [OPTIONS]
takes() {
    paste_in "$2"
    exits 0 solve in --json "${@:3}"
    json ".length == $1"
}

# refused LINE:COLUMN CAUSE TEXT [OPTIONS]
refused() {
    paste_in "$3"
    exits 2 solve in "${@:4}"
    complains "in:$1: error"
    complains "$2"
}

test_rush_hour() {
    takes 2 $RUSH
    takes 2 '......\r\n..B...\r\nAAB...\r\n......\r\n......\r\n.....x'
    takes 2 "https://example.org/rush/#$RUSH/2"
    takes 2 'ooZoAAZooooooooo' --from rush
    takes 2 'AA....\n..B...\nXXB...\n......\n......\n......'
    complains "X was taken"
    takes 2 "02 $RUSH 21"
    exits 0 test in --json
    json '[.. | .verdict? // empty] == ["confirmed", "confirmed"]'
    refused 1:1 "35 cells" "${RUSH%o}"
    refused 1:36 "not one straight run" "${RUSH%o}B"
    refused 2:1 --batch "$RUSH\n$RUSH" --from rush
}

test_tile_spellings() {
    local list
    for list in '1 2 3 4 5 6 7 0 8' 123456708 '[[1, 2, 3], [4, 5, 6], [7, _, 8]]' \
        '123\n456\n7.8' '1,2,3,4,5,6,7,**,8' 'ABC/DEF/G-H' '123456789ABCDE0F' '1 2 3 4 5 6 7 x 8' \
        '1 2 3 4\n5 6 * 7' '77 1 2 3 4 5 6 7 0 8 1 12,345'; do
        takes 1 "$list"
    done
    takes 2 '123456708\ngoal: 123450786'
    refused 1:15 "'7' comes twice" '1 2 3 4 5 6 7 7 0'
    refused 1:1 "no square" '1 2 3 4 5 6 0 7'
    refused 1:1 "index or the first tile" '8 1 2 3 4 5 6 7 0 8 1'
    refused 2:1 --batch '123456708\n123456078\n123456780'
}

test_the_other_goal_is_named_when_only_it_is_solvable() {
    takes 1 '1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15' --from tiles-blank-first
    is_empty err
    exits 1 solve in --json
    json '.status == "impossible" and (.reason | contains("tiles-blank-first"))'
    complains "only with the blank first"
    paste_in '2 1 3 4 5 6 7 8 0'
    exits 1 solve in
    is_empty err
}

test_a_batch_needs_no_puzzle() {
    paste_in '# two\n123456708\n[1,2,3,4,5,6,0,7,8]\n1 2 2'
    exits 2 solve --from tiles --batch in
    json_lines '[.[].length] == [1, 2, null] and .[2].line == 4 and .[2].column == 5'
}

test_blocks() {
    takes 2 '#####\n#AAb#\n#c..#\n#####\n\n#####\n#.AA#\n#...#\n#####' --from blocks
    exits 0 replay in --from blocks 'bD, AR'
    exits 2 solve in
    complains "--from blocks"
    takes 1 '######\n#AA.b#\n#.gg##\n#####' --from blocks
    takes 1 'big big 0\ns1 0 0\ngoal:\n0 0 s1\n0 0 0' --from blocks
    takes 2 'a.a\n...\n\n...\na.a' --from blocks
    paste_in 'AAb\nc..'
    exits 0 census in --from blocks --json
    json '.positions == "24"'
    refused 4:1 "no block 'Z'" 'AA.\n...\n\nZ..\n...' --from blocks
}

test_pegs() {
    takes 2 'OO.O' --from pegs
    takes 2 '1 1 0 1' --from pegs
    takes 13 '    .\n   o o\n  o o o\n o o o o\no o o o o'
    paste_in '  XXX\n  XXX\nXXXXXXX\nXXX.XXX\nXXXXXXX\n  XXX\n  XXX'
    exits 0 show in
    prints 'o o o . o o o'
    refused 1:1 "been lost" 'ooo\nooo\nooooooo\nooo.ooo\nooooooo\nooo\nooo'
    refused 1:1 "been lost" 'ooo\n  ooo\nooooooo\nooo.ooo\nooooooo\n  ooo\n  ooo'
}

test_sokoban() {
    takes 1 '#####\n#@$.#\n#####'
    exits 0 replay in R
    takes 1 '5#|#@$.#|5#'
    takes 1 '; two\n#####\n#@$.#\n#####\nTitle: One\n\n ####\n##-_##\n#.$ @#\n#*####\n###'
    complains "first of 2 levels"
    exits 0 solve in --set level=2 --json
    json '.length == 2'
    exits 0 replay in --set level=2 lL
    exits 1 replay in --set level=2 r
    exits 2 solve in --set level=3
    refused 2:4 "'x' is none" '#####\n#@$x#\n#####'
    refused 2:4 "walls are open" '#####\n#@$.\n#####'
}

test_what_is_shown_is_the_same_puzzle() {
    paste_in $RUSH
    exits 0 show in
    cp out shown.leap
    exits 0 solve shown.leap --from leap --json
    json '.length == 2 and .metric == "runs"'
    exits 2 solve in --from leap
    exits 2 solve in --from rsuh
    complains "did you mean 'rush'"
}

test_a_slip_in_leap_text_is_not_another_format() {
    refused 1:1 "did you mean 'title'" 'titel Frogs'
    refused 5:1 "did you mean 'rule'" '#####\n#@$.#\n#####\nstart A .\nrlue go: A . -> . A'
}

test_a_certificate_of_an_imported_board_is_checked() {
    local verify=${program%/*}/leapfrog-verify
    [[ -x $verify ]] || return 0
    paste_in 'O.O'
    exits 0 prove in --from pegs -o proof.json
    prints "--from pegs"
    "$verify" in proof.json --from pegs >out 2>err || fail "the certificate is not accepted"
}

test_move_lists_of_other_tools() {
    paste_in $RUSH
    exits 0 replay in B-1 A+4 --json
    json '.length == 2 and (.moves | length) == 5'
    exits 0 replay in 'BU1, AR4'
    exits 1 replay in B-2
    prints "Move 2, B-2, is illegal"
    exits 2 replay in B-0
    paste_in 123405786
    local moves
    for moves in rd RD 'R, D' lu '5L 6U' '5-b2 6-c2' '(5, 6)'; do
        exits 0 replay in "$moves"
    done
    exits 1 replay in ru
    exits 0 replay in '(5 5)x3 5 6'
    printf 'board line 3\nstart 2 . 1\ngoal . 2 1\nrule slide: any . -> . any\n' >in
    exits 0 replay in 2-2
}

test_a_spreadsheets_error_is_no_comment() {
    printf '1,2,3\n#DIV/0!,5,6\n7,8,0\n' >in
    exits 2 solve in --from tiles
    complains 'in:2:1'
}

run_tests

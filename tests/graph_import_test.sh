#!/usr/bin/env bash
# Chess positions and graphs in other people's formats.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# shows FORMAT TEXT LINE...: the text, with its escapes, is understood as having those lines.
shows() {
    printf '%b' "$2" >in
    exits 0 show in --from "$1"
    for line in "${@:3}"; do grep -qxF -- "$line" out || fail "no line reads: $line"; done
}

# refuses FORMAT TEXT LINE COLUMN CAUSE
refuses() {
    printf '%b' "$2" >in
    exits 2 solve in --from "$1" --json
    json ".line == $3 and .column == $4"
    prints "$5"
}

test_a_square_is_detected_in_every_format() {
    for text in 'a -- b -- c -- d -- a' 'a-b\nb-c\nc-d\nd-a' 'a-b, b-c, c-d, d-a' \
        'Source,Target,Weight\r\na,b,1\r\nb,c,2.5\r\nc,d,-1\r\nd,a,1e3' \
        'c four\np edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1' 'Cl' '>>graph6<<Cl\n' \
        'TYPE : HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n-1\nEOF' \
        'DIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 4 -1\n3 2 4 -1\n-1'; do
        printf '%b' "$text" >in
        exits 0 count in --json
        json '.solutions == "1"'
        exits 0 count in --set closed=0 --json
        json '.solutions == "8"'
    done
}

test_a_bare_list_of_pairs_is_not_guessed() {
    printf 'a b\nb c\nc a\n' >in
    exits 2 solve in
    complains '--from edges'
}

test_edge_lists() {
    shows edges '# one\n% two\na b # three\nb\tc\nc;d\nd, a\n' 'cells a b c d' 'line a d'
    shows edges 'a b; b c; c a' 'line b c' 'line a c'
    shows edges 'u v\n1 2\n2 3' 'cells u v 1 2 3'
    complains 'if it is a header'
    shows edges "1 2 {}\n2 3 {'weight': 4}\n" 'cells 1 2 3'
    complains 'weights'
    shows edges 'a b\nb a\nb b\nb c' 'line b c'
    complains '1 loop was left out; 1 repeated edge was left out'
    shows edges '"New York",Köln\nKöln,Saint-Denis' 'cells New_York Köln Saint_Denis'
    complains "'New York' is New_York"
    shows edges 'x-1 x-2\nx-2 x-3' 'cells x_1 x_2 x_3'
}

test_doubtful_edge_lists_are_refused() {
    refuses edges 'a b\nc\n' 2 1 'needs two names'
    refuses edges 'a b\nb c d\n' 2 5 "unexpected 'd'"
    refuses edges 'Room 1,2\n' 1 8 'in quotes'
    refuses edges '(0,1) (0,2)\n' 1 1 'brackets'
    refuses edges 'a,,3\n' 1 4 'is empty'
    refuses edges 'a -> b\n' 1 6 'both ways'
    refuses edges 'a "b c\n' 1 4 'not closed'
    refuses edges 'a.b c\na_b c\n' 2 1 'rename one'
    refuses edges '4 3\n1 2\n2 3\n3 4\n' 1 1 'numbers of vertices and edges'
}

test_declared_sizes_are_held_to() {
    refuses dimacs 'p edge 3 3\ne 1 2\n' 1 10 'declares 3 edges, but the file has 1'
    refuses dimacs 'p edge 3 1\ne 0 2\n' 2 3 'no vertex 0'
    refuses dimacs 'p edge 99999999999 1\n' 1 8 'too large'
    refuses hcp 'DIMENSION : 3\nEDGE_DATA_SECTION\n1 4\n-1\n' 3 3 'no vertex 4'
    refuses hcp 'DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n' 2 1 'cut short'
    refuses hcp 'DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n-1\nFIXED_EDGES_SECTION\n1 2\n-1' 5 1 'given edges'
    refuses hcp 'TYPE : TSP\n' 1 8 'only the type HCP'
    refuses graph6 'Cll' 1 1 'but this has 2'
    refuses graph6 '~~@?????' 1 1 'too large'
}

test_graph6() {
    shows graph6 ':Fa@x^' 'cells 0 1 2 3 4 5 6' 'line 0 1' 'line 0 2' 'line 1 2' 'line 5 6'
    shows graph6 "~??~_$(printf '?%.0s' {1..324})G" 'line 0 1' 'line 61 62'
    echo 'IheA@GUAo' >petersen
    exits 1 solve petersen
    refuses graph6 'Cl\nC~\n' 2 1 '--set graph=N'
    exits 0 count in --from graph6 --set graph=2 --json
    json '.solutions == "3"'
}

test_stipulations() {
    local men=7k/8/6K1/8/8/8/8/R7
    shows fen "$men w - - 0 1 #3" 'goal mate in 3'
    shows fen "Mate in 2 moves:\n$men" 'goal mate in 2'
    shows fen "$men w - - bm Ra8#; id \"a; #5\"; dm 1;" 'goal mate in 1'
    shows fen "[FEN \"$men w - - 0 1\"]\n=2" 'goal stalemate in 2'
    shows fen "$men h#2" 'goal helpmate in 2' "chess $men b - - 0 1"
    shows fen "$men h#2.5" 'goal helpmate in 2.5' "chess $men w - - 0 1"
    shows fen "$men"
    complains 'no stipulation'
    exits 0 solve in --set mate=1
    prints 'Ra8#'
    refuses fen "$men s#2" 1 21 "unexpected 's#2'"
    refuses fen "$men #2.5" 1 22 'half a move'
    refuses fen "$men\n$men" 2 1 '--batch'
    refuses fen '#2\n  7k/8/6K2/8/8/8/8/R7' 2 8 'rank 6 has 9 squares'
}

run_tests

#!/usr/bin/env bash
# Pictures of tours, chess, trains, solutions and censuses.
# With REDRAW=1 in the environment, it first draws docs/pictures afresh.
pictures=$(readlink -f "$(dirname "$0")/../docs/pictures")
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

value_of() { xmllint --xpath "$1" out; }
is() { [[ $(value_of "$1") == "$2" ]] || fail "$1 is '$(value_of "$1")', not '$2'"; }
says() { is "contains(normalize-space(//*[@class='lf-caption']), '$1')" true; }

FRAME="//*[@class='lf-frame']"
PIECE="*[@class='lf-piece']"
ROUTE="//*[@class='lf-route']"

# The cells of a frame's pieces with that name.
cells_in_frame() {
    value_of "($FRAME)[$1]/${PIECE}[@data-piece='$2']/@data-cell" | cut -d '"' -f 2 | xargs
}

# Where the route's steps come to, and how many they are.
sum_of_steps() {
    value_of "string($ROUTE/@d)" | tr l '\n' |
        awk 'NR > 1 && NF { x += $1; y += $2; n++ } END { print x, y, n }'
}

is_committed() {
    local name=$1
    shift
    exits 0 draw "$@"
    [[ -z ${REDRAW:-} ]] || cp out "$pictures/$name"
    cmp -s out "$pictures/$name" || fail "docs/pictures/$name is stale; run this with REDRAW=1"
}

test_the_committed_pictures_are_what_the_program_draws() {
    is_committed toads-and-frogs.svg toads-and-frogs --view animation
    is_committed four-frogs.svg four-frogs --view string
}

test_a_strip_has_a_board_for_each_counted_move() {
    exits 0 draw toads-and-frogs --view strip
    is "count($FRAME)" 16
    [[ $(cells_in_frame 1 F) == "1 2 3" && $(cells_in_frame 16 F) == "5 6 7" ]] ||
        fail "the frogs do not cross"
    says "15 moves, proved shortest"
    exits 0 draw four-frogs --view strip
    is "count($FRAME)" 8
    is "count(//*[@class='lf-move'])" 7
}

test_a_long_strip_is_thinned_and_says_so() {
    exits 0 draw toads-and-frogs --set n=12 --set m=12 --view strip
    is "count($FRAME)" 120
    says "Only 120 of the 169 boards"
    [[ $(cells_in_frame 120 T) == "$(seq 12 | xargs)" ]] || fail "the last board is not the goal"
}

test_an_army_loses_a_man_in_each_frame() {
    exits 0 draw conways-soldiers --set level=2 --view strip
    is "count(($FRAME)[1]/$PIECE)" 4
    is "count(($FRAME)[4]/$PIECE)" 1
}

test_an_animation_stands_still_at_the_start() {
    exits 0 draw triangle-solitaire --view animation
    is "count(//${PIECE}[not(@opacity)])" 14
    is "count(//$PIECE/*[@attributeName='opacity'])" 13
    is "count(//*[local-name()='script'])" 0
}

# A browser drops an animation whose times are out of order, or do not match its values.
test_the_times_of_an_animation_are_sound() {
    local puzzle
    for puzzle in four-frogs low-bridge crusader-mate; do
        exits 0 draw "$puzzle" --view animation
        grep -o 'values="[^"]*" keyTimes="[^"]*"' out | awk -F '"' '{
            n = split($4, times, ";")
            bad += n != split($2, values, ";") || times[1] != 0 || times[n] != 1
            for (i = 2; i <= n; i++) bad += times[i] < times[i - 1]
        } END { exit bad > 0 || NR == 0 }' || fail "the times are unsound"
    done
}

test_castling_moves_two_men_and_promotion_brings_one_on() {
    echo 'chess 4k3/P7/8/8/8/8/8/4K2R w K - 0 1' >game.leap
    exits 0 draw game.leap O-O Ke7 a8=Q --view animation
    is "count(//$PIECE/*[@attributeName='transform'])" 4
    is "count(//${PIECE}[@opacity='0'])" 1
}

test_two_pieces_may_travel_in_one_move() {
    exits 0 draw wolf-goat-cabbage --view animation
    is "count(//$PIECE)" 4
    is "count(//$PIECE/*[@attributeName='opacity'])" 0
}

test_a_chess_diagram_gives_the_stipulation() {
    exits 0 draw forsaken-king --view start
    is "count(//$PIECE)" 17
    is "count(//$PIECE//*[local-name()='text'])" 0
    says "White to play and mate in 6."
    exits 0 draw crusader-mate --view end
    says "Black is mated."
}

test_trains_stand_on_their_track() {
    exits 0 draw passing-spur --view start
    is "count(//*[@class='lf-cell'])" 7
    prints "A on w1 heading east, B on e1 heading west"
    exits 0 draw low-bridge --view end
    is "string(//${PIECE}[@data-piece='A']/@data-cell)" r5
    prints "E only"
}

test_a_closed_tour_comes_back() {
    exits 0 draw knights-tour
    [[ $(sum_of_steps) == "0 0 64" ]] || fail "the line is not a circuit of 64 steps"
    exits 2 draw knights-tour --view strip
    complains "drawn whole"
}

test_a_large_tour_is_compact() {
    printf 'board grid 100x100\ntour closed knight\n' >large.leap
    exits 0 draw large.leap --view end
    [[ $(sum_of_steps) == "0 0 10000" ]] || fail "the line is not a circuit of 10,000 steps"
    (($(wc -c <out) < 60000)) || fail "it takes over six bytes for a cell"
}

test_several_tours_differ_by_more_than_colour() {
    exits 0 draw kangaroos --view end
    (($(value_of "$ROUTE/@stroke-dasharray" | sort -u | wc -l) == 4)) || fail "dashes are shared"
}

test_the_stubs_on_a_net_make_whole_steps() {
    printf 'board cube 3\ntour closed knight\n' >cube.leap
    exits 0 draw cube.leap --view end
    value_of "string($ROUTE/@d)" | tr l '\n' | tr LM '  ' | awk 'NR > 1 && NF {
        size = sqrt($1 ^ 2 + $2 ^ 2) + sqrt(($5 - $3) ^ 2 + ($6 - $4) ^ 2)
        bad += (size - sqrt(5)) ^ 2 > 0.0001
        cut += NF > 2
    } END { exit bad > 0 || cut == 0 }' || fail "some step is not as long as a knight's"
}

test_a_census_is_a_chart_with_exact_figures() {
    exits 0 draw toads-and-frogs --view census
    says "72 positions, all within 15 moves of the start."
    (($(value_of "string(//*[@class='lf-bar']/@d)" | tr -cd M | wc -c) == 16)) ||
        fail "there is not a bar for each depth"
}

run_tests

#!/usr/bin/env bash
# The command `draw`: positions, goals and proofs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# The XPath expression has this value in the output, which must be well-formed.
has() {
    local found
    found=$(xmllint --xpath "$1" out) || fail "cannot evaluate $1"
    [[ $found == "$2" ]] || fail "$1 is '$found', not '$2'"
}
has_of_class() { has "count(//*[@class='$1'])" "$2"; }
piece() { echo "string(//*[@class='lf-piece'][@data-piece='$1']/@$2)"; }
caption() { xmllint --xpath "normalize-space(//*[@class='lf-caption'])" out; }
says() { [[ $(caption) == *"$1"* ]] || fail "the caption lacks: $1"; }

test_every_start_in_the_library_is_plain_well_formed_svg() {
    mkdir starts
    for name in $("$program" list --json | jq -r '.. | .name? // empty'); do
        exits 0 draw "$name" --view start -o "starts/$name.svg"
    done
    [[ -s starts/klotski.svg ]] || fail "the library was not listed"
    xmllint --noout starts/*.svg || fail "some picture is not well-formed"
    for wanted in 'viewBox=' 'role="img"' '<title>' '<desc>' 'class="lf-cell"'; do
        grep -LF "$wanted" starts/*.svg >lacking
        is_empty lacking
    done
    ! grep -qE '<script|href=|url\(|"-?(nan|inf)' starts/*.svg || fail "a picture is not plain"
}

test_a_piece_stands_on_the_centre_of_its_cell() {
    exits 0 draw four-frogs --view start
    is_empty err
    has_of_class lf-cell 8
    has_of_class lf-piece 4
    has "string(/*/@data-pitch)" 48
    local cell="//*[@class='lf-cell'][@data-cell='a3']"
    has "$(piece W transform)" \
        "$(xmllint --xpath "concat('translate(', $cell/@data-x, ' ', $cell/@data-y, ')')" out)"
    has "string(//*[local-name()='desc'])" "W on a3, W on c3, B on a1, B on c1."
}

test_a_block_is_one_piece() {
    exits 0 draw klotski --view start
    has_of_class lf-piece 10
    has "$(piece S data-cell)" b5
    has "$(piece S data-cells)" "b5 c5 b4 c4"
    printf 'blocks\nstart r r r . / r c r . / r r r .\nrule s: any . -> . any\n' >frame.leap
    exits 0 draw frame.leap --view start
    has "$(piece r data-cells)" "a3 b3 c3 a2 c2 a1 b1 c1"
    (($(grep 'data-piece="r"' out | grep -o Z | wc -l) == 2)) || fail "a frame has two rims"
}

test_arrangements_and_placements() {
    exits 0 draw eight-queens --view start
    has_of_class lf-piece 0
    exits 0 draw eight-queens
    has_of_class lf-piece 8
    exits 0 draw dominoes --view end
    has_of_class lf-piece 32
}

test_moves_take_the_place_of_a_solution() {
    exits 0 draw klotski --view end a1-b1
    has "$(piece 3 data-cell)" b1
    exits 1 draw klotski --view end a1-c3 -o illegal.svg
    [[ ! -e illegal.svg ]] || fail "an illegal list was drawn"
    exits 2 draw klotski --view goal a1-b1
    complains "moves go only with"
}

test_the_turn_is_told_and_its_cell_hidden() {
    printf 'board line 3\nstart W . B\nturns W B\nrule s: any . -> . any\n' >turns.leap
    exits 0 draw turns.leap --view end 1-2
    has_of_class lf-cell 3
    has_of_class lf-piece 2
    prints "B to move"
}

test_goals() {
    exits 0 draw klotski --view goal
    has "$(piece S data-cells)" "b2 c2 b1 c1"
    has "count(//*[.='?'])" 16
    exits 0 draw english-solitaire --view goal
    has "$(piece o data-cell)" d4
    has "count(//*[.='?'])" 0
    exits 0 draw prisoners --view goal
    says "A chain"
    exits 0 draw inglenook --view goal
    has "$(piece 3 data-cell)" a3
    exits 2 draw knights-tour --view goal
    complains "no goal position"
}

test_floors_walls_and_the_plane() {
    exits 0 draw ice-rink --view start
    has_of_class lf-wall 1
    prints ">spot<"
    exits 0 draw conways-soldiers --view start
    prints 'data-cell="(0,5)"'
    prints 'class="lf-floor"'
}

test_a_proof_has_its_marks_and_its_reason() {
    exits 0 draw fourteen-fifteen
    complains "no solution"
    has_of_class lf-mark 16
    says "the wrong parity"
    exits 2 draw four-frogs --view proof
    complains "has a solution"
}

test_the_start_is_drawn_when_the_search_runs_out() {
    exits 0 draw twenty-four-puzzle --time 0.01 --no-cache
    complains "Drew the start"
    has_of_class lf-piece 24
    exits 3 draw twenty-four-puzzle --time 0.01 --no-cache --view end
    is_empty out
}

test_titles_and_names_stay_text() {
    local title="</title><script>alert('&amp;\")</script> ]]> %s%n 蛙"
    printf 'title %s\nstart Ωμέγα . Schwarzwälder\nrule s: any . -> . any\n' "$title" >odd.leap
    exits 0 draw odd.leap --view start
    has "string(//*[local-name()='title'])" "$title"
    has "count(//*[local-name()='script'])" 0
    has "string(//*[@data-piece='Schwarzwälder'])" Schwarzwälder
}

test_errors() {
    exits 2 draw four-frogs --view strat
    complains "did you mean 'start'"
    exits 2 solve four-frogs --view start
    exits 2 draw four-frogs --view start -o missing/frogs.svg
    exits 2 draw four-frogs --view start -o frogs.dot
    echo kept >kept.svg
    echo 'bord line 3' >bad.leap
    exits 2 draw bad.leap -o kept.svg
    complains "board"
    reads kept.svg <<<kept
}

run_tests

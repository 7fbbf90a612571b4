#!/usr/bin/env bash
# Conditions, repetition, pictures, turns and floor marks, on puzzles whose figures are known.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# The puzzle on standard input bears out its own lines, and so does what `show` makes of it.
holds() {
    cat >puzzle.leap
    exits 0 test puzzle.leap
    is_empty err
    exits 0 show puzzle.leap
    cp out shown.leap
    exits 0 test shown.leap
    exits 0 show shown.leap
    cmp out shown.leap
}

refused() {
    printf 'start o . . / . . .\n%b\n' "$1" >slip.leap
    exits 2 show slip.leap
    grep -qF -- "$2" err
}

test_missionaries_and_cannibals() {
    holds <<'END'
start M*3 C*3 / .*6
goal .*6 / M*3 C*3
region west = a2:f2
region east = a1:f1
turns out home
group x y = any
rule one down by out: x . -> . x
rule one up by home: x . -> . x
rule two by out: x ?* y / . ?* . -> . ?* . / x ?* y
rule two by home: . ?* . / x ?* y -> x ?* y / . ?* .
forbid count M on west >= 1 and count C on west > count M on west
forbid count M on east >= 1 and count C on east > count M on east
expect length 11
END
}

test_rotations() {
    holds <<'END'
start 1 2 3 / 4 5 6
rule twist: ?1 ?2 / ?3 ?4 -> ?3 ?1 / ?4 ?2
goal 4 1 3 / 5 2 6
solution twist:a2
solution a2
expect positions 120
END
    holds <<'END'
board ring 6
start 1..6
goal around 1..6: 2 1 3 4 5 6
rule flip at 1..4: ?1..4 -> ?4..1
rule spin at 1..6: ?1..6 -> ?6 ?1..5
expect positions 720
END
}

test_turns_are_part_of_the_position() {
    holds <<'END'
start W . . . B
turns W B
rule step right: W . -> . W
rule step left: B . -> . B
goal W on c1
and turn B
expect length 3
expect positions 4
END
    exits 1 solve puzzle.leap --start 'W . . . B :B'
    exits 1 replay puzzle.leap 'e1-d1'
    exits 0 census puzzle.leap
    prints "turn: B"
}

test_a_goal_may_count_on_a_region() {
    holds <<'END'
start K B B . . .
region store = d1:f1
goal count B on store = 2
rule shove right: K B* . -> . K B*
expect length 2
expect positions 4
END
}

test_the_engines_agree_with_the_plain_search() {
    local rules=('any .* . -> . .* any until blocked' 'A any* . -> . A any*' 'any . -> . any'
        '?1 ?2 / ?3 ?4 -> ?3 ?1 / ?4 ?2' 'any .* . -> . .* any')
    local clauses=('' 'unless B on a1' 'if any on any b1 c1')
    local extras=('' 'turns A B' 'wall a1-b1' 'forbid A on c1 and count B on a2:c2 >= 1')
    local goals=('B . A / . A B' 'A on all b1 c1' 'count B on a1:c1 > count A on a1:c1')
    local i summary='[.status, .length, .solutions]'
    for ((i = 0; i < 60; i++)); do
        printf 'start A . B / B A .\nrule r: %s %s\n%s\ngoal %s\n' "${rules[i % 5]}" \
            "${clauses[i % 3]}" "${extras[i % 4]}" "${goals[i / 7 % 3]}" >mixed.leap
        "$program" count mixed.leap --json >>tuned || (($? == 1)) || fail "puzzle $i"
        "$program" count mixed.leap --json --engine plain >>refereed || (($? == 1)) || fail "puzzle $i"
    done
    jq -c "$summary" refereed >expected
    jq -c "$summary" tuned | reads expected
}

test_no_forbidden_start_is_offered() {
    printf '%s\n' 'start A . . . B' 'goal A on b1' 'rule step: any . -> . any' \
        'forbid A on any a1 b1 and B on d1' >puzzle.leap
    exits 0 scramble puzzle.leap --distance 0 --starts 3
    [[ $(grep -c '^[^#]' out) == 3 ]] || fail "there are three such starts"
    ! grep -qF '. A . B .' out || fail "a forbidden start"
    printf '%s\n' 'start A . B .' 'goal . A . B' 'rule step: any . -> . any' \
        'forbid A on b1 and B on d1' >puzzle.leap
    exits 1 hardest puzzle.leap
}

test_a_forbidden_move_is_called_so() {
    printf '%s\n' 'start A B . / . . .' 'rule step: any . -> . any' 'forbid A on b1' >puzzle.leap
    exits 1 replay puzzle.leap a2-a1 a1-b1 --json
    json '.reason | contains("a position that line 3 forbids")'
    printf '%s\n' 'start A B C / . . .' 'group x y = any' 'forbid A on a1 and C on c1' \
        'rule two: x ?* y / . ?* . -> . ?* . / x ?* y' >puzzle.leap
    exits 1 replay puzzle.leap two:a2-c2-c1-a1 --json
    json '.reason | contains("a position that line 3 forbids")'
}

test_slips() {
    printf '%s\n' 'board plane' 'start o o' 'rule jump flipped: o o . -> . . o' >slip.leap
    exits 2 show slip.leap
    complains "takes no 'flipped'"
    refused 'rule a: o .* . -> . . o' 'the two sides must match'
    refused 'rule a cliped: o . -> . o' "did you mean 'clipped'"
    refused 'rule a: o . -> . o if O on a1' "did you mean 'o'"
    refused 'rule a: o . -> . o\nforbid o on a2' 'forbids the start'
    refused 'rule a: ?1 ?2 -> ?1 ?1' 'once on each side'
    refused 'rule a up: o / . -> . / o' 'only a straight run has directions'
    refused 'rule a at a1 b1 c1: o . -> . o' "'at' lists 3 cells"
    refused 'region ice = a1\nrule a: o .@ise -> . o' "did you mean 'ice'"
    refused 'turns o black\nrule a: o . -> . o' "'black' can never move"
    refused 'wall a1-c1\nrule a: o . -> . o' 'between neighbours'
    refused 'rule a: o . -> . o until stuck' 'blocked'
    refused 'rule a:\n  o . -> .' 'as many words after as before'
}

run_tests

#!/usr/bin/env bash
# `prove` and leapfrog-verify, as a user meets them.
fixtures=$(readlink -f "$(dirname "$0")/certificates")
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

verifier=$program-verify
if [[ ! -x $verifier ]]; then
    echo "leapfrog-verify was not built, so it is not tested"
    exit 0
fi
SLIDE='rule slide: any . -> . any'
JUMP='rule jump: o o . -> . . o'

verifies() { program=$verifier exits "$@"; }

# rejects REASON ARGS...
rejects() {
    verifies 1 "${@:2}"
    prints Rejected
    prints "$1"
}

# refuted ARGUMENT LINE...: the puzzle of those lines gets an accepted certificate of invariants.
refuted() {
    printf '%s\n' "${@:2}" >puzzle.leap
    exits 0 prove puzzle.leap -o proof.json --json
    json '.status == "impossible" and .certificate.kind == "invariants"'
    prints "$1"
    verifies 0 puzzle.leap proof.json --json
    json '.accepted and .proved == "impossible"'
}

# altered FIXTURE FILTER REASON: the fixture is rejected once jq has been through it.
altered() {
    jq "$2" "$fixtures/$1.json" >altered.json || fail "jq cannot apply $2"
    rejects "$3" "$fixtures/$1.leap" altered.json
}

test_version_1_certificates_are_still_accepted() {
    for certificate in "$fixtures"/*.json; do
        verifies 0 "${certificate%.json}.leap" "$certificate"
        prints Accepted
    done
}

test_no_certificate_is_accepted_for_chess() {
    printf '%s\n' 'chess 7k/8/6K1/8/8/8/8/R7' 'goal mate in 1' >chess.leap
    for certificate in "$fixtures"/*.json; do
        jq --rawfile text chess.leap '.puzzle = $text' "$certificate" >forged.json
        rejects 'is for a chess problem' chess.leap forged.json
    done
}

test_no_certificate_is_accepted_for_trains() {
    printf '%s\n' 'board graph' 'cells 1 2' 'line 1 2' 'engine E heading east' 'start E .' \
        'goal E on 2' >train.leap
    for certificate in "$fixtures"/*.json; do
        jq --rawfile text train.leap '.puzzle = $text' "$certificate" >forged.json
        rejects 'is for a train puzzle' train.leap forged.json
    done
}

test_no_certificate_is_accepted_for_arrangements() {
    printf '%s\n' 'board line 2' 'arrange A' 'goal . A' >arrange.leap
    for certificate in "$fixtures"/*.json; do
        jq --rawfile text arrange.leap '.puzzle = $text' "$certificate" >forged.json
        rejects 'is for arrangements' arrange.leap forged.json
    done
}

test_library_puzzles_get_certificates_of_their_lengths() {
    local name length
    for name in educated-frogs eight-engines eight-puzzle four-frogs four-frogs-steps klotski \
        letter-blocks lodging-house railway sharps-star six-frogs toads-and-frogs \
        toads-and-frogs-3x3 triangle-solitaire twickenham victoria-cross; do
        exits 0 show "$name"
        length=$(sed -n 's/^expect length //p' out)
        exits 0 prove "$name" -o proof.json
        verifies 0 "$name" proof.json --json
        json ".proved == \"optimal\" and .length == $length"
    done
}

test_famous_impossibilities() {
    refuted parity 'board grid 4x4' 'start 1..13 15 14 .' 'goal 1..15 .' "$SLIDE"
    refuted parity "$("$program" show prisoners-question)"
    refuted parity 'start X A V / R . I / O T C' 'goal around a3 b3 c3 c2 c1 b1 a1 a2: V I C T O R X A' \
        'and V on any b3 c2 b1 a2' "$SLIDE"
    refuted parity 'board grid 20x20' 'start 2 1 3..399 .' 'goal 1..399 .' \
        'rule hop knight: any . -> . any'
    refuted colouring start '  ##ooo##' '  #ooooo#' '  ooooooo' '  ooo.ooo' '  ooooooo' '  #ooooo#' \
        '  ##ooo##' 'goal count o = 1' "$JUMP"
    refuted weight 'board grid 11x11' 'start .*55 o*66' "goal o on any $(echo {a..k}11)" "$JUMP"
    refuted order 'board ring 30' 'start 2 1 3..20 .*10' 'goal 1..20 .*10' "$SLIDE"
}

test_a_chain_is_split_link_by_link() {
    refuted parity 'board grid 4x4' 'start 1..15 .' 'goal chain orthogonal: 1..15' \
        'and 1 on a4' 'and 4 on d4' 'and 8 on a3' 'and 12 on d2' 'and . on a1' "$SLIDE"
}

test_prove_says_what_it_did_and_how_to_check_it() {
    exits 0 prove toads-and-frogs --set n=2 --metric plays --start 'F F T . T T' -o 'my proof.json'
    prints 'Proved: '
    prints "Wrote $(stat -c %s 'my proof.json') bytes to my proof.json."
    PATH=$(dirname "$verifier"):$PATH bash -c "$(sed -n 's/^Check it with: //p' out)" >checked ||
        fail "the command that it gave does not accept the certificate"
}

test_pipes() {
    exits 0 prove four-frogs -o -
    complains 'a shortest solution takes 7 plays'
    mv out piped.json
    verifies 0 four-frogs - <piped.json
    prints 'exactly 7 plays'
    verifies 0 - piped.json < <("$program" show four-frogs)
    verifies 2 - -
}

test_remarks_and_the_order_of_rules_do_not_matter() {
    { tac "$fixtures/frogs.leap" | grep -v ^title && echo 'expect length 99 # wrong'; } >same.leap
    verifies 0 same.leap "$fixtures/frogs.json"
}

test_neighbouring_puzzles_are_rejected() {
    exits 0 prove toads-and-frogs -o proof.json
    rejects 'another board' toads-and-frogs proof.json --set n=4
    rejects 'another start' toads-and-frogs proof.json --set n=2 --set m=4
    rejects 'another start' toads-and-frogs proof.json --start 'F F . F T T T'
    rejects 'another metric' toads-and-frogs proof.json --metric plays
    for line in 'rule back left: F . -> . F:other rules' 'rest 1:other rules' \
        'goal T on 1:another goal'; do
        { "$program" show toads-and-frogs && echo "${line%:*}"; } >other.leap
        rejects "${line##*:}" other.leap proof.json
    done
    # The same argument would hold here.
    rejects 'another start' "$fixtures/ring.leap" "$fixtures/ring.json" --start 'A B . C .'
}

test_damaged_files_are_rejected() {
    local size length
    size=$(stat -c %s "$fixtures/frogs.json")
    for ((length = 0; length < size - 1; length += 37)); do
        head -c $length "$fixtures/frogs.json" >cut.json
        rejects JSON "$fixtures/frogs.leap" cut.json
    done
    sed '1s/"version": 1/&, &/' "$fixtures/frogs.json" >twice.json
    rejects duplicate "$fixtures/frogs.leap" twice.json
    cat "$fixtures/frogs.json" "$fixtures/frogs.json" >twice.json
    rejects JSON "$fixtures/frogs.leap" twice.json
    altered frogs '[]' 'not a Leapfrog certificate'
    altered frogs '.version = 2' version
    altered frogs '.kind = "trust"' kind
    altered frogs '.extra = 1' 'unknown key "extra"'
    altered frogs '.proof.extra = 1' 'unknown key "extra"'
    altered frogs 'del(.proof.cells)' 'lacks the key "cells"'
    altered frogs '.puzzle = "nonsense"' 'copy of the puzzle'
    verifies 1 "$fixtures/frogs.leap" altered.json --json
    json '.status == "failed" and .accepted == false'
}

test_false_steps_are_named() {
    altered frogs '.proof.depths[3] = ""' missing
    altered frogs '.proof.depths[0] = ""' 'from which it begins'
    altered frogs '.proof.depths[1] += "!"' damaged
    altered frogs '.proof.solution |= .[:-4]' 'does not end in a goal'
    altered frogs '.proof.length += 1 | .proof.depths += [""]' 'has the length 8, not 9'
    altered tiles '.proof.to_go[0] = ""' 'from which it begins'
    altered tiles '.proof.to_go |= .[:-1]' 'do not make up the length'
    altered tiles '.proof.solution = "b1-c1 c1-b1 " + .proof.solution | .proof.length += 2
        | .proof.to_go += ["", ""]' missing
    altered resting '.proof.resting -= 1' Rejected
    altered jammed '.proof.positions |= sub("[g-z0-9_-]*.$"; "")' Rejected
    altered stuck '.proof.domains.a3 = ["A"]' 'domains do not hold'
    altered ring '.proof.invariants[0].cyclic = false' 'does not keep the order'
    altered swapped '.proof.invariants[0].colours[0] |= 1 - .' 'does not keep the parity'
    altered pegs '.proof.invariants[0].modulus = 3' 'can change the total'
    altered pegs '.proof.goals[0].suppose |= .[1:]' 'case'
    altered soldiers '.proof.invariants[0].weights.o.a5 += 1' 'can raise the total'
    altered soldiers '.proof.invariants[0].weights.o.a5 = 1099511627776' 'a weight should be'
    altered soldiers 'del(.proof.goals[0].at.b5)' 'lacks the case'
    altered soldiers '.proof.goals[0].at.c5.fails = 1' 'does not rule out'
    altered soldiers '.proof.goals = []' 'one entry for each'
}

test_at_a_limit_nothing_is_written() {
    mkdir limited && echo old >limited/proof.json
    exits 3 prove twenty-four-puzzle -o limited/proof.json --memory 4M
    prints 'No certificate was written'
    exits 3 prove twenty-four-puzzle -o limited/other.json --time 0.1 --json
    json '.status == "unknown" and .certificate == null'
    (ulimit -f 1 && exits 2 prove klotski -o limited/proof.json) || exit 1
    [[ $(echo limited/*) == limited/proof.json ]] || fail "a file was left behind"
    reads limited/proof.json <<<old
}

test_the_output_may_be_a_link_but_not_the_puzzle() {
    echo old >real.json && ln -s real.json link.json
    exits 0 prove four-frogs -o link.json
    [[ -L link.json ]] || fail "the link was replaced"
    verifies 0 four-frogs real.json
    cp "$fixtures/frogs.leap" mine.leap
    exits 2 prove mine.leap -o ./mine.leap
    reads mine.leap <"$fixtures/frogs.leap"
}

test_coq_files() {
    exits 0 prove "$fixtures/pegs.leap" --coq -o Pegs.v
    prints 'coqc Pegs.v'
    grep -q Qed Pegs.v || fail "Pegs.v proves nothing"
    exits 0 prove four-frogs --coq -o Frogs.v --json
    json '.length == 7 and .optimal == false'
    exits 3 prove "$fixtures/jammed.leap" --coq -o Jammed.v
    [[ ! -e Jammed.v ]] || fail "Jammed.v was written"
}

test_bad_usage() {
    exits 2 prove four-frogs
    complains '-o FILE'
    exits 2 prove four-frogs -o missing/proof.json
    exits 2 solve four-frogs -o proof.json
    grep -v ^goal "$fixtures/frogs.leap" >aimless.leap
    exits 2 prove aimless.leap -o proof.json
    verifies 2
    verifies 2 four-frogs missing.json
    verifies 2 no-such-puzzle "$fixtures/frogs.json"
    verifies 2 four-frogs "$fixtures/frogs.json" --metric leaps
    verifies 2 four-frogs "$fixtures/frogs.json" --frobnicate
    verifies 2 - "$fixtures/frogs.json" --json <<<'board line x'
    json '.status == "error" and .line == 1'
    verifies 0 --help
    prints 'Usage: leapfrog-verify'
    verifies 0 --version
}

run_tests

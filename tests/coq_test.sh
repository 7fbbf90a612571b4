#!/usr/bin/env bash
# Coq accepts the folder of proofs and what `prove --coq` writes, and rejects false statements.
proofs=$(readlink -f "$(dirname "$0")/../proofs")
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

if ! command -v coqc >/dev/null; then
    echo "coqc was not found: ./dev test installs it"
    exit 1
fi

# accepted FILE [THEOREMS]: it compiles, and says of so many theorems that they rest on no axiom.
accepted() {
    coqc "$1" >out 2>err || fail "Coq rejects $1"
    is_empty err
    (($(grep -cx 'Closed under the global context' out) == ${2:-1})) || fail "$1 assumes something"
}

# proved ARGS...: `prove` writes Proof.v, which Coq accepts.
proved() {
    rm -f Proof.v
    exits 0 prove "$@" --coq -o Proof.v
    accepted Proof.v
}

states() { grep -qF -- "$1" Proof.v || fail "Proof.v lacks: $1"; }

# tampered SCRIPT: after sed has run it, Proof.v still makes sense to Coq, but its proof fails.
tampered() {
    sed -E "$1" Proof.v >Tampered.v
    ! cmp -s Proof.v Tampered.v || fail "nothing was changed by $1"
    ! coqc Tampered.v >out 2>err || fail "Coq accepts the file after $1"
    grep -qE 'Unable to unify "true" with "false"|Cannot solve this goal' err ||
        fail "Coq has some other objection after $1"
}

test_conways_soldiers() {
    cp "$proofs/Soldiers.v" .
    accepted Soldiers.v 5
}

test_the_prelude_compiles_as_it_stands() {
    cp "$proofs"/{Puzzle,Refutation}.v .
    echo 'Print Assumptions wins_sound. Print Assumptions refutes_sound.' >>Refutation.v
    accepted Puzzle.v 0
    accepted Refutation.v 2
}

test_a_colouring() {
    proved french-solitaire
    states 'Argument (Modulo 2)'
    tampered '/^Definition the_arguments/,$ s/\(1, 1\)(.*\(\* d4)/(1, 0)\1/'
    # With the hole at the top left, one peg can indeed be left.
    tampered 's/\(0, 1\)( \(\* c7:)/(0, 0)\1/; s/\(18, 0\)( \(\* d4:)/(18, 1)\1/'
}

test_weights_for_each_cell_of_the_fifth_row() {
    printf 'board grid 11x11\nstart .*55 o*66\nrule jump: o o . -> . . o\n' >army.leap
    echo goal o on any {a..k}11 >>army.leap
    proved army.leap
    states 'Argument NeverRises'
    tampered '/^Definition the_arguments/,$ s/\(1, -?[0-9]+\)(.*\(\* f8 )/(1, 99999999999)\1/'
    tampered 's/\(16, 0\)( \(\* f10:)/(16, 1)\1/; s/\(27, 0\)( \(\* f9:)/(27, 1)\1/'
}

test_every_condition_in_a_refutation() {
    cat >bishops.leap <<'END'
title "Bishops *) (*
start A . B / . . . / . . .
rule step diagonal: any . -> . any
goal A on b3
goal B on any a2 b1
goal count . <= 6
goal distinct a1 b2 c1
goal around a1 b1 a2: A B .
goal chain: A B
END
    proved bishops.leap
    tampered 's/Distinct \[6; 4; 8\]/Distinct [6; 4]/'
}

test_every_condition_in_a_solution() {
    cat >all.leap <<'END'
start A B C / . . . / . . .
rule step: any . -> . any
goal A on a3
and A on all a3 b3
goal count . = 6
and A on any a1 c1
and distinct a1 b1
and around a1 b1 c1: A B C
and chain: B C A
END
    proved all.leap
    states a_goal_is_reached
    tampered '/^Definition the_moves/{n;d}'
}

test_solutions_in_each_metric() {
    proved four-frogs --metric moves
    states 'length_in Moves the_moves = 16.'
    proved four-frogs --metric plays
    states 'length_in Plays the_moves = 7.'
    tampered 's/the_moves = 7/the_moves = 6/'
    printf 'start o . . / . . . / . . .\ngoal o on c1\nrule step: o . -> . o\n' >corner.leap
    proved corner.leap --metric runs
    states 'length_in Runs the_moves = 2.'
}

test_a_solution_with_blocks() {
    proved klotski
    states 'length_in Plays the_moves = 81.'
}

test_a_solution_in_which_pieces_rest() {
    printf 'start A B . / C D .\ngoal A on c2\nrest most\nrule step: any . -> . any\n' >rest.leap
    proved rest.leap
    states 'resting the_puzzle the_moves >= 2.'
    tampered 's/the_moves >= 2/the_moves >= 3/'
}

run_tests

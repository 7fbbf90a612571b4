#!/usr/bin/env bash
# A full disk and a closed pipe end every command cleanly, and spoil no file.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

printf '%s\n' "F F F . T T T" "F F . F T T T" >starts

# Each writes more than a kilobyte, to standard output or with -o to a file.
WRITERS=(
    "prove four-frogs"
    "prove four-frogs --coq"
    "draw four-frogs"
    "draw four-frogs --view census"
)
if "$program" play --gallery -o - >/dev/null 2>&1; then WRITERS+=("play four-frogs"); fi

# The sample would go on for days if it did not notice.
PRINTERS=(
    "${WRITERS[@]/%/ -o -}"
    "solve four-frogs-steps --all"
    "solve four-frogs --sample 1000000000000"
    "solve toads-and-frogs --batch starts"
    "count four-frogs --json"
    "sweep toads-and-frogs n=1..3"
    "sweep toads-and-frogs n=1..3 --csv"
    "hint toads-and-frogs"
    "play toads-and-frogs"
    "test four-frogs toads-and-frogs"
    "show klotski"
    "export four-frogs"
    "--help"
)

# gives_up "ARGUMENTS": with whatever standard output the caller has.
gives_up() {
    local words status=0
    read -ra words <<<"$1"
    echo "$1" >>arguments
    timeout 60 "$program" "${words[@]}" || status=$?
    echo "$status" >status
}

has_given_up() { [[ $(<status) == 2 ]] || fail "the exit status is $(<status), not 2"; }

test_standard_output_on_a_full_disk() {
    local command
    for command in "${PRINTERS[@]}"; do
        : >arguments
        gives_up "$command" >/dev/full 2>err
        has_given_up
        complains "cannot write to standard output: No space left"
    done
}

test_standard_output_past_the_limit_on_file_size() {
    local command
    for command in "draw four-frogs" "solve four-frogs-steps --all" --help; do
        : >arguments
        (ulimit -f 1 && gives_up "$command" >out 2>err)
        has_given_up
        complains "cannot write to standard output: File too large"
    done
}

test_a_closed_pipe_ends_the_work_without_a_complaint() {
    local command reader writer
    mkfifo pipe
    exec {reader}<>pipe
    exec {writer}>pipe {reader}<&-
    for command in "${PRINTERS[@]}"; do
        : >arguments
        gives_up "$command" 1>&"$writer" 2>err
        has_given_up
        ! grep -q error err || fail "it complained"
    done
}

test_a_file_on_a_full_disk() {
    local command
    for command in "${WRITERS[@]}"; do
        : >arguments
        gives_up "$command -o /dev/full" >out 2>err
        has_given_up
        complains "cannot write '/dev/full': No space left"
        is_empty out
    done
}

test_a_file_is_replaced_whole_or_not_at_all() {
    local command name
    mkdir folder && echo old >folder/old.v
    for command in "${WRITERS[@]}"; do
        for name in old.v new.v; do
            : >arguments
            (ulimit -f 1 && gives_up "$command -o folder/$name" >out 2>err)
            has_given_up
            complains "cannot write 'folder/$name': File too large"
            [[ $(ls -A folder) == old.v ]] || fail "a file was left behind"
            reads folder/old.v <<<old
        done
    done
}

test_an_export_that_does_not_fit_leaves_both_files() {
    mkdir pair && echo old | tee pair/a-domain.pddl >pair/a-problem.pddl
    (ulimit -f 1 && exits 2 export klotski -o pair/a) || exit 1
    complains "File too large"
    cat pair/* >both
    reads both <<<$'old\nold'
}

test_tables_that_do_not_fit_are_not_saved() {
    (ulimit -f 16 && exits 0 solve grasshoppers --set m=11 --verbose) || exit 1
    complains "could not be saved"
    [[ -z $(find . -path './cache/*' -type f) ]] || fail "a file was left behind"
}

test_the_checker_notices_lost_output() {
    exits 0 prove four-frogs -o proof.json
    program=$program-verify
    [[ -x $program ]] || return 0
    gives_up "four-frogs proof.json" >/dev/full 2>err
    has_given_up
    complains "cannot write to standard output"
}

run_tests

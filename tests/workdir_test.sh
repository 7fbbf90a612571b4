#!/usr/bin/env bash
# --workdir and --estimate, on a real disk. tests/scale_test.c has far more mishaps, on a mock one.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

listing() { (cd "$1" && stat -c '%n %s %y' . ./* && cksum ./*); }

# refuses FOLDER MESSAGE ARGS...
refuses() {
    listing "$1" >before
    exits 2 "${@:3}" --workdir "$1"
    complains "$2"
    listing "$1" | reads before
}

# Leaves a run frozen, with a layer saved, and sets $pid. On a fast machine one may end first.
freeze_midway() {
    for _ in {1..20}; do
        rm -rf work
        "$program" "${search[@]}" --memory "$cap" --workdir work >frozen.out 2>frozen.err &
        pid=$!
        if await_saved_layer $pid && kill -STOP $pid; then
            until [[ $(ps -o stat= -p $pid) != [RSD]* ]]; do sleep 0.001; done
            [[ -s frozen.out ]] || ! has_saved_layer || return 0
            kill -CONT $pid
        fi 2>/dev/null
        wait $pid
    done
    fail "no run was caught with a layer saved"
}

stop_midway() {
    freeze_midway
    kill -KILL $pid
    wait $pid 2>/dev/null
}

finishes() {
    exits 0 "${search[@]}" --workdir work "$@"
    reads answer <out
    ! compgen -G 'work/*.pack' >/dev/null || fail "pieces are left behind"
}

test_fifty_kills_at_random_moments() {
    local line kills began microseconds moment resumed=0
    local lines=("${SEARCHES[@]}" '16M solve fifteen.leap')
    cp "$here/work-folders/1/descent/puzzle.leap" fifteen.leap
    RANDOM=1985
    for line in "${lines[@]}"; do
        take_search "$line"
        began=${EPOCHREALTIME/[.,]/}
        finishes --memory "$cap"
        microseconds=$((${EPOCHREALTIME/[.,]/} - began))
        rm -rf work
        for ((kills = 0; kills * ${#lines[@]} < 50; )); do
            moment=$((1 + microseconds * RANDOM / 32768 / 2))
            "$program" "${search[@]}" --memory "$cap" --workdir work >out 2>err &
            sleep "$(printf '%d.%06d' $((moment / 1000000)) $((moment % 1000000)))"
            kill -KILL $! 2>/dev/null
            wait $! 2>/dev/null
            case $? in
            137) kills=$((kills + 1)) ;;
            0) reads answer <out && rm -rf work ;;
            *) fail "a resumed run failed" ;;
            esac
            [[ ! -s out ]] || reads answer <out
            if grep -q '^Resuming from layer' err; then resumed=$((resumed + 1)); fi
        done
        finishes --memory "$cap"
    done
    ((resumed > 0)) || fail "no run ever resumed"
}

test_a_run_resumes_with_other_memory_and_threads() {
    take_search "${SEARCHES[0]}"
    stop_midway
    finishes --threads 2
    finishes --verbose
    complains "has this search's answer"
}

# A limit on the size of files is the full disk that needs no privilege.
test_a_full_disk() {
    local line
    for line in "${SEARCHES[@]}"; do
        take_search "$line"
        (ulimit -f 16 && exits 3 "${search[@]}" --memory "$cap" --workdir work) || exit 1
        json '.status == "unknown" and .limit == "disk" and (has("solutions") | not)'
        complains 'The work folder needs more room'
        finishes
    done
}

# damage HOW: does it to every pack, so that the one that is read first is among them.
damage() {
    local pack
    for pack in work/*.pack; do
        case $1 in
        'fails its checksum') tr '\000-\377' '\001-\377\000' <"$pack" >shifted && mv shifted "$pack" ;;
        'is cut short') : >"$pack" ;;
        'is missing') rm "$pack" ;;
        esac
    done
}

test_damaged_pieces() {
    local line how
    for line in "${SEARCHES[@]}"; do
        take_search "$line"
        stop_midway
        rm -rf whole && mv work whole
        for how in 'fails its checksum' 'is cut short' 'is missing'; do
            rm -rf work && cp -r whole work
            damage "$how"
            "$program" "${search[@]}" --workdir work >out 2>err
            case $? in
            # It was stopped just after it had saved its answer.
            0) reads answer <out && is_empty err ;;
            2) complains ".pack' $how" && json '.status == "error"' ;;
            *) fail "the damage was not reported" ;;
            esac
        done
    done
    printf x | dd of="$(compgen -G 'work/*.state' | head -n 1)" bs=1 seek=17 conv=notrunc status=none
    exits 2 "${search[@]}" --workdir work
    complains ".state' fails its checksum"
}

# Folders that were left in mid-search by the first release of each format. They are never remade: a
# change that they do not survive must come with a new format, and a way to read the old.
test_folders_of_every_format_resume() {
    local engine question options
    while read -r engine question options; do
        cp -r "$here/work-folders/1/$engine" "old-$engine"
        take_search "0 $question old-$engine/puzzle.leap $options"
        exits 0 "${search[@]}" --workdir "old-$engine"
        complains 'Resuming from layer'
        reads answer <out
    done <<'END'
bitmap census --engine bitmap
layers solve --engine layered --without symmetry
pegs census --engine pegs
sweep count
descent solve --engine deepening
END
}

test_a_folder_in_use_is_refused() {
    take_search "${SEARCHES[0]}"
    freeze_midway
    (refuses work 'is in use by another run' "${search[@]}")
    local refused=$?
    kill -CONT $pid
    wait $pid || fail "the first run was disturbed"
    reads answer <frozen.out
    return $refused
}

test_a_folder_of_another_puzzle_is_refused() {
    take_search "${SEARCHES[0]}"
    stop_midway
    refuses work 'belongs to another puzzle' census eight-puzzle
    refuses work 'belongs to another puzzle' "${search[@]}" --start '1 . 2 3 4 5 6 7 8 9'
    refuses work 'belongs to another puzzle' "${search[@]}" --metric runs
    rm -rf later && cp -r work later
    sed -i '1s/format 1/format 999/' later/puzzle.leap
    refuses later 'a later version' "${search[@]}"

    { printf 'title Renamed\n# and a comment\nexpect positions 1814400\n' && cat 2x5.leap; } >same.leap
    exits 0 census same.leap --engine bitmap --json --workdir work
    reads answer <out
}

test_a_folder_of_other_files_is_refused() {
    mkdir mine
    echo precious >mine/notes.txt
    refuses mine 'holds other files' census eight-puzzle
    mv mine/notes.txt mine/puzzle.leap
    refuses mine 'holds other files' census eight-puzzle
    exits 2 census eight-puzzle --workdir mine/puzzle.leap
    complains 'Not a directory'
    exits 0 census eight-puzzle --workdir 'a new/and deep/folder'
}

test_where_it_does_not_apply() {
    exits 2 sweep toads-and-frogs n=1..3 --workdir unmade
    complains "--workdir is for one answer"
    exits 2 solve four-frogs --all --workdir unmade
    exits 2 census four-frogs --workdir ''
    [[ ! -e unmade ]] || fail "a folder was made"
}

test_the_3x4_census_in_24_megabytes() {
    # The sanitizers' own memory would swamp it.
    ! grep -q __asan_init "$program" || return 0
    sliding 3 4
    rm -rf work
    command time -f %M -o peak "$program" census 3x4.leap --memory 24M --workdir work --json >out
    json '.positions == "239500800" and (.depths | length == 54 and .[53] == "18")'
    (($(<peak) < 30 * 1024)) || fail "it took $(<peak) KB"
}

test_a_search_that_saves_nothing_says_so() {
    exits 3 solve uncrossed-knight --set n=11 --time 0.05 --workdir unhelpful
    complains "Nothing was saved in 'unhelpful'"
}

test_scratch_from_a_killed_run_is_removed() {
    exits 0 solve four-frogs --workdir littered
    touch littered/spill-0000000000000000-10000.pack littered/spill-notes.txt
    exits 0 solve four-frogs --workdir littered
    [[ $(compgen -G 'littered/spill-*') == littered/spill-notes.txt ]] || fail "the wrong files went"
}

test_estimates() {
    exits 0 census fifteen-puzzle --estimate --json --memory 64M
    json '.estimate | .at_most and .positions == "10461394944000" and .allowed == "67108864"'
    json '.estimate | (.memory | tonumber) > 1.39e12 and (.disk | tonumber) > 2e12'
    exits 3 census fifteen-puzzle --memory 8M
    complains 'at most 10.5 trillion positions'
    complains '--workdir'
    exits 0 census twenty-four-puzzle --estimate --memory 16M
    [[ $(tr '\n' ' ' <out) == *'there could be 1.6e+25 positions'* ]] || fail "it has no bound"
    exits 3 solve uncrossed-knight --set n=11 --estimate --time 0.05
    complains 'There is no estimate'
    exits 0 solve four-frogs --estimate
    prints 'Solved in 7 plays'
}

run_tests

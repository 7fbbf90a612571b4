#!/usr/bin/env bash
# Saved tables speed a second run, and are never trusted.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# Hard enough to earn tables that are worth saving.
solves() {
    exits 0 solve grasshoppers --set m=11 --json --verbose "$@"
    json '.length == 39 and .optimal'
}

use_fresh_cache() {
    XDG_CACHE_HOME=$(mktemp -d -p "$scratch")
    folder=$XDG_CACHE_HOME/leapfrog
}

loaded_some() { grep -qE 'and [1-9][0-9]* loaded' err; }

test_tables_are_saved_and_loaded() {
    use_fresh_cache
    solves
    cp out first
    ! loaded_some || fail "tables were loaded from an empty cache"
    [[ $(find "$folder" -name '*.table') && -z $(find "$folder" -type f ! -name '*.table') ]] ||
        fail "the cache should hold tables and nothing else"
    solves
    loaded_some || fail "no table was loaded"
    reads out <first
    solves --no-cache
    ! loaded_some || fail "--no-cache loaded a table"
}

test_no_cache_writes_nothing() {
    use_fresh_cache
    solves --no-cache
    [[ ! -e $folder ]] || fail "--no-cache made the folder"
}

# overwrite OFFSET: spoils eight bytes of every table.
overwrite() {
    local table
    for table in "$folder"/*.table; do
        printf '\377\376\375\374\373\372\371\370' |
            dd of="$table" bs=1 seek="$1" conv=notrunc status=none
    done
}

test_damaged_and_stale_tables_are_rebuilt() {
    use_fresh_cache
    solves
    local offset
    # Among the entries, on the format's version, and in the board.
    for offset in 100000 8 32; do
        overwrite $offset
        solves
        complains "is damaged"
        ! loaded_some || fail "a damaged table was loaded"
    done
    truncate -s -1 "$folder"/*.table
    solves
    ! loaded_some || fail "a short table was loaded"
    solves
    loaded_some || fail "the tables were not saved again"
}

test_an_unwritable_cache_is_skipped() {
    use_fresh_cache
    touch "$folder"
    solves
    complains "could not be saved"
}

run_tests

#!/usr/bin/env bash
# manual.sh PROGRAM PAGE: writes the man page, from NAME.1.in and the program's own help. A line
# @PART@ in the template stands for that part of the help.
set -euo pipefail

program=$1
page=$2
here=$(dirname "${BASH_SOURCE[0]}")
overview=$("$program" --help)

as_roff() { awk -v part="$1" -f "$here/manual.awk"; }

describe_commands() {
    local command
    for command in $(as_roff names <<<"$overview"); do
        "$program" "$command" --help | as_roff command
    done
}

while IFS= read -r line; do
    case $line in
    @COMMANDS@) describe_commands ;;
    @OPTIONS@) as_roff options <<<"$overview" ;;
    *@VERSION@*) printf '%s\n' "${line/@VERSION@/$("$program" --version)}" ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$here/${program##*/}.1.in" >"$page.part"
mv "$page.part" "$page"

#!/usr/bin/env bash
# Each folder of src/ includes only its own headers, the public one, and those of lower floors.
set -euo pipefail
cd "$(dirname "$0")/.."

declare -A floor=(
    [base]=0
    [model]=1 [scale]=1
    [analysis]=2 [lang]=2
    [search]=3 [tour]=3 [mate]=3 [shunt]=3 [arrange]=3 [view]=3 [import]=3
    [proof]=4 [draw]=4
    [study]=5
    [api]=6
)

may_include() {
    local folder=$1 header=$2 other=${2%%/*}
    [[ $header != *..* ]] || return 1
    [[ $header != */* || $other == "$folder" ]] && return
    # Certificates are written with the checker's logic at hand; the checker sees nothing of them.
    [[ $folder == proof && $header == verify/logic/* ]] && return
    case $folder in
    cli) false ;;
    verify) [[ $other == base || $other == model || $other == lang || $other == import ]] ;;
    *) [[ -v floor[$folder] && -v floor[$other] ]] && ((floor[$other] < floor[$folder])) ;;
    esac
}

checked=0
faults=0
while IFS=: read -r file line text; do
    folder=${file#src/}
    header=${text#*\"}
    checked=$((checked + 1))
    if ! may_include "${folder%%/*}" "${header%%\"*}"; then
        echo "$file:$line: $text is not from a lower floor"
        faults=$((faults + 1))
    fi
done < <(grep -rnE '^\s*#\s*include\s*"' src --include='*.[ch]')

echo "$checked includes checked, $faults at fault"
((checked > 0 && faults == 0))

# shellcheck shell=bash
# Completion for leapfrog, leapfrog-mpi and leapfrog-verify. Every list comes from the program
# itself, but leapfrog answers for leapfrog-mpi, which would start MPI.

# _leapfrog_help HEADING PROGRAM [COMMAND]: the rows under that heading of the help.
_leapfrog_help() { "${@:2}" --help 2>/dev/null | sed -n "/^$1:\$/,/^\$/s/^  //p"; }

# _leapfrog_choices PROGRAM OPTION: the program names an option's values in refusing a wrong one.
_leapfrog_choices() {
    "$1" "$2" '????????' 2>&1 </dev/null | sed -n 's/.*; choose from //p' | tr -d ,
}

# _leapfrog_offer START COMPGEN_OPTION...
_leapfrog_offer() {
    local word
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "${@:2}" -- "$1")
}

# _leapfrog_files START [-d]
_leapfrog_files() {
    compopt -o filenames 2>/dev/null
    _leapfrog_offer "$1" "${2:--f}"
}

# _leapfrog_value PROGRAM OPTION WHAT_IT_TAKES START
_leapfrog_value() {
    local earlier=
    [[ $3 == *,... ]] && earlier=${4%"${4##*,}"}
    if [[ $3 == FILE ]]; then
        _leapfrog_files "$4"
    elif [[ $3 == DIR ]]; then
        _leapfrog_files "$4" -d
    else
        _leapfrog_offer "${4#"$earlier"}" -P "$earlier" -W "$(_leapfrog_choices "$1" "$2")"
    fi
}

# What the OPTION takes, by the rows of help on standard input; nothing if it is a flag.
_leapfrog_takes() { awk -v option="$1" '$1 == option && $2 ~ /^"?[A-Z][^a-z]*$/ { print $2 }'; }

_leapfrog() {
    local program=${1/#\~\//$HOME/} start=$2 previous=$3 options takes i operands=() command=()
    program=${program%-mpi}
    COMPREPLY=()
    options=$(_leapfrog_help Options "$program")

    # Bash cuts --metric=moves and --set n=5 into words at the equals sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    takes=$(_leapfrog_takes "$previous" <<<"$options")
    if [[ $takes ]]; then
        _leapfrog_value "$program" "$previous" "$takes" "${start#=}"
        return 0
    fi
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        =) ((i++)) ;;
        -?*) [[ ${COMP_WORDS[i + 1]} != = &&
            $(_leapfrog_takes "${COMP_WORDS[i]}" <<<"$options") ]] && ((i++)) ;;
        *) operands+=("${COMP_WORDS[i]}") ;;
        esac
    done
    [[ $program == *-verify ]] || command=("${operands[@]:0:1}")

    if [[ $start == -* ]]; then
        _leapfrog_offer "$start" \
            -W "$(_leapfrog_help Options "$program" "${command[@]}" | cut -d ' ' -f 1)"
    elif [[ $program != *-verify && ${#operands[@]} == 0 ]]; then
        _leapfrog_offer "$start" -W "$(_leapfrog_help Commands "$program" | cut -d ' ' -f 1)"
    elif [[ ${command[*]} == list ]]; then
        return 0
    elif [[ ${#operands[@]} == "${#command[@]}" || ${command[*]} == test ]]; then
        _leapfrog_offer "$start" \
            -W "$("${program%-verify}" list 2>/dev/null | awk 'NR > 1 { print $1 }')"
        _leapfrog_files "$start"
    elif [[ $program == *-verify ]]; then
        _leapfrog_files "$start"
    fi
    return 0
}

complete -F _leapfrog leapfrog leapfrog-mpi leapfrog-verify

#compdef leapfrog leapfrog-mpi leapfrog-verify
# Every list comes from the program itself, but leapfrog answers for leapfrog-mpi, which would
# start MPI.

# _leapfrog_help HEADING [COMMAND]: the rows under that heading of the help.
_leapfrog_help() { $program ${@:2} --help 2>/dev/null | sed -n "/^$1:\$/,/^\$/s/^  //p" }

_leapfrog_commands() {
    # A row is the name, its operands and, after column 23, the summary.
    local row
    local -a commands
    for row in ${(f)"$(_leapfrog_help Commands)"}; do
        commands+=("${row%% *}:${${row[24,-1]}#* }")
    done
    _describe -t commands command commands
}

_leapfrog_puzzles() {
    local -a puzzles=(${(f)"$(${program%-verify} list 2>/dev/null | sed -E '1d; s/ +([0-9]+  )?/:/')"})
    local result=1
    _describe -t puzzles 'built-in puzzle' puzzles && result=0
    _files && result=0
    return result
}

# _leapfrog_choices OPTION [several]: the program names the values in refusing a wrong one.
_leapfrog_choices() {
    local -a choices=(${(s:, :)"$($program $1 '????????' 2>&1 </dev/null | sed -n 's/.*; choose from //p')"})
    [[ $2 == several ]] && compset -P '*,'
    compadd -a choices
}

# Adds to `specs` what _arguments must know of the options of the COMMAND, if one is given.
_leapfrog_options() {
    local name value meaning action
    _leapfrog_help Options $@ | while read -r name value meaning; do
        if [[ $value == *[a-z]* ]]; then
            meaning="$value $meaning" value=
        fi
        case $value in
        FILE) action=_files ;;
        DIR) action='_files -/' ;;
        *,...) action="{_leapfrog_choices $name several}" ;;
        *) action="{_leapfrog_choices $name}" ;;
        esac
        [[ -n $value && $name == --* ]] && name+='='
        specs+=("*${name}[${meaning//\]/\\]}]${value:+:$value:$action}")
    done
}

_leapfrog() {
    local program=${~${(Q)words[1]}}
    program=${program%-mpi}
    local -a specs
    if [[ $program == *-verify ]]; then
        _leapfrog_options
        specs+=('1:puzzle:_leapfrog_puzzles' '2:certificate:_files')
    else
        local -a commands=(${${(f)"$(_leapfrog_help Commands)"}%% *}) before=(${words[2,CURRENT-1]})
        local command=${${before:*commands}[1]}
        _leapfrog_options $command
        specs+=('1:command:_leapfrog_commands')
        case $command in
        list) ;;
        test) specs+=('*:puzzle:_leapfrog_puzzles') ;;
        *) specs+=('2:puzzle:_leapfrog_puzzles' '*: :') ;;
        esac
    fi
    _arguments -S : $specs
}

_leapfrog "$@"

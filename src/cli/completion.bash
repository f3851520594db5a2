# shellcheck shell=bash
# Completion for hasse. Commands, options and their values are read from the program's own help.

_hasse_words() {
    local program=$1 previous=$2 current=$3 command=plan commands
    commands=$("$program" --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=${COMP_WORDS[1]}
    fi
    case $previous in
    --format) "$program" "$command" --help-all | sed -n 's/^Formats: //p' ;;
    --engine) "$program" plan --help-all | sed -n 's/^  --engine E *//p' | sed 's/,\| or / /g' ;;
    --direction) echo down right ;;
    --encoding) echo parallel textbook ;;
    *)
        if [[ $current == -* ]]; then
            "$program" "$command" --help-all | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p'
        elif ((COMP_CWORD == 1)); then
            echo "$commands"
        fi
        ;;
    esac
}

_hasse() {
    mapfile -t COMPREPLY < <(compgen -W "$(_hasse_words "$1" "$3" "$2")" -- "$2")
}

# With no word to offer, bash completes file names.
complete -o default -F _hasse hasse

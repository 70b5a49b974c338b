# Completions for optdef. Load them with: source <(optdef completions bash)

_optdef() {
    # Bash breaks words at "=" and ":", so join those pieces again.
    local -a words=() candidates=()
    local piece previous=
    for piece in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ $piece == [=:] || $previous == [=:] ]]; then
            words[${#words[@]}-1]+=$piece
        else
            words+=("$piece")
        fi
        previous=$piece
    done
    local last=$((${#words[@]} - 1)) candidate
    local word=${words[last]}

    case ${words[1]} in
@EACH_COMMAND@
    esac
    if ((last == 1)); then
        candidates=(@COMMANDS@ --help --version)
    elif [[ ${words[last-1]} == --format ]]; then
        candidates=(@FORMATS@)
    elif [[ $word != -* && ${words[1]} != completions ]]; then
        candidates=()
    fi
    if ((last > 1)) && [[ ${words[1]} == explain ]]; then
        while IFS= read -r candidate; do
            candidates+=("$candidate")
        done < <("${words[0]}" @CALLBACK@ "${words[@]:2}" 2>/dev/null)
    fi

    local settled=${word%"${word##*[=:]}"}
    COMPREPLY=()
    for candidate in "${candidates[@]}"; do
        [[ $candidate == "$word"* ]] || continue
        candidate=${candidate#"$settled"}
        # A table's values are text, whatever they mean to the shell.
        [[ $candidate == *[^[:alnum:]_+=,./:-]* ]] && printf -v candidate %q "$candidate"
        COMPREPLY+=("$candidate")
    done
    [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=,] ]] && compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F _optdef optdef

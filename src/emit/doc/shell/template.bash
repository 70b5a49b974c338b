# Completions for bash. They come from the program itself, each time that they are wanted.

__FUNCTION__() {
    # Bash breaks words at "=" and ":", so join the pieces that have no blank between them.
    local -a words=()
    local piece previous='' line=${COMP_LINE-}
    for piece in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ $line != [[:space:]]* && ($piece == [=:]* || $previous == *[=:]) ]]; then
            words[${#words[@]}-1]+=$piece
        else
            words+=("$piece")
        fi
        previous=$piece line=${line#*"$piece"}
    done

    # A candidate replaces only what follows the last break.
    local word=${words[${#words[@]}-1]} candidate
    local settled=${word%"${word##*[=:]}"}
    COMPREPLY=()
    while IFS= read -r candidate; do
        candidate=${candidate#"$settled"}
        # A table's values are text, whatever they mean to the shell.
        [[ $candidate == *[^[:alnum:]_+=,./:-]* ]] && printf -v candidate %q "$candidate"
        COMPREPLY+=("$candidate")
    done < <("${words[0]/#\~\//$HOME/}" __REQUEST__ "${words[@]:1}" 2>/dev/null </dev/null)
    [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=,:] ]] && compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F __FUNCTION__ -- __PROGRAM__

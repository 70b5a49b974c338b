# Completions for bash. They come from the program itself, each time that they are wanted.

# Sets "word" to $1 as the program would get it, without running anything. Sets "quote" to the quote
# that is still open, and "settled" to the start of the word that a candidate does not replace.
__FUNCTION___unquote() {
    local text=$1 char before_quote
    word='' quote='' settled=''
    [[ $text == \~/* ]] && word=$HOME text=${text:1}
    while [[ $text ]]; do
        char=${text:0:1} text=${text:1}
        if [[ $char == "$quote" ]]; then
            quote=''
        elif [[ ! $quote && $char == [\'\"] ]]; then
            quote=$char before_quote=$word
        elif [[ $char == \\ && (! $quote || $quote$text == \"[\\\"\$\`]*) ]]; then
            word+=${text:0:1} text=${text:1}
        else
            word+=$char
            [[ ! $quote && $char == [=:] ]] && settled=$word
        fi
    done
    [[ $quote ]] && settled=$before_quote
}

# Keeps "candidate" text, whatever it means to the shell, where "quote" is open.
__FUNCTION___escape() {
    [[ $quote ]] || { printf -v candidate %q "$candidate"; return; }
    local text=$candidate char
    candidate=''
    while [[ $text ]]; do
        char=${text:0:1} text=${text:1}
        [[ $char == "$quote" || $quote$char == \"[\\\$\`!] ]] && char=$quote\\$char$quote
        candidate+=$char
    done
}

__FUNCTION__() {
    # Bash breaks words at "=" and ":", so join the pieces that have no blank between them.
    local -a typed=() words=()
    local piece previous='' line=${COMP_LINE-}
    for piece in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        if [[ $line != [[:space:]]* && ($piece == [=:]* || $previous == *[=:]) ]]; then
            typed[${#typed[@]}-1]+=$piece
        else
            typed+=("$piece")
        fi
        previous=$piece line=${line#*"$piece"}
    done
    local word quote settled candidate
    for piece in "${typed[@]}"; do
        __FUNCTION___unquote "$piece"
        words+=("$word")
    done

    COMPREPLY=()
    while IFS= read -r candidate; do
        candidate=${candidate#"$settled"}
        [[ $candidate == *[^[:alnum:]_+=,./:-]* ]] && __FUNCTION___escape
        COMPREPLY+=("$candidate")
    done < <("${words[0]}" __REQUEST__ "${words[@]:1}" 2>/dev/null </dev/null)
    [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=,:] ]] && compopt -o nospace 2>/dev/null
    return 0
}

complete -o default -F __FUNCTION__ -- __PROGRAM__

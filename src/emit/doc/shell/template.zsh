#compdef __BARE_PROGRAM__
# Completions for zsh. They come from the program itself, each time that they are wanted.

__FUNCTION__() {
    local found=1
    local -a earlier=("${(@)words[1,CURRENT-1]}") candidates
    earlier=("${(@Q)earlier/#\~\//${(q)HOME}/}")
    candidates=(${(f)"$($earlier[1] __REQUEST__ "${(@)earlier[2,-1]}" "${(Q)PREFIX}" 2>/dev/null </dev/null)"})

    # A name that awaits its value gets no blank after it.
    compadd -S '' -- ${(M)candidates:#*[=,:]} && found=0
    compadd -- ${candidates:#*[=,:]} && found=0
    ((found == 0)) && return
    [[ $PREFIX == -*=* ]] && compset -P 1 '*='
    _files
}

compdef __FUNCTION__ __PROGRAM__

# As a file in fpath, this runs when the first completion is already wanted.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    __FUNCTION__ "$@"
fi

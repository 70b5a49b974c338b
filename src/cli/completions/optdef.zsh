#compdef optdef
# Completions for optdef. Load them with: source <(optdef completions zsh)

_optdef() {
    local -a candidates
    case $words[2] in
@EACH_COMMAND@
    esac
    if ((CURRENT == 2)); then
        candidates=(@COMMANDS@ --help --version)
    elif [[ $words[CURRENT-1] == --format ]]; then
        candidates=(@FORMATS@)
    elif [[ $PREFIX != -* && $words[2] != completions ]]; then
        candidates=()
    fi
    if ((CURRENT > 2)) && [[ $words[2] == explain ]]; then
        candidates+=(${(f)"$($words[1] @CALLBACK@ "${(@Q)words[3,CURRENT]}" 2>/dev/null)"})
    fi

    local found=1
    compadd -S '' -- ${(M)candidates:#*[=,]} && found=0
    compadd -- ${candidates:#*[=,]} && found=0
    ((found == 0)) || _files
}

if [[ $funcstack[1] == _optdef ]]; then
    _optdef "$@"
else
    compdef _optdef optdef
fi

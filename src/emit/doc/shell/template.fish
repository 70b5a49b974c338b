# Completions for fish. They come from the program itself, each time that they are wanted.

function __FUNCTION__
    set -l words (commandline -opc | string replace -r -- '^~/' "$HOME/")
    set -l word (commandline -ot)
    type -q -- $words[1]; or return
    set -g __FUNCTION___candidates ($words[1] __REQUEST__ $words[2..] "$word" 2>/dev/null </dev/null)
    set -q __FUNCTION___candidates[1]
end

# Without a candidate the condition fails, and fish offers files.
complete -c __PROGRAM__ -n __FUNCTION__ -f -a '$__FUNCTION___candidates'

# Completions for fish. They come from the program itself, each time that they are wanted.

function __FUNCTION__
    set -l words (commandline -opc)
    set -l program (string replace -r -- '^~/' "$HOME/" $words[1])
    set -l word (commandline -ct)
    type -q -- $program; or return
    set -g __FUNCTION___candidates ($program __REQUEST__ $words[2..] "$word" 2>/dev/null </dev/null)
    set -q __FUNCTION___candidates[1]
end

# Without a candidate the condition fails, and fish offers files.
complete -c __PROGRAM__ -n __FUNCTION__ -f -a '$__FUNCTION___candidates'

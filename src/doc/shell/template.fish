# Completions for fish. They come from the program itself, each time that they are wanted.

function __FUNCTION__
    set -l words (commandline -opc)
    set -l program (string replace -r -- '^~/' "$HOME/" $words[1])
    set -l word (commandline -ct)
    type -q -- $program; or return
    $program __REQUEST__ $words[2..] "$word" 2>/dev/null </dev/null
end

complete -c __PROGRAM__ -a '(__FUNCTION__)'

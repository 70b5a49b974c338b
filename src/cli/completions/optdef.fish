# Completions for optdef. Load them with: optdef completions fish | source

function __optdef_table_options
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    $words[1] @CALLBACK@ $words[3..] "$word" 2>/dev/null
end

@EACH_COMMAND@
complete -c optdef -n '__fish_seen_subcommand_from options' -l format -x -a '@FORMATS@'
complete -c optdef -n '__fish_seen_subcommand_from explain' -a '(__optdef_table_options)'

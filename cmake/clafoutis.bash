# Bash completion for utest_run and benchmark_run. Options and names come from the program itself,
# so `complete -o default -F _clafoutis_runner my_run` serves any other runner.
_clafoutis_runner() {
    local runner=${1/#\~/$HOME} word=$2 previous=$3 choices
    if [[ $word == -* ]]; then
        choices=$("$runner" --help | grep -oE -- '--[a-z][a-z-]+' | sort -u)
    elif [[ $previous == -* && $previous != -[cxanlv] && $previous != --casename &&
        $previous != --exclude ]]; then
        return # the shell offers files
    elif [[ $word == */* ]]; then
        choices=$("$runner" -la)
    else
        choices=$("$runner" -la | cut -d/ -f1 | uniq)
    fi 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _clafoutis_runner utest_run benchmark_run

# Its options up to "--", and then a program.
_clafoutis_capture() {
    local capture=${1/#\~/$HOME} word=$2 previous=$3
    if [[ $previous == -- ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
    elif [[ $word == -* && " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
        _clafoutis_runner "$capture" "$word" "$previous"
    fi
}
complete -o default -F _clafoutis_capture case_capture

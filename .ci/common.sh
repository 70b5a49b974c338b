# What the scripts of this folder share. They source it, and then run in the checkout's top folder.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD

# Programs and standard libraries that are slow to get. Several checkouts can share the folder.
tools=${CI_TOOLS:-$checkout/target/tools}
mkdir -p "$tools"

step() {
    printf '\n==> [%(%T)T] %s\n' -1 "$*"
    "$@"
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Waits until no other script is installing anything, and keeps them waiting until this subshell ends.
take_turn() {
    exec 9>"$tools/lock"
    flock 9
}

# from_debian PACKAGE...
from_debian() (
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    take_turn
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    step "${as_root[@]}" apt-get update -qq
    step "${as_root[@]}" apt-get install -qq --yes "${missing[@]}"
)

# from_conda NAME ARGUMENT...: installs packages of conda-forge in $tools/NAME.
from_conda() (
    local prefix=$tools/$1
    [[ -f $prefix/complete ]] && return
    take_turn
    step micromamba create --yes --quiet --prefix "$prefix" \
        --override-channels --channel conda-forge "${@:2}"
    touch "$prefix/complete"
)

# Moves to an empty folder, in which a script builds packages and projects that use them.
#
# All such scripts share one folder for cargo. They build offline from vendored crates, with a cargo
# home that has nothing else, and leave the command unoptimised to save time.
# shellcheck disable=SC2034
enter_package_scratch() {
    from_debian gcc g++ cmake make ninja-build pkg-config
    local home=$checkout/target/package/home
    mkdir -p "$home"
    cargo vendor --locked --respect-source-config "$home/vendor" >"$home/config.toml" 2>"$home/log" ||
        fail "$(<"$home/log")"
    export CARGO_HOME=$home CARGO_NET_OFFLINE=true CARGO_PROFILE_RELEASE_OPT_LEVEL=0
    export CFLAGS='-std=c99 -pedantic -Wall -Wextra -Werror' CXXFLAGS='-pedantic -Wall -Wextra -Werror'
    cargo_dir=-DOPTDEF_CARGO_DIR=$checkout/target/package
    projects=$checkout/tests/capi/package
    toy_output=$'4 jobs write a.out\ncc -DN=1 a.c'

    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/with a blank"
    cd "$scratch/with a blank"
}

# prints TEXT COMMAND...: the command must succeed and print exactly that, with either line ending.
prints() {
    local output
    output=$("${@:2}")
    [[ ${output//$'\r'/} == "$1" ]] || fail "${*:2} printed" "$output" 'and not' "$1"
}

# refuses TEXT COMMAND...: the command must fail and say that, however it breaks its lines.
refuses() {
    local output
    ! output=$("${@:2}" 2>&1) || fail "${*:2} succeeded"
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "${*:2} printed" "$output" 'without' "$1"
}

# passes_some COMMAND...: runs tests by name, and fails if none has that name any more.
passes_some() {
    local output
    output=$(step "$@" 2>&1) || fail "$output"
    printf '%s\n' "$output"
    [[ $output == *'test result: ok. '[1-9]* ]] || fail 'no test was run'
}

# block LANGUAGE NUMBER: that fenced block of docs/guides/package.md, counted from 1.
block() {
    awk -v fence='```'"$1" -v wanted="$2" '
        $0 == "```" { inside = 0 }
        inside { print; found = 1 }
        $0 == fence { inside = ++count == wanted }
        END { exit !found }' "$checkout/docs/guides/package.md"
}

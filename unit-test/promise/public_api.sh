#!/usr/bin/env bash
# The release promise: all that public_api.txt lists is still there. With --add, also lists what is new. Nothing here
# takes a line away. Usage: public_api.sh [--add] PROGRAM...
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/*/*}
list=${MANYBOX_API_LIST:-$here/public_api.txt}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

headers=("$root"/{,executors/}include/box2d/*.h)

clang=(clang++ -std=c++11 -DB2_DIAGNOSTICS_H "-I$root/include") # b2_diagnostics.h is not promised.

parse() { printf '#include "%s"\n' "${headers[@]}" | "${clang[@]}" -x c++ - "$@"; }

interface_in_cpp() {
    printf 'header box2d/%s\n' "${headers[@]##*/}" | grep -v b2_internals.h
    # The dump leaves out what is precompiled: other libraries' headers.
    grep -h '^#include <' "${headers[@]}" | grep -v '<box2d/' >"$scratch/others.h"
    "${clang[@]}" -x c++-header "$scratch/others.h" -o "$scratch/others.pch"
    parse -include-pch "$scratch/others.pch" -fsyntax-only -Xclang -ast-dump=json |
        jq --raw-output --from-file "$here/declarations.jq"
    parse -E -dM | grep -vE '^#define ([A-Z0-9_]+_H|B2_INLINE|B2_USUALLY|B2_OWN_LINK_NAME) ' |
        sed -nE 's/^#define ((b2|B2_|MANYBOX_)\w*)/macro \1/; T; s/\(.*/()/; s/^(macro [^ ]+).*/\1/p'
}

interface_in_cmake() {
    "${CMAKE:-cmake}" -S "$root" -B "$scratch/build" --trace-expand --trace-format=json-v1 \
        "--trace-redirect=$scratch/trace" -DMANYBOX_BUILD_TESTBED=ON -DFETCHCONTENT_FULLY_DISCONNECTED=ON \
        >/dev/null 2>&1 || true # If it stops early, what it did not reach is reported as missing.
    jq --raw-output --arg root "$root/" 'select(.file // "" | startswith($root))
        | if .cmd == "option" or (.cmd == "set" and .args[2] == "CACHE") then "cmake-option \(.args[0])"
          elif .cmd == "add_library" and (.args[0] == "manybox" or .args[1] == "ALIAS") then "cmake-target \(.args[0])"
          elif .cmd == "add_custom_target" and .args[0] == "box2d" then "cmake-target box2d"
          else empty end' "$scratch/trace"
}

# interface_of PROGRAM [COMMAND...]
interface_of() {
    local name="${1##*/}${2:+ ${*:2}}" help command
    help=$("$@" --help)
    echo "command $name"
    sed -nE 's/^  (-[^ ]+).*/\1/p' <<<"$help" | tr , '\n' | sed "s/{.*//; s/^/flag $name /"
    while read -r command; do
        interface_of "$@" "$command"
    done < <(sed -nE '/^Subcommands:/,/^$/s/^  ([a-z-]+).*/\1/p' <<<"$help")
}

add=false
if [[ ${1:-} == --add ]]; then
    add=true
    shift
fi
{
    interface_in_cpp
    interface_in_cmake
    for program in "$@"; do interface_of "$program"; done
} | sort -u >"$scratch/present"

new=$(comm -13 "$list" "$scratch/present" | wc -l)
if $add; then
    sort -u "$list" "$scratch/present" -o "$list"
    echo "Added $new lines to ${list#"$root/"}."
elif [[ $new -gt 0 ]]; then
    echo "$new lines are not promised yet: ./dev api adds them."
fi
missing=$(comm -23 "$list" "$scratch/present" | sed 's/^/missing: /')
echo "${missing:-All $(wc -l <"$list") promises are kept.}"
[[ -z $missing ]]

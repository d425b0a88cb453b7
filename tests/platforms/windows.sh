#!/usr/bin/env bash
# Uses what is written apart for Windows, and holds its results to those of Linux.
# Usage: windows.sh WINDOWS_PROGRAM LINUX_PROGRAM
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"
windows=$1 linux=$2

# says WORDS COMMAND...
says() {
    local output
    output=$("${@:2}" 2>&1) || true
    [[ $output == *"$1"* ]] || fail "${*:2}: expected '$1' in: $output"
}

hashes_in() {
    grep -oE '\b[0-9a-f]{16}\b' "$1/results.csv"
}

place='群れ толпа 🐜'
scene=$place/σκηνή.yaml
mkdir "$place"
printf 'P2 4 4 1\n1 1 1 1 1 0 1 1 1 1 1 1 1 1 1 1\n' >"$place/خريطة.pgm"
cat >"$scene" <<END
world: {map: خريطة.pgm}
ticks: 20
kinds: {ant: {states: {walk: {do: wander}}}}
groups: {蟻: {kind: ant, count: 3}}
END

# Names in any script, backslashes, and files with the same bytes.
"$linux" run "$scene" --backend cpu --set groups.蟻.count=4 --dump linux.csv --png linux.png >/dev/null
says 蟻 "$windows" run "$place\\σκηνή.yaml" --backend cpu --set groups.蟻.count=4 \
    --dump "$place/é.csv" --png "$place\\é.png" --save "$place/é.throng"
cmp linux.csv "$place/é.csv"
cmp linux.png "$place/é.png"
says hash "$windows" run --resume "$place/é.throng" --backend cpu --ticks 30 --save "$place/é.throng"
says 'нет.yaml: ' "$windows" check нет.yaml
says "$("$linux" run "$scene" --backend cpu --dump "./$scene" 2>&1)" \
    "$windows" run "$scene" --backend cpu --dump "./$scene"
cmp <("$linux" check "$scene" --json) <("$windows" check "$scene" --json)
says length "$windows" path "$place/خريطة.pgm" --from 0.5,0.5 --to 3.5,3.5

# OpenGL, through a hidden window.
"$windows" verify "$scene" >/dev/null
says 'Windows chooses' "$windows" run "$scene" --backend gl --device 0

# Each run of a sweep has a process of its own, and a sweep goes on from either system's folder.
sweep=(sweep "$scene" --backend cpu --vary 'kinds.ant.speed=1,2')
"$linux" "${sweep[@]}" --repeat 2 --out linux >/dev/null
"$windows" "${sweep[@]}" --out "$place\\итог" >/dev/null
says 'already holds 2 of the 4 runs' "$windows" "${sweep[@]}" --repeat 2 --out "$place/итог"
diff <(hashes_in linux) <(hashes_in "$place/итог")
says 'already holds 4 of the 4 runs' "$windows" "${sweep[@]}" --repeat 2 --out linux
says 'already holds 4 of the 4 runs' "$linux" "${sweep[@]}" --repeat 2 --out "$place/итог"
"$windows" "${sweep[@]}" --restart --out linux >/dev/null
[[ $(wc -l <linux/runs/rank-0.tsv) == 2 ]] || fail "--restart kept old runs"
"$windows" sweep "$scene" --backend cpu --vary ticks=1000000000,5 --timeout 3 --out slow >/dev/null 2>&1
grep -q 'past the --timeout' slow/results.csv || fail "a run outlasted --timeout"
[[ $(hashes_in slow | wc -l) == 1 ]] || fail "the sweep did not go on after a run that failed"

#!/usr/bin/env bash
# Builds a copy of examples/game against an installed Throng, and plays it on a private display.
# Usage: test_game.sh BUILD_DIR
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_copy "$1"
cp -r "$root/examples/game" .
cmake -S game -B built -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build built >/dev/null

# shellcheck disable=SC2046
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$scratch"' EXIT
mkfifo display
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display 2>/dev/null &
DISPLAY=:$(head -n 1 display)
export DISPLAY
# One small wave, close by, and a keep that falls to the first blow. The army musters far from both.
built/game 'events=[{at: 3, spawn: north, count: 4}]' 'groups.north.spawn=[36, 7, 3, 6]' \
    kinds.keep.health=1 'world.zones.muster=[14, 32, 9, 8]' &
game=$!

# await WHAT COMMAND... repeats the command until it succeeds.
await() {
    local deadline=$((SECONDS + 90))
    until "${@:2}"; do
        kill -0 "$game" 2>/dev/null || fail "the game ended before $1"
        ((SECONDS < deadline)) || fail "waited in vain for $1"
        sleep 0.1
    done
}

title_has() {
    xdotool search --name "^Keep: .*$1" >/dev/null 2>&1
}

# drag BUTTON X Y X Y, in cells of the world.
drag() {
    xdotool mousemove $(($2 * 16 + 8)) $(($3 * 16 + 40)) mousedown "$1" \
        mousemove $(($4 * 16 + 8)) $(($5 * 16 + 40)) mouseup "$1"
}

await "its window" title_has "gold 120, selected 0, walls 0, gates 0$"
xdotool windowfocus --sync "$(xdotool search --name '^Keep: ')"
drag 3 20 20 20 25 # With nothing selected, an order does nothing.
xdotool key g
drag 1 29 7 29 13
xdotool key b
drag 1 29 26 29 32
xdotool key e
await "two walls, a gate and a squad, paid for" title_has "gold 0, selected 0"
drag 1 0 0 79 39
await "the soldiers to be selected" title_has "selected 58,"

# Only the second order brings them to the enemy, whom only the gate keeps from the keep.
drag 3 20 26 20 34
xdotool key a keydown shift
drag 3 25 5 25 15
xdotool keyup shift keydown Tab key space
await "a win" title_has "walls 11, gates 1; won"
drag 1 0 28 79 39
await "the army to have left the south" title_has "selected [0-3],"

xdotool key Return
await "a new game" title_has "gold 120, selected 0, walls 0, gates 0$"
xdotool key space
await "a loss, with nothing done" title_has "; lost"
xdotool keyup Tab key Escape
wait "$game" || fail "the game did not end well"

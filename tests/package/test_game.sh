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
built/game 20 &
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
    xdotool search --name "^Tanks: .*$1" >/dev/null 2>&1
}

box_selects() {
    xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1 sleep 0.3
    title_has "$5 selected"
}

await "its window" title_has "20 blue, 20 red, 0 selected"
xdotool mousemove 300 300 click 3 # With nothing selected, an order does nothing.
await "all blue tanks to be selected" box_selects 5 5 1275 715 " 20"
xdotool mousemove 550 160 click 3
await "tanks where they were sent" box_selects 500 110 600 210 " [1-9][0-9]?"
await "a red tank to be destroyed" title_has " 1?[0-9] red"
xdotool windowfocus "$(xdotool search --name '^Tanks: ')" key Escape
wait "$game" || fail "the game did not end well"

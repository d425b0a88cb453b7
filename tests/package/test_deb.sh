#!/usr/bin/env bash
# Makes the .deb, and uses what is in it.
# Usage: test_deb.sh BUILD_DIR
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$1/CPackConfig.cmake" -B . >cpack.log 2>&1 || fail "$(cat cpack.log)"
[[ $(dpkg-deb --field throng_*.deb Depends) == *libyaml* ]] || fail "it does not depend on libyaml"
dpkg-deb --extract throng_*.deb unpacked
unpacked/usr/bin/throng run builtin:battle --ticks 1 --backend cpu >/dev/null

cmake -S "$root/tests/package/host" -B built -DCMAKE_PREFIX_PATH="$scratch/unpacked/usr" >/dev/null
cmake --build built >/dev/null
check_host built/c_host
check_host built/cpp_host

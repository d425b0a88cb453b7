#!/usr/bin/env bash
# Makes the .deb files, and uses what is in them.
# Usage: test_deb.sh BUILD_DIR
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$1/CPackConfig.cmake" -B . >cpack.log 2>&1 || fail "$(cat cpack.log)"
needs=$(dpkg-deb --field libthrong0_*.deb Depends)
[[ $needs == *libyaml* && $needs != *gl* ]] || fail "the library depends on: $needs"
[[ $(dpkg-deb --field libthrong-dev_*.deb Depends) == *libthrong0* ]] ||
    fail "the header comes without the library"
for package in libthrong0 libthrong-dev throng-doc throng; do
    dpkg-deb --extract "$package"_*.deb unpacked
done
manual=unpacked/usr/share/doc/throng
[[ -f $manual/docs/embedding.md ]] || fail "there is no manual"
unpacked/usr/bin/throng check "$manual/examples/stealth.yaml" >/dev/null
unpacked/usr/bin/throng run builtin:battle --ticks 1 --backend cpu >/dev/null

cmake -S "$root/tests/package/host" -B built -DCMAKE_PREFIX_PATH="$scratch/unpacked/usr" >/dev/null
cmake --build built >/dev/null
check_host built/c_host
check_host built/cpp_host

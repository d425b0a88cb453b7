#!/usr/bin/env bash
# Builds and runs C and C++ hosts against an installed copy, by CMake and by pkg-config.
# Usage: test_install.sh BUILD_DIR LIBDIR
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

install_copy "$1"
lib=$prefix/$2
cp -r "$root/tests/package/host" .

"$prefix/bin/throng" --version | grep -q '^throng [0-9]' || fail "the program does not run"

# Both libraries export what the header declares, and nothing else.
tr '\n' ' ' <"$prefix/include/throng.h" | grep -oE 'THRONG_API [a-z][a-z0-9_ *]*\(' |
    grep -oE 'throng_[a-z0-9_]*\(' | tr -d '(' | sort >declared
[ -s declared ] || fail "the header declares nothing"
nm --dynamic --defined-only "$lib/libthrong.so" | awk '{print $3}' | sort >shared
nm --extern-only --defined-only "$lib/libthrong.a" | awk 'NF == 3 {print $3}' | sort >static
diff declared shared || fail "the shared library's symbols are not the header's"
diff declared static || fail "the static library's symbols are not the header's"
if objdump -p "$lib/libthrong.so" | grep -E 'NEEDED.*(GL|glfw)'; then
    fail "the library links a window system or OpenGL"
fi

cmake -S host -B built -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build built >/dev/null

export PKG_CONFIG_PATH=$lib/pkgconfig
read -ra shared_flags <<<"$(pkg-config --cflags --libs throng)"
read -ra static_flags <<<"$(pkg-config --static --cflags --libs throng)"
c++ -x c++ host/host.c -o built/pkg_shared "${shared_flags[@]}" "-Wl,-rpath,$lib"
cc -std=c99 host/host.c -o built/pkg_static "${static_flags[@]/#-lthrong/-l:libthrong.a}"

for host in c_host cpp_host pkg_shared pkg_static; do
    check_host "built/$host"
done

[[ $(python3 "$root/tests/package/binding.py" "$lib/libthrong.so.0") == \
    "$("$prefix/bin/throng" --version): 5 arrived" ]] || fail "ctypes cannot use the library"

# shellcheck disable=SC2016
sed -n '/^#include <stdio.h>$/,/^```$/{/^```$/q;p}' "$root/docs/embedding.md" >manual.c
cc -Wall -Wextra -Werror manual.c -o manual "${shared_flags[@]}" "-Wl,-rpath,$lib"
[[ $(./manual | grep -c arrived) == 3 ]] || fail "the manual's program does not do what it says"

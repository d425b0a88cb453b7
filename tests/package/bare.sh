#!/usr/bin/env bash
# Builds the library with none of its readers, and uses it. It is a step of .ci/run.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cmake -S "$root" -B built -DCMAKE_BUILD_TYPE=None -DTHRONG_WERROR=ON -DCMAKE_INSTALL_LIBDIR=lib \
    -DTHRONG_{PROGRAM,YAML,TILED,IMAGES,LANES}=OFF >/dev/null
cmake --build built --parallel 2 >/dev/null
if grep -rlE '/(yaml|expat|zlib|stb_image)\.h' built --include='*.d'; then
    fail "these include a header of a dependency"
fi
install_copy built
if objdump -p "$prefix/lib/libthrong.so" | grep NEEDED | grep -vE 'lib(c|m|pthread)\.so|ld-linux'; then
    fail "the library links a dependency"
fi

mkdir host
cp "$root/tests/package/host/bare.c" host
cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host LANGUAGES C)
find_package(throng 0.2 REQUIRED)
add_executable(bare bare.c)
target_link_libraries(bare PRIVATE throng::static)
END
cmake -S host -B host/built -DCMAKE_PREFIX_PATH="$prefix" --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{ZLIB,EXPAT}=ON >/dev/null
cmake --build host/built >/dev/null

# says WORDS [MAP]
says() {
    [[ $(host/built/bare "${@:2}") == *"$1"* ]] || fail "expected '$1' from: $(host/built/bare "${@:2}")"
}
maps=$root/tests/world/maps
says "saved, and loaded at tick 1"
says "saved, and loaded at tick 1" "$maps/moving_ai/room.map"
says -DTHRONG_YAML=ON
says -DTHRONG_TILED=ON "$maps"/tmx/*.tmx
says -DTHRONG_IMAGES=ON "$maps"/image/*.png

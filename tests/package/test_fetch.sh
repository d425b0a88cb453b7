#!/usr/bin/env bash
# Builds a host that gets Throng by FetchContent, from a git repository of the present sources.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir repository host
cp -r "$root"/{CMakeLists.txt,LICENSE,cmake,shaders,src} repository
git -C repository init --quiet
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --no-verify --message Sources

cp "$root/tests/package/host/host.c" host
cat >host/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.18)
project(host LANGUAGES C)
include(FetchContent)
FetchContent_Declare(throng GIT_REPOSITORY "file://$scratch/repository"
                            GIT_TAG $(git -C repository rev-parse HEAD))
FetchContent_MakeAvailable(throng)
add_executable(host host.c)
target_link_libraries(host PRIVATE throng::throng)
END
cmake -S host -B built >/dev/null
cmake --build built --parallel 2 >/dev/null
check_host built/host
if grep -E '^(glfw3_DIR|EGL_LIBRARY)' built/CMakeCache.txt; then
    fail "a host is asked for what only the program needs"
fi

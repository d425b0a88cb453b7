# shellcheck shell=bash disable=SC2154
# For tools/platforms: the steps that judge what was built.

# Wine's headers stand in for Microsoft's. Clang takes GNU's extensions and arrays of variable
# length even as clang-cl, and MSVC does not, so those are errors.
step_msvc() {
    install_packages clang libwine-dev
    fetch_windows
    local wine=/usr/include/wine/wine theirs=$folder/windows-root/include
    local compile=(clang --driver-mode=cl --target=x86_64-pc-windows-msvc /Zs /std:c11 /W3 /WX
        /utf-8 -Wgnu -Wvla -Wpointer-arith /Isrc /Ishaders /DWIN32_LEAN_AND_MEAN /DNOMINMAX
        -imsvc{src/vendor,"$wine"/{msvcrt,windows},"$theirs"{,/stb}})
    # Wine's headers lack this type, and clash with intrin.h unless they come before it.
    find src -name '*.c' ! -path '*/posix/*' ! -path '*/avx2/*' ! -name threads.c -print0 |
        xargs -0 -n 20 -P "$cores" "${compile[@]}" /Dsig_atomic_t=int --
    "${compile[@]}" /FIwindows.h -- src/base/threads.c
}

step_binaries() {
    wants windows || return 0
    local build=$folder/windows tool=x86_64-w64-mingw32 file
    if "$tool-objdump" -p "$build"/throng.{dll,exe} | grep -iE 'DLL Name: lib(gcc|winpthread|ssp)'; then
        fail "the DLL or the program needs the compiler's runtime"
    fi
    diff <(tr '\n' ' ' <src/throng.h | grep -oE 'THRONG_API [a-z][a-z0-9_ *]*\(' |
        grep -oE 'throng_[a-z0-9_]*\(' | tr -d '(' | sort) \
        <("$tool-objdump" -p "$build/throng.dll" | sed -nE 's/^\s*\[ *[0-9]+\] (\w+)$/\1/p' | sort) ||
        fail "the DLL does not export just what the header declares"
    grep -q '^THRONG_LANES_VECTORISED:INTERNAL=TRUE' "$build/CMakeCache.txt" ||
        fail "MinGW did not vectorise src/cpu/avx2/lanes*.c"

    start_wine
    enter_scratch
    cpack --config "$build/CPackConfig.cmake" -B . >/dev/null
    cmake -E tar xf throng-*.zip
    for file in bin/throng.dll lib/libthrong.{a,dll.a} include/throng.h share/doc/throng/docs; do
        compgen -G "throng-*/$file" >/dev/null || fail "the zip lacks $file"
    done
    "$tool-gcc" "$root/tests/package/host/host.c" -I throng-*/include throng-*/lib/libthrong.dll.a \
        -o "$(echo throng-*/bin)/host.exe"
    WINEPATH='' wine throng-*/bin/throng.exe check builtin:battle >/dev/null
    [[ $(WINEPATH='' wine throng-*/bin/host.exe) == "5 arrived"* ]] || fail "a host of the DLL fails"
    "$tool-gcc" "$root/tests/package/host/host.c" -I throng-*/include throng-*/lib/libthrong.a \
        "$folder"/windows-root/lib/{yaml,libexpat}.lib -static -lz -o static.exe
    [[ $(wine static.exe) == "5 arrived"* ]] || fail "a host of the static library fails"
    [[ $("$tool-objdump" -p static.exe) != *"Export Tables"* ]] ||
        fail "a host of the static library exports our names"
    cd "$root" || exit
}

enter_scratch() {
    rm -rf "$folder/scratch"
    mkdir "$folder/scratch"
    cd "$folder/scratch" || exit
}

# hash_on PLATFORM ARGUMENT...
hash_on() {
    "$folder/on-$1/throng" run "${@:2}" | awk '$1 == "hash" { print $2 }' | grep .
}

# So that a large crowd takes no longer than THRONG_WORK, which is in NPCs times ticks.
ticks_for() {
    local most=200 npcs
    npcs=$(build/throng run "$1" --backend cpu --ticks 0 | awk '$1 == "npcs" { print $2 }')
    local ticks=$((${THRONG_WORK:-4000000} / (npcs + 1)))
    echo $((ticks < most ? ticks : most))
}

# Each platform saves halfway, and each of the others goes on from there.
compare_scene() {
    local scene=$1 ticks wanted half saver resumer
    ticks=$(ticks_for "$scene")
    wanted=$(hash_on linux "$scene" --backend cpu --ticks "$ticks")
    for saver in linux "${platforms[@]}"; do
        local snapshot=build-platforms/scratch/$saver.throng found
        found=$(hash_on "$saver" "$scene" --backend cpu --ticks $((ticks / 2)) --save "$snapshot")
        [[ $found == "${half:=$found}" ]] || fail "$scene: $saver gives $found, and Linux $half"
        for resumer in linux "${platforms[@]}"; do
            [[ $resumer != "$saver" ]] || continue
            found=$(hash_on "$resumer" --resume "$snapshot" --backend cpu --ticks "$ticks")
            [[ $found == "$wanted" ]] ||
                fail "$scene: saved on $saver and resumed on $resumer, it gives $found, not $wanted"
        done
    done
    printf '%-32s %s at tick %3d on linux %s\n' "$scene" "$wanted" "$ticks" "${platforms[*]}"
}

step_hashes() {
    local scene
    start_wine
    build_linux -t throng_program
    mkdir -p "$folder/scratch"
    for scene in examples/*.yaml examples/studies/*.yaml builtin:flight; do
        compare_scene "$scene"
    done
}

step_commands() {
    wants windows || return 0
    start_wine
    build_linux -t throng_program
    tests/platforms/windows.sh "$folder/on-windows/throng" "$root/build/throng"
}

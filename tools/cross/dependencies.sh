# shellcheck shell=bash disable=SC2154
# For tools/platforms: the cross compilers, and the libraries that are built for their targets.

# copy_headers FOLDER takes the libraries that are only headers, and so suit every target.
copy_headers() {
    mkdir -p "$1"
    cp -r /usr/include/{stb,cglm,GLFW} "$1"
}

fetch_windows() {
    install_packages gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev
    [[ ! -d $folder/windows-root ]] || return 0
    command -v micromamba >/dev/null || fail "libyaml and expat for Windows need micromamba"
    rm -rf "$folder/conda"
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$folder/conda" \
        --platform win-64 --override-channels --channel conda-forge yaml expat
    copy_headers "$folder/conda/Library/include"
    cp /usr/x86_64-w64-mingw32/include/z{lib,conf}.h "$folder/conda/Library/include"
    # Wine has its own of Microsoft's runtime.
    find "$folder/conda/Library/bin" -name '*.dll' ! -name yaml.dll ! -name libexpat.dll -delete
    mv "$folder/conda/Library" "$folder/windows-root"
    rm -r "$folder/conda"
}

fetch_arm64() {
    install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    [[ ! -d $folder/arm64-root ]] || return 0
    local unpacked=$folder/arm64-unpacking link
    unpack_packages "$unpacked" arm64 "" libyaml-0-2 libyaml-dev libexpat1 libexpat1-dev zlib1g \
        zlib1g-dev libcmocka0 libcmocka-dev
    copy_headers "$unpacked/usr/include"
    # Some libraries are in /lib, and the links to those are absolute.
    [[ ! -d $unpacked/lib ]] || cp -a "$unpacked/lib" "$unpacked/usr"
    find "$unpacked/usr/lib" -lname '/*' | while read -r link; do
        ln -sf "$(basename "$(readlink "$link")")" "$link"
    done
    mv "$unpacked" "$folder/arm64-root"
}

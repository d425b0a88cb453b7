# shellcheck shell=bash disable=SC2034
# What the scripts of tools/ and .ci/run share. They run it from the project's root.

# Debian's and Ubuntu's names.
build_packages=(gcc libc6-dev cmake ninja-build libyaml-dev libexpat1-dev zlib1g-dev libstb-dev
    libegl-dev libegl-mesa0 libglx-mesa0 libgl1 libgl1-mesa-dri libglfw3-dev libcglm-dev)
test_packages=("${build_packages[@]}" libcmocka-dev xvfb xdotool openmpi-bin g++ make pkg-config git
    locales python3 dpkg-dev file gnuplot-nox)
lint_packages=("${test_packages[@]}" clang-format clang-tidy glslang-tools shellcheck flake8 mypy)

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the packages that are missing. Where it cannot, it lists them, and leaves the
# build to find out whether they are there under other names.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Without sudo, these missing packages cannot be installed: ${missing[*]}" >&2
        return
    fi
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq || echo "Going on with the package lists as they are." >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=120 "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE_OPTION...] keeps the generator and the other options of an existing build.
configure() {
    local folder=$1
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S . -B "$folder" --log-level=WARNING "$@"
}

debian_release() {
    # shellcheck source=/dev/null
    (source /etc/os-release && echo "${VERSION_CODENAME:-}")
}

# private_apt FOLDER ARCHITECTURE SUITE... makes FOLDER/apt.conf, for suites of this system's
# mirror. With a state of its own, apt needs no root, and takes nothing for installed.
private_apt() {
    local apt=$1 architecture=$2 mirror suite
    shift 2
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: $(debian_release)" | sed -n 1p)
    [[ -n $mirror ]] || { echo "This needs Debian, with a source of its release among apt's." >&2 && exit 1; }
    rm -rf "$apt"
    mkdir -p "$apt"/{lists/partial,cache/archives/partial,none}
    touch "$apt/status"
    for suite in "$@"; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$apt/sources.list"
    printf '%s "%s";\n' Dir::Etc::SourceList "$apt/sources.list" Dir::Etc::SourceParts "$apt/none" \
        Dir::State::Lists "$apt/lists" Dir::State::status "$apt/status" Dir::Cache "$apt/cache" \
        APT::Sandbox::User "$(id -un)" APT::Architecture "$architecture" \
        APT::Architectures "$architecture" >"$apt/apt.conf"
    apt-get -c "$apt/apt.conf" update -qq
}

# unpack_downloads FOLDER empties the private apt beside FOLDER into it.
unpack_downloads() {
    local package
    rm -rf "$1"
    for package in "$1"-apt/cache/archives/*.deb; do
        dpkg -x "$package" "$1"
    done
    rm -r "$1-apt"
}

# unpack_packages FOLDER ARCHITECTURE SUFFIX PACKAGE... unpacks packages of this Debian release, or
# with a SUFFIX such as -backports of that suite, and installs nothing. FOLDER is an absolute path.
unpack_packages() {
    local target=$1 architecture=$2 suffix=$3 release apt=$1-apt
    shift 3
    release=$(debian_release)
    private_apt "$apt" "$architecture" "$release$suffix" ${suffix:+"$release"}
    (cd "$apt/cache/archives" && apt-get -c "$apt/apt.conf" -t "$release$suffix" download -qq "$@")
    unpack_downloads "$target"
}

# unpack_suite FOLDER ARCHITECTURE SUITE PACKAGE... does so from any suite, with all that they need.
unpack_suite() {
    local target=$1 apt=$1-apt
    private_apt "$apt" "$2" "$3"
    apt-get -c "$apt/apt.conf" install -qq --download-only --no-install-recommends "${@:4}"
    unpack_downloads "$target"
}

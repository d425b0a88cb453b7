# shellcheck shell=bash disable=SC2034
# What the tests of the package share. Each works in a scratch folder, outside the checkout.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
prefix=$scratch/prefix
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Moving the copy shows that nothing in it remembers where it was put.
install_copy() {
    cmake --install "$1" --prefix "$scratch/first" >/dev/null
    mv "$scratch/first" "$prefix"
}

check_host() {
    [[ $("$1") == "5 arrived" ]] || fail "$1 did not bring its NPCs to their goal"
}

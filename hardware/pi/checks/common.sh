# shellcheck shell=bash
# What the slow checks share. Each takes: FOLDER SUITE [MIRROR], and writes only in FOLDER.
set -euo pipefail
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
# shellcheck source=hardware/pi/packages.sh
source "$checkout/hardware/pi/packages.sh"

if (($# < 2 || $# > 3)) || [[ ! $2 =~ ^[a-z]+$ ]]; then
    echo "usage: $0 FOLDER bookworm|trixie [MIRROR]" >&2
    exit 2
fi
mkdir -p "$1"
work=$(realpath "$1") suite=$2
# shellcheck disable=SC2016
mirror=${3:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
if [[ -z $mirror ]]; then
    echo "This machine's apt names no Debian mirror: give one." >&2
    exit 2
fi

# An apt of its own, which sees arm64 and has nothing installed.
use_arm64_apt() {
    local root=$work/apt-$suite
    mkdir -p "$root"/{etc/apt/{preferences.d,apt.conf.d},var/{cache/apt/archives,lib/apt/lists}/partial}
    touch "$root/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" \
        >"$root/etc/apt/sources.list"
    export APT_CONFIG=$root/apt.conf
    cat >"$APT_CONFIG" <<TEXT
Dir "$root"; Dir::State::status "$root/status";
APT { Architecture "arm64"; Architectures { "arm64"; }; Install-Recommends "false"; };
Acquire::Languages "none";
TEXT
    apt-get -qq --error-on=any update
}

upstream_version() {
    apt-cache show --no-all-versions "$1" | sed -nE 's/^Version: ([0-9]+:)?([0-9.]*[0-9]).*/\2/p'
}

# pip's arguments for Zanzi on that suite's Python and C library, keeping its numpy as `install` does.
# shellcheck disable=SC2034
choose_arm64_wheels() {
    python=$(upstream_version python3 | cut -d . -f 1,2)
    numpy=$(upstream_version python3-numpy)
    python3 -m pip wheel --quiet --no-deps --wheel-dir "$work/wheel" "$checkout"
    wheels=(--only-binary :all: --python-version "$python" --platform manylinux2014_aarch64)
    for minor in $(seq 17 "$(upstream_version libc6 | cut -d . -f 2)"); do
        wheels+=(--platform "manylinux_2_${minor}_aarch64")
    done
    wheels+=("$work"/wheel/zanzi-*.whl "numpy==$numpy")
}

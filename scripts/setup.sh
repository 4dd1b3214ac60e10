# shellcheck shell=sh
# Sourced by scripts/play, scripts/test and .ci/run, which set $root: installs what is missing, saying so first.

PATH="$PATH:$HOME/.local/bin:$root/.tools/bin"
export UV_PYTHON="${UV_PYTHON:->=3.11,<3.14}" # the pinned onnxruntime has no wheels for a later one

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
linux() { [ "$(uname -s)" = Linux ]; }
have_library() { PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null | grep -q "$1"; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif have sudo; then
        say "This needs your password, for: sudo $*"
        sudo "$@"
    else
        say "There is no sudo here. As root, run: $*"
        return 1
    fi
}

install_packages() {
    say "Installing with the system's package manager: $*"
    if have apt-get; then
        as_root apt-get update -qq || say "Going on with the package lists that are here."
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    elif have dnf; then
        as_root dnf install -y "$@"
    elif have pacman; then
        as_root pacman -S --needed --noconfirm "$@"
    elif have zypper; then
        as_root zypper --non-interactive install "$@"
    else
        return 1
    fi >&2
}

# macOS and Windows have a speech engine, and get PortAudio with the sounddevice package.
need_sound() {
    linux || return 0
    missing=
    if ! have_library libportaudio.so.2; then
        if have apt-get || have zypper; then missing=libportaudio2; else missing=portaudio; fi
    fi
    have espeak-ng || missing="${missing:+$missing }espeak-ng"
    # shellcheck disable=SC2086
    [ -z "$missing" ] || install_packages $missing || {
        say "Could not install: $missing. The referee needs PortAudio to hear and sound, and espeak-ng to speak."
        return 1
    }
}

uv_by_pip() {
    python3 -m pip --version >/dev/null 2>&1 &&
        python3 -m pip install --quiet --disable-pip-version-check --upgrade --target "$root/.tools" uv >&2 && have uv
}

uv_by_installer() {
    installer=https://astral.sh/uv/install.sh
    script=$(curl -LsSf "$installer" 2>/dev/null || wget -qO- "$installer" 2>/dev/null) &&
        printf '%s\n' "$script" | UV_UNMANAGED_INSTALL="$root/.tools/bin" sh >&2 && have uv
}

need_uv() {
    uv --version >/dev/null 2>&1 && return
    say "Installing uv, which fetches Python and the referee's packages, into $root/.tools"
    PATH="$root/.tools/bin:$PATH"
    if linux; then
        uv_by_pip || uv_by_installer || { install_packages python3-pip && uv_by_pip; }
    else
        uv_by_installer || uv_by_pip # on a new Mac, python3 only offers to install Xcode's tools
    fi || {
        say "Could not install uv. Check the internet connection, or see https://docs.astral.sh/uv/ and try again."
        exit 1
    }
}

# Shared by the scripts that try a built tbc as a person would. Their first argument is its path.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tbc=$(realpath "${1:?usage: $0 PATH-OF-TBC}")
scratch=$(mktemp -d)
clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

fail() { echo "FAIL: $*" >&2; exit 1; }

# need COMMAND:DEBIAN-PACKAGE...
need() {
    local missing=() pair
    for pair; do command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
    [ ${#missing[@]} = 0 ] && return
    [ "$(id -u)" = 0 ] || fail "install ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" libxcursor1 >/dev/null
}

# eventually WHAT COMMAND...: waits for up to 30 seconds until the command succeeds.
eventually() {
    local deadline=$((SECONDS + 30))
    until "${@:2}"; do
        [ $SECONDS -lt $deadline ] || fail "waited in vain until $1"
        sleep 0.1
    done
}

# start_display [DEPTH]
# shellcheck disable=SC2120
start_display() {
    need Xvfb:xvfb
    rm -f display
    Xvfb -displayfd 3 -screen 0 "1280x1024x${1:-24}" -noreset 3>display 2>xvfb.log &
    eventually "the display is up" test -s display
    DISPLAY=:$(cat display)
    export DISPLAY
}

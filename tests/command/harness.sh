# Sourced by each test, whose first argument is the command. It works in an empty directory.
set -u
cxeval=$1
work=$(mktemp -d)
failures=0
# A script that dies part of the way has not passed.
trap 'ended=$?; rm -rf "$work"; [ $ended$failures = 00 ] && echo "${0##*/}: passed" || exit 1' EXIT
cd "$work" || exit 1

fail() {
    failures=$((failures + 1))
    printf 'FAIL %s\n' "$*"
    cat out err
}

# run STATUS ARGUMENT...: leaves the output in `out` and `err`.
run() {
    expected_status=$1
    shift
    called="cxeval $*"
    "$cxeval" "$@" >out 2>err
    status=$?
    [ $status = "$expected_status" ] || fail "$called: status $status, not $expected_status"
}

# prints TEXT ARGUMENT...
prints() {
    text=$1
    shift
    run 0 "$@"
    [ "$(cat out)" = "$text" ] || fail "$called: did not print $text"
}

# These look at the last run. FILE is out or err.
has() { grep -qF -- "$2" "$1" || fail "$called: no '$2' in $1"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$called: '$2' in $1"; }
errors() { [ "$(grep -c ': error: ' err)" = "$1" ] || fail "$called: not $1 errors"; }

# Sourced after harness.sh: a conversation with the command through a pseudo-terminal.

# converse ARGUMENTS: starts it. The arguments are one string, which a shell reads.
converse() {
    called="cxeval $1"
    rm -f keys && mkfifo keys && : >out && : >err
    seen=0
    # A background job starts with Ctrl-C ignored.
    TERM=xterm NO_COLOR=1 SHELL=/bin/sh env --default-signal=INT \
        script -qefc "exec '$cxeval' $1" /dev/null <keys >out 2>err &
    conversation=$!
    exec 3>keys
}

say() { printf '%s\n' "$1" >&3; }
interrupt() { printf '\003' >&3; }

# await TEXT: until it appears, after whatever was awaited before.
await() {
    tries=0
    until found=$(tail -c +$((seen + 1)) out | grep -aboF -m1 -- "$1"); do
        [ $((tries += 1)) -lt 1200 ] || { fail "$called: no '$1'"; kill $conversation; exit; }
        sleep 0.05
    done
    seen=$((seen + ${found%%:*} + ${#1}))
}

# ends STATUS
ends() {
    wait $conversation
    status=$?
    exec 3>&-
    [ $status = "$1" ] || fail "$called: status $status, not $1"
}

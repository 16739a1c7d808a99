# Installs into a scratch directory, and builds and runs the examples against that copy.
set -eu
build=$(dirname "$1")
examples=$PWD/docs/examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect() {
    [ "$2" = "$3" ] || { printf 'install_test: %s\nexpected: %s\ngot: %s\n' "$1" "$2" "$3"; exit 1; }
}

make -s install BUILD="${build#"$PWD"/}" PREFIX=/opt/cxeval DESTDIR="$scratch/stage"
make -s dist BUILD="$scratch"
expect "the tarball's sources" "$(find . -name '*.[ch]' ! -path './build/*' ! -path "./${build#"$PWD"/}/*" | wc -l)" \
    "$(tar -tzf "$scratch"/cxeval-*.tar.gz | grep -c '\.[ch]$')"

cd "$scratch"
prefix=$scratch/stage/opt/cxeval
export PKG_CONFIG_SYSROOT_DIR="$scratch/stage" PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig"
export LD_LIBRARY_PATH="$prefix/lib"
expect "the command" 42 "$("$prefix/bin/cxeval" -e '6 * 7')"
expect "the man page" 1 "$(grep -c '^.B \\-\\-target' "$prefix/share/man/man1/cxeval.1")"
expect "foreign symbols" "" "$({ nm -gP --defined-only "$prefix/lib/libcxeval.a"
    nm -DP --defined-only "$prefix/lib/libcxeval.so"; } | grep -v -e '^cx_' -e '^_' -e ':$' || true)"

if ! command -v pkg-config >/dev/null; then
    echo "install_test: SKIPPED the examples, which need pkg-config"
    exit
fi
host() {
    output=$1
    shift
    $CC $CFLAGS $(pkg-config --cflags cxeval) "$@" -o "$output"
}

host embed "$examples/embed.c" $(pkg-config --libs cxeval)
expect "embed.c" 42 "$(./embed)"
expect "the soname" 1 "$(objdump -p embed | grep -c 'NEEDED *libcxeval\.so\.0$')"
host static "$examples/embed.c" "$prefix/lib/libcxeval.a" -lm
expect "embed.c, static" 42 "$(./static)"
expect "front-end code in a builder's host" 0 "$(nm static | grep -c -e _sema_ -e _unit_ -e _lexer_)"
host source "$examples/source.c" $(pkg-config --libs cxeval)
expect "source.c" "x = 2 y = 1" "$(echo $(./source))"

host toy "$examples"/toy/*.c $(pkg-config --libs cxeval)
./toy "$examples/toy/bank.toy" > bank.c
$CC bank.c -o bank
expect "bank.toy, folded" 1 "$(grep -c 'return (1124LL + ' bank.c)"
expect "bank.toy, run" 700 "$(./bank 24)"
cp "$examples/toy/mistakes.toy" .
expect "mistakes.toy" "mistakes.toy:6:33: error
mistakes.toy:7:14: note
mistakes.toy:9:26: error" "$(./toy mistakes.toy 2>&1 >/dev/null | cut -d: -f1-4)"

# A sanitizer's runtime must be loaded first, which Python does not do.
if command -v python3 >/dev/null && [ "$CFLAGS" = "${CFLAGS#*-fsanitize}" ]; then
    expect "virtual_call.py" 8 "$(python3 "$examples/virtual_call.py")"
else
    echo "install_test: SKIPPED virtual_call.py, which needs python3 and no sanitizer"
fi
if command -v c++ >/dev/null; then
    c++ -fsyntax-only -pedantic-errors -x c++ "$prefix"/include/cxeval/*.h
fi
echo "install_test: passed"

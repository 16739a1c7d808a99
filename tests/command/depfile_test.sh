# Depfiles: their targets, their quoting, and every file that the output depends on.
. "$(dirname "$0")/harness.sh"

assert_depfile() { diff - out.d || fail "$called: unexpected depfile"; }
emit() {
    expected_status=$1
    shift
    run "$expected_status" --emit=c -e size -o out.h "$@"
}

echo 'constexpr int size = 3;' >size.h
echo '#include "size.h"' >main.cpp
emit 0 main.cpp -MD -MT '$(RAW) two' -MQ '$(DIR)/a b#c' -MT third
assert_depfile <<'TEXT'
$(RAW) two $$(DIR)/a\ b\#c third: main.cpp \
 size.h
TEXT
emit 0 - -MD -MP <main.cpp
assert_depfile <<'TEXT'
out.h: size.h
size.h:
TEXT
rm out.d
emit 0 main.cpp -Wp,-MMD,out.d,-MT,object
has out.d 'object: main.cpp'

# Response files, nested and in a database, and each way in which the source names a file.
mkdir build
printf x >data.bin
touch probed.h forced.h
ln -s size.h alias.h
cat >all.cpp <<'SOURCE'
#include <stddef.h>
#import "size.h"
#import "alias.h"
#if __has_include("probed.h") && !__has_include("absent.h")
constexpr char data[] = {
#embed "data.bin"
};
#endif
SOURCE
echo '@inner.rsp @inner.rsp -include forced.h' >outer.rsp
echo -DINNER >inner.rsp
echo -DBUILD >build/flags.rsp
echo '[{"directory": "build", "file": "../all.cpp", "command": "c++ @flags.rsp -MD -MT a.o"}]' \
    >build/compile_commands.json
emit 0 all.cpp @outer.rsp -p build -MMD -MP
assert_depfile <<'TEXT'
out.h: all.cpp \
 outer.rsp \
 inner.rsp \
 build/compile_commands.json \
 build/flags.rsp \
 forced.h \
 size.h \
 alias.h \
 probed.h \
 data.bin
outer.rsp:
inner.rsp:
build/compile_commands.json:
build/flags.rsp:
forced.h:
size.h:
alias.h:
probed.h:
data.bin:
TEXT
echo '#include "forced.h"' >first.cpp
emit 0 first.cpp main.cpp -MD
has out.d forced.h
echo -DPIPED | emit 0 main.cpp @/dev/stdin -MD
lacks out.d stdin

# Make must read each name back: it rebuilds when the file changes or disappears, and not before.
printf 'out.h:\n\t@:\ninclude out.d\n' >Makefile
query_make() {
    env -u MAKEFLAGS -u MAKELEVEL make -q out.h >out 2>err
    [ $? = "$1" ] || fail "make -q with '$name': expected status $1"
}
for name in 'a b.h' 'a$b.h' 'a#b.h' 'a:b.h' 'a\b.h' 'a\ b.h' 'a\\ b.h' 'a\#b.h' 'a\:b.h'; do
    touch -d yesterday -- "$name" main.cpp size.h
    emit 0 main.cpp -include "$name" -MD -MP
    query_make 0
    touch -d tomorrow -- "$name"
    query_make 1
    rm -- "$name"
    query_make 1
done
emit 2 main.cpp -MD -MQ 'line
break'
has err 'a depfile cannot name'

# No output replaces a file that was read, or another output.
cp size.h out.d
emit 2 -include out.d -MD
emit 2 main.cpp -MF ./out.h
run 2 main.cpp --emit=c -e size -o new.d -MD
run 2 main.cpp @inner.rsp --emit=c -e size -o inner.rsp
run 2 main.cpp -E -o size.h
run 2 main.cpp --coverage=size.h
cmp size.h out.d || fail "an output replaced a header"

# Inputs, and the options that compilers also have.
. "$(dirname "$0")/harness.sh"

mkdir 'my headers' system build src
echo '#define ANSWER 42' >'my headers/answer.h'
echo 'constexpr int from_system = 7;' >system/library.h
printf '#include <answer.h>\n#include <library.h>\n' >src/main.cpp
prints 49 -I 'my headers' -isystem system src/main.cpp -e 'ANSWER + from_system'
prints 42 -include 'my headers/answer.h' -e ANSWER
prints 6 -DN=2 '-DTRIPLE(x)=3*x' -DGONE -UGONE -e 'TRIPLE(N)'
prints 201703 -std=gnu++17 -e __cplusplus
prints 202302 -Wall -Wextra -O2 -g -c -fsyntax-only -o main.o -e __cplusplus
prints 4 -x c -e "sizeof 'a'"
prints '255' -funsigned-char -Wp,-DN=255 -e '+(char)N'
prints 4 -m32 -e 'sizeof(long)'
run 1 src/main.cpp
has err '<answer.h>'
has err 'searched in'

echo 'constexpr int n = 1;' >one.cpp
echo 'constexpr int n = 2;' >two.cpp
prints 2 one.cpp two.cpp -e n
prints 1 - -e n <one.cpp

printf '\357\273\277// \344\270\226\347\225\214\r\n#define TWO \\\r\n 2\r\nconstexpr int n = TWO;' >'saved on windows.CPP'
prints 2 'saved on windows.CPP' -e n

echo '#define JOIN(a, ...) a ## 1 __VA_OPT__(, #__VA_ARGS__)
JOIN(x, y z)' >macro.cpp
run 0 -E -P macro.cpp
has out 'x1 , "y z"'

echo 'struct B { constexpr virtual int f() const { return 1; } };
constexpr int g(const B &b) { return b.f(); }
constexpr int h() { return g(B{}); }' >calls.cpp
run 0 --dump-bytecode calls.cpp
has out 'CallVirt B::f'
has out 'Call g'
run 0 --dump-ast calls.cpp
has out "Function g 'int (const B &)'"
run 0 --help
has out '-fconstexpr-steps='
run 0 --version
has out 'cxeval '

echo 'int c_only = sizeof(struct { int class; });' >src/other.c
echo '#include <answer.h>' >src/header.h
cat >build/compile_commands.json <<JSON
[{"directory": "$work/build", "file": "../src/main.cpp", "output": "main.o",
  "command": "/usr/bin/c++ -I\\"../my headers\\" -isystem ../system -DNAME=\\\\\\"caf\\u00e9\\\\\\" --coverage -std=c++20 -o main.o -c ../src/main.cpp"},
 {"directory": "$work", "file": "src/other.c", "extra": {"nested": [1, null]},
  "arguments": ["cc", "-DLEVEL=3", "-Imy headers", "-c", "src/other.c"]}]
JSON
prints "$(printf '"café"\n202002\n42')" -p build src/main.cpp -e NAME -e __cplusplus -e ANSWER
prints 3 -p build src/other.c -e LEVEL
prints 42 -p build/compile_commands.json src/header.h -e ANSWER
run 2 -p src src/main.cpp
has err 'compile_commands.json'
echo '[{"file": ' >src/compile_commands.json
run 2 -p src src/main.cpp
has err 'not a valid compilation database'

prints 1 /usr/bin/g++-12 -O2 -stdlib=libstdc++ one.cpp main.o libm.a -static -no-pie -o app -e n
run 2 -stdlib=other -e 1
printf '#if defined __cpp_exceptions || defined __GXX_RTTI\n#error\n#endif\n' >lean.cpp
run 1 lean.cpp
run 0 -fno-exceptions -fno-rtti lean.cpp
mkdir -p root/usr/include/c++/12 root/usr/include/c++/v1
echo '#define LIBRARY "gnu"' >root/usr/include/c++/12/version
echo '#define LIBRARY "llvm"' >root/usr/include/c++/v1/version
prints '"gnu"' --sysroot=root -include version -e LIBRARY
prints '"llvm"' --sysroot=root -stdlib=libc++ -include version -e LIBRARY

printf '\357\273\277-DWORDS=\047"a b"\047 \\\r\n @inner.rsp\r\n' >outer.rsp
echo '-I"my headers" -include answer.h' >inner.rsp
prints "$(printf '"a b"\n42')" @outer.rsp -e WORDS -e ANSWER
echo @loop.rsp >loop.rsp
run 2 @loop.rsp
has err 'may include itself'
run 2 @missing.rsp
echo '-DLEVEL=5 -I"../my headers"' >build/flags.rsp
echo "[{\"directory\": \"$work/build\", \"file\": \"../src/other.c\",
        \"command\": \"ccache arm-none-eabi-gcc @flags.rsp -c ../src/other.c\"}]" >build/compile_commands.json
prints "$(printf '5\n4')" -p build src/other.c -e LEVEL -e 'sizeof(long)'

prints 3 -Wp,-DA=1,-UB,-DB=2 -e A+B
prints 8 -m32 -m64 -e 'sizeof(long)'
prints 4321 --target=arm-none-eabi -mbig-endian -e __BYTE_ORDER__
run 2 -mx32 -e 1
prints 199711 -ansi -e __cplusplus
prints 1 -ansi src/other.c -e __STRICT_ANSI__
run 1 -ansi src/other.c -e __STDC_VERSION__
prints 255 ccache aarch64-linux-gnu-g++-12.2 -include-pch all.pch libz.so.1.2 -e '+(char)255'
prints 4 --target=thumbv7em-none-eabihf -e 'sizeof(long)'
run 2 riscv64-linux-gnu-gcc -e 1
has err "unknown target 'riscv64-linux-gnu'"

printf '#define GONE 1\n#undef GONE\n#define REST(all...) all##_\n' >>macro.cpp
run 0 -dM -E macro.cpp
has out '#define JOIN(a,...) a ## 1 __VA_OPT__(, #__VA_ARGS__)'
has out '#define REST(all...) all##_'
has out '#define __CHAR_BIT__ 8'
lacks out GONE
run 2 -dM macro.cpp

mkdir -p vendor && echo '#define VENDOR 1' >vendor/vendor.h
for flag in -MD -MMD; do
    run 0 -isystem vendor -include vendor.h @inner.rsp --emit=c -e n=VENDOR -o n.h $flag
    has n.d answer.h
    if [ $flag = -MD ]; then has n.d vendor.h; else lacks n.d vendor.h; fi
done

# Each target finds the standard library where distributions put it.
finds() {
    mkdir -p "cross/$2/c++/12" "cross/$3" && echo '#include <part.h>' >"cross/$2/c++/12/version"
    echo "#define PART \"$3\"" >"cross/$3/part.h"
    prints "\"$3\"" --sysroot=cross --target="$1" -include version -e PART
    rm -r cross
}
finds i386-linux-gnu usr/include usr/include/x86_64-linux-gnu/c++/12/32
finds i386-linux-gnu usr/include usr/include/c++/12/x86_64-redhat-linux/32
finds aarch64-linux-gnu usr/aarch64-linux-gnu/include usr/aarch64-linux-gnu/include/c++/12/aarch64-linux-gnu
finds arm-none-eabi usr/include/newlib usr/include/newlib/c++/12/arm-none-eabi
finds arm-none-eabi include include/c++/12/arm-none-eabi

# Output that cannot be written, and memory that cannot be had.
. "${0%/*}/harness.sh"

called="cxeval with a full disk"
"$cxeval" -e 1 >/dev/full 2>err
[ $? = 2 ] || fail "$called: the status is not 2"
has err 'cannot write'

echo 'int x;' >small.cpp
run 2 -E small.cpp -o /dev/full

called="cxeval with a closed pipe"
echo 'constexpr int many[300000] = {};' >many.cpp
{ "$cxeval" many.cpp -e many 2>err; echo $? >out; } | true
has out 2

echo 'constexpr int hoard() { for (;;) new char[1 << 20]; }' >hoard.cpp
case ${CFLAGS-} in
*-fsanitize*) ;; # a sanitizer reserves more address space than any limit allows
*)
    ulimit -v 150000
    prints 42 -e '6 * 7'
    run 1 hoard.cpp -e 'hoard()'
    has err '[limit]'
    ;;
esac

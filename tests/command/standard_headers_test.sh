# Every header of the installed C++ library can be included.
. "$(dirname "$0")/harness.sh"

directory=$("$cxeval" -v 2>&1 | grep -m 1 '/c++/')
for standard in c++17 c++20 c++23; do
    for path in "$directory"/*; do
        header=${path##*/}
        case $header:$standard in
        *.* | coroutine:c++17) ;;
        *) [ -d "$path" ] || echo "#include <$header>" ;;
        esac
    done >all.cpp
    [ "$(wc -l <all.cpp)" -gt 90 ] || fail "too few headers in $directory"
    prints 1 -std=$standard all.cpp -e 'std::is_same_v<std::vector<int>::value_type, int> + 0'
done
prints 1 --instantiate=all all.cpp -e 1

# tests/check-includes, on a small tree of empty headers.
check_includes=$PWD/tests/check-includes
. "$(dirname "$0")/harness.sh"

for header in support/base.h bytecode/code.h interp/vm.h frontend/lex/token.h \
    frontend/syntax/syntax.h frontend/parse/actions.h frontend/parse/parse.h \
    frontend/parse/parser.h frontend/sema/sema.h frontend/inspect/query.h frontend/unit.h \
    api/unit.h cli/options.h include/cxeval/unit.h; do
    mkdir -p "${header%/*}" && : >"$header"
done

# check_include EXPECTED_STATUS FILE HEADER_NAME
check_include() {
    called="check-includes, with $3 in $2"
    mkdir -p "${2%/*}"
    printf '#include <stdio.h>\n#include %s\n' "$3" >"$2"
    "$check_includes" >out 2>err
    status=$?
    [ $status = "$1" ] || fail "$called: status $status, expected $1"
    rm "$2"
}

check_include 0 interp/a.c '"support/base.h"'
check_include 0 frontend/sema/expr/a.c '"frontend/parse/parse.h"'
check_include 0 frontend/sema/a.c '"frontend/parse/actions.h"'
check_include 0 frontend/unit.c '"frontend/inspect/query.h"'
check_include 0 cli/a.c '<cxeval/unit.h>'

check_include 1 bytecode/a.c '"interp/vm.h"'
has err 'bytecode/a.c:2: error: layer bytecode may not include interp/vm.h'
errors 1
check_include 1 support/a.def '"bytecode/code.h"'
check_include 1 frontend/syntax/a.h '"frontend/parse/parse.h"'
check_include 1 frontend/parse/a.c '"frontend/sema/sema.h"'
check_include 1 frontend/parse/a.c '"../sema/sema.h"'
check_include 1 frontend/sema/a.c '"frontend/parse/parser.h"'
check_include 1 frontend/sema/a.c '"frontend/inspect/query.h"'
check_include 1 frontend/inspect/a.c '"frontend/unit.h"'
check_include 1 cli/a.c '<support/base.h>'
check_include 1 include/cxeval/a.h '"api/unit.h"'
check_include 1 frontend/new_layer/a.c '"support/base.h"'
has err 'frontend/new_layer/a.c:1: error: the file is in no layer'

//== library-get-of-absent-alternative
// The compilers report this inside the header: judge by verdict.
#include <variant>
long read(std::variant<int, char> either) { return std::get<long>(either); } // error: static-assert

//== library-sort-of-list
// The compilers report this inside the header: judge by verdict.
#include <algorithm>
#include <list>
void order(std::list<int> &items) { std::sort(items.begin(), items.end()); } // error: ill-formed

//== map-key-without-less
#include <map>
struct Key { int id; };
void insert(std::map<Key, int> &map) { map[Key{1}] = 2; } // error: ill-formed

//== make-unique-with-wrong-arguments
#include <memory>
struct Widget { explicit Widget(int); };
auto make() { return std::make_unique<Widget>(1, 2); } // error: ill-formed

//== copy-of-vector-of-move-only-type
#include <memory>
#include <vector>
using Owners = std::vector<std::unique_ptr<int>>;
Owners copy(const Owners &owners) { return owners; } // error: static-assert|ill-formed

//== unique-ptr-to-incomplete-type
#include <memory>
struct Hidden;
void release(std::unique_ptr<Hidden> &pointer) { pointer.reset(); } // error: static-assert|ill-formed

//== unevaluated-operand-instantiates-no-body
#include <algorithm>
#include <list>
std::list<int> items;
static_assert(__is_same(decltype(std::sort(items.begin(), items.end())), void));

//== run-time-library-code-is-accepted
#include <functional>
#include <map>
#include <memory>
#include <sstream>
struct alignas(64) Line { char bytes[64]; };
std::string describe(const std::map<std::string, std::function<int()>> &table) {
    std::ostringstream stream;
    for (const auto &[name, compute] : table) stream << name << compute() << std::make_shared<Line>();
    return stream.str();
}
static_assert(sizeof(Line) == 64);

//== announced-builtin-is-accepted-at-run-time
#include <exception>
std::exception_ptr capture() {
#if __has_builtin(__builtin_current_exception)
    return __builtin_current_exception();
#else
    return std::current_exception();
#endif
}

//== variant-is-deduced-from-a-variant
#include <variant>
constexpr std::variant<int, double> first(3);
constexpr std::variant second = first;
static_assert(std::get<0>(second) == 3);

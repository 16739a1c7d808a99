// Boost.Multiprecision's fixed-width integers, and other Boost values that compute at compile time.
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/rational.hpp>
#include <boost/static_string.hpp>

using namespace boost::multiprecision;
using namespace boost::multiprecision::literals;

constexpr uint1024_t factorial(unsigned n) { return n ? n * factorial(n - 1) : uint1024_t(1); }
static_assert(factorial(100) == factorial(98) * 9900 && msb(factorial(100)) == 524);
static_assert(factorial(100) % 101 == 100); // Wilson's theorem
static_assert(sqrt(int256_t(1) << 200) == int256_t(1) << 100);
static_assert(powm(checked_uint256_t(3), 1000002, 1000003) == 1);
static_assert(0xffffffffffffffffffffffffffffffffff_cppui256 + 1 == uint256_t(1) << 136);

static_assert(boost::rational<int>(1, 2) + boost::rational<int>(1, 3) == boost::rational<int>(5, 6));

constexpr auto edited() {
    boost::static_string<20> text = "bytes";
    text.insert(0, "stack ");
    text.replace(10, 1, "code");
    return text;
}
static_assert(edited() == "stack bytecode");

#ifdef WRONG
constexpr checked_uint128_t overflowed = (checked_uint128_t(1) << 127) * 2;
#endif

// Boost.PFR counts fields by overload resolution; Boost.Describe lists them by macros.
#include <boost/describe.hpp>
#include <boost/mp11.hpp>
#include <boost/pfr.hpp>
#include <boost/type_index/ctti_type_index.hpp>

#include <string>
#include <string_view>

namespace pfr = boost::pfr;
namespace describe = boost::describe;

struct Reading { int sensor; char unit; double value; };
struct Log { std::string title; Reading last; const int *count; };
constexpr Reading reading{1, 'K', 2.5};

static_assert(pfr::tuple_size_v<Reading> == 3 && pfr::tuple_size_v<Log> == 3);
static_assert(std::is_same_v<pfr::tuple_element_t<1, Log>, Reading>);
static_assert(pfr::get<1>(reading) == 'K' && pfr::lt_fields(reading, Reading{2}));
static_assert(std::get<2>(pfr::structure_to_tuple(reading)) == 2.5);

BOOST_DEFINE_ENUM_CLASS(Phase, solid, liquid, gas)
struct Part { int mass = 4; };
BOOST_DESCRIBE_STRUCT(Part, (), (mass))
class Crate : public Part {
    int padding = 3;
    BOOST_DESCRIBE_CLASS(Crate, (Part), (), (), (padding))
};

constexpr int total(const Crate &crate) {
    int sum = 0;
    using Members = describe::describe_members<Crate, describe::mod_any_access | describe::mod_inherited>;
    boost::mp11::mp_for_each<Members>([&](auto member) { sum += crate.*member.pointer; });
    return sum;
}
using LastPhase = boost::mp11::mp_back<describe::describe_enumerators<Phase>>;
static_assert(LastPhase::name == std::string_view("gas") && total(Crate{}) == 7);

using boost::typeindex::ctti_type_index;
static_assert(ctti_type_index::type_id<Log>() != ctti_type_index::type_id<Part>());

#ifdef WRONG
static_assert(pfr::get<0>(reading) == 2);
#endif

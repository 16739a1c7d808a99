// Civil dates, with scoped enumerations, local classes and default arguments.
using u64 = unsigned long long;

namespace civil::dates {
enum class Month : signed char { january = 1, february, march, december = 12 };
enum struct Weekday { sunday, monday, friday = 5, saturday };

constexpr Month &operator++(Month &m) {
    return m = m == Month::december ? Month::january : Month{static_cast<signed char>(int(m) + 1)};
}

struct Date {
    int year = 1970;
    Month month = Month::january;
    int day = int(month);
};

constexpr bool is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

constexpr int length(Month month, int year = 2001);

constexpr int length(Month month, int year) {
    constexpr unsigned char days[]{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[int(month) - 1] + (month == Month::february && is_leap(year));
}

constexpr long serial(Date date) {
    struct Floor {
        static constexpr long divide(long a, long b) { return a / b - (a % b < 0); }
    };

    const long year = date.year - (date.month < Month::march), era = Floor::divide(year, 400),
               within = year - era * 400;
    const int shifted = (int(date.month) + 9) % 12;
    return era * 146097 + within * 365 + within / 4 - within / 100 + (153 * shifted + 2) / 5 +
           date.day - 719469;
}

constexpr Weekday weekday(const Date &date = {}) {
    return static_cast<Weekday>((serial(date) % 7 + 11) % 7);
}
} // namespace civil::dates

using namespace civil;

constexpr u64 run(u64 seed) {
    using dates::Date, dates::Month;
    u64 hash = int(dates::weekday());
    Date date{.year = int(seed % 4000) - 1000, .day = 13};
    for (int i = 0; i < 120; ++i) {
        if (weekday(date) == dates::Weekday::friday) hash = hash * 1009 + serial(date);
        hash += length(date.month, date.year) - length(date.month);
        if (++date.month == Month::january) date.year++;
    }
    return hash + Date{1, Month::march}.day;
}

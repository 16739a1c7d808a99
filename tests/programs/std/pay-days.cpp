// Holidays, pay days and shift lengths, with the calendar and durations of <chrono>.
#include <algorithm>
#include <array>
#include <chrono>
#include <ratio>

using namespace std::chrono;
using Shifts = duration<int, std::ratio_multiply<std::ratio<8>, hours::period>>;

constexpr sys_days easter(year y) {
    int n = int(y), a = n % 19, b = n / 100, c = n % 100;
    int h = (19 * a + b - b / 4 - (b - (b + 8) / 25 + 1) / 3 + 15) % 30;
    int l = (32 + 2 * (b % 4) + 2 * (c / 4) - h - c % 4) % 7;
    int k = h + l - 7 * ((a + 11 * h + 22 * l) / 451) + 114;
    return y / (k / 31) / (k % 31 + 1);
}
static_assert(easter(2024y) == 2024y / March / 31);

constexpr auto holidays(year y) {
    auto all = std::to_array<sys_days>({y / December / 25, y / January / 1, easter(y) - days{2},
                                        sys_days{y / May / Monday[last]}, sys_days{Thursday[4] / November / y}});
    std::ranges::sort(all);
    return all;
}

constexpr bool is_working_day(sys_days date) {
    return weekday{date}.iso_encoding() < 6 && !std::ranges::binary_search(holidays(year_month_day{date}.year()), date);
}

constexpr year_month_day pay_day(year_month month) {
    sys_days date = month / last;
    while (!is_working_day(date)) --date;
    return date;
}
static_assert(pay_day(2021y / May) == 28d / May / 2021);

constexpr unsigned long long run(unsigned long long seed) {
    year_month month = year(1990 + seed % 60) / January;
    for (int i = 0; i < 14; ++i, month += months{1}) {
        auto date = pay_day(month);
        seed = seed * 37 + unsigned(date.day()) + (date + months{1}).ok() + date.year().is_leap();
        seed += year_month_weekday{date}.index();
    }
    auto start = sys_days{month / 3} + 6h + 45min + milliseconds(seed % 100000);
    auto end = start + Shifts{2} + 1.5min;
    hh_mm_ss clock{round<seconds>(end - floor<days>(end))};
    seed = seed * 61 + clock.hours().count() * 3600 + clock.minutes() / 1s + clock.seconds().count();
    seed = seed * 61 + make12(clock.hours()).count() + is_pm(clock.hours());
    seed = seed * 61 + ceil<Shifts>(end - start).count() + abs(duration_cast<minutes>(start - end)).count();
    return seed * 61 + time_point_cast<weeks>(start).time_since_epoch().count() + (Sunday - Friday).count();
}

// A Fourier transform and a Mandelbrot row, with <complex>, <numbers> and spans of fixed extent.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <concepts>
#include <numbers>
#include <numeric>
#include <span>

using namespace std::complex_literals;

template <std::floating_point T> constexpr std::complex<T> turn(T fraction) {
    std::complex<T> sum, term = 1, angle(0, 2 * std::numbers::pi_v<T> * fraction);
    for (int n = 1; n < 30; ++n) sum += term, term *= angle / T(n);
    return sum;
}

template <class T, std::size_t N>
    requires(std::has_single_bit(N))
constexpr void transform(std::span<std::complex<T>, N> wave) {
    if constexpr (N > 1) {
        std::array<std::complex<T>, N> copy;
        for (std::size_t i = 0; i < N; ++i) copy[i / 2 + i % 2 * N / 2] = wave[i];
        auto even = std::span(copy).template first<N / 2>(), odd = std::span(copy).template subspan<N / 2>();
        transform(even), transform(odd);
        for (std::size_t k = 0; k < N / 2; ++k) {
            auto twisted = std::conj(turn(T(k) / N)) * odd[k];
            wave[k] = even[k] + twisted;
            wave[k + N / 2] = even[k] - twisted;
        }
    }
}

template <class T> constexpr unsigned long long strongest(unsigned long long seed) {
    std::array<std::complex<T>, 16> wave;
    std::ranges::generate(wave, [&, i = 0]() mutable { return std::lerp(T(-1), T(1), T((seed >> i++) % 9) / 8); });
    transform(std::span(wave));
    std::array<T, 16> power;
    std::ranges::transform(wave, power.begin(), [](auto z) { return std::norm(z); });
    std::adjacent_difference(power.begin(), power.end(), power.begin());
    return std::ranges::max_element(power) - power.begin() + 16 * (long long)std::clamp<T>(power[3] * 100, -5000, 5000);
}

constexpr int escape_time(std::complex<double> c) {
    int n = 0;
    for (std::complex<double> z; n < 50 && std::norm(z) < 4; ++n) z = z * z + c;
    return n;
}

constexpr unsigned long long run(unsigned long long seed) {
    seed *= 0x9E3779B97F4A7C15;
    auto sum = strongest<float>(seed) * 3 + strongest<double>(seed) * 5 + strongest<long double>(seed);
    for (double x = -2; x < 1; x += std::numbers::inv_sqrt3 / 4) sum = sum * 7 + escape_time(x + 0.1i * double(seed % 9));
    return sum;
}

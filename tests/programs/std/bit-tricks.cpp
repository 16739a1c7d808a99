// Checksums, bitboards and number formats, with <bit>, <span>, <limits> and std::byte.
#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

template <std::unsigned_integral T, T polynomial> constexpr auto crc_table = [] {
    std::array<T, 256> table;
    std::iota(table.begin(), table.end(), T{});
    for (int round = 0; round < 8; ++round)
        std::ranges::transform(table, table.begin(), [](T c) -> T { return c >> 1 ^ (c & 1 ? polynomial : 0); });
    return table;
}();

template <class T, T polynomial> constexpr T crc(std::span<const std::byte> bytes) {
    T sum = std::numeric_limits<T>::max();
    for (std::byte b : bytes) sum = crc_table<T, polynomial>[std::to_integer<int>(b ^ std::byte(sum))] ^ sum >> 8;
    return ~sum;
}

template <class T> constexpr auto bytes_of(const T &value) { return std::bit_cast<std::array<std::byte, sizeof(T)>>(value); }
static_assert(crc<std::uint32_t, 0xEDB88320>(std::span<const std::byte>(bytes_of("123456789")).first<9>()) == 0xCBF43926);

constexpr std::span<std::byte> put_varint(std::span<std::byte> out, std::uint64_t n) {
    std::size_t length = std::max<std::size_t>(1, (std::bit_width(n) + 6) / 7);
    for (std::byte &b : out.first(length)) b = std::byte(n & 127) | std::byte{128}, n >>= 7;
    out[length - 1] &= ~std::byte{128};
    return out.subspan(length);
}

constexpr float inverse_root(float x) {
    float y = std::bit_cast<float>(0x5f3759df - (std::bit_cast<std::uint32_t>(x) >> 1));
    return y * (1.5f - 0.5f * x * y * y);
}

struct Header { std::uint16_t kind, length; std::uint32_t sequence; };

constexpr unsigned long long run(unsigned long long seed) {
    std::uint64_t board = seed * 0x9E3779B97F4A7C15;
    std::array<std::byte, 64> buffer{};
    auto rest = put_varint(put_varint(buffer, board), seed);
    auto header = std::bit_cast<Header>(std::endian::native == std::endian::little ? std::byteswap(board) : board);
    std::ranges::reverse_copy(bytes_of(header), rest.begin());
    seed = crc<std::uint64_t, 0xC96C5795D7870F42>(buffer) + crc<std::uint16_t, 0xA001>(rest.last(50 - header.kind % 9));
    for (auto left = board; left; left &= left - 1) seed = std::rotl(seed, std::countr_zero(left)) + std::popcount(left);
    seed += std::bit_ceil(header.length + 1u) + std::bit_floor(header.sequence) + std::countl_one(header.kind);
    seed += std::cmp_less(std::int16_t(header.kind), header.sequence) + std::in_range<std::int8_t>(header.length >> 8);
    seed += std::gcd(header.kind, header.length) + std::lcm(12L, header.kind) + std::midpoint(board, std::uint64_t(seed));
    return seed ^ std::bit_cast<std::uint32_t>(inverse_root(header.length + 1.0f));
}

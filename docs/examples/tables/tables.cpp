#include "polynomial.h"

#include <array>
#include <cstdint>

constexpr auto crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t remainder = byte;
        for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder & 1) * POLYNOMIAL;
        table[byte] = remainder;
    }
    return table;
}();

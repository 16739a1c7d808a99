// Bit-fields that wrap, promote and are copied whole.
using u64 = unsigned long long;

enum Priority : unsigned { idle, normal, urgent };

struct Header {
    unsigned version : 3 = 5;
    int offset : 7;
    bool last : 1;
    unsigned : 0;
    Priority priority : 2;
    u64 stamp : 40;
    signed char tiny : 2;
};

struct Packet {
    Header header;
    unsigned char payload[6];
    mutable int reads;

    constexpr unsigned checksum() const {
        ++reads;
        unsigned sum = 0;
        for (unsigned byte : payload)
            sum = (sum << 5 | sum >> 27) ^ byte;
        return sum;
    }
};

constexpr Packet forward(Packet packet, int hop) {
    Header &h = packet.header;
    h.version++;
    h.offset = h.offset * 3 - hop;
    h.last ^= 1;
    h.priority = Priority((h.priority + 1) % 3);
    h.stamp += u64(h.stamp) << 11;
    h.tiny = hop;
    packet.payload[hop % 6] += (h.offset += 50) < 0 ? h.version - 8 : h.tiny;
    return packet;
}

constexpr u64 summarize(const Packet &packet) {
    const auto &[version, offset, last, priority, stamp, tiny] = packet.header;
    u64 sum = packet.checksum();
    sum = sum * 31 + (version - 9 < 0) + offset;
    sum = sum * 31 + last + priority + tiny;
    return sum * 31 + stamp + packet.reads;
}

constexpr u64 run(u64 seed) {
    Packet packet{};
    packet.header.stamp = seed;
    u64 result = sizeof(Header) * 100 + alignof(Packet);
    for (int hop = 0; hop < 25; ++hop) {
        packet = forward(packet, hop);
        result = result * 1000003 ^ summarize(packet);
    }
    return result;
}

// Control flow at its least structured: cases inside loops, nested breaks, commas.
using u64 = unsigned long long;

constexpr void copy(short *to, const short *from, int count) {
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0:
        do {
            *to++ = *from++;
        case 3:
            *to++ = *from++;
        case 2:
            *to++ = *from++;
        case 1:
            *to++ = *from++;
        } while (--rounds > 0);
    }
}

constexpr int classify(long long n) {
    switch (int shift = 3; n >> shift) {
        int scratch;
    default:
        scratch = int(n % 17);
        if (scratch & 1) {
        case -1:
            scratch = 99;
        }
        return scratch;
    case 0:
    case 1: {
        switch (n) {
        case 5:
            return -5;
        case 9:
            break;
        default:
            return shift;
        }
    } break;
    case 1LL << 40:
        return 40;
    }
    return 0;
}

constexpr unsigned collatz(u64 n) {
    unsigned steps = 0;
    for (;; ++steps) {
        if (n == 1)
            break;
        else if (n % 2 == 0) {
            n /= 2;
            continue;
        }
        n = 3 * n + 1;
    }
    return steps;
}

constexpr u64 run(u64 seed) {
    short source[23], target[23]{};
    for (int i = 0, j = 22; i <= j; ++i, --j)
        source[i] = short(seed * i), source[j] = short(j - i);
    copy(target, source, int(seed % 22) + 1);
    u64 hash = collatz(seed);
    for (short value : target)
        hash = hash * 7 + classify(value);
    for (long long n = -9; n < 20; n += 2)
        hash = hash * 7 + classify(n);
    return hash + classify(8LL << 40);
}

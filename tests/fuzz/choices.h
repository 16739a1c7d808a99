/* choices.h: bytes as a series of decisions. Past their end every decision is 0, which each user
 * makes the simplest, so shorter and smaller bytes mean a simpler input. */
#ifndef TESTS_FUZZ_CHOICES_H
#define TESTS_FUZZ_CHOICES_H

#include <stddef.h>
#include <stdint.h>

typedef struct Choices {
    const uint8_t *bytes;
    size_t left;
} Choices;

/* One of 0 to count - 1. */
static inline unsigned choose(Choices *choices, unsigned count) {
    return choices->left ? (--choices->left, *choices->bytes++ % count) : 0;
}

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

static inline void fill_from_seed(uint8_t *bytes, size_t size, uint64_t seed) {
    for (size_t i = 0; i < size; ++i) bytes[i] = (uint8_t)next_random(&seed);
}

#define COUNT(array) (sizeof(array) / sizeof *(array))

#endif

/* Counting bits, which each compiler spells in its own way. */
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>

static inline int lowest_bit(uint64_t word) {
    unsigned long place;
    if (_BitScanForward(&place, (unsigned long)word)) return (int)place;
    _BitScanForward(&place, (unsigned long)(word >> 32));
    return (int)place + 32;
}
#else
static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
#endif

/* Adds neighbouring bits, then pairs, then nibbles. Baseline x86-64 has no instruction for it. */
static inline int bit_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* Writes a 64-byte line straight to memory, without first reading it into the cache.
 * SSE2 is part of every x86-64 processor, so this needs no compiler flag and no run-time check. */
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>

#define CAN_STREAM 1

static inline void stream_line(void *aligned_target, const void *source) {
    __m128i *target = (__m128i *)aligned_target;
    const __m128i *from = (const __m128i *)source;
    __m128i a = _mm_loadu_si128(from), b = _mm_loadu_si128(from + 1);
    __m128i c = _mm_loadu_si128(from + 2), d = _mm_loadu_si128(from + 3);
    _mm_stream_si128(target, a);
    _mm_stream_si128(target + 1, b);
    _mm_stream_si128(target + 2, c);
    _mm_stream_si128(target + 3, d);
}

/* Other threads are not sure to see streamed lines until after a fence. */
static inline void stream_fence(void) { _mm_sfence(); }

#else

#define CAN_STREAM 0

static inline void stream_line(void *target, const void *source) { memcpy(target, source, 64); }
static inline void stream_fence(void) {}

#endif

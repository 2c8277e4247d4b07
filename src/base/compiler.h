// What differs between compilers and processors.
#pragma once

#include "base/build_rules.h"

#include <cstring>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define MANYBOX_INLINE __forceinline
#define MANYBOX_INLINE_LAMBDA
#define MANYBOX_NOINLINE __declspec(noinline)
#define MANYBOX_COLD __declspec(noinline)
#define MANYBOX_NO_ADDRESS_SANITIZER __declspec(no_sanitize_address)
#else
#if (defined(__SANITIZE_ADDRESS__) && defined(__OPTIMIZE__)) || defined(MANYBOX_QUICK_COMPILE)
#define MANYBOX_INLINE                                                                                                 \
    inline // Flattened, and then instrumented or not optimised, the kernels take a minute to compile.
#else
#define MANYBOX_INLINE inline __attribute__((always_inline))
#endif
#define MANYBOX_INLINE_LAMBDA __attribute__((always_inline))
#define MANYBOX_NOINLINE __attribute__((noinline))
#define MANYBOX_COLD __attribute__((cold, noinline))
#define MANYBOX_NO_ADDRESS_SANITIZER __attribute__((no_sanitize_address))
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define MANYBOX_PRINTF(formatIndex, firstArgument) __attribute__((format(printf, formatIndex, firstArgument)))
#else
#define MANYBOX_PRINTF(formatIndex, firstArgument)
#endif

// For floats that are loaded into lanes as one row: asserts that member `next` begins where member `first` ends.
#define MANYBOX_ADJACENT(Record, first, next)                                                                          \
    static_assert(offsetof(Record, first) + sizeof(Record::first) == offsetof(Record, next))

// For a loop so short that counting is a good part of it.
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define MANYBOX_UNROLL _Pragma("GCC unroll 4")
#else
#define MANYBOX_UNROLL
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define MANYBOX_EXCEPTIONS 1
#endif

// ARM64EC poses as x86-64. Emscripten can imitate SSE2's arithmetic, but not its control register.
#if defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC) || defined(__arm64ec__)
#define MANYBOX_ARM64 1
#elif (defined(__SSE2__) && !defined(__wasm__)) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define MANYBOX_X86 1
#endif

#if defined(MANYBOX_NO_SIMD)
#elif defined(MANYBOX_X86)
#define MANYBOX_SSE2 1
#elif defined(MANYBOX_ARM64)
#define MANYBOX_NEON 1
#elif defined(__wasm_simd128__)
#define MANYBOX_WASM_SIMD 1
#endif

#include <cstddef>
#include <cstdint>

namespace manybox {

constexpr size_t cacheLineBytes = 64;

/// Into the second cache. A processor tracks few misses of its first, and stalls or drops a prefetch beyond them.
MANYBOX_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address, 0, 2);
    asm volatile(""); // or GCC finds that a function of nothing but prefetches has no effect, and drops its calls
#elif defined(MANYBOX_SSE2)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T1);
#endif
}

/// Into the first cache, for what is needed within a few dozen cycles.
MANYBOX_INLINE void prefetchNear([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
    asm volatile("");
#elif defined(MANYBOX_SSE2)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// Also takes the line from the other cores that have read it, for which a store would otherwise wait.
MANYBOX_INLINE void prefetchToWrite([[maybe_unused]] const void* address) {
#if defined(MANYBOX_X86) && defined(__x86_64__)
    // Compilers emit this only when asked to target it. Intel's cores from Core 2 to Haswell ignore it.
    asm volatile("prefetchw {(%0)|[%0]}" : : "r"(address));
#elif defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address, 1);
    asm volatile("");
#elif defined(_M_X64) && defined(MANYBOX_SSE2)
    _m_prefetchw(address);
#else
    prefetch(address);
#endif
}

/// Ends a function that has used lanes of this width. SSE code runs slowly while the upper halves of AVX's registers
/// are in use, and Microsoft's compiler does not promise to clear them.
template <int width>
MANYBOX_INLINE void leaveLanes() {
#if defined(_MSC_VER) && !defined(__clang__) && defined(MANYBOX_SSE2)
    if constexpr (width >= 8) _mm256_zeroupper();
#endif
}

/// For a function that is not inline, and hands out a thread_local. Compilers take such an address for a constant, and
/// would keep it across a callback that comes back on another thread.
template <class T>
MANYBOX_INLINE T& ofThisThread(T& variable) {
    T* volatile address = &variable;
    return *address;
}

/// C++20's std::bit_cast.
template <class To, class From>
MANYBOX_INLINE To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// The position of the lowest set bit. `word` must not be zero.
MANYBOX_INLINE uint32_t lowestBit(uint64_t word) {
#if defined(__GNUC__) || defined(__clang__)
    return uint32_t(__builtin_ctzll(word));
#else
    unsigned long position = 0;
    if (_BitScanForward(&position, uint32_t(word))) return position;
    _BitScanForward(&position, uint32_t(word >> 32));
    return position + 32;
#endif
}

/// Returns its argument, at no cost, but the optimiser cannot tell. Given `a < b ? a : b` and a constant, Clang may use
/// Arm's or WebAssembly's own minimum, which picks the other zero. It does not recognise `a < b ? opaque(a) : b`.
template <class Register>
MANYBOX_INLINE Register opaque(Register value) {
#if defined(__clang__) && defined(MANYBOX_ARM64)
    asm("" : "+w"(value));
#elif defined(__clang__) && defined(__wasm__)
    asm("" : "+r"(value));
#endif
    return value;
}

} // namespace manybox

#include "model/overrides.h"

// The Itanium C++ ABI, which all compilers but Microsoft's follow, says how a virtual call finds its function. Some
// systems sign or shorten the pointers on the way.
#if defined(__GXX_ABI_VERSION) && !defined(__arm64e__) && !defined(__PTRAUTH__) && !defined(__Fuchsia__) &&            \
    (defined(MANYBOX_X86) || defined(MANYBOX_ARM64) || defined(__wasm__))
#define MANYBOX_PLAIN_VIRTUAL_TABLES
#endif

namespace manybox {

#ifdef MANYBOX_PLAIN_VIRTUAL_TABLES

namespace {

/// The function that a call of `method` would reach. A pointer to a virtual method begins with its offset in the
/// virtual table, plus one on some processors.
template <class Method>
uintptr_t targetOf(const b2ContactListener& listener, Method method) {
    uintptr_t offset = 0, target = 0;
    const char* table = nullptr;
    std::memcpy(&offset, &method, sizeof offset);
    std::memcpy(static_cast<void*>(&table), static_cast<const void*>(&listener), sizeof table);
    std::memcpy(&target, table + (offset & ~uintptr_t(1)), sizeof target);
    return target;
}

} // namespace

Overrides overridesOf(const b2ContactListener& listener) {
    const b2ContactListener plain;
    const auto differs = [&](auto method) { return targetOf(listener, method) != targetOf(plain, method); };
    return {differs(&b2ContactListener::PreSolve), differs(&b2ContactListener::PostSolve),
            differs(&b2ContactListener::PreSolveImmediate), differs(&b2ContactListener::PostSolveImmediate)};
}

#else

Overrides overridesOf(const b2ContactListener& /*listener*/) { return {}; }

#endif

} // namespace manybox

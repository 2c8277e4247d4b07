// A fibre on ucontext, which tells the sanitizers of its switches.
#pragma once

#include <cstddef>
#include <functional>
#include <ucontext.h>
#include <utility>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define FIBRE_ASAN 1
#elif defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define FIBRE_TSAN 1
#endif

namespace manybox::testing {

class Fibre {
public:
    static constexpr size_t stackBytes = 256 * size_t(1024);
    static constexpr int levelCount = 24;

    /// A higher level has its stack at higher addresses. `body` must not throw.
    Fibre(int level, std::function<void()> body) : body_(std::move(body)) {
        alignas(64) static char stacks[levelCount][stackBytes];
        getcontext(&own_);
        own_.uc_stack.ss_sp = stacks[level];
        own_.uc_stack.ss_size = stackBytes;
        own_.uc_link = nullptr;
        makecontext(&own_, &start, 0);
#ifdef FIBRE_ASAN
        __asan_unpoison_memory_region(stacks[level], stackBytes);
#elif defined(FIBRE_TSAN)
        ownState_ = __tsan_create_fiber(0);
#endif
    }
    Fibre(const Fibre&) = delete;
    Fibre& operator=(const Fibre&) = delete;
    ~Fibre() { // NOLINT(modernize-use-equals-default)
#ifdef FIBRE_TSAN
        __tsan_destroy_fiber(ownState_);
#endif
    }

    /// Runs it on this thread until it yields or ends. Returns whether it has ended.
    bool resume() {
        starting = this;
#ifdef FIBRE_ASAN
        __sanitizer_start_switch_fiber(&callerState_, own_.uc_stack.ss_sp, stackBytes);
#elif defined(FIBRE_TSAN)
        callerState_ = __tsan_get_current_fiber();
        __tsan_switch_to_fiber(ownState_, 0);
#endif
        swapcontext(&caller_, &own_);
#ifdef FIBRE_ASAN
        __sanitizer_finish_switch_fiber(callerState_, nullptr, nullptr);
#endif
        return ended_;
    }

    void yield() {
#ifdef FIBRE_ASAN
        __sanitizer_start_switch_fiber(ended_ ? nullptr : &ownState_, callerStack_, callerStackBytes_);
#elif defined(FIBRE_TSAN)
        __tsan_switch_to_fiber(callerState_, 0);
#endif
        swapcontext(&own_, &caller_);
        arrive();
    }

private:
    static void start() {
        Fibre& fibre = *starting;
        fibre.arrive();
        fibre.body_();
        fibre.ended_ = true;
        fibre.yield();
    }

    void arrive() {
#ifdef FIBRE_ASAN
        __sanitizer_finish_switch_fiber(ownState_, &callerStack_, &callerStackBytes_);
#endif
    }

    static inline Fibre* starting = nullptr;

    std::function<void()> body_;
    ucontext_t own_{}, caller_{};
    bool ended_ = false;

    // For the sanitizers.
    [[maybe_unused]] void* ownState_ = nullptr;
    [[maybe_unused]] void* callerState_ = nullptr;
    [[maybe_unused]] const void* callerStack_ = nullptr;
    [[maybe_unused]] size_t callerStackBytes_ = 0;
};

} // namespace manybox::testing

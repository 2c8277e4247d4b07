// Listeners that note which threads call them, and what the classic callbacks hear.
#pragma once

#include "base/relaxed.h"

#include <box2d/box2d.h>

#include <chrono>
#include <functional>
#include <thread>
#include <tuple>
#include <vector>

namespace manybox::testing {

enum class Callback : uint8_t { beginContact, endContact, preSolve, postSolve };

inline b2ThreadPoolOptions threads(int count) {
    b2ThreadPoolOptions options;
    options.totalThreadCount = count;
    return options;
}

/// A step never waits for a worker, so on a busy machine none may arrive. To give one its chance, the calling thread
/// dawdles in each callback until that has happened. The counts are relaxed: they hide no race from a detector.
class Attendance {
public:
    void sign(uint32 threadId) {
        if (threadId != 0) {
            workerCalls_.add(1);
        } else if (patient && workerCalls() == 0 && naps_.add(1) < maxNaps) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    uint32_t workerCalls() const { return workerCalls_.get(); }

    bool patient = true; ///< Turn it off where no worker can come.

private:
    static constexpr uint32_t maxNaps = 10000;

    Relaxed<uint32_t> workerCalls_;
    Relaxed<uint32_t> naps_;
};

/// The same for a contact in every copy of a world.
inline uint64_t nameOf(const b2Contact* contact) {
    return contact->GetFixtureA()->GetId() * 1000003U + contact->GetFixtureB()->GetId();
}

/// Sends the four immediate callbacks to one function, and logs the classic ones.
class Witness : public b2ContactListener {
public:
    /// The callback, the contact, and a number that it was given or could see.
    using Entry = std::tuple<Callback, uint64_t, float>;

    explicit Witness(b2World& world) { world.SetContactListener(this); }

    size_t count(Callback callback) const {
        size_t found = 0;
        for (const Entry& entry : log) found += std::get<Callback>(entry) == callback ? 1 : 0;
        return found;
    }

    std::function<bool(Callback, b2Contact*, uint32)> immediate = [](Callback, b2Contact*, uint32) { return true; };
    std::function<void()> classic = [] {};
    std::vector<Entry> log;

private:
    static float speedIn(const b2Contact* contact) { return contact->GetFixtureB()->GetBody()->GetLinearVelocity().y; }

    void note(Callback callback, const b2Contact* contact, float number) {
        log.emplace_back(callback, nameOf(contact), number);
        classic();
    }

    void BeginContact(b2Contact* contact) override { note(Callback::beginContact, contact, speedIn(contact)); }
    void EndContact(b2Contact* contact) override { note(Callback::endContact, contact, speedIn(contact)); }
    void PreSolve(b2Contact* contact, const b2Manifold* old) override {
        note(Callback::preSolve, contact, old->pointCount > 0 ? old->points[0].normalImpulse : -1);
    }
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
        note(Callback::postSolve, contact, impulse->normalImpulses[0]);
    }

    bool BeginContactImmediate(b2Contact* contact, uint32 threadId) override {
        return immediate(Callback::beginContact, contact, threadId);
    }
    bool EndContactImmediate(b2Contact* contact, uint32 threadId) override {
        return immediate(Callback::endContact, contact, threadId);
    }
    bool PreSolveImmediate(b2Contact* contact, const b2Manifold* /*old*/, uint32 threadId) override {
        return immediate(Callback::preSolve, contact, threadId);
    }
    bool PostSolveImmediate(b2Contact* contact, const b2ContactImpulse* /*impulse*/, uint32 threadId) override {
        return immediate(Callback::postSolve, contact, threadId);
    }
};

} // namespace manybox::testing

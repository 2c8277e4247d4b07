// A game that makes random calls from the whole API, between steps and from callbacks, and checks what it is told.
#pragma once

#include "support/random_objects.h"

#include <functional>
#include <set>
#include <string>
#include <tuple>

namespace manybox {

class RandomGame : b2ContactListener, b2ContactFilter, b2DestructionListener {
public:
    using ContactKey = std::tuple<uint64_t, int, uint64_t, int>;

    /// What a rollback must take back along with the world.
    struct Memory {
        std::set<ContactKey> touching; ///< According to BeginContact and EndContact.
        uint64_t trace = 0;            ///< A digest of all callbacks, and of what the getters that it asks return.
        bool hasLostBody = false;      ///< Joints have thrown one so far that calls made from its pose may be invalid.
    };

    /// The seed decides the first objects, and which of the listener and the filter the world gets.
    explicit RandomGame(uint32_t seed);

    /// Makes a call or a few. The same seed, world and memory give the same calls.
    void play(uint32_t seed);

    static ContactKey keyOf(const b2Contact& contact);

    b2World world{{0.0f, -10.0f}};
    Memory memory;
    b2TaskExecutor* executor = nullptr;
    std::function<void(b2Contact&)> onContact; ///< Runs in each of the contact listener's callbacks.
    std::string complaint;                     ///< The first broken promise that it has noticed.
    size_t refusalCount = 0;                   ///< Calls made on purpose where they are not allowed.

private:
    struct Interruption {};

    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* oldManifold) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
    using b2ContactFilter::ShouldCollide;
    bool ShouldCollide(b2Fixture* fixtureA, b2Fixture* fixtureB) override;
    void SayGoodbye(b2Joint* joint) override;
    void SayGoodbye(b2Fixture* fixture) override;

    void act();
    void step();
    void change();
    void destroy();
    void query();
    void meddle(b2Contact& contact);
    void maybeThrow();
    void traceGetters();
    void trace(uint64_t value) { memory.trace = (memory.trace ^ value) * 0x100000001B3U + (memory.trace >> 40); }
    void traceNumber(float value);
    void traceContact(uint64_t event, b2Contact& contact);
    void expect(bool promise, const char* text);

    Dice dice_;
    int bodyLimit_;
    bool listens_;
    bool makesJoints_;
    bool meddles_ = false;
    bool throws_ = false;
};

} // namespace manybox

// A contact: two proxies whose swept bounds have met, and whose fat boxes overlapped when last checked. It has two
// records under one index.
#pragma once

#include "model/body.h"

#include <box2d/b2_contact.h>

namespace manybox {

/// What the narrow phase reads of every awake contact, in one cache line.
///
/// The smaller shape is the probe. The pair remembers the probe's pose in the other body's frame when the manifold
/// was computed. Until some point of the probe has drifted by `slack`, that manifold, or the lack of one, stands.
struct alignas(cacheLineBytes) Pair {
    enum Flag : uint16_t {
        alive = 1U << 0,
        touching = 1U << 1,
        enabled = 1U << 2,
        sensor = 1U << 3,
        probeIsA = 1U << 4,
        linked = 1U << 5,      ///< It has a colour and is in an island's list.
        thinSkinned = 1U << 6, ///< The radii add up to less than two polygons' skins.
        outlined = 1U << 14,   ///< A fixture is a piece of an outline.
        // Callbacks that the game is owed. They are state, so that none is lost when another throws.
        beginDue = 1U << 7,
        endDue = 1U << 8,
        endReported = 1U << 9, ///< EndContact has been called because the contact is being destroyed.
        displaced = 1U << 10, ///< A sensor that has come to a sleeper or left it, and so is updated although it sleeps.
        oneWay = 1U << 11,    ///< It is no sensor, and one of its fixtures is one-way.
        passing = 1U << 12,   ///< One shape is on its way through the other, and must land before they touch.
    };

    uint32_t probeBody;
    uint32_t frameBody;
    b2Vec2 probeCentroid; ///< In the probe's body.
    b2Vec2 seenCentroid;
    b2Rot seenRotation;
    float probeExtent;
    float slack;      ///< Negative when the manifold must be computed anew.
    float separation; ///< A lower bound, at the seen pose.
    uint32_t proxyA;
    uint32_t proxyB;
    uint32_t manifoldChecksum; ///< Of the manifold as computed, to notice the game's edits.
    uint32_t impactStep;       ///< The step that `impactCount` is about.
    uint8_t impactCount;
    uint8_t colour;
    uint16_t flags;

    bool has(Flag flag) const { return (flags & flag) != 0; }
    void set(Flag flag, bool value) { flags = uint16_t(value ? flags | flag : flags & ~flag); }
    uint32_t bodyA() const { return has(probeIsA) ? probeBody : frameBody; }
    uint32_t bodyB() const { return has(probeIsA) ? frameBody : probeBody; }

    /// Whether the solver should see it.
    bool constrains() const { return (flags & (touching | enabled | sensor)) == (touching | enabled); }
};
static_assert(sizeof(Pair) == cacheLineBytes);

/// The solver reads the first two cache lines, and loads the four floats from `friction` as a row. b2_internals.h
/// has the offsets of some members.
struct alignas(cacheLineBytes) Contact : b2Contact {
    b2Manifold manifold;

    float friction;
    float restitution;
    float restitutionThreshold;
    float tangentSpeed;
    float radiusA;
    float radiusB;
    uint32_t index;
    uint32_t older;
    uint32_t newer;
    bool touching; ///< A copy of Pair::touching, for the game. See setTouching.
    World* world;
    const Body* bodyA;
    const Body* bodyB;

    b2ContactEdge edgeA;
    b2ContactEdge edgeB;
};

/// A contact's rolling resistance, for which its four cache lines have no room.
struct Rolling {
    float resistance;
    float impulse; ///< Angular, of the last step. On the body that does not own the manifold's face.
};

inline const Contact& recordOf(const b2Contact* handle) { return *static_cast<const Contact*>(handle); }
inline b2Contact* handleOf(const Contact& contact) { return const_cast<Contact*>(&contact); }

} // namespace manybox

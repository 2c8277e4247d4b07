// Everything that a world is. All simulation state is in `state` or in a store of `journal`, but for the edits of
// shapes that no step has committed yet: see shapes.h.
#pragma once

#include "base/identity.h"
#include "base/index_set.h"
#include "model/character.h"
#include "model/contact.h"
#include "model/convexes.h"
#include "model/creation_order.h"
#include "model/digest_cache.h"
#include "model/doomed.h"
#include "model/event_log.h"
#include "model/exposure.h"
#include "model/fixture.h"
#include "model/fixture_contacts.h"
#include "model/hub_pairs.h"
#include "model/island.h"
#include "model/joint.h"
#include "model/manager_view.h"
#include "model/mirrors.h"
#include "model/observer.h"
#include "model/own_ids.h"
#include "model/shadows.h"
#include "model/swept_bounds.h"
#include "model/watcher.h"
#include "spatial/tree.h"

#include <box2d/b2_corrections.h>
#include <box2d/b2_rules.h>
#include <box2d/b2_solver.h>
#include <box2d/b2_time_step.h>
#include <box2d/b2_world_callbacks.h>

class b2Draw;
class b2World;

namespace manybox {

class EngineFloatMode;
class Loan;
class ParticleSystems;
class Pipeline;
class StepOwner;
struct StepFrame;

/// How far the last step got. It is `finished` unless a callback left it abruptly or sub-stepping paused it.
enum class Progress : uint8_t { finished, contactEvents, solved, continuous, paused };

/// What takes extra work, which a world is spared until it first uses it.
enum class Feature : uint8_t {
    surfaces = 1U << 0,  ///< See surfaces.h.
    rolling = 1U << 1,   ///< Rolling resistance, which is one of those.
    locks = 1U << 2,     ///< See solver/axis_locks.h.
    sensesAll = 1U << 3, ///< See sensing.h.
    breaking = 1U << 4,  ///< See step/breaking.h.
};

/// The range of WorldState::maxTranslation. The largest float stands for no cap.
constexpr float minTranslationCap = b2_linearSlop;
constexpr float maxTranslationCap = b2_maxFloat;

/// The range of WorldState::maxRotation, likewise.
constexpr float minRotationCap = b2_epsilon;
constexpr float maxRotationCap = b2_maxFloat;

/// That of b2FixtureDef, in m/s.
constexpr float defaultVelocityThreshold = 1.0f * b2_lengthUnitsPerMeter;

/// Each member is listed in fields.h.
struct WorldState {
    b2Vec2 gravity;
    bool allowSleep = true;
    bool warmStarting = true;
    bool continuous = true;
    bool subStepping = false;
    bool autoClearForces = true;
    bool blockSolve = true;
    bool bodiesFellAsleep = false; ///< Since the narrow phase, so `awakeContacts` may hold too many.
    bool boundsChanged = false;    ///< Since the neighbours were last compared.
    bool hasSensors = false;       ///< Or has had one.
    uint8_t features = 0;          ///< Each Feature that it has used.
    Progress progress = Progress::finished;
    b2Solver solver = b2Solver::classic;

    Relaxed<bool> forcesApplied; ///< Some awake body may have a force or a torque.

    uint32_t corrections = b2_allCorrections;           ///< b2Correction flags.
    float maxTranslation = b2_maxTranslation;           ///< In one step.
    float maxRotation = b2_maxRotation;                 ///< Likewise. See solver/rotation_cap.h.
    uint32_t rules = 0;                                 ///< b2Rule flags.
    float velocityThreshold = defaultVelocityThreshold; ///< For new fixtures.

    float lastTimeStep = 0.0f; ///< Of the last step that moved anything.
    int32_t lastVelocityIterations = 0;
    uint32_t stepCount = 0;
    uint64_t nextSerial = 1;
    uint64_t steppedSerial = 0; ///< What has a lower serial has been in a step.
    uint32_t newestBody = nullIndex;
    uint32_t newestJoint = nullIndex;
    uint32_t newestContact = nullIndex;

    // These steer how islands are grouped into tasks, and never results.
    uint32_t bodyCost = 1;
    uint32_t contactCost = 10;
    uint32_t jointCost = 10;
    uint32_t taskCostThreshold = 100;
};

/// What the game has plugged in. A restore leaves it alone.
struct Hooks {
    b2ContactListener* contactListener = nullptr;
    b2ContactFilter* contactFilter = nullptr; ///< Null for the test of masks and groups.
    b2DestructionListener* destructionListener = nullptr;
    b2Draw* draw = nullptr;
    Observer* observer = nullptr;
    Watcher* watchers = nullptr;             ///< A list.
    StepOwner* stepOwner = nullptr;          ///< Null once the world is being destroyed.
    Loan* loan = nullptr;                    ///< Made by the first background stepper. See loan.h.
    b2Status recordingStatus = b2Status::ok; ///< Why a recording has ended by itself, for StopRecording to return.
    bool hasGameLoop = false;                ///< A b2Stepper or a b2Timeline drives the world.
    bool isBetweenTicks = false;             ///< Of a b2Timeline. See api/exposing.h.
    Relaxed<int32_t> readScopes;             ///< How many are open. See api/exposing.h.
    EventSettings events;

    /// The 2.3 mode's b2_velocityThreshold, and the last value other than the default that a step saw.
    const float* globalThreshold = nullptr;
    float seenThreshold = defaultVelocityThreshold;
};

enum class Lock : uint8_t {
    open,
    stepping, ///< Classic callbacks may run: objects may be changed, but not created, destroyed or moved.
    parallel  ///< Immediate callbacks may run: each may change only its own contact.
};

/// A PostSolve that continuous collision owes. Its impulses are not kept in the manifold.
struct ImpactReport {
    uint32_t contact; ///< nullIndex once delivered.
    b2ContactImpulse impulse;
};

/// What a body's fixtures add up to, kept so that one more or less costs no walk over them all. See mass.cpp.
struct MassSum {
    uint64_t bodyId; ///< Zero if the sum is out of date.
    b2Vec2 pivot;    ///< The moments are about this point of the body.
    double mass;
    double momentX, momentY;
    double inertia;
    double peakMass, peakInertia;
};

/// Stands for the absence of a filter, which in Box2D lets every pair collide.
struct NoFilter final : b2ContactFilter {
    using b2ContactFilter::ShouldCollide;
    bool ShouldCollide(b2Fixture* /*fixtureA*/, b2Fixture* /*fixtureB*/) override { return true; }
};

/// Where some pools' last objects were last seen. It only spares trimming.cpp a search.
struct UsedEnds {
    uint32_t bodies, proxies, joints;
};

/// A store that is built with a pool follows it: see Store::follow. trimming.cpp knows the other stores that are kept
/// by index, every IndexList, and all that holds the index of an island or a convex.
struct World {
    // These four are read inline, at the offsets in b2_internals.h.
    Lock lock = Lock::open;
    Relaxed<InlineWrites> inlineWrites;
    const void* exposedUserData = nullptr; ///< The flags of Exposure::bodyUserData.
    const void* exposedManifolds = nullptr;

    Journal journal;
    WorldState state;

    // What every step reads comes first, in a few cache lines.
    Hooks hooks;
    StepFrame* activeStep = nullptr; ///< The step whose own code is running. Null in its callbacks: see callGame.
    Pipeline* pipeline = nullptr;
    ParticleSystems* particles = nullptr; ///< Null until the first is created. See particles/system.h.
    uint64_t idleEpoch = 0;               ///< See step/idle.h.
    bool midChange = false;               ///< A listener is running for a change that is half made. See callMidChange.
    Relaxed<bool> lent;                   ///< To a background thread. See loan.h.
    bool isStandIn = false;    ///< For the worlds that got no memory. It is empty, and its lock refuses every change.
    bool mayHaveGears = false; ///< One has been linked at some time. Only speed may depend on it: a restore leaves it.
    Relaxed<bool> toggledOnWorker;       ///< An immediate callback has changed Pair::enabled.
    Relaxed<bool> changedByGame;         ///< By a setter or a veto. See step/early_collisions.h.
    mutable Relaxed<bool> profileWanted; ///< The game has asked for it.

    Pool<Body> bodies{journal};
    Pool<Fixture> fixtures{journal};
    Pool<Proxy> proxies{journal};
    Pool<Joint> joints{journal};
    Pool<Contact> contacts{journal};
    StableArray<Pair> pairs{journal, contacts}; ///< By contact index.
    Pool<Island> islands{journal};
    IndexLists lists{journal};
    TrackedArray<uint32_t> islandPositions{journal, bodies};    ///< By body: where it is in its island's list.
    TrackedArray<uint32_t> contactPositions{journal, contacts}; ///< Likewise, for those that are linked.
    TrackedArray<uint8_t> contactZones{journal, contacts};      ///< By index, for those that are linked. See zones.h.
    TrackedArray<uint8_t> jointZones{journal, joints};
    TrackedArray<Rolling> rollings{journal, contacts}; ///< By index, as far as the last contact that has had any.
    Convexes convexes{journal};
    TrackedArray<b2Vec2> chainVertices{journal}; ///< By proxy, as far as the last of a long chain: where it starts.
    TrackedArray<MassSum> massSums{journal};     ///< By body index, as far as the last body with many fixtures.
    OwnIds ownIds{journal};

    Pool<Character> characters{journal};
    IndexSet characterBodies{journal, bodies};
    TrackedArray<uint32_t> characterSlots{journal}; ///< By body index, for those in `characterBodies`.

    Tree staticTree{journal, &proxies};
    Tree movingTree{journal, &proxies};
    TrackedArray<SweptBounds> sweptBounds{journal, proxies}; ///< By proxy.
    KeySet pairKeys{journal};                                ///< Of the contacts.

    /// The keys of proxies whose fat boxes overlap and whose swept bounds did not meet when last compared. They cost an
    /// eighth of a cache line where a contact costs four. Some may be out of date.
    TrackedArray<uint64_t> neighbours{journal};

    IndexSet awakeBodies{journal, bodies};         ///< Those with the flag, enabled or not.
    IndexSet droppingBodies{journal, bodies};      ///< No one-way fixture holds them. See one_way.h.
    IndexSet awakeIslands{journal, islands};       ///< Those with an awake body.
    IndexSet awakeContacts{journal, contacts};     ///< All with an awake body. The narrow phase drops others.
    IndexSet impactContacts{journal, contacts};    ///< Those to which continuous collision applies.
    IndexSet sensorContacts{journal, contacts};    ///< Those with Pair::sensor.
    IndexSet vetoedContacts{journal, contacts};    ///< Those that the last PreSolve disabled. See seamless_ground.h.
    IndexSet linkedContacts{journal, contacts};    ///< Those with Pair::linked.
    IndexSet postSolveDue{journal, contacts};      ///< Contacts for which the game is owed that callback.
    IndexSet unsettledContacts{journal, contacts}; ///< Those whose link may disagree with Pair::constrains.
    IndexSet refilterContacts{journal, contacts};  ///< Those about which the filter must be asked again.
    IndexSet movedProxies{journal, proxies};       ///< Placed by the game. The next pair search takes them up.
    IndexSet searchingProxies{journal, proxies};   ///< Those that will query the trees in the next pair search.
    IndexSet dormantProxies{journal, proxies};     ///< Dropped from `neighbours` asleep. They search on waking.
    TrackedArray<ImpactReport> impactReports{journal};

    Mirrors mirrors;
    AtomicIndexSet shapesToCompare{fixtures}; ///< Those fetched since the last step, which compares them even asleep.
    Exposure exposure{bodies, fixtures, joints, contacts, exposedUserData, exposedManifolds};
    FixtureContacts fixtureContacts{bodies, fixtures, contacts};
    HubPairs hubPairs{joints};
    EventLog events{contacts};
    Doomed doomed{bodies, fixtures, joints};
    UsedEnds lastUsedEnds = {};
    NoFilter noFilter;
    const EngineFloatMode* floatMode = nullptr; ///< Of the change under way. See shareFloatMode.
    b2Profile profile = {};
    b2World* handle = nullptr;
    Identity identity; ///< By which a snapshot knows its world.
    ManagerView managerView{*this};
    mutable CreationOrder bodyOrder, jointOrder;
    mutable DigestCache digests;
    mutable Shadows shadows;

    /// A player's world makes the edits that were recorded, and looks for none.
    bool isReplayed() const { return hooks.observer != nullptr && !hooks.observer->records; }
    bool corrects(b2Correction correction) const { return (state.corrections & correction) != 0; }
    bool follows(b2Rule rule) const { return (state.rules & rule) != 0; }
    bool uses(Feature feature) const { return (state.features & uint8_t(feature)) != 0; }
    void use(Feature feature) { state.features |= uint8_t(feature); }
    Rolling rollingOf(uint32_t contact) const { return contact < rollings.size() ? rollings[contact] : Rolling{}; }
    bool followsSensors() const { return state.hasSensors && corrects(b2_continuousSensors); }
    template <class... Arguments>
    void tellWatchers(void (Watcher::*notice)(Arguments...), Arguments... arguments) const {
        for (Watcher* watcher = hooks.watchers; watcher != nullptr; watcher = watcher->nextWatcher)
            (watcher->*notice)(arguments...);
    }

    /// Whatever but a step's solver creates, destroys or moves a body says so here.
    void noteChangedBodies(uint32_t first, uint32_t count = 1) const {
        tellWatchers(&Watcher::bodiesChanged, first, count);
    }

    /// Returns the epoch that has ended. In the new one, no body has been marked as written.
    uint64_t endEpoch() {
        inlineWrites.set(InlineWrites::none);
        return journal.endEpoch();
    }

    void setObserver(Observer* observer) {
        inlineWrites.set(InlineWrites::none);
        hooks.observer = observer;
    }

    uint64_t takeId(uint32_t index) { return state.nextSerial++ << idIndexBits | index; }
    Tree& treeFor(b2BodyType type) { return type == b2_staticBody ? staticTree : movingTree; }
    Tree& treeFor(const Proxy& proxy) { return treeFor(b2BodyType(proxy.bodyType)); }
};

/// Starts to load those that every step reads, which would otherwise be waited for one line after another.
MANYBOX_INLINE void prefetchFirstMembers(const World& world) {
    prefetchBytes(&world, size_t(reinterpret_cast<const char*>(&world.bodies) - reinterpret_cast<const char*>(&world)));
}

/// Whether a record that the game still points to exists. A restore can leave one beyond the end of its pool.
template <class Record>
bool isAlive(const Pool<Record>& pool, const Record& record) {
    return record.id != 0 && record.index() < pool.size();
}

/// Whether a slot holds a body, a fixture or a joint.
template <class Record>
bool holds(const Pool<Record>& pool, uint32_t index) {
    return index < pool.size() && pool[index].id != 0;
}

inline bool holdsContact(const World& world, uint32_t index) {
    return index < world.pairs.size() && world.pairs[index].has(Pair::alive);
}

/// Workers may call it for distinct contacts.
MANYBOX_INLINE void setTouching(World& world, uint32_t index, Pair& pair, bool touching) {
    if (touching == pair.has(Pair::touching)) return;
    pair.set(Pair::touching, touching);
    world.contacts.edit(index).touching = touching;
}

/// The record with this id, or null.
template <class Record>
const Record* findById(const Pool<Record>& pool, uint64_t id) {
    const uint32_t index = slotOf(id);
    return id != 0 && index < pool.size() && pool[index].id == id ? &pool[index] : nullptr;
}

/// The id that the game sees. Only a body's, and so a character's, can differ from that in its record.
template <class Record>
uint64_t idOf(const Record& record) {
    return record.id;
}

inline uint64_t idOf(const Body& body) {
    const uint64_t own = body.id != 0 ? body.world->ownIds[body.index()] : 0;
    return own != 0 ? own : body.id;
}

inline uint64_t idOf(const Character& character) {
    return character.id != 0 ? idOf(character.world->bodies[slotOf(character.id)]) : 0;
}

/// The body with this idOf, or null.
inline const Body* findBody(const World& world, uint64_t id) {
    if (const uint32_t slot = world.ownIds.find(id); slot != nullIndex) return &world.bodies[slot];
    const Body* body = findById(world.bodies, id);
    return body != nullptr && world.ownIds[body->index()] == 0 ? body : nullptr;
}

/// Lists of bodies, fixtures, joints and contacts run newest first, through `newer` and `older`.
template <class Record>
void pushNewest(Pool<Record>& pool, uint32_t& newest, uint32_t index) {
    Record& record = pool.edit(index);
    record.newer = nullIndex;
    record.older = newest;
    if (newest != nullIndex) pool.edit(newest).newer = index;
    newest = index;
}

template <class Record>
MANYBOX_INLINE void removeFromList(Pool<Record>& pool, uint32_t& newest, uint32_t index) {
    const Record& record = pool[index];
    (record.newer != nullIndex ? pool.edit(record.newer).older : newest) = record.older;
    if (record.older != nullIndex) pool.edit(record.older).newer = record.newer;
}

/// Calls `visit(index)` along the list that starts at `newest`, from its far end.
template <class Record, class Visit>
void forEachFromOldest(const Pool<Record>& pool, uint32_t newest, Visit visit) {
    uint32_t oldest = nullIndex;
    for (uint32_t index = newest; index != nullIndex; index = pool[index].older) oldest = index;
    for (uint32_t index = oldest; index != nullIndex; index = pool[index].newer) visit(index);
}

} // namespace manybox

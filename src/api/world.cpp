// b2World: its life, the step, and the ways to its contents.
#include "api/guard.h"
#include "api/mode.h"
#include "api/read_lock.h"
#include "base/arithmetic_check.h"
#include "model/bodies.h"
#include "model/joints.h"
#include "model/step_frame.h"
#include "particles/system.h"
#include "step/step.h"

#include <box2d/b2_world.h>

#include <cfloat>
#include <type_traits>

using namespace manybox;

namespace {

/// In seconds. A first frame that is timed from the epoch is within it. Far more would overflow every falling body.
constexpr float maxTimeStep = 1e10f;

World* createWorld(b2World* handle, b2Vec2 gravity, const WorldSetup& setup) {
    auto* world = createObject<World>();
    const ScopeExit ifMemoryRunsOut([&] {
        if (world != nullptr) destroyObject(world->hooks.stepOwner);
        destroyObject(world);
    });
    world->handle = handle;
    world->state.gravity = gravity;
    world->state.rules = setup.rules;
    world->hooks.globalThreshold = setup.globalThreshold;
    world->hooks.stepOwner = createObject<StepOwner>();
    world->pipeline = createPipeline(*world);
    return std::exchange(world, nullptr);
}

World* standInWorld() {
    return standIn<World, sizeof(World) + 16384>([](World& world) {
        world.state.gravity.SetZero();
        world.isStandIn = true;
        world.lock = Lock::parallel;
    });
}

template <class Record>
void destroyUserData(Pool<Record>& pool) {
    using UserData = decltype(Record::userData);
    if constexpr (!std::is_trivially_destructible_v<UserData>) {
        for (uint32_t index = 0; index < pool.size(); ++index) {
            if (pool[index].id != 0) pool.edit(index).userData.~UserData();
        }
    }
}

/// The ends that the destruction brings belong to the step's events.
void concludeStep(World& world) {
    {
        const ScopeExit close([&] { world.events.close(world.hooks.events); });
        if (world.doomed.any.get()) destroyDoomed(world);
    }
    if (world.events.missingBytes != 0) reportOutOfMemory("b2World::Step", std::exchange(world.events.missingBytes, 0));
}

/// From the variable's first change on, it is compared with the world's own value, which a restore or a load may have
/// replaced. The change is an ordinary call, so recordings need not know of the variable.
void followGlobalThreshold(World& world) {
    if (world.lock != Lock::open) return;
    float& lastUnusual = world.hooks.seenThreshold;
    const float wanted = *world.hooks.globalThreshold;
    const bool isRepeated = sameBytes(wanted, lastUnusual);
    if (!sameBytes(wanted, defaultVelocityThreshold)) lastUnusual = wanted;
    if (sameBytes(lastUnusual, defaultVelocityThreshold) || sameBytes(wanted, world.state.velocityThreshold)) return;
    // A value that is refused or mended never matches, and is passed only once.
    if (isFinite(wanted) || !isRepeated) world.handle->SetVelocityThreshold(wanted);
}

void checkAndStep(World& world, float timeStep, int32_t velocityIterations, int32_t positionIterations,
                  b2TaskExecutor* executor, int32_t particleIterations = 1) {
    const char* call = "b2World::Step";
    prefetchFirstMembers(world);
    if (!mayStep(world)) {
        refuseLocked(call, world);
        return;
    }
    if (!checkRange(call, "timeStep", timeStep, -b2_maxFloat, maxTimeStep)) return;
    if (particleIterations > maxParticleIterations)
        return void(checkInteger(call, "particleIterations", particleIterations, 0, maxParticleIterations));
    if (world.hooks.globalThreshold != nullptr) followGlobalThreshold(world);
    const WriteLock lock(world);
    if (world.particles != nullptr) world.particles->nextIterations = uint32_t(b2Max(particleIterations, 0));
    // Box2D takes negative values for zero. So do we a time step that has no finite inverse.
    const StepResult result = step(world, timeStep >= FLT_MIN ? timeStep : 0.0f, b2Max(velocityIterations, 0),
                                   b2Max(positionIterations, 0), executor, concludeStep);
    if (result == StepResult::nested) refuseLocked(call, world);
    if (result == StepResult::takenOver)
        reportError(b2Status::locked, call, "Step was called again during a callback, and has taken this step over");
}

} // namespace

b2World WorldSetup::emptyWorld() { return {WorldSetup{0, nullptr}, b2Vec2(0.0f, 0.0f)}; }

b2World::b2World(const WorldSetup& setup, const b2Vec2& gravity) {
    const char* call = "b2World::b2World";
    checkArithmetic(call);
    const b2Vec2 usable = checkGravity(call, gravity) ? gravity : b2Vec2(0.0f, 0.0f);
    if (guardMemory(call, [&] { m_world = createWorld(this, usable, setup); }) != b2Status::ok)
        m_world = standInWorld();
}

b2World::b2World(b2World&& other) noexcept : m_world(other.m_world) {
    other.m_world = nullptr;
    if (m_world != nullptr && !m_world->isStandIn) m_world->handle = this;
}

b2World::~b2World() {
    if (m_world == nullptr || m_world->isStandIn) return;
    while (m_world->hooks.watchers != nullptr) m_world->hooks.watchers->worldEnding();
    dismissRecorder("b2World::~b2World", recorderOf(*m_world));
    m_world->lock = Lock::stepping; // the destructors of user data may call back
    destroyObject(std::exchange(m_world->hooks.stepOwner, nullptr));
    destroyUserData(m_world->joints);
    destroyUserData(m_world->fixtures);
    destroyUserData(m_world->bodies);
    destroyPipeline(m_world->pipeline);
    destroyParticleSystems(*m_world);
    destroyObject(m_world->hooks.loan);
    destroyObject(m_world);
}

void b2World::Step(float timeStep, int32 velocityIterations, int32 positionIterations) {
    checkAndStep(*m_world, timeStep, velocityIterations, positionIterations, nullptr);
}

void b2World::Step(float timeStep, int32 velocityIterations, int32 positionIterations, b2TaskExecutor& executor) {
    checkAndStep(*m_world, timeStep, velocityIterations, positionIterations, &executor);
}

void b2World::Step(float timeStep, int32 velocityIterations, int32 positionIterations, int32 particleIterations) {
    checkAndStep(*m_world, timeStep, velocityIterations, positionIterations, nullptr, particleIterations);
}

void b2World::Step(float timeStep, int32 velocityIterations, int32 positionIterations, int32 particleIterations,
                   b2TaskExecutor& executor) {
    checkAndStep(*m_world, timeStep, velocityIterations, positionIterations, &executor, particleIterations);
}

void b2World::ClearForces() {
    const SetterGuard<&b2World::ClearForces> call(m_world);
    if (call) call.apply(clearForces);
}

void b2World::ShiftOrigin(const b2Vec2& newOrigin) {
    const UnlockedGuard<&b2World::ShiftOrigin> call(m_world);
    if (!call || !checkPoint(call, "newOrigin", newOrigin)) return;
    const b2Vec2 origin = newOrigin; // it may be some body's position
    if (Recorder* recorder = recorderOf(*m_world)) recorder->takeParticleEdits();
    call.apply(origin, [&](World& world) {
        shiftBodies(world, origin);
        shiftParticles(world, origin);
        for (b2Joint* joint = GetJointList(); joint != nullptr; joint = joint->GetNext())
            shiftJoint(recordOf(joint), origin);
    });
}

bool b2World::IsLocked() const { return isLentAway(*m_world) || m_world->lock != Lock::open; }
bool b2World::IsMtLocked() const { return isLentAway(*m_world) || m_world->lock == Lock::parallel; }

b2Body* b2World::GetBodyList() {
    const auto world = readLock(m_world);
    return handleAt(world->bodies, world->state.newestBody);
}
const b2Body* b2World::GetBodyList() const { return const_cast<b2World*>(this)->GetBodyList(); }
b2Contact* b2World::GetContactList() {
    const auto world = readLock(m_world);
    return handleAt(world->contacts, world->state.newestContact);
}
const b2Contact* b2World::GetContactList() const { return const_cast<b2World*>(this)->GetContactList(); }

b2Body* b2World::FindBody(uint64_t id) {
    const Body* body = findBody(*readLock(m_world), id);
    return body != nullptr ? handleOf(*body) : nullptr;
}
const b2Body* b2World::FindBody(uint64_t id) const { return const_cast<b2World*>(this)->FindBody(id); }
b2Fixture* b2World::FindFixture(uint64_t id) { return findHandle(readLock(m_world)->fixtures, id); }
const b2Fixture* b2World::FindFixture(uint64_t id) const { return findHandle(readLock(m_world)->fixtures, id); }

int32 b2World::GetBodyCount() const { return int32(readLock(m_world)->bodies.liveCount()); }
int32 b2World::GetContactCount() const { return int32(readLock(m_world)->contacts.liveCount()); }
int32 b2World::GetProxyCount() const { return int32(readLock(m_world)->managerView.proxyCount()); }
int32 b2World::GetTreeHeight() const { return readLock(m_world)->managerView.height(); }
int32 b2World::GetTreeBalance() const { return readLock(m_world)->managerView.imbalance(); }
float b2World::GetTreeQuality() const { return readLock(m_world)->managerView.perimeterRatio(); }

const b2ContactManager& b2World::GetContactManager() const {
    const auto lock = readLock(m_world);
    return m_world->managerView.current();
}

const b2Profile& b2World::GetProfile() const {
    const auto world = readLock(m_world);
    world->profileWanted.set(true);
    return world->profile;
}

// The part of the 2.4 interface that the benchmarks use, carried out by Box2D v3. The build includes this before each
// source. Its classes are in the scenes' namespace, where they hide Manybox's, so that the scenes compile unchanged and
// take only plain data and mathematics from Manybox. A scene that calls anything else fails to build.
#pragma once

#include "stopwatch/v3/bridge.h"

#include <box2d/box2d.h>

#include <cstdlib>
#include <deque>
#include <vector>

#undef MANYBOX_VERSION // The scenes then keep to plain Box2D.
#define STOPWATCH_ON_V3

namespace scenes {

class b2Body;
class b2World;

inline v3::Vec neutral(b2Vec2 v) { return {v.x, v.y}; }

// Shapes only carry their points to v3, which alone pays for computing a hull.

struct b2Shape {
    virtual ~b2Shape() = default;
    virtual void attach(v3::Body body, const v3::Material& material) const = 0;

    /// Only for the shapes that a benchmark queries with.
    virtual v3::Probe probe() const { std::abort(); }
};

struct b2CircleShape : b2Shape {
    void attach(v3::Body body, const v3::Material& material) const override {
        v3::attachCircle(body, material, neutral(m_p), m_radius);
    }
    v3::Probe probe() const override { return {reinterpret_cast<const v3::Vec*>(&m_p), 1, m_radius}; }

    b2Vec2 m_p{0, 0};
    float m_radius = 0;
};

struct b2EdgeShape : b2Shape {
    void SetTwoSided(b2Vec2 start, b2Vec2 end) { from = neutral(start), to = neutral(end); }
    void attach(v3::Body body, const v3::Material& material) const override {
        v3::attachSegment(body, material, from, to);
    }

    v3::Vec from{}, to{};
};

struct b2CapsuleShape : b2Shape {
    void Set(b2Vec2 start, b2Vec2 end, float endRadius) {
        from = neutral(start), to = neutral(end), radius = endRadius;
    }
    void attach(v3::Body body, const v3::Material& material) const override {
        v3::attachCapsule(body, material, from, to, radius);
    }

    v3::Vec from{}, to{};
    float radius = 0;
};

struct b2PolygonShape : b2Shape {
    void Set(const b2Vec2* points, int count) {
        cornerCount = b2Min(count, b2_maxPolygonVertices);
        for (int i = 0; i < cornerCount; ++i) corners[i] = neutral(points[i]);
    }
    void SetAsRoundedBox(float hx, float hy, float cornerRadius) {
        radius = cornerRadius;
        const float x = hx - radius, y = hy - radius;
        const b2Vec2 core[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
        Set(core, 4);
    }
    void attach(v3::Body body, const v3::Material& material) const override {
        v3::attachPolygon(body, material, corners, cornerCount, radius);
    }
    v3::Probe probe() const override { return {corners, cornerCount, 0}; }

    v3::Vec corners[b2_maxPolygonVertices]{};
    int cornerCount = 0;
    float radius = 0;
};

struct b2ChainShape : b2Shape {
    void CreateLoop(const b2Vec2* points, int count) { append(points, count), isLoop = true; }
    void CreateChain(const b2Vec2* points, int count, b2Vec2 before, b2Vec2 after) {
        append(&before, 1), append(points, count), append(&after, 1);
    }
    void append(const b2Vec2* points, int count) {
        for (int i = 0; i < count; ++i) vertices.push_back(neutral(points[i]));
    }
    void attach(v3::Body body, const v3::Material& material) const override {
        v3::attachChain(body, material, vertices.data(), int(vertices.size()), isLoop);
    }

    std::vector<v3::Vec> vertices;
    bool isLoop = false;
};

struct b2BodyDef {
    b2BodyType type = b2_staticBody;
    b2Vec2 position{0, 0}, linearVelocity{0, 0};
    float angle = 0;
    bool awake = true;
};

struct b2FixtureDef {
    const b2Shape* shape;
    float density, friction, restitution;
    struct {
        int groupIndex;
    } filter;
};

// No benchmark looks into a fixture or a contact. These are declared for framework/touch.h, and have no definitions.

struct b2Fixture {
    b2Body* GetBody() const;
};

struct b2Contact {
    b2Fixture* GetFixtureA();
    b2Fixture* GetFixtureB();
    void GetWorldManifold(b2WorldManifold* manifold) const;
};

struct b2RayCastCallback {
    virtual ~b2RayCastCallback() = default;
    virtual float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) = 0;
};

class b2Body {
public:
    b2Body(b2World* world, v3::Body body) : id(body), world_(world) {}

    b2Fixture* CreateFixture(const b2FixtureDef* def) const;
    b2World* GetWorld() const { return world_; }
    b2Vec2 GetPosition() const;
    void SetTransform(b2Vec2 position, float angle) const { v3::setPose(id, neutral(position), angle); }
    void SetLinearVelocity(b2Vec2 velocity) const { v3::setVelocity(id, neutral(velocity)); }
    void SetAngularVelocity(float spin) const { v3::setSpin(id, spin); }
    void SetAwake(bool flag) const { v3::setAwake(id, flag); }
    void SetBullet(bool flag) const { v3::setBullet(id, flag); }
    void SetFixedRotation(bool flag) const { v3::lockRotation(id, flag); }

    const v3::Body id;

private:
    b2World* world_;
};

/// One class serves for every kind. Only a wheel joint is ever called.
struct b2Joint {
    float GetMotorSpeed() const { return v3::wheelSpeedOf(id); }
    void SetMotorSpeed(float speed) const { v3::setWheelSpeed(id, speed); }

    v3::Joint id;
};

using b2RevoluteJoint = b2Joint;
using b2DistanceJoint = b2Joint;
using b2WheelJoint = b2Joint;
using b2PrismaticJoint = b2Joint;
using b2WeldJoint = b2Joint;

struct b2JointDef : v3::JointSettings {
    void Initialize(b2Body* first, b2Body* second, b2Vec2 anchor, b2Vec2 direction = {1, 0});

    b2Body* bodyA = nullptr;
    v3::Joint (*create)(v3::World, const v3::JointSettings&) = nullptr;
};

struct b2RevoluteJointDef : b2JointDef {
    b2RevoluteJointDef() { create = v3::createRevoluteJoint; }
};

struct b2WheelJointDef : b2JointDef {
    b2WheelJointDef() { create = v3::createWheelJoint; }
};

struct b2DistanceJointDef : b2JointDef {
    b2DistanceJointDef() { create = v3::createDistanceJoint; }
    void Initialize(b2Body* first, b2Body* second, b2Vec2 from, b2Vec2 to);
};

// framework/props.cpp can make these two kinds, but no benchmark has them. CreateJoint ends the program on meeting one.

struct b2PrismaticJointDef : b2JointDef {
    float lowerTranslation = 0, upperTranslation = 0;
};

using b2WeldJointDef = b2JointDef;

/// v3 takes a spring's frequency and damping ratio as they are.
inline void b2LinearStiffness(float& stiffness, float& damping, float hertz, float ratio, b2Body*, b2Body*) {
    stiffness = hertz, damping = ratio;
}

constexpr auto b2AngularStiffness = b2LinearStiffness;

struct b2Hit {
    float fraction;
};

inline v3::Probe placedProbe(const b2Shape& shape, const b2Transform& pose) {
    v3::Probe probe = shape.probe();
    probe.position = neutral(pose.p);
    probe.axis = {pose.q.c, pose.q.s};
    return probe;
}

class b2World {
public:
    /// For the worlds that are made from now on.
    static inline int threadCount = 1;

    explicit b2World(b2Vec2 gravity) : id_(v3::createWorld(neutral(gravity), threadCount)) {}
    ~b2World() { v3::destroyWorld(id_); }
    b2World(const b2World&) = delete;
    b2World& operator=(const b2World&) = delete;

    v3::World id() const { return id_; }
    b2Body* CreateBody(const b2BodyDef* def);
    void DestroyBody(b2Body* body) { v3::destroyBody(body->id); }
    b2Joint* CreateJoint(const b2JointDef* def);
    void SetGravity(b2Vec2 gravity) { v3::setGravity(id_, neutral(gravity)); }
    void SetAllowSleeping(bool flag) { v3::allowSleep(id_, flag); }
    void Step(float timeStep, int /*velocityIterations*/, int /*positionIterations*/) { v3::step(id_, timeStep); }

    /// Reports only the closest hit, for which v3 has a call of its own.
    void RayCast(b2RayCastCallback* callback, b2Vec2 from, b2Vec2 to) const;

    b2Hit CastRay(b2Vec2 from, b2Vec2 to) const {
        const v3::Hit hit = v3::findClosestHit(id_, neutral(from), neutral(to));
        return {hit.found ? hit.fraction : 1};
    }

    b2Hit CastShape(const b2Shape& shape, const b2Transform& pose, b2Vec2 translation) const {
        return {v3::findFreeShare(id_, placedProbe(shape, pose), neutral(translation))};
    }

    /// The callback is given no fixture.
    template <class Callback>
    void OverlapShape(const b2Shape& shape, const b2Transform& pose, Callback callback) const {
        const auto report = [](void* context) { return (*static_cast<Callback*>(context))(nullptr); };
        v3::findOverlaps(id_, placedProbe(shape, pose), report, &callback);
    }

private:
    v3::World id_;
    std::deque<b2Body> bodies_; // All that v3's peak memory is charged for the adapter: 16 bytes a body, and 8 a joint.
    std::deque<b2Joint> joints_;
};

} // namespace scenes

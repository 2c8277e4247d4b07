#include "support/random_objects.h"

namespace manybox {
namespace {

b2Filter randomFilter(Dice& dice) {
    b2Filter filter;
    if (dice.oneIn(4)) filter.categoryBits = uint16(1 << dice.below(3));
    if (dice.oneIn(6)) filter.maskBits = uint16(dice.below(8));
    if (dice.oneIn(6)) filter.groupIndex = int16(dice.below(5) - 2);
    return filter;
}

void randomise(Dice& dice, b2CircleShape& circle) {
    circle.m_radius = dice.coin() ? 0.5f : dice.between(0.1f, 1.0f);
    circle.m_p = dice.coin() ? b2Vec2_zero : dice.vector(0.7f);
}

void randomise(Dice& dice, b2PolygonShape& polygon) {
    if (dice.coin()) return polygon.SetAsBox(0.5f, 0.5f);
    const int count = 3 + dice.below(b2_maxPolygonVertices - 2);
    const b2Vec2 centre = dice.vector(0.7f);
    const float width = dice.between(0.3f, 1.5f), height = dice.between(0.2f, 0.8f);
    b2Vec2 corners[b2_maxPolygonVertices];
    for (int i = 0; i < count; ++i) {
        const b2Rot turn((float(i) + dice.within(0.2f)) * 2.0f * b2_pi / float(count));
        corners[i] = centre + b2Vec2(width * turn.c, height * turn.s);
    }
    polygon.Set(corners, count);
}

void randomise(Dice& dice, b2CapsuleShape& capsule) {
    const b2Vec2 from = dice.vector(0.7f), to = dice.oneIn(10) ? from : dice.vector(0.7f);
    capsule.Set(from, to, dice.between(0.1f, 0.5f));
}

void randomise(Dice& dice, b2EdgeShape& edge) {
    const b2Vec2 from = b2Vec2(2.0f, 0.0f) + dice.vector(1.0f), to = b2Vec2(-2.0f, 0.0f) + dice.vector(1.0f);
    if (dice.coin()) return edge.SetTwoSided(from, to);
    edge.SetOneSided(from + b2Vec2(1.0f, 0.3f), from, to, to + b2Vec2(-1.0f, dice.within(1.0f)));
}

void randomise(Dice& dice, b2ChainShape& chain) {
    b2Vec2 vertices[6];
    const int count = 3 + dice.below(4);
    for (int i = 0; i < count; ++i) vertices[i].Set(2.0f - float(i), dice.within(0.6f));
    chain.Clear();
    if (dice.coin()) return chain.CreateLoop(vertices, count);
    chain.CreateChain(vertices, count, {3.0f, 0.0f}, {-5.0f, 0.0f});
}

template <class Shape>
void attach(Dice& dice, b2Body& body, b2FixtureDef def) {
    Shape shape;
    randomise(dice, shape);
    def.shape = &shape;
    body.CreateFixture(&def);
}

template <class Def>
void create(Dice& dice, b2World& world, Def& def) {
    def.collideConnected = dice.coin();
    def.userData.pointer = dice.bits();
    b2Joint* joint = world.CreateJoint(&def);
    for (int count = dice.below(6); joint != nullptr && count > 0; --count) changeJoint(dice, *joint);
}

template <class Def, class... Arguments>
void createInitialised(Dice& dice, b2World& world, Arguments... arguments) {
    Def def;
    def.Initialize(arguments...);
    create(dice, world, def);
}

void addGear(Dice& dice, b2World& world) {
    std::vector<b2Joint*> candidates;
    for (b2Joint* joint = world.GetJointList(); joint != nullptr; joint = joint->GetNext())
        if (joint->GetType() == e_revoluteJoint || joint->GetType() == e_prismaticJoint) candidates.push_back(joint);
    if (candidates.empty()) return;
    b2GearJointDef def;
    def.joint1 = candidates[size_t(dice.below(int(candidates.size())))];
    def.joint2 = candidates[size_t(dice.below(int(candidates.size())))];
    def.bodyA = def.joint1->GetBodyB();
    def.bodyB = def.joint2->GetBodyB();
    def.ratio = dice.between(0.5f, 2.0f);
    if (def.bodyA != def.bodyB) create(dice, world, def);
}

void addMouse(Dice& dice, b2World& world, b2Body* ground, b2Body* body) {
    b2MouseJointDef def;
    def.bodyA = ground;
    def.bodyB = body;
    def.target = body->GetPosition();
    def.maxForce = 100.0f;
    b2LinearStiffness(def.stiffness, def.damping, 5.0f, 0.7f, ground, body);
    create(dice, world, def);
}

template <class Joint>
void changeDrive(Dice& dice, Joint& joint, void (Joint::*setEffort)(float)) {
    const float lower = dice.between(-1.0f, 0.0f);
    switch (dice.below(5)) {
    case 0: return joint.EnableLimit(!joint.IsLimitEnabled());
    case 1: return joint.EnableMotor(!joint.IsMotorEnabled());
    case 2: return joint.SetLimits(lower, lower + float(dice.below(3)));
    case 3: return joint.SetMotorSpeed(dice.within(3.0f));
    default: return (joint.*setEffort)(dice.between(0.0f, 50.0f));
    }
}

template <class Joint>
void changeSpring(Dice& dice, Joint& joint) {
    const float value = dice.oneIn(3) ? 0.0f : dice.between(0.0f, 40.0f);
    dice.coin() ? joint.SetStiffness(value) : joint.SetDamping(value);
}

template <class Joint>
void changeGrip(Dice& dice, Joint& joint) {
    const float value = dice.between(0.0f, 40.0f);
    dice.coin() ? joint.SetMaxForce(value) : joint.SetMaxTorque(value);
}

void changeDistance(Dice& dice, b2DistanceJoint& joint) {
    const float length = dice.between(0.5f, 4.0f);
    switch (dice.below(4)) {
    case 0: joint.SetLength(length); break;
    case 1: joint.SetMinLength(length); break;
    case 2: joint.SetMaxLength(length); break;
    default: changeSpring(dice, joint);
    }
}

void changeMotor(Dice& dice, b2MotorJoint& joint) {
    switch (dice.below(4)) {
    case 0: return joint.SetLinearOffset(dice.vector(2.0f));
    case 1: return joint.SetAngularOffset(dice.within(2.0f));
    case 2: return joint.SetCorrectionFactor(dice.between(0.0f, 1.0f));
    default: return changeGrip(dice, joint);
    }
}

void changeMouse(Dice& dice, b2MouseJoint& joint) {
    switch (dice.below(3)) {
    case 0: return joint.SetTarget(dice.vector(arenaReach));
    case 1: return joint.SetMaxForce(dice.between(0.0f, 100.0f));
    default: return changeSpring(dice, joint);
    }
}

} // namespace

b2Body* addArena(b2World& world) {
    const b2BodyDef def;
    b2Body* arena = world.CreateBody(&def);
    const float reach = arenaReach + 1.0f;
    const b2Vec2 corners[] = {{-reach, -reach}, {-reach, reach}, {reach, reach}, {reach, -reach}};
    b2ChainShape walls;
    walls.CreateLoop(corners, 4);
    arena->CreateFixture(&walls, 0.0f);
    return arena;
}

b2Body* addRandomBody(Dice& dice, b2World& world) {
    b2BodyDef def;
    def.type = dice.oneIn(4) ? b2BodyType(dice.below(2)) : b2_dynamicBody;
    def.position = dice.vector(arenaReach);
    def.angle = dice.coin() ? 0.0f : dice.within(7.0f);
    if (dice.coin()) def.linearVelocity = dice.vector(def.type == b2_dynamicBody && dice.oneIn(3) ? 90.0f : 1.0f);
    if (dice.oneIn(3)) def.angularVelocity = dice.within(5.0f);
    if (dice.coin()) def.linearDamping = def.angularDamping = dice.between(0.0f, 5.0f);
    def.awake = !dice.oneIn(6);
    def.enabled = !dice.oneIn(12);
    def.bullet = dice.oneIn(5);
    def.fixedRotation = dice.oneIn(8);
    def.lockX = dice.oneIn(30);
    def.lockY = dice.oneIn(30);
    def.allowSleep = !dice.oneIn(20);
    def.userData.pointer = dice.bits();
    b2Body* body = world.CreateBody(&def);
    for (int count = dice.oneIn(4) ? dice.below(4) : 1; count > 0; --count) addRandomFixture(dice, *body);
    return body;
}

void addRandomFixture(Dice& dice, b2Body& body) {
    b2FixtureDef def;
    def.density = dice.oneIn(10) ? 0.0f : dice.between(0.5f, 4.0f);
    def.friction = dice.between(0.0f, 1.0f);
    def.restitution = dice.oneIn(4) ? dice.between(0.0f, 0.9f) : 0.0f;
    def.isSensor = dice.oneIn(8);
    def.thickShape = dice.oneIn(10);
    def.sensesAll = def.isSensor && dice.coin();
    if (dice.oneIn(10)) def.oneWayNormal = dice.coin() ? b2Vec2(0.0f, 1.0f) : dice.vector(1.0f);
    if (dice.oneIn(20)) def.tangentSpeed = dice.within(2.0f);
    if (dice.oneIn(20)) def.rollingResistance = dice.between(0.0f, 0.3f);
    def.filter = randomFilter(dice);
    def.userData.pointer = dice.bits();
    switch (dice.below(body.GetType() == b2_dynamicBody ? 16 : 4)) {
    case 0: return attach<b2EdgeShape>(dice, body, def);
    case 1: return attach<b2ChainShape>(dice, body, def);
    default: return dice.oneIn(3) ? attach<b2CircleShape>(dice, body, def) : attach<b2PolygonShape>(dice, body, def);
    }
}

void addRandomJoint(Dice& dice, b2World& world) {
    b2Body* a = anyOf(dice, world.GetBodyList());
    b2Body* b = anyOf(dice, world.GetBodyList());
    if (a == b) return;
    const b2Vec2 atA = a->GetWorldPoint(dice.vector(0.5f)), atB = b->GetWorldPoint(dice.vector(0.5f));
    const b2Vec2 axis = b2Rot(dice.within(b2_pi)).GetXAxis(), up(0.0f, 3.0f);
    switch (dice.below(12)) {
    case 0: return createInitialised<b2PrismaticJointDef>(dice, world, a, b, atB, axis);
    case 1: return createInitialised<b2WheelJointDef>(dice, world, a, b, atB, axis);
    case 2: return createInitialised<b2DistanceJointDef>(dice, world, a, b, atA, atB);
    case 3: return createInitialised<b2PulleyJointDef>(dice, world, a, b, atA + up, atB + up, atA, atB, 1.5f);
    case 4: return createInitialised<b2WeldJointDef>(dice, world, a, b, atB);
    case 5: return createInitialised<b2FrictionJointDef>(dice, world, a, b, atB);
    case 6: return createInitialised<b2MotorJointDef>(dice, world, a, b);
    case 7: return addMouse(dice, world, a, b);
    case 8:
    case 9: return addGear(dice, world);
    default: return createInitialised<b2RevoluteJointDef>(dice, world, a, b, atB);
    }
}

void changeBody(Dice& dice, b2Body& body) {
    const bool flag = dice.coin();
    const b2Vec2 push = dice.vector(8.0f), point = body.GetWorldPoint(dice.vector(0.3f));
    switch (dice.below(19)) {
    case 0: return body.SetLinearVelocity((flag ? 0.0f : body.GetType() == b2_dynamicBody ? 10.0f : 0.2f) * push);
    case 1: return body.SetAngularVelocity(flag ? 0.0f : push.x);
    case 2: return body.ApplyForce(push, point, flag);
    case 3: return body.ApplyForceToCenter(push, flag);
    case 4: return body.ApplyTorque(push.x, flag);
    case 5: return body.ApplyLinearImpulse(push, point, flag);
    case 6: return body.ApplyLinearImpulseToCenter(push, flag);
    case 7: return body.ApplyAngularImpulse(0.1f * push.x, flag);
    case 8: return body.SetLinearDamping(b2Abs(push.x));
    case 9: return body.SetAngularDamping(b2Abs(push.x));
    case 10: return body.SetGravityScale(0.2f * push.x);
    case 11: return body.SetBullet(flag);
    case 12: return body.SetSleepingAllowed(!dice.oneIn(5));
    case 13: body.GetUserData().pointer = dice.bits(); break;
    case 14: return flag ? body.SetLockX(dice.oneIn(3)) : body.SetLockY(dice.oneIn(3));
    case 15: return body.SetTargetTransform({point, b2Rot(push.x)}, 1.0f);
    case 16: return body.DropThrough();
    default: return body.SetAwake(flag);
    }
}

void changeFixture(Dice& dice, b2Fixture& fixture) {
    const float value = dice.between(0.1f, 0.9f);
    switch (dice.below(13)) {
    case 0: return fixture.SetSensor(dice.oneIn(3));
    case 1: return fixture.SetFilterData(randomFilter(dice));
    case 2: return fixture.Refilter();
    case 3: return fixture.SetDensity(4.0f * value);
    case 4: return fixture.SetFriction(value);
    case 5: return fixture.SetRestitution(value);
    case 6: return fixture.SetRestitutionThreshold(value);
    case 7: return fixture.SetThickShape(dice.coin());
    case 8: return fixture.SetSensesAll(dice.coin());
    case 9: return fixture.SetOneWayNormal({0.0f, dice.coin() ? value : 0.0f});
    case 10: return fixture.SetTangentSpeed(dice.coin() ? value : 0.0f);
    case 11: return fixture.SetRollingResistance(dice.coin() ? value : 0.0f);
    default: fixture.GetUserData().pointer = dice.bits();
    }
}

void changeJoint(Dice& dice, b2Joint& joint) {
    switch (joint.GetType()) {
    case e_revoluteJoint:
        if (dice.oneIn(3)) return changeSpring(dice, static_cast<b2RevoluteJoint&>(joint));
        return changeDrive(dice, static_cast<b2RevoluteJoint&>(joint), &b2RevoluteJoint::SetMaxMotorTorque);
    case e_prismaticJoint:
        if (dice.oneIn(3)) return changeSpring(dice, static_cast<b2PrismaticJoint&>(joint));
        return changeDrive(dice, static_cast<b2PrismaticJoint&>(joint), &b2PrismaticJoint::SetMaxMotorForce);
    case e_wheelJoint:
        if (dice.oneIn(3)) return changeSpring(dice, static_cast<b2WheelJoint&>(joint));
        return changeDrive(dice, static_cast<b2WheelJoint&>(joint), &b2WheelJoint::SetMaxMotorTorque);
    case e_distanceJoint: return changeDistance(dice, static_cast<b2DistanceJoint&>(joint));
    case e_mouseJoint: return changeMouse(dice, static_cast<b2MouseJoint&>(joint));
    case e_gearJoint: return static_cast<b2GearJoint&>(joint).SetRatio(dice.between(0.5f, 2.0f));
    case e_weldJoint: return changeSpring(dice, static_cast<b2WeldJoint&>(joint));
    case e_frictionJoint: return changeGrip(dice, static_cast<b2FrictionJoint&>(joint));
    case e_motorJoint: return changeMotor(dice, static_cast<b2MotorJoint&>(joint));
    default: joint.GetUserData().pointer = dice.bits();
    }
}

void changeContact(Dice& dice, b2Contact& contact) {
    const float value = dice.between(0.0f, 0.9f);
    switch (dice.below(12)) {
    case 0: return contact.SetFriction(value);
    case 1: return contact.ResetFriction();
    case 2: return contact.SetRestitution(value);
    case 3: return contact.ResetRestitution();
    case 4: return contact.SetRestitutionThreshold(value);
    case 5: return contact.ResetRestitutionThreshold();
    case 6: return contact.SetTangentSpeed(value);
    case 7: contact.GetManifold()->points[0].normalImpulse = 0.0f; break;
    case 8: contact.GetManifold()->pointCount = b2Min(contact.GetManifold()->pointCount, 1); break;
    default: return contact.SetEnabled(dice.oneIn(3));
    }
}

void changeSettings(Dice& dice, b2World& world) {
    const bool usual = !dice.oneIn(4);
    switch (dice.below(9)) {
    case 0: return world.SetGravity(usual ? b2Vec2(0.0f, -10.0f) : dice.vector(10.0f));
    case 1: return world.SetAllowSleeping(usual);
    case 2: return world.SetWarmStarting(usual);
    case 3: return world.SetContinuousPhysics(usual);
    case 4: return world.SetSubStepping(!usual);
    case 5: return world.SetAutoClearForces(usual);
    case 6: return world.SetSolveTaskCostThreshold(usual ? 100 : 1);
    case 7: return world.IsLocked() ? void() : world.SetSolver(dice.coin() ? b2Solver::rigid : b2Solver::classic);
    default: return world.ClearForces();
    }
}

void rebuildBody(Dice& dice, b2Body& body) {
    switch (dice.below(8)) {
    case 0: return body.SetType(dice.coin() ? b2_dynamicBody : b2BodyType(dice.below(2)));
    case 1: return body.SetEnabled(!dice.oneIn(3));
    case 2: return body.SetFixedRotation(dice.oneIn(3));
    case 3: return body.ResetMassData();
    case 4: {
        b2MassData mass{dice.between(0.5f, 5.0f), dice.vector(0.3f), dice.between(0.2f, 2.0f)};
        mass.I += mass.mass * mass.center.LengthSquared();
        return body.SetMassData(&mass);
    }
    case 5: return body.SetTransform(body.GetPosition() + dice.vector(0.05f), body.GetAngle());
    default: {
        const b2Vec2 position = dice.vector(arenaReach);
        return body.SetTransform(position, dice.within(4.0f));
    }
    }
}

void editShape(Dice& dice, b2Shape& shape) {
    switch (int(shape.GetType())) {
    case b2Shape::e_capsule: return randomise(dice, static_cast<b2CapsuleShape&>(shape));
    case b2Shape::e_circle: return randomise(dice, static_cast<b2CircleShape&>(shape));
    case b2Shape::e_edge: return randomise(dice, static_cast<b2EdgeShape&>(shape));
    case b2Shape::e_polygon: return randomise(dice, static_cast<b2PolygonShape&>(shape));
    default:
        auto& chain = static_cast<b2ChainShape&>(shape);
        if (dice.oneIn(3)) return randomise(dice, chain);
        chain.m_vertices[1].y += dice.within(0.2f);
    }
}

} // namespace manybox

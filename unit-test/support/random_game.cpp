#include "support/random_game.h"

#include <cstring>

namespace manybox {
namespace {

struct Finder : b2QueryCallback, b2RayCastCallback {
    std::vector<b2Fixture*> found;

    bool ReportFixture(b2Fixture* fixture) override {
        found.push_back(fixture);
        return true;
    }

    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float fraction) override {
        found.push_back(fixture);
        return fraction;
    }
};

} // namespace

RandomGame::ContactKey RandomGame::keyOf(const b2Contact& contact) {
    return {contact.GetFixtureA()->GetId(), contact.GetChildIndexA(), contact.GetFixtureB()->GetId(),
            contact.GetChildIndexB()};
}

RandomGame::RandomGame(uint32_t seed)
    : dice_(seed), bodyLimit_(4 + dice_.below(40)), listens_(!dice_.oneIn(5)), makesJoints_(!dice_.oneIn(4)) {
    if (listens_) world.SetContactListener(this);
    if (dice_.coin()) world.SetContactFilter(this);
    world.SetDestructionListener(this);
    addArena(world);
    for (int count = bodyLimit_ / 2; count > 0; --count) addRandomBody(dice_, world);
}

void RandomGame::play(uint32_t seed) {
    dice_ = Dice(seed);
    meddles_ = dice_.oneIn(3);
    throws_ = dice_.oneIn(6);
    try {
        act();
    } catch (const Interruption&) {
        trace(1);
    }
    meddles_ = throws_ = false;
    expect(!world.IsLocked(), "the world is left locked");
    traceGetters();
}

void RandomGame::act() {
    b2Body* body = anyOf(dice_, world.GetBodyList());
    b2Fixture* fixture = body != nullptr ? anyOf(dice_, body->GetFixtureList()) : nullptr;
    const int choice = dice_.below(100);
    if (body == nullptr) {
        addArena(world);
    } else if (choice < 30) {
        step();
    } else if (choice < 40) {
        if (world.GetBodyCount() < bodyLimit_) addRandomBody(dice_, world);
    } else if (choice < 43) {
        addRandomFixture(dice_, *body);
    } else if (choice < 51) {
        if (makesJoints_ && world.GetJointCount() < bodyLimit_ / 2) addRandomJoint(dice_, world);
    } else if (choice < 61) {
        destroy();
    } else if (choice < 71) {
        if (body->GetNext() != nullptr || dice_.oneIn(8)) rebuildBody(dice_, *body); // The arena mostly stays.
    } else if (choice < 75) {
        if (fixture != nullptr) editShape(dice_, *fixture->GetShape());
    } else if (choice < 76) {
        world.ShiftOrigin(dice_.vector(0.5f));
    } else if (choice < 80) {
        query();
    } else {
        change();
    }
}

void RandomGame::step() {
    const float timeStep = dice_.oneIn(5) ? float(dice_.below(4)) / 40.0f : 1.0f / 60.0f;
    const int velocityIterations = 1 + dice_.below(8), positionIterations = dice_.below(4);
    for (int count = dice_.oneIn(15) ? 40 : 1; count > 0; --count) {
        if (executor != nullptr)
            world.Step(timeStep, velocityIterations, positionIterations, *executor);
        else
            world.Step(timeStep, velocityIterations, positionIterations);
    }
    if (!listens_) return;
    std::set<ContactKey> touching;
    for (const b2Contact* contact = world.GetContactList(); contact != nullptr; contact = contact->GetNext())
        if (contact->IsTouching()) touching.insert(keyOf(*contact));
    expect(touching == memory.touching, "the contacts that touch are not those that have begun and not ended");
}

void RandomGame::change() {
    b2Body* body = anyOf(dice_, world.GetBodyList());
    const int choice = dice_.below(10);
    if (choice < 4) {
        changeBody(dice_, *body);
    } else if (choice < 6) {
        if (b2Fixture* fixture = anyOf(dice_, body->GetFixtureList())) changeFixture(dice_, *fixture);
    } else if (choice < 8) {
        if (b2Joint* joint = anyOf(dice_, world.GetJointList())) changeJoint(dice_, *joint);
    } else if (choice < 9) {
        if (b2Contact* contact = anyOf(dice_, world.GetContactList())) changeContact(dice_, *contact);
    } else {
        changeSettings(dice_, world);
    }
}

void RandomGame::destroy() {
    b2Body* body = anyOf(dice_, world.GetBodyList());
    if (body->GetNext() == nullptr && !dice_.oneIn(8)) return;
    const int choice = dice_.below(4);
    if (choice < 2) {
        world.DestroyBody(body);
    } else if (choice < 3) {
        if (b2Fixture* fixture = anyOf(dice_, body->GetFixtureList())) body->DestroyFixture(fixture);
    } else if (b2Joint* joint = anyOf(dice_, world.GetJointList())) {
        world.DestroyJoint(joint);
    }
}

void RandomGame::query() {
    const b2AABB box = dice_.box(arenaReach, 4.0f);
    Finder finder;
    world.QueryAABB(&finder, box);
    const std::set<b2Fixture*> found(finder.found.begin(), finder.found.end());
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
        for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            if (!body->IsEnabled())
                expect(found.count(fixture) == 0, "a query finds a disabled body");
            else if (b2TestOverlap(fixture->GetAABB(0), box))
                expect(found.count(fixture) == 1, "a query misses a fixture");
        }
    for (const b2Fixture* fixture : finder.found) trace(fixture->GetId());
    world.RayCast(&finder, box.lowerBound, box.upperBound + b2Vec2(1.0f, 0.0f));
}

void RandomGame::meddle(b2Contact& contact) {
    if (onContact) onContact(contact);
    if (meddles_ && dice_.oneIn(4)) {
        b2Fixture& fixture = dice_.coin() ? *contact.GetFixtureA() : *contact.GetFixtureB();
        switch (dice_.below(7)) {
        case 0: changeBody(dice_, *fixture.GetBody()); break;
        case 1: changeFixture(dice_, fixture); break;
        case 2: change(); break;
        case 3: query(); break;
        case 4:
            if (!world.IsLocked()) break;
            ++refusalCount;
            world.DestroyBody(fixture.GetBody());
            break;
        default: changeContact(dice_, contact);
        }
    }
    maybeThrow();
}

void RandomGame::maybeThrow() {
    if (throws_ && dice_.oneIn(6)) throw Interruption();
}

void RandomGame::BeginContact(b2Contact* contact) {
    traceContact(2, *contact);
    expect(memory.touching.insert(keyOf(*contact)).second, "a contact begins twice");
    meddle(*contact);
}

void RandomGame::EndContact(b2Contact* contact) {
    traceContact(3, *contact);
    expect(memory.touching.erase(keyOf(*contact)) == 1, "a contact ends that has not begun");
    meddle(*contact);
}

void RandomGame::PreSolve(b2Contact* contact, const b2Manifold* oldManifold) {
    traceContact(4, *contact);
    trace(uint64_t(oldManifold->pointCount));
    expect(memory.touching.count(keyOf(*contact)) == 1, "PreSolve comes before BeginContact");
    meddle(*contact);
}

void RandomGame::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
    traceContact(5, *contact);
    for (int i = 0; i < impulse->count; ++i) traceNumber(impulse->normalImpulses[i]);
    expect(memory.touching.count(keyOf(*contact)) == 1, "PostSolve comes for a contact that does not touch");
    meddle(*contact);
}

bool RandomGame::ShouldCollide(b2Fixture* fixtureA, b2Fixture* fixtureB) {
    trace(fixtureA->GetId());
    trace(fixtureB->GetId());
    if (meddles_ && dice_.oneIn(10)) fixtureA->Refilter();
    maybeThrow();
    return !dice_.oneIn(12) && b2ContactFilter::ShouldCollide(fixtureA, fixtureB);
}

void RandomGame::SayGoodbye(b2Joint* joint) {
    trace(joint->GetId());
    maybeThrow();
}

void RandomGame::SayGoodbye(b2Fixture* fixture) {
    trace(fixture->GetId());
    maybeThrow();
}

/// What the hash leaves out: user data, the order of lists, bounds, and the shapes that the game sees.
void RandomGame::traceGetters() {
    const b2World& view = world;
    for (const b2Body* body = view.GetBodyList(); body != nullptr; body = body->GetNext()) {
        trace(body->GetUserData().pointer);
        // Random joints contradict each other, and may throw a body any distance. Contacts have no such excuse.
        memory.hasLostBody |= !(body->GetPosition().Length() < 1e4f && b2IsValid(body->GetAngle()));
        expect(makesJoints_ || !memory.hasLostBody, "a body has been thrown out of the world");
        for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
            trace(fixture->GetUserData().pointer);
            if (body->IsEnabled()) traceNumber(fixture->GetAABB(0).lowerBound.x);
            for (int child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
                b2AABB box{};
                fixture->GetShape()->ComputeAABB(&box, {b2Vec2_zero, b2Rot(0.0f)}, child);
                traceNumber(box.GetPerimeter());
            }
        }
    }
    for (const b2Joint* joint = view.GetJointList(); joint != nullptr; joint = joint->GetNext()) {
        trace(joint->GetUserData().pointer);
        traceNumber(joint->GetReactionForce(60.0f).x);
    }
}

void RandomGame::traceNumber(float value) {
    uint32_t bits = 0;
    if (b2IsValid(value)) std::memcpy(&bits, &value, sizeof bits);
    trace(bits);
}

void RandomGame::traceContact(uint64_t event, b2Contact& contact) {
    trace(event);
    trace(contact.GetFixtureA()->GetId());
    trace(contact.GetFixtureB()->GetId());
}

void RandomGame::expect(bool promise, const char* text) {
    if (!promise && complaint.empty()) complaint = text;
}

} // namespace manybox

// A random game that also edits shapes, user data and manifolds in place, through fresh pointers and kept ones.
#pragma once

#include "support/random_game.h"

#include <map>
#include <utility>

namespace manybox {

class EditingGame {
public:
    /// The game's own state, which a rollback takes back. Each pointer is kept by the id of its object.
    struct Memory {
        RandomGame::Memory game;
        std::map<uint64_t, b2Shape*> shapes;
        std::map<uint64_t, uintptr_t*> userData;
        std::map<RandomGame::ContactKey, b2Manifold*> manifolds;
    };

    /// Some seeds add a body of many fixtures, and some more sleepers than a step compares.
    explicit EditingGame(uint32_t seed) : game_(seed), dice_(seed) {
        if (dice_.coin()) addCompound();
        if (dice_.oneIn(3)) addSleepers();
        game_.onContact = [this](b2Contact& contact) { editInCallback(contact); };
    }

    /// The same seed, world and memory give the same calls.
    void play(uint32_t seed) {
        dice_ = Dice(~seed);
        editsInCallbacks_ = dice_.oneIn(4);
        for (int count = dice_.below(3); count > 0; --count) edit();
        game_.play(seed);
    }

    b2World& world() { return game_.world; }
    const RandomGame& game() const { return game_; }
    void useExecutor(b2TaskExecutor* executor) { game_.executor = executor; }

    Memory memory() const { return {game_.memory, kept_.shapes, kept_.userData, kept_.manifolds}; }
    void recall(const Memory& memory) {
        kept_ = memory;
        game_.memory = memory.game;
    }

private:
    b2Body* addBody(b2BodyType type, b2Vec2 position) {
        b2BodyDef def;
        def.type = type;
        def.position = position;
        def.awake = false;
        return world().CreateBody(&def);
    }

    void addCompound() {
        b2Body* body = addBody(b2_dynamicBody, dice_.vector(2.0f));
        b2CircleShape grape;
        grape.m_radius = 0.1f;
        for (int count = 15 + dice_.below(6); count > 0; --count) {
            grape.m_p = dice_.vector(0.6f);
            body->CreateFixture(&grape, 1.0f);
        }
    }

    /// A long chain far away, with a few balls asleep on it.
    void addSleepers() {
        std::vector<b2Vec2> points;
        points.reserve(900);
        for (int i = 0; i < 900; ++i) points.emplace_back(-100.0f - float(i), 0.0f);
        b2ChainShape floor;
        floor.CreateChain(points.data(), int32(points.size()), {-99.0f, 0.0f}, {-1000.0f, 0.0f});
        addBody(b2_staticBody, {0.0f, 0.0f})->CreateFixture(&floor, 0.0f);
        b2CircleShape ball;
        ball.m_radius = 0.5f;
        for (int i = 0; i < 4; ++i) addBody(b2_dynamicBody, {-100.7f - float(i), 0.505f})->CreateFixture(&ball, 1.0f);
    }

    template <class Key, class Pointer, class Fetch>
    Pointer freshOrKept(std::map<Key, Pointer>& kept, const Key& key, Fetch fetch) {
        Pointer& pointer = kept[key];
        if (pointer == nullptr || dice_.oneIn(4)) pointer = fetch();
        return pointer;
    }

    void editShapeOf(b2Fixture& fixture) {
        b2Shape* shape = freshOrKept(kept_.shapes, fixture.GetId(), [&] { return fixture.GetShape(); });
        if (dice_.oneIn(4)) return;
        if (dice_.coin()) return editShape(dice_, *shape);
        // Two values, so that an edit is often taken back.
        const float usual = shape->GetType() == b2Shape::e_circle ? 0.3f : b2_polygonRadius;
        shape->m_radius = dice_.coin() ? usual : 2.0f * usual;
    }

    template <class Object>
    void editUserDataOf(Object* object) {
        if (object == nullptr) return;
        *freshOrKept(kept_.userData, object->GetId(), [&] { return &object->GetUserData().pointer; }) = dice_.bits();
    }

    void editManifoldOf(b2Contact* contact) {
        if (contact == nullptr) return;
        const RandomGame::ContactKey key = RandomGame::keyOf(*contact);
        b2Manifold*& known = kept_.manifolds[key];
        if (known != std::as_const(*contact).GetManifold()) known = nullptr; // the pair has a new contact
        b2Manifold& manifold = *freshOrKept(kept_.manifolds, key, [&] { return contact->GetManifold(); });
        if (manifold.pointCount == 0) return;
        if (dice_.oneIn(3)) {
            manifold.points[0].localPoint += dice_.vector(0.01f);
        } else {
            manifold.points[0].normalImpulse *= dice_.between(0.0f, 1.0f);
        }
    }

    void edit() {
        b2Body* body = anyOf(dice_, world().GetBodyList());
        b2Fixture* fixture = body != nullptr ? anyOf(dice_, body->GetFixtureList()) : nullptr;
        switch (dice_.below(8)) {
        case 0: return editUserDataOf(body);
        case 1: return dice_.coin() ? editUserDataOf(fixture) : editUserDataOf(anyOf(dice_, world().GetJointList()));
        case 2:
        case 3: return editManifoldOf(anyOf(dice_, world().GetContactList()));
        default:
            if (fixture == nullptr) return;
            editShapeOf(*fixture);
            if (dice_.oneIn(4) && !world().IsLocked()) follow(*body, *fixture);
        }
    }

    /// What games do after editing a shape.
    void follow(b2Body& body, b2Fixture& fixture) {
        switch (dice_.below(4)) {
        case 0: return body.SetTransform(body.GetPosition(), body.GetAngle());
        case 1: return body.ResetMassData();
        case 2: return fixture.SetDensity(dice_.between(0.5f, 2.0f));
        default: return addRandomFixture(dice_, body);
        }
    }

    void editInCallback(b2Contact& contact) {
        if (!editsInCallbacks_ || !world().IsLocked() || !dice_.oneIn(6)) return;
        dice_.coin() ? editManifoldOf(&contact) : edit();
    }

    RandomGame game_;
    Dice dice_;
    Memory kept_;
    bool editsInCallbacks_ = false;
};

} // namespace manybox

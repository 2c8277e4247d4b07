// Random bodies, fixtures and joints of every kind, and random calls of their setters. Every call is a valid one.
#pragma once

#include "support/dice.h"

#include <box2d/box2d.h>

#include <vector>

namespace manybox {

/// Things happen within this distance of the origin, so that they meet.
constexpr float arenaReach = 4.0f;

/// Any member of a list, or null if it is empty.
template <class Object>
Object* anyOf(Dice& dice, Object* first) {
    std::vector<Object*> all;
    for (; first != nullptr; first = first->GetNext()) all.push_back(first);
    return all.empty() ? nullptr : all[size_t(dice.below(int(all.size())))];
}

/// A static loop around the arena.
b2Body* addArena(b2World& world);

b2Body* addRandomBody(Dice& dice, b2World& world);
void addRandomFixture(Dice& dice, b2Body& body);

/// Does nothing if the world lacks what the chosen kind needs.
void addRandomJoint(Dice& dice, b2World& world);

// Changes that a classic callback may make too.
void changeBody(Dice& dice, b2Body& body);
void changeFixture(Dice& dice, b2Fixture& fixture);
void changeJoint(Dice& dice, b2Joint& joint);
void changeContact(Dice& dice, b2Contact& contact);
void changeSettings(Dice& dice, b2World& world);

// Changes for between steps.
void rebuildBody(Dice& dice, b2Body& body);
void editShape(Dice& dice, b2Shape& shape);

} // namespace manybox

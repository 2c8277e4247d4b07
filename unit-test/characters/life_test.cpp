// Making and destroying characters, bad input, and their state in the world.
#include "characters/level.h"

#include <string>

using namespace manybox::testing;

TEST_CASE_FIXTURE(Level, "a character has the values of its definition, and of its setters") {
    b2CharacterDef def;
    def.userData.pointer = 7;
    def.filter.groupIndex = 3;
    def.gravityScale = -1;
    hero = addCharacter({1, 2}, def);
    CHECK(at() == b2Vec2(1, 2));
    CHECK(hero->GetBody()->GetFixtureList()->TestPoint({1, 0.3f})); // upside down
    CHECK(hero->GetBody()->GetUserData().pointer == 7);
    CHECK(hero->GetFilterData().groupIndex == 3);
    CHECK(hero->GetMaxSlope() == doctest::Approx(50 * degree));
    CHECK(world.FindCharacter(hero->GetBody()->GetId()) == hero);
    CHECK(world.FindCharacter(ground->GetId()) == nullptr);

    uint64_t hash = world.ComputeHash();
    const auto checkSetter = [&](void (b2Character::*set)(float), float (b2Character::*get)() const) {
        (hero->*set)(0.5f);
        CHECK((hero->*get)() == 0.5f);
        CHECK(world.ComputeHash() != hash);
        hash = world.ComputeHash();
        (hero->*set)(NAN);
        CHECK(errors.takeOne(b2Status::invalidArgument));
        CHECK(world.ComputeHash() == hash);
    };
    checkSetter(&b2Character::SetRadius, &b2Character::GetRadius);
    checkSetter(&b2Character::SetMass, &b2Character::GetMass);
    checkSetter(&b2Character::SetMaxSlope, &b2Character::GetMaxSlope);
    checkSetter(&b2Character::SetStepHeight, &b2Character::GetStepHeight);
    checkSetter(&b2Character::SetGravityScale, &b2Character::GetGravityScale);
    checkSetter(&b2Character::SetWalkSpeed, &b2Character::GetWalkSpeed);
}

TEST_CASE_FIXTURE(Level, "a character that cannot be is refused, and so is the loss of its capsule") {
    hero = addCharacter({0, 0});
    const uint64_t hash = world.ComputeHash();
    b2CharacterDef squat;
    squat.height = 0.5f;
    CHECK(addCharacter({0, 0}, squat) == nullptr);
    CHECK(errors[0].message.find("height") != std::string::npos);
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::CreateCharacter"));
    CHECK(!hero->SetHeight(0.5f));
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2Character::SetHeight"));
    hero->GetBody()->DestroyFixture(hero->GetBody()->GetFixtureList());
    CHECK(errors.takeOne(b2Status::invalidArgument, "b2Body::DestroyFixture"));
    CHECK(world.ComputeHash() == hash);
}

TEST_CASE_FIXTURE(Level, "a character ends with its body") {
    hero = addCharacter({0, 0});
    const uint64_t id = hero->GetId();
    world.DestroyBody(hero->GetBody());
    CHECK(world.FindCharacter(id) == nullptr);
    hero->Jump(1);
    CHECK(errors.count() == 1);
    world.DestroyCharacter(hero);
    CHECK(errors.count() == 2);
    errors.clear();
    step();
}

TEST_CASE_FIXTURE(Level, "a character falls when its ground is destroyed, and waits while its body is disabled") {
    b2Fixture* floor = addFloor();
    enter({0, 0});
    run(1);
    const b2Vec2 start = at();
    ground->DestroyFixture(floor);
    CHECK(hero->GetGroundBody() == nullptr);
    run(1);
    CHECK_WITHIN(start.y - at().y, 5.0f, 0.001f);
    hero->GetBody()->SetEnabled(false);
    run(1);
    CHECK_WITHIN(start.y - at().y, 5.0f, 0.001f);
}

TEST_CASE_FIXTURE(Level, "a character that is teleported leaves its platform, and one that is shifted does not") {
    b2Body* platform = addBox(b2_kinematicBody, {0, -0.5f}, {2, 0.5f});
    platform->SetAngularVelocity(0.2f);
    enter({0, 0});
    world.ShiftOrigin({500, 0});
    step();
    CHECK(hero->GetGroundBody() == platform);
    hero->SetPosition({0, 0});
    step();
    CHECK(at().Length() < 0.01f);
}

TEST_CASE_FIXTURE(Level, "a partial restore leaves a character that it does not select as it finds it") {
    addFloor();
    b2Character* other = addCharacter({5, 0});
    enter({0, 0});
    b2Snapshot snapshot;
    world.SaveSnapshot(snapshot);
    for (b2Character* character : {hero, other}) {
        character->SetHeight(1);
        character->Jump(5);
    }
    run(0.1f);
    const b2Body* chosen = hero->GetBody();
    REQUIRE(world.RestoreSnapshot(snapshot, b2BodySelection::Only(&chosen, 1)) == b2Status::ok);
    CHECK(hero->IsOnGround());
    CHECK(hero->GetHeight() == 1.8f);
    CHECK(other->GetHeight() == 1);
    CHECK_WITHIN(other->GetVelocity().y, 4.0f, 1e-3f);
}

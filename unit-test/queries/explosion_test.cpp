// Explosions: who is pushed, and by how much.
#include "support/captured_errors.h"
#include "support/sandbox.h"

namespace manybox::testing {
namespace {

/// A charge at the origin, of 3 N s for each metre, and no gravity.
struct Quarry : Sandbox {
    Quarry() {
        removeGravity();
        blast.radius = 5;
        blast.falloff = 4;
        blast.impulsePerLength = 3;
    }

    static b2Vec2 momentumOf(const b2Body* body) { return body->GetMass() * body->GetLinearVelocity(); }

    b2ExplosionDef blast;
};

TEST_CASE_FIXTURE(Quarry, "an explosion's impulse is in proportion to the width shown, and fades beyond the radius") {
    const b2Body *plank = add(rectangle(0.1f, 1), {2, 0}), *ball = add(circle(0.25f), {-3, -3});
    const b2Body *halfWay = addBox({0, 7.5f}), *kinematic = addBox({-2, 0}, b2_kinematicBody);
    b2Body *sleeper = addBox({0, -2}), *beyond = addBox({7.5f, 7.5f});
    sleeper->SetAwake(false);
    beyond->SetAwake(false);
    world.Explode(blast);
    CHECK(gap(momentumOf(plank), {6, 0}) < 1e-5f);
    CHECK(plank->GetAngularVelocity() == about(0, 1e-5));
    CHECK(gap(momentumOf(ball), -1.5f * b2Rot(b2_pi / 4).GetXAxis()) < 1e-5f);
    CHECK(gap(momentumOf(halfWay), {0, 1.5f}) < 1e-5f);
    CHECK(gap(momentumOf(sleeper), {0, -3}) < 1e-5f);
    CHECK((sleeper->IsAwake() && !beyond->IsAwake() && kinematic->GetLinearVelocity() == b2Vec2(0, 0)));

    blast.impulsePerLength = -3;
    world.Explode(blast);
    CHECK(momentumOf(plank).Length() < 1e-5f);
}

TEST_CASE_FIXTURE(Quarry, "an explosion beside one end of a plank spins it about the blast") {
    const b2Body* plank = add(rectangle(1, 0.1f), {0.75f, 1});
    world.Explode(blast);
    CHECK(plank->GetInertia() * plank->GetAngularVelocity() == about(-0.75 * 6, 1e-4));
}

TEST_CASE_FIXTURE(Quarry, "a body made of many pieces is thrown like a whole one") {
    blast.radius = 30;
    const b2Body* whole = add(rectangle(1, 1), {-20, 0});
    b2Body* pieced = addBody({20, 0});
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            const b2PolygonShape piece =
                rectangle(0.25f, 0.25f, 0.5f * b2Vec2(float(column) - 1.5f, float(row) - 1.5f));
            pieced->CreateFixture(&piece, 1);
        }
    }
    world.Explode(blast);
    CHECK(gap(momentumOf(pieced), -momentumOf(whole)) < 0.05f * momentumOf(whole).Length());
}

TEST_CASE_FIXTURE(Quarry, "a blast inside a body pushes it from the centre, and one at the centre does not") {
    const b2Body *centred = addBall({0, 0}), *beside = addBox({0.2f, 0});
    world.Explode(blast);
    CHECK(momentumOf(centred) == b2Vec2(0, 0));
    CHECK(gap(momentumOf(beside), {3, 0}) < 1e-5f);
}

TEST_CASE_FIXTURE(Quarry, "walls shelter what they hide, and half of what they half hide") {
    add(rectangle(0.1f, 1), {2, 0}, b2_staticBody);
    add(rectangle(0.1f, 0.5f), {-2, 0.5f}, b2_kinematicBody);
    fixtureOf(addBox({0, 2}, b2_staticBody))->SetSensor(true);
    addBox({0, -2});
    const b2Body *hidden = addBox({4, 0}), *halfHidden = addBox({-4, 0});
    const b2Body *behindSensor = addBox({0, 4}), *behindCrate = addBox({0, -4});
    blast.blockedByWalls = true;
    world.Explode(blast);
    CHECK(momentumOf(hidden) == b2Vec2(0, 0));
    CHECK(gap(momentumOf(halfHidden), {-1.5f, 0}) < 1e-5f);
    CHECK(gap(momentumOf(behindSensor), {0, 3}) < 1e-5f);
    CHECK(gap(momentumOf(behindCrate), {0, -3}) < 1e-5f);

    blast.wallMask = 2;
    world.Explode(blast);
    CHECK(gap(momentumOf(hidden), {3, 0}) < 1e-5f);
}

TEST_CASE_FIXTURE(Quarry, "a charge on the ground throws what stands there, and spares the cellar") {
    addGround();
    const b2Body *crate = addRestingBox(2), *below = addBox({0, -3});
    blast.position = world.CastRay({-3, 7}, {0.3f, -0.7f}).point;
    blast.blockedByWalls = true;
    world.Explode(blast);
    CHECK(momentumOf(crate).x == about(3, 0.05));
    CHECK(momentumOf(below) == b2Vec2(0, 0));
}

TEST_CASE_FIXTURE(Quarry, "an explosion's filter chooses what is pushed, and not what is a wall") {
    add(rectangle(0.1f, 1), {2, 0}, b2_staticBody);
    b2Body *hidden = addBox({4, 0}), *debris = addBox({-4, 0}), *ignored = addBox({0, 4}), *other = addBox({0, -4});
    b2Filter filter;
    filter.SetCategories(blast.filter.mask = uint64_t(1) << 50);
    for (b2Body* body : {hidden, debris, ignored}) fixtureOf(body)->SetFilterData(filter);
    blast.filter.ignoredBody = ignored;
    blast.blockedByWalls = true;
    world.Explode(blast);
    CHECK(gap(momentumOf(debris), {-3, 0}) < 1e-5f);
    for (const b2Body* body : {hidden, ignored, other}) CHECK(momentumOf(body) == b2Vec2(0, 0));
}

TEST_CASE_FIXTURE(Quarry, "an explosion knocks a character back, and one is no wall") {
    b2CharacterDef def;
    def.position.Set(2, -0.9f);
    const b2Character* hero = world.CreateCharacter(&def);
    b2CharacterDef massless;
    massless.position.Set(-2, -0.9f);
    massless.mass = 0;
    const b2Character* ghost = world.CreateCharacter(&massless);
    const b2Body* behind = addBall({4.5f, 0});
    blast.blockedByWalls = true;
    world.Explode(blast);
    CHECK(gap(momentumOf(behind), {3, 0}) < 1e-5f);
    step(60);
    CHECK(hero->GetPosition().x == about(2 + 3 * def.height / def.mass, 1e-3));
    CHECK(ghost->GetPosition() == massless.position);
}

TEST_CASE("a grenade that goes off in BeginContact is replayed, under either solver") {
    struct Fuse : Quarry, b2ContactListener {
        void BeginContact(b2Contact* /*contact*/) override { world.Explode(blast); }
    };
    for (const b2Solver solver : {b2Solver::classic, b2Solver::rigid}) {
        Fuse fuse;
        fuse.world.SetSolver(solver);
        fuse.world.SetContactListener(&fuse);
        b2Recording recording;
        REQUIRE(fuse.world.StartRecording(recording) == b2Status::ok);
        fuse.addGround();
        fuse.addBall({0, 1})->SetLinearVelocity({0, -5});
        const b2Body* crate = fuse.addBox({0, 4});
        fuse.step(15);
        fuse.world.StopRecording();
        CHECK(gap(Quarry::momentumOf(crate), {0, 3}) < 1e-4f);
        b2ReplayPlayer player(recording);
        CHECK((player.Seek(15) && !player.HasDiverged()));
        CHECK(player.GetWorld().ComputeHash() == fuse.world.ComputeHash());
    }
}

TEST_CASE_FIXTURE(Quarry, "an explosion with a bad number is refused, and pushes nothing") {
    const b2Body* crate = addBox({2, 0});
    CapturedErrors errors;
    for (float b2ExplosionDef::*member : {&b2ExplosionDef::radius, &b2ExplosionDef::falloff}) {
        for (const float value : {-1.0f, NAN, INFINITY}) {
            b2ExplosionDef bad = blast;
            bad.*member = value;
            world.Explode(bad);
            CHECK(errors.takeOne(b2Status::invalidArgument, "b2World::Explode"));
        }
    }
    CHECK(momentumOf(crate) == b2Vec2(0, 0));
}

} // namespace
} // namespace manybox::testing

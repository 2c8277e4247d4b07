// Calls made at a time when Box2D would assert, ignore them or corrupt its world.
#include "support/callbacks.h"
#include "support/captured_errors.h"
#include "support/sandbox.h"

using namespace manybox::testing;

TEST_CASE_FIXTURE(Sandbox, "the step's callbacks cannot create, destroy or teleport, and are told so") {
    b2Body* ground = addGround();
    b2Body* box = addRestingBox();
    b2Joint* joint = addHinge(ground, addBox({9, 9}), {9, 9});
    const b2CircleShape shape = circle(1);
    const b2MassData mass{9, {0, 0}, 9};
    b2Snapshot snapshot;
    const std::function<void()> calls[] = {
        [&] {
            CHECK(addBody({0, 0}) == nullptr);
        },
        [&] { world.DestroyBody(box); },
        [&] {
            CHECK(addHinge(ground, box, {0, 0}) == nullptr);
        },
        [&] { world.DestroyJoint(joint); },
        [&] { CHECK(box->CreateFixture(&shape, 1) == nullptr); },
        [&] { box->DestroyFixture(fixtureOf(box)); },
        [&] {
            box->SetTransform({5, 5}, 0);
        },
        [&] { box->SetType(b2_staticBody); },
        [&] { box->SetEnabled(false); },
        [&] { box->SetMassData(&mass); },
        [&] {
            world.ShiftOrigin({5, 5});
        },
        [&] { CHECK(world.SaveSnapshot(snapshot) == b2Status::locked); },
    };
    manybox::CapturedErrors errors;
    const auto tryAll = [&] {
        for (const auto& call : calls) {
            CAPTURE(&call - calls);
            call();
            CHECK(errors.takeOne(b2Status::locked));
        }
    };
    Events events(world);
    events.onBegin = [&](b2Contact*) { tryAll(); };
    events.onPreSolve = [&](b2Contact*, const b2Manifold*) { tryAll(); };
    events.onPostSolve = [&](b2Contact*, const b2ContactImpulse*) { tryAll(); };
    step();
    CHECK(events.log == "BPS");
    CHECK(world.GetBodyCount() == 3);
    CHECK(world.GetJointCount() == 1);
    CHECK(world.GetProxyCount() == 3);
    CHECK(box->GetMass() == about(1, 1e-6));
    CHECK(gap(box->GetPosition(), {0, 0.515f}) < 1e-3f);
}

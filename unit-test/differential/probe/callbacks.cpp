// Step by step, the callbacks of scenes with one contact at a time, since only their order is promised.
#include "report.h"
#include "stage.h"

namespace probe {
namespace {

/// Spells out each callback, with what it can see. A '.' ends a step.
struct Transcript : b2ContactListener, b2DestructionListener, Stage {
    std::string text;
    bool veto = false;

    Transcript() {
        world.SetContactListener(this);
        world.SetDestructionListener(this);
    }

    void note(const char* event, const b2Contact* contact) {
        text += event + std::to_string(contact->GetManifold()->pointCount) + (contact->IsTouching() ? "t" : "") +
                (world.IsLocked() ? " " : "! ");
    }
    void BeginContact(b2Contact* contact) override { note("begin", contact); }
    void EndContact(b2Contact* contact) override { note("end", contact); }
    void PreSolve(b2Contact* contact, const b2Manifold* old) override {
        text += std::to_string(old->pointCount);
        note("pre", contact);
        contact->SetEnabled(!veto);
    }
    void PostSolve(b2Contact* contact, const b2ContactImpulse*) override { note("post", contact); }
    void SayGoodbye(b2Joint*) override { text += "joint "; }
    void SayGoodbye(b2Fixture*) override { text += "fixture "; }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            step();
            text += '.';
        }
    }
};

std::string bounce(bool continuous) {
    Transcript scene;
    scene.keepQuirks();
    scene.world.SetContinuousPhysics(continuous);
    scene.addGround();
    scene.add(circle(0.25f), {0, 1})->GetFixtureList()->SetRestitution(0.8f);
    scene.run(75);
    return scene.text;
}

std::string landing() {
    Transcript scene;
    scene.addGround();
    scene.add(rectangle(0.5f, 0.5f), {0, 0.9f});
    scene.run(25);
    return scene.text;
}

std::string passage(bool sensor, float speed) {
    Transcript scene;
    scene.world.SetGravity({0, 0});
    scene.veto = true;
    scene.add(rectangle(0.1f, 2), {1, 0}, 0, b2_staticBody)->GetFixtureList()->SetSensor(sensor);
    scene.add(circle(0.2f), {0.03f, 0})->SetLinearVelocity({speed, 0});
    scene.run(int(150 / speed) + 2);
    return scene.text;
}

std::string edits() {
    Transcript scene;
    scene.world.SetGravity({0, 0});
    b2Body* ground = scene.addGround();
    b2Body* box = scene.add(rectangle(0.5f, 0.5f), {0, 0.515f});
    scene.run(2);
    box->SetEnabled(false);
    scene.run(1);
    box->SetEnabled(true);
    scene.run(2);
    box->SetTransform({0, 0.55f}, 0);
    scene.run(1);
    box->SetTransform({0, 0.515f}, 0);
    scene.run(1);
    box->GetFixtureList()->SetSensor(true);
    scene.run(1);
    box->GetFixtureList()->SetSensor(false);
    scene.run(2);
    box->SetTransform({0, 30}, 0);
    scene.run(1);
    box->SetTransform({0, 0.515f}, 0);
    b2WeldJointDef weld;
    weld.Initialize(scene.base, box, {0, 0.5f});
    scene.world.CreateJoint(&weld);
    scene.run(1);
    scene.world.DestroyBody(box);
    scene.world.DestroyBody(ground);
    return scene.text;
}

} // namespace

void probeCallbacks(const Report& report) {
    report.text("discrete bounce", bounce(false));
    report.text("continuous bounce", bounce(true));
    report.text("landing", landing());
    report.text("sensor", passage(true, 5));
    report.text("slow veto", passage(false, 5));
    report.text("fast veto", passage(false, 100));
    report.text("edits", edits());
}

} // namespace probe

// Belts, one-way platforms and rolling resistance are fields of fixtures. The listener only counts the lift's trips.
#include "scenes/framework/scene.h"

namespace scenes {
namespace {

struct ParcelLoop : Scene, b2ContactListener {
    static constexpr int period = 480;
    static constexpr float liftX = 7, deckY = 5;
    b2Body* lift = nullptr;
    b2Fixture* gate = nullptr;
    Bodies parcels;
    int arrivals = 0;
    double highest = 0;

    void build() override {
        world().SetContactListener(this);
        b2Body* level = staticBody(world());
        addBox(level, 9.5f, 0.25f, {-0.5f, -0.25f})->SetTangentSpeed(2.5f);
        addBox(level, 0.25f, 4.5f, {9.25f, 4});
        addBox(level, 0.25f, 4.5f, {-10.25f, 4});
        b2Fixture* deck = addBox(level, 7, 0.1f, {2, deckY - 0.1f});
        deck->SetOneWayNormal({0, 1});
        deck->SetTangentSpeed(-2.5f);
        gate = addBox(level, 0.3f, 0.1f, {liftX, deckY + 0.3f});
        gate->SetSensor(true);
        gate->SetSensesAll(true);

        lift = kinematicBody(world(), {liftX, -0.3f});
        addBox(lift, 1.9f, 0.1f, {0, -0.1f})->SetOneWayNormal({0, 1});

        b2Body* flap = dynamicBody(world(), {0, deckY + 1.1f});
        addBox(flap, 0.05f, 0.9f);
        b2RevoluteJoint* closer = pin(flap, {0, deckY + 2});
        closer->SetStiffness(0.5f);
        closer->SetDamping(0.2f);

        for (int i = 0; i < 6; ++i) {
            parcels.push_back(dynamicBody(world(), {5 - 2.5f * float(i), 0.5f}));
            if (i % 2 == 0) {
                addBox(parcels.back(), 0.4f, 0.3f);
            } else {
                addCircle(parcels.back(), 0.35f)->SetRollingResistance(0.3f);
            }
        }
    }

    void beforeStep() override {
        const float phase = 2 * pi * float((stepIndex() + 1) % period) / period;
        const float height = -0.3f + 0.5f * (deckY + 0.7f) * (1 - b2Rot(phase).c);
        lift->SetTargetTransform({{liftX, height}, b2Rot(0)}, timeStep());
        for (const b2Body* parcel : parcels) highest = b2Max(highest, double(parcel->GetPosition().y));
    }

    void BeginContact(b2Contact* contact) override {
        const Touch touch = touchOf(contact, lift);
        if (touch && touch.other == gate) ++arrivals;
    }

    Outcome outcome() const override {
        return {highest > deckY ? double(arrivals) : 0, "trips of the lift, once it has raised a parcel"};
    }
};

const Registered<ParcelLoop>
    parcelLoopScene({"parcel_loop",
                     Category::machines,
                     "A lift raises parcels through a one-way belt, which carries them back under a sprung flap.",
                     {-12, -2, 12, 10},
                     1440});

} // namespace
} // namespace scenes

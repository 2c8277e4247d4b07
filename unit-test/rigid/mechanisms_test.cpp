// Random mechanisms and piles, whose masses span four decades.
#include "golden/ways.h"
#include "rigid/site.h"
#include "support/dice.h"
#include "support/seeds.h"

namespace manybox::testing {
namespace {

/// It starts at rest, with every constraint satisfied and every spring relaxed, and has no motor. So it can never have
/// more energy than at the start, even leaving out that of the springs.
struct Mechanisms : BuildingSite {
    Dice dice;
    Bodies bodies;

    explicit Mechanisms(uint32_t seed, int count) : dice(seed) {
        add(rectangle(40 * float(count + 1), 1), {0, -13}, b2_staticBody);
        for (int i = 0; i < count; ++i) addMechanism({30 * float(i), 0});
    }

    float anyMass() {
        const float decades[] = {0.1f, 1, 10, 100};
        const float decade = decades[dice.below(4)];
        return decade * dice.between(1, 10);
    }

    void addMechanism(b2Vec2 origin) {
        const size_t first = bodies.size();
        const auto anyBody = [&] { return bodies[first + size_t(dice.below(int(bodies.size() - first)))]; };
        for (int left = 2 + dice.below(14); left > 0; --left) {
            b2Body* parent = bodies.size() == first ? nullptr : dice.coin() ? bodies.back() : anyBody();
            b2Vec2 at = parent == nullptr ? origin : parent->GetPosition();
            at += b2Mul(b2Rot(dice.within(b2_pi)), {1.2f, 0});
            at.y = b2Max(at.y, -11.0f);
            const b2Vec2 size{dice.between(0.2f, 0.6f), dice.between(0.1f, 0.3f)};
            bodies.push_back(addPart(rectangle(size.x, size.y), at, anyMass()));
            if (parent != nullptr || !dice.oneIn(4)) connect(parent != nullptr ? parent : anchor, bodies.back());
        }
        for (int loops = dice.below(3); loops > 0; --loops) {
            b2Body *a = dice.oneIn(3) ? anchor : anyBody(), *b = anyBody();
            if (a != b) connect(a, b);
        }
    }

    void connect(b2Body* a, b2Body* b) {
        const b2Vec2 atB = b->GetPosition(), atA = a == anchor ? atB + b2Vec2(0.5f, 1) : a->GetPosition();
        const b2Vec2 middle = 0.5f * (atA + atB), axis = b2Rot(dice.within(b2_pi)).GetXAxis();
        const float stiffness = dice.oneIn(3) ? 200 * b->GetMass() : 0;
        const auto slide = [&](auto& def) {
            def.Initialize(a, b, middle, axis);
            def.enableLimit = true;
            def.lowerTranslation = -0.5f, def.upperTranslation = 0.5f;
            world.CreateJoint(&def);
        };
        const int kind = dice.below(9);
        if (kind < 4) {
            b2RevoluteJoint* hinge = addHinge(a, b, middle);
            hinge->SetLimits(-0.7f, 0.4f);
            hinge->EnableLimit(kind == 0);
        } else if (b2DistanceJointDef rod; kind < 6) {
            rod.Initialize(a, b, atA, atB);
            if (kind == 5) rod.minLength *= 0.3f, rod.maxLength *= 1.5f, rod.stiffness = stiffness;
            world.CreateJoint(&rod);
        } else if (b2WeldJointDef weld; kind == 6) {
            weld.Initialize(a, b, middle);
            weld.stiffness = stiffness;
            world.CreateJoint(&weld);
        } else if (b2PrismaticJointDef slider; kind == 7) {
            slide(slider);
        } else {
            b2WheelJointDef wheel;
            wheel.stiffness = stiffness;
            slide(wheel);
        }
    }
};

/// As the height, in metres, to which it would lift all the bodies.
float energyOf(const std::vector<b2Body*>& bodies) {
    double energy = 0, weight = 0;
    for (const b2Body* body : bodies) {
        const double spin = body->GetAngularVelocity();
        energy += body->GetMass() * (10.0 * heightOf(body) + 0.5 * body->GetLinearVelocity().LengthSquared()) +
                  0.5 * body->GetInertia() * spin * spin;
        weight += 10.0 * body->GetMass();
    }
    return float(energy / weight);
}

TEST_CASE("a random mechanism gains no energy") {
    forEachSeed(150, [](uint32_t seed) {
        Mechanisms site(seed, 1);
        const float start = energyOf(site.bodies);
        // Stepping makes the energy waver by a half step's fall, which is up to 0.1 m here, and mostly downwards.
        CHECK(site.greatest(400, [&] { return energyOf(site.bodies) - start; }) < 0.05f);
    });
}

TEST_CASE("a random pile gains no energy") {
    forEachSeed(30, [](uint32_t seed) {
        Mechanisms site(seed, 0);
        const int columns = 2 + site.dice.below(4), count = 4 + site.dice.below(6 * columns);
        for (const float x : {-21.9f, -19.4f + 1.3f * float(columns)})
            site.add(rectangle(1, 30), {x, 0}, b2_staticBody);
        for (int i = 0; i < count; ++i) {
            const int row = i / columns;
            const b2Vec2 at(-20 + 1.3f * float(i % columns) + site.dice.within(0.05f), -11.2f + 1.35f * float(row));
            const b2PolygonShape box = rectangle(0.45f, 0.3f, {0, 0}, site.dice.within(b2_pi));
            const float mass = site.anyMass();
            site.bodies.push_back(site.dice.oneIn(4) ? site.addWeight(circle(0.4f), at, mass)
                                                     : site.addWeight(box, at, mass));
        }
        const float start = energyOf(site.bodies);
        CHECK(site.greatest(300, [&] { return energyOf(site.bodies) - start; }) < 0);
    });
}

TEST_CASE("random mechanisms give the same bits on any threads and lanes, and after a rollback or a load") {
    forEachSeed(4, [](uint32_t seed) {
        const auto play = [&](b2TaskExecutor& executor) {
            Mechanisms site(seed, 80);
            site.world.SetSolver(seed % 2 == 0 ? b2Solver::rigid : b2Solver::classic);
            const auto run = [&](b2World& world) {
                for (int i = 0; i < 50; ++i) world.Step(tick, 8, 3, executor);
                return world.ComputeHash();
            };
            run(site.world);
            b2Snapshot snapshot;
            b2Buffer file;
            REQUIRE(site.world.SaveSnapshot(snapshot) == b2Status::ok);
            REQUIRE(site.world.Serialize(file) == b2Status::ok);
            const uint64_t hash = run(site.world);
            REQUIRE(site.world.RestoreSnapshot(snapshot) == b2Status::ok);
            CHECK(run(site.world) == hash);
            b2World loaded({0, 0});
            REQUIRE(loaded.Deserialize(file.GetData(), file.GetSize()) == b2Status::ok);
            CHECK(run(loaded) == hash);
            return hash;
        };
        const std::vector<golden::Way> ways = golden::everyWay();
        const uint64_t expected = ways[0].run(play);
        for (size_t i = 1; i < ways.size(); ++i) CHECK_MESSAGE(ways[i].run(play) == expected, ways[i].name());
        b2SetSimd(b2Simd::automatic);
    });
}

} // namespace
} // namespace manybox::testing

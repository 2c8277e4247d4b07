// Runs each job at a size and at ten times that, and has callgrind count the instructions. See compare.sh.
#include <box2d/box2d.h>
#include <valgrind/callgrind.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace {

/// A world, and a row of `count` places, a metre apart, for things to stand in.
class Site {
public:
    explicit Site(int size) : count(size) { world.SetContactListener(&listener_); }

    template <class Work>
    void measure(const char* job, Work work) {
        CALLGRIND_ZERO_STATS;
        work();
        CALLGRIND_DUMP_STATS_AT(job);
    }

    b2Body* addBody(b2BodyType type, float x = 0, float y = 0) {
        b2BodyDef def;
        def.type = type;
        def.position.Set(x, y);
        return world.CreateBody(&def);
    }

    b2Body* addBall(float x, float y) {
        b2CircleShape ball;
        ball.m_radius = 0.4f;
        return addBody(b2_dynamicBody, x, y)->CreateFixture(&ball, 1)->GetBody();
    }

    std::vector<b2Body*> addBalls(float y) {
        std::vector<b2Body*> balls(static_cast<size_t>(count));
        for (size_t i = 0; i < balls.size(); ++i) balls[i] = addBall(float(i), y);
        return balls;
    }

    static b2Fixture* addBox(b2Body* body, float x, float halfWidth) {
        b2PolygonShape box;
        box.SetAsBox(halfWidth, 0.5f, {x, -0.5f}, 0);
        return body->CreateFixture(&box, 1);
    }

    b2Body* addSlab(b2BodyType type) {
        return addBox(addBody(type), 0.5f * float(count), 0.5f * float(count) + 1)->GetBody();
    }

    b2Body* addTiles(b2BodyType type) {
        b2Body* level = addBody(type);
        for (int i = 0; i < count; ++i) addBox(level, float(i), 0.3f);
        return level;
    }

    b2Joint* hinge(b2Body* bodyA, b2Body* bodyB) {
        b2RevoluteJointDef def;
        def.Initialize(bodyA, bodyB, bodyB->GetPosition());
        return world.CreateJoint(&def);
    }

    void step() { world.Step(1.0f / 60, 1, 1); }

    void destroyBodies() {
        while (b2Body* body = world.GetBodyList()) world.DestroyBody(body);
    }

    /// A job that met too few contacts would show nothing.
    void requireContacts() const {
        if (world.GetContactCount() >= count) return;
        std::fprintf(stderr, "only %d contacts among %d places\n", world.GetContactCount(), count);
        std::exit(1);
    }

    const int count;
    b2World world{{0, -10}};

private:
    b2ContactListener listener_;
};

template <class Visit>
void forEachFixture(b2Body* body, Visit visit) {
    for (b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) visit(fixture);
}

void chainAndBalls(Site& site) {
    site.measure("create a chain and balls", [&] {
        std::vector<b2Vec2> vertices(size_t(site.count));
        for (size_t i = 0; i < vertices.size(); ++i) vertices[i].Set(float(vertices.size() - i), 0);
        b2ChainShape chain;
        chain.CreateChain(vertices.data(), site.count, {1e6f, 0}, {-1, 0});
        site.addBody(b2_staticBody)->CreateFixture(&chain, 0);
        site.addBalls(0.4f);
    });
    site.measure("destroy a new chain and balls", [&] { site.destroyBodies(); });
}

void outlines(Site& site) {
    const auto cutUp = [&](const char* job, auto radiusAt) {
        std::vector<b2Vec2> points;
        for (int i = 0; i < site.count; ++i) {
            const b2Rot turn(2 * b2_pi * float(i) / float(site.count));
            points.push_back(radiusAt(i) * b2Vec2(turn.c, 2 * turn.s));
        }
        b2Body* body = site.addBody(b2_dynamicBody);
        b2FixtureDef def;
        def.density = 1;
        site.measure(job, [&] {
            b2Outline outline;
            outline.Set(points.data(), site.count);
            if (body->CreateFixtures(&def, outline) == 0) std::exit(1);
        });
    };
    cutUp("the outline of a star", [](int i) { return i % 2 == 0 ? 100.0f : 20.0f; });
    cutUp("the outline of a rough rock", [](int i) { return 100.0f + 0.01f * float(i * i % 101); });
    cutUp("the outline of an ellipse", [](int /*i*/) { return 100.0f; });

    site.measure("an outline full of holes", [&] {
        const int holes = site.count / 4;
        const b2Vec2 boundary[] = {{0, -1}, {3, -1}, {3, float(holes)}, {0, float(holes)}};
        b2Outline outline;
        outline.Set(boundary, 4);
        for (int i = 0; i < holes; ++i) {
            const auto y = float(i);
            const b2Vec2 hole[] = {{1, y}, {2, y}, {2, y + 0.5f}, {1, y + 0.5f}};
            outline.AddHole(hole, 4);
        }
        const b2FixtureDef def;
        if (site.addBody(b2_staticBody)->CreateFixtures(&def, outline) == 0) std::exit(1);
    });
}

void compound(Site& site) {
    b2Body* body = nullptr;
    site.measure("add fixtures to a dynamic body", [&] { body = site.addTiles(b2_dynamicBody); });
    site.measure("remove them", [&] {
        while (b2Fixture* fixture = body->GetFixtureList()) body->DestroyFixture(fixture);
    });
}

void tunedCompound(Site& site) {
    b2Body* body = site.addBody(b2_dynamicBody);
    site.measure("add fixtures, reading each shape and setting its density", [&] {
        for (int i = 0; i < site.count; ++i) {
            b2Fixture* fixture = Site::addBox(body, float(i), 0.3f);
            fixture->SetDensity(std::as_const(*fixture).GetShape()->m_radius);
        }
    });
}

void slabUnderBalls(Site& site) {
    b2Body* slab = site.addSlab(b2_dynamicBody);
    site.addBalls(0.4f);
    site.measure("first step of a slab under balls", [&] { site.step(); });
    site.requireContacts();
    site.measure("destroy the slab", [&] { site.world.DestroyBody(slab); });
    site.measure("split its island", [&] { site.step(); });
}

void tileMap(Site& site) {
    b2Body* level = site.addTiles(b2_staticBody);
    site.addBalls(0.4f);
    site.step();
    site.requireContacts();
    site.measure("refilter each tile", [&] { forEachFixture(level, [](b2Fixture* tile) { tile->Refilter(); }); });
    site.measure("thicken each tile",
                 [&] { forEachFixture(level, [](b2Fixture* tile) { tile->SetThickShape(true); }); });
    site.measure("edit each tile's shape, and step", [&] {
        forEachFixture(level, [](b2Fixture* tile) { tile->GetShape()->m_radius = 0.02f; });
        site.step();
    });
    site.measure("make each tile a sensor",
                 [&] { forEachFixture(level, [](b2Fixture* tile) { tile->SetSensor(true); }); });
    site.measure("destroy each tile", [&] {
        while (b2Fixture* tile = level->GetFixtureList()) level->DestroyFixture(tile);
    });
}

void hub(Site& site) {
    b2Body* slab = site.addSlab(b2_dynamicBody);
    const std::vector<b2Body*> balls = site.addBalls(0.4f);
    site.step();
    site.requireContacts();
    site.measure("join a slab to each ball on it", [&] {
        for (b2Body* ball : balls) site.hinge(slab, ball);
    });
    site.addBalls(-1.4f);
    site.measure("step that hub", [&] { site.step(); });
    site.measure("change the hub's type, and back", [&] {
        slab->SetType(b2_staticBody);
        slab->SetType(b2_dynamicBody);
    });
    site.measure("destroy the hub", [&] { site.world.DestroyBody(slab); });
}

void twoHubs(Site& site) {
    b2Body *level = site.addTiles(b2_staticBody), *slab = site.addSlab(b2_dynamicBody);
    for (b2Body* ball : site.addBalls(5)) site.hinge(level, ball);
    for (b2Body* ball : site.addBalls(9)) site.hinge(slab, ball);
    site.measure("find the contacts between two hubs", [&] { site.world.Step(0, 1, 1); });
    site.requireContacts();
    site.measure("refilter them", [&] {
        slab->GetFixtureList()->Refilter();
        site.world.Step(0, 1, 1);
    });
}

void jointsBetweenHubs(Site& site) {
    b2Body* const hubs[] = {site.addTiles(b2_dynamicBody), site.addTiles(b2_staticBody), site.addTiles(b2_dynamicBody)};
    site.addBalls(0.4f);
    site.world.Step(0, 1, 1);
    site.requireContacts();
    site.measure("join three hubs again and again", [&] {
        for (int i = 0; i < site.count; ++i) site.hinge(hubs[i % 3], hubs[(i + 1) % 3]);
    });
    site.measure("cut those joints", [&] {
        while (b2Joint* joint = site.world.GetJointList()) site.world.DestroyJoint(joint);
    });
}

void coincidentFixtures(Site& site) {
    b2Body* body = site.addBody(b2_dynamicBody);
    for (int i = 0; i < site.count; ++i) Site::addBox(body, 0, 0.3f);
    site.addBall(0, 0.4f);
    site.measure("step a body of coincident fixtures", [&] { site.step(); });
    site.requireContacts();
}

void gearTrain(Site& site) {
    b2Body* ground = site.addBody(b2_staticBody);
    b2GearJointDef def;
    def.joint1 = site.hinge(ground, site.addBall(-1, 0));
    def.bodyA = def.joint1->GetBodyB();
    site.measure("gear wheels to one axle, and step", [&] {
        for (b2Body* wheel : site.addBalls(0)) {
            def.joint2 = site.hinge(ground, def.bodyB = wheel);
            site.world.CreateJoint(&def);
        }
        site.step();
    });
    site.measure("destroy the gears' ground", [&] { site.world.DestroyBody(ground); });
}

void necklace(Site& site) {
    const std::vector<b2Body*> beads = site.addBalls(0);
    site.measure("string beads", [&] {
        for (size_t i = beads.size() - 1; i > 0; --i) site.hinge(beads[i - 1], beads[i]);
    });
    site.measure("wake them from one end", [&] {
        for (b2Body* bead : beads) bead->SetAwake(false);
        beads[0]->SetAwake(true);
        site.step();
    });
    site.measure("teleport, validate and hash them", [&] {
        for (b2Body* bead : beads) bead->SetTransform({-bead->GetPosition().x, 0}, 0);
        site.world.Validate();
        site.world.ComputeHash();
    });
    site.measure("cut every joint, and step", [&] {
        while (b2Joint* joint = site.world.GetJointList()) site.world.DestroyJoint(joint);
        site.step();
    });
    site.measure("walk the bodies for each body, on purpose", [&] {
        for (size_t i = 0; i < beads.size(); i += 10)
            for (b2Body* other = beads[i]; other != nullptr;) other = other->GetNext();
    });
}

void dump(Site& site) {
    b2Body* level = site.addTiles(b2_staticBody);
    for (b2Body* ball : site.addBalls(1)) site.hinge(level, ball);
    site.measure("dump a world", [&] { site.world.Dump(); });
    b2OpenDump("parts.inl");
    site.measure("dump each body and joint", [&] {
        for (b2Body* body = site.world.GetBodyList(); body != nullptr; body = body->GetNext()) body->Dump();
        for (b2Joint* joint = site.world.GetJointList(); joint != nullptr; joint = joint->GetNext()) joint->Dump();
    });
    b2CloseDump();
}

void hail(Site& site) {
    site.addSlab(b2_staticBody);
    for (b2Body* ball : site.addBalls(1)) {
        ball->SetBullet(true);
        ball->SetLinearVelocity({0, -60});
    }
    site.measure("bullets strike the ground at once", [&] { site.step(); });
    site.requireContacts();
}

void volley(Site& site) {
    site.addSlab(b2_dynamicBody);
    int number = 0;
    for (b2Body* ball : site.addBalls(0)) {
        ball->SetTransform({ball->GetPosition().x, 0.5f + 0.01f * float(number++ * 7 % 40)}, 0);
        ball->SetBullet(true);
        ball->SetLinearVelocity({0, -60});
    }
    site.measure("bullets strike one dynamic body in one step", [&] { site.step(); });
    site.requireContacts();
}

void loadedChain(Site& site) {
    site.world.SetSolver(b2Solver::rigid);
    b2Body* above = site.addBody(b2_staticBody);
    for (int i = 1; i <= site.count; ++i) {
        b2Body* link = site.addBall(0, -float(i));
        site.hinge(std::exchange(above, link), link);
    }
    site.measure("first step of a rigid chain", [&] { site.step(); });
    site.measure("its next step", [&] { site.step(); });
}

struct Counter : b2QueryCallback, b2RayCastCallback {
    bool ReportFixture(b2Fixture* /*fixture*/) override { return ++count > 0; }
    float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/, float at) override {
        return at;
    }
    bool QueryCallback(int32 /*proxyId*/) { return ++count > 0; }

    int count = 0;
};

/// The places of a square, in rows that slant.
b2Vec2 inDiamond(int i, int count) {
    const int side = int(std::sqrt(float(count))), row = i / side, column = i % side;
    return {float(column + row), float(column - row)};
}

void queriesWithoutAStep(Site& site) {
    std::vector<b2Body*> balls;
    const auto placeOf = [&](size_t i) { return inDiamond(int(i * 7919 % balls.size()), site.count); };
    const auto search = [&](const char* job) {
        site.measure(job, [&] {
            Counter counter;
            for (size_t i = 0; i < balls.size(); i += 10) {
                const b2Vec2 place = balls[i]->GetPosition();
                site.world.QueryAABB(&counter, {place, place});
                site.world.RayCast(&counter, place + b2Vec2(0, 1), place);
            }
        });
    };
    for (int i = 0; i < site.count; ++i)
        balls.push_back(site.addBall(inDiamond(i, site.count).x, inDiamond(i, site.count).y));
    search("query balls made in slanting rows");
    site.world.Step(0, 1, 1);
    site.measure("scatter them", [&] {
        for (size_t i = 0; i < balls.size(); ++i) balls[i]->SetTransform(placeOf(i), 0);
    });
    search("query the scattered balls");
    for (b2Body* ball : balls) ball->SetType(b2_staticBody);
    site.world.Step(0, 1, 1);
    for (size_t i = 0; i < balls.size(); i += 20)
        for (int turn = 0; turn < 60; ++turn)
            balls[i]->SetTransform(balls[i]->GetPosition() + 0.01f * (placeOf(i + 1) - balls[i]->GetPosition()), 0);
    search("query static balls, of which some have crept away");
    for (b2Body* ball : balls) ball->SetEnabled(false);
    for (size_t i = 0; i < balls.size(); ++i) balls[i]->SetTransform(placeOf(3 * i), 0);
    site.world.ShiftOrigin({500, 0});
    for (b2Body* ball : balls) ball->SetEnabled(true);
    search("query balls that were moved while disabled");

    for (size_t i = 0; i < balls.size(); ++i) { // they change places, by their shapes alone
        auto* shape = static_cast<b2CircleShape*>(balls[i]->GetFixtureList()->GetShape());
        shape->m_p = balls[i * 7919 % balls.size()]->GetPosition() - balls[i]->GetPosition();
        balls[i]->SetTransform(balls[i]->GetPosition(), 0);
    }
    search("query balls whose shapes were moved in place");

    struct Reaper : b2QueryCallback {
        bool ReportFixture(b2Fixture* fixture) override {
            fixture->GetBody()->GetWorld()->DestroyBody(fixture->GetBody());
            return true;
        }
    } reaper;
    site.measure("destroy them from one query", [&] { site.world.QueryAABB(&reaper, {{-1e6f, -1e6f}, {1e6f, 1e6f}}); });
}

void scatteredTree(Site& site) {
    b2DynamicTree tree;
    const auto boxAt = [&](int i) { return b2AABB{inDiamond(i, site.count), inDiamond(i, site.count)}; };
    for (int i = 0; i < site.count; ++i) tree.CreateProxy(boxAt(i), nullptr);
    site.measure("scatter a tree's boxes, and query after each", [&] {
        Counter counter;
        for (int i = 0; i < site.count; ++i) {
            tree.MoveProxy(i, boxAt(i * 7919 % site.count), {0, 0});
            tree.Query(&counter, boxAt(i));
        }
    });
}

void awkwardTrees(Site& site) {
    const auto fillAndEmpty = [&](const char* job, float (*place)(int i, int count)) {
        site.measure(job, [&] {
            b2DynamicTree tree;
            for (int i = 0; i < site.count; ++i) {
                const float x = place(i, site.count);
                tree.CreateProxy({{x, 0}, {x, 1}}, nullptr);
            }
            for (int i = 0; i < site.count; ++i) tree.DestroyProxy(i);
        });
    };
    fillAndEmpty("a tree of coincident boxes", [](int /*i*/, int /*count*/) { return 0.0f; });
    fillAndEmpty("a tree of sorted boxes", [](int i, int /*count*/) { return float(i); });
    fillAndEmpty("a tree of exponentially spaced boxes",
                 [](int i, int count) { return std::exp(40.0f * float(i) / float(count)); });
}

} // namespace

int main(int argc, char** argv) {
    const int scale = argc > 1 ? int(std::strtol(argv[1], nullptr, 10)) : 1;
    const struct {
        void (*run)(Site&);
        int size;
    } jobs[] = {{chainAndBalls, 5000},
                {compound, 4000},
                {outlines, 10000},
                {slabUnderBalls, 5000},
                {tunedCompound, 2000},
                {tileMap, 1500},
                {hub, 1500},
                {twoHubs, 1500},
                {gearTrain, 1500},
                {necklace, 2000},
                {loadedChain, 5000},
                {dump, 1000},
                {hail, 1000},
                {volley, 1000},
                {awkwardTrees, 3000},
                {jointsBetweenHubs, 1500},
                {coincidentFixtures, 2000},
                {queriesWithoutAStep, 10000},
                {scatteredTree, 5000}};
    for (const auto& job : jobs) {
        for (const int size : {job.size / 10, job.size}) {
            Site site(scale * size);
            job.run(site);
        }
    }
}

// The 64 collision categories, beside code that knows only 16.
#include "support/sandbox.h"

#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <type_traits>

namespace manybox::testing {
namespace {

constexpr uint64_t highCategory = uint64_t(1) << 40, everyCategory = ~uint64_t(0);

static_assert(std::is_trivially_copyable_v<b2Filter> && std::has_unique_object_representations_v<b2Filter>);

/// Whether a box with this filter is held up by ground of that category.
bool landsOn(uint64_t category, const b2Filter& filter) {
    Sandbox sandbox;
    b2Filter ofGround;
    ofGround.SetCategories(category);
    fixtureOf(sandbox.addGround())->SetFilterData(ofGround);
    b2Body* box = sandbox.addRestingBox();
    fixtureOf(box)->SetFilterData(filter);
    sandbox.step(20);
    return heightOf(box) > 0.4f;
}

TEST_CASE("each of 64 categories is told from the others") {
    for (int bit = 0; bit < 64; ++bit) {
        const uint64_t category = uint64_t(1) << bit;
        b2Filter only, allBut;
        only.SetMask(category);
        allBut.SetMask(~category);
        CHECK((landsOn(category, only) && !landsOn(~category, only)));
        CHECK((!landsOn(category, allBut) && landsOn(~category, allBut)));
        CHECK(landsOn(category, b2Filter()));
    }
}

TEST_CASE("a mask of 16 bits means for the upper categories what it says of the others") {
    const auto landsWith = [](uint16 mask) { return landsOn(highCategory, {1, mask, 0}); };
    CHECK((landsWith(0xFFFF) && landsWith(0xFFFD) && landsWith(0x7FFF)));
    CHECK((!landsWith(0) && !landsWith(0x0003) && !landsWith(0x8000)));
}

TEST_CASE("the old members are the low 16 bits, but writing 0 or 0xFFFF to maskBits means none or all") {
    b2Filter filter;
    filter.SetCategories(highCategory | 4);
    filter.SetMask(highCategory | 2);
    CHECK((filter.categoryBits == 4 && filter.maskBits == 2));
    filter.categoryBits = 8;
    filter.maskBits |= 1;
    CHECK((filter.GetCategories() == (highCategory | 8) && filter.GetMask() == (highCategory | 3)));
    filter.maskBits = 0;
    CHECK(!landsOn(everyCategory, filter));
    filter.maskBits = 0xFFFF;
    CHECK(filter.GetMask() == everyCategory);
}

TEST_CASE("a filter may be filled with bytes") {
    b2Filter filter;
    std::memset(static_cast<void*>(&filter), 0, sizeof filter);
    CHECK((filter.GetCategories() == 0 && filter.GetMask() == 0));
    std::memset(static_cast<void*>(&filter), 0xFF, sizeof filter);
    CHECK((filter.GetCategories() == everyCategory && filter.GetMask() == everyCategory));
    filter.maskBits = 0;
    CHECK(filter.GetMask() == 0);
}

TEST_CASE_FIXTURE(Sandbox, "wide filters go through snapshots, files, recordings and Dump") {
    b2Recording recording;
    REQUIRE(world.StartRecording(recording) == b2Status::ok);
    const b2CircleShape shape = circle(1);
    b2FixtureDef def;
    def.shape = &shape;
    def.filter.SetCategories(highCategory);
    def.filter.SetMask(~highCategory);
    b2Fixture* fixtures[] = {addBody({0, 0})->CreateFixture(&def), fixtureOf(addBall({5, 0}))};
    fixtures[1]->SetFilterData(def.filter);
    step();
    world.StopRecording();
    b2ReplayPlayer player(recording);
    CHECK(player.StepFrame());

    b2Buffer bytes;
    b2World loaded({0, 0});
    world.Serialize(bytes);
    loaded.Deserialize(bytes.GetData(), bytes.GetSize());

    b2Snapshot snapshot;
    world.SaveSnapshot(snapshot);
    fixtures[0]->SetFilterData({});
    world.RestoreSnapshot(snapshot);

    for (const b2World* copy : {&player.GetWorld(), &loaded, &world}) {
        for (const b2Fixture* fixture : fixtures) {
            const b2Filter& filter = copy->FindFixture(fixture->GetId())->GetFilterData();
            CHECK((filter.GetCategories() == highCategory && filter.GetMask() == ~highCategory));
        }
    }

    const char* path = "dumped_filter.inl";
    b2OpenDump(path);
    fixtures[0]->Dump(0);
    b2CloseDump();
    std::stringstream text;
    text << std::ifstream(path).rdbuf();
    std::remove(path);
    CHECK(text.str().find("fd.filter.wideMask = 0xFFFFFEFFFFFFFFFFULL;") != std::string::npos);
    CHECK(text.str().find("fd.filter.upperCategories = 0x1000000ULL;") != std::string::npos);
}

} // namespace
} // namespace manybox::testing

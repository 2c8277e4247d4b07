// The permanent part of a file, as scene_walk.cpp describes it.
#include "model/bodies.h"
#include "model/contacts.h"
#include "model/fixtures.h"
#include "model/joints.h"
#include "model/mass.h"
#include "model/surfaces.h"
#include "snapshot/shape_bytes.h"
#include "snapshot/world_reader.h"

namespace manybox {
namespace {

// No record of the kind is shorter, so a count cannot claim memory out of proportion to the bytes behind it.
constexpr size_t minShapeBytes = 12, minBodyBytes = 80, minFixtureBytes = 24, minJointBytes = 16, minContactBytes = 24;
constexpr size_t minCharacterBytes = 64;

class SceneReader {
public:
    SceneReader(Sections& sections, World& world, LoadedUserData& userData)
        : in_(sections), world_(world), userData_(userData),
          proxySlots_(sections.continues ? sections.continuation.record("a proxy") : sections.continuation),
          contactSlots_(sections.continues ? sections.continuation.record("a contact") : sections.continuation) {}

    void run() {
        readSettings();
        in_.slots.whole("nextSerial", nextSerial_, maxSerial);
        in_.slots.require(nextSerial_ > 0, "nextSerial");
        const uint32_t corrections = std::exchange(world_.state.corrections, 0); // or creation would wake bodies
        readShapes();
        readBodies();
        readFixtures();
        readJoints();
        readCharacters();
        readContacts();
        world_.state.corrections = corrections;
        world_.state.nextSerial = nextSerial_;
        for (uint32_t index = 0; index < enabled_.size(); ++index) world_.bodies.edit(index).enabled = enabled_[index];
    }

private:
    void readSettings();
    void readShapes();
    void readBodies();
    void readBody(FieldReader& record);
    void readFixtures();
    void readFixture(FieldReader& record);
    bool offerProxySlots(FieldReader& record, uint32_t count);
    void readJoints();
    void readJoint(FieldReader& record);
    void readCharacters();
    void readCharacter(FieldReader& record);
    void readContacts();
    void readContact(FieldReader& record);
    const Proxy* readProxy(FieldReader& record);

    /// Calls `read` on each of a section's records.
    void readRecords(FieldReader& section, uint32_t count, const char* subject,
                     void (SceneReader::*read)(FieldReader&)) {
        for (uint32_t i = 0; i < count && !section.failed(); ++i) {
            FieldReader record = section.record(subject);
            (this->*read)(record);
        }
    }

    /// Reads an id and user data, and sees to it that the next record created in the pool gets that id.
    template <class Record>
    bool beginObject(FieldReader& record, Pool<Record>& pool, SlotPlan& plan, Array<LoadedUserData::Entry>& entries) {
        const uint64_t id = record.varint(), serial = id >> idIndexBits;
        const uint64_t previous = entries.empty() ? 0 : entries.back().id >> idIndexBits;
        if (!record.require(previous < serial && serial < nextSerial_, "id")) return false;
        entries.push({id, record.varint()});
        world_.state.nextSerial = serial;
        return plan.offer(record, pool, slotOf(id));
    }

    /// Null after a failure.
    template <class Record>
    const Record* readReference(FieldReader& record, const Pool<Record>& pool, const char* name) {
        const Record* found = findById(pool, record.varint());
        return record.require(found != nullptr, name) ? found : nullptr;
    }

    Sections& in_;
    World& world_;
    LoadedUserData& userData_;
    FieldReader proxySlots_, contactSlots_; ///< Only if the file continues.
    SlotPlan bodyPlan_, fixturePlan_, jointPlan_, proxyPlan_, contactPlan_;
    Array<ByteReader> shapes_;
    AnyShape shapeRoom_;
    Array<bool> enabled_; ///< By body slot.
    Array<uint32_t> scratch_;
    uint64_t nextSerial_ = 0;
    size_t proxyCount_ = 0;
};

void SceneReader::readSettings() {
    FieldReader& reader = in_.settings;
    float units = 0.0f;
    reader.number("lengthUnitsPerMeter", units, Range::nonNegative);
    if (!reader.failed() && units != b2_lengthUnitsPerMeter)
        reader.fail(makeProblem(b2Status::unsupported,
                                "it was saved with b2_lengthUnitsPerMeter at %g, and here that is %g", double(units),
                                double(b2_lengthUnitsPerMeter)));
    listScene<WorldFields>(reader, world_.state);
    reader.require(world_.state.maxTranslation >= minTranslationCap, "maxTranslation");
    reader.require(world_.state.maxRotation >= minRotationCap, "maxRotation");
    if ((world_.state.corrections & ~uint32_t(b2_allCorrections)) != 0)
        reader.fail(makeProblem(b2Status::newerVersion, "it uses a correction that this release does not have"));
    if ((world_.state.rules & ~uint32_t(b2_box2d23Rules)) != 0)
        reader.fail(makeProblem(b2Status::newerVersion, "it uses a rule that this release does not have"));
    world_.state.forcesApplied.set(true); // It only saves clearing forces that are zero.
}

void SceneReader::readShapes() {
    const uint32_t count = in_.shapes.count(minShapeBytes);
    for (uint32_t i = 0; i < count; ++i) shapes_.push(in_.shapes.block());
}

void SceneReader::readBodies() {
    const uint32_t count = in_.bodies.count(minBodyBytes);
    bodyPlan_.prepare(in_.slots, world_.bodies, count, maxObjects);
    enabled_.assign(world_.bodies.size(), false);
    readRecords(in_.bodies, count, "a body", &SceneReader::readBody);
}

void SceneReader::readBody(FieldReader& record) {
    if (!beginObject(record, world_.bodies, bodyPlan_, userData_.bodies)) return;
    b2BodyDef def;
    def.enabled = false;
    const uint32_t index = createBody(world_, def);
    Body& body = world_.bodies.edit(index);
    listScene<BodyFields>(record, body);
    noteFeaturesOf(world_, body);
    record.require(body.isDynamic() || (body.mass == 0.0f && body.inertia == 0.0f), "mass");
    record.require(!body.isStatic() || !body.awake, "awake");
    enabled_[index] = std::exchange(body.enabled, false);
    if (body.awake) world_.awakeBodies.add(index);
    body.transform.q = rotationOf(body.angle);

    const b2Vec2 center = body.center, velocity = body.linearVelocity;
    setMass(world_, index, body.mass, body.localCenter, body.inertia);
    body.center = center;
    body.linearVelocity = velocity;
    body.resetSweep();
}

void SceneReader::readFixtures() {
    const uint32_t count = in_.fixtures.count(minFixtureBytes);
    fixturePlan_.prepare(in_.slots, world_.fixtures, count, maxObjects);
    uint32_t stated = 0;
    if (in_.continues) {
        stated = uint32_t(proxySlots_.take("count", in_.fileBytes / minBytesPerProxy));
        proxyPlan_.prepare(proxySlots_, world_.proxies, stated, maxObjects);
    }
    readRecords(in_.fixtures, count, "a fixture", &SceneReader::readFixture);
    proxySlots_.require(!in_.continues || proxyCount_ == stated, "count");
}

void SceneReader::readFixture(FieldReader& record) {
    if (!beginObject(record, world_.fixtures, fixturePlan_, userData_.fixtures)) return;
    const Body* body = readReference(record, world_.bodies, "body");
    const uint32_t shapeNumber = record.index("shape", shapes_.size());
    if (body == nullptr || record.failed()) return;
    ByteReader shapeBytes = shapes_[shapeNumber];
    b2FixtureDef def;
    def.density = 0.0f; // The body has its mass.
    def.shape = readShape(shapeBytes, shapeRoom_);
    if (def.shape == nullptr || !offerProxySlots(record, uint32_t(def.shape->GetChildCount()))) return;
    Fixture& fixture = world_.fixtures.edit(createFixture(world_, body->index(), def));
    listScene<FixtureFields>(record, fixture);
    noteFeaturesOf(world_, fixture);
}

bool SceneReader::offerProxySlots(FieldReader& record, uint32_t count) {
    proxyCount_ += count;
    if (proxyCount_ > maxObjects)
        return record.fail(makeProblem(b2Status::tooLarge, "it has more than %u fixtures and chain edges", maxObjects));
    if (!record.require(proxyCount_ <= in_.fileBytes / minBytesPerProxy, "number of edges")) return false;
    scratch_.clear();
    while (in_.continues && scratch_.size() < count) scratch_.push(proxySlots_.index("slot", maxObjects));
    while (!scratch_.empty())
        if (!proxyPlan_.offer(proxySlots_, world_.proxies, scratch_.pop())) return false;
    return true;
}

void SceneReader::readJoints() {
    const uint32_t count = in_.joints.count(minJointBytes);
    jointPlan_.prepare(in_.slots, world_.joints, count, JointEntry::maxCount);
    readRecords(in_.joints, count, "a joint", &SceneReader::readJoint);
}

/// Ties a gear to those of its joints that it still has.
void coupleGear(FieldReader& record, World& world, Joint& gear) {
    GearState& state = gear.state.gear;
    const bool working = state.joints[0].id != 0 && state.joints[1].id != 0;
    for (uint32_t side = 0; side < 2; ++side) {
        if (state.joints[side].id == 0) continue;
        const Joint* joint = findById(world.joints, state.joints[side].id);
        const bool fits = joint != nullptr && (joint->type == e_revoluteJoint || joint->type == e_prismaticJoint) &&
                          (joint->bodies[0] == gear.bodies[side] || joint->bodies[1] == gear.bodies[side]);
        if (!record.require(fits, "joint to couple") || joint == nullptr) return;
        if (working) gear.bodies[side + 2] = joint->bodies[joint->bodies[0] == gear.bodies[side] ? 1 : 0];
        state.listPositions[side] = world.lists.push(world.joints.edit(joint->index()).gears, 2 * gear.index() + side);
    }
}

void SceneReader::readJoint(FieldReader& record) {
    if (!beginObject(record, world_.joints, jointPlan_, userData_.joints)) return;
    const auto type = b2JointType(record.take("type", JointEntry::kindCount - 1));
    const Body* bodyA = readReference(record, world_.bodies, "bodyA");
    const Body* bodyB = readReference(record, world_.bodies, "bodyB");
    record.require(JointKinds::has(type), "type");
    if (record.failed() || bodyA == nullptr || bodyB == nullptr) return;

    Joint& joint = createBlankJoint(world_, type, *bodyA, *bodyB);
    listJoint(record, joint);
    noteFeaturesOf(world_, joint);
    if (type == e_revoluteJoint) joint.state.revolute.noteSpring();
    if (type == e_gearJoint) coupleGear(record, world_, joint);
}

void SceneReader::readCharacters() {
    if (in_.characters.hasEnded()) return;
    readRecords(in_.characters, in_.characters.count(minCharacterBytes), "a character", &SceneReader::readCharacter);
}

void SceneReader::readCharacter(FieldReader& record) {
    const Body* body = readReference(record, world_.bodies, "body");
    if (body == nullptr || !record.require(characterOf(world_, body->index()) == nullptr, "body")) return;
    listScene<CharacterFields>(record, attachCharacter(world_, *body));
}

void SceneReader::readContacts() {
    const uint32_t count = in_.contacts.count(minContactBytes);
    if (in_.continues) contactPlan_.prepare(contactSlots_, world_.contacts, count, ContactEntry::maxCount);
    for (uint32_t slot = 0; slot < world_.contacts.size(); ++slot) world_.pairs.construct(slot);
    if (count > ContactEntry::maxCount)
        in_.contacts.fail(makeProblem(b2Status::tooLarge, "it has more than %u contacts", ContactEntry::maxCount));
    readRecords(in_.contacts, count, "a contact", &SceneReader::readContact);
}

const Proxy* SceneReader::readProxy(FieldReader& record) {
    const Fixture* fixture = readReference(record, world_.fixtures, "fixture");
    if (fixture == nullptr) return nullptr;
    const uint32_t child = record.index("child", fixture->proxies.count);
    return record.require(enabled_[fixture->body], "fixture") ? &world_.proxies[world_.lists[fixture->proxies][child]]
                                                              : nullptr;
}

void SceneReader::readContact(FieldReader& record) {
    const Proxy *first = readProxy(record), *second = readProxy(record);
    if (first == nullptr || second == nullptr) return;
    const auto proxyA = uint32_t(first->proxyId), proxyB = uint32_t(second->proxyId);
    const bool anyDynamic = world_.bodies[first->body].isDynamic() || world_.bodies[second->body].isDynamic();
    if (!record.require(first->body != second->body && !world_.pairKeys.contains(pairKey(proxyA, proxyB)),
                        "pair of fixtures"))
        return;
    if (in_.continues && !contactPlan_.offer(contactSlots_, world_.contacts, contactSlots_.varint())) return;

    const uint64_t key = pairKey(proxyA, proxyB);
    if (canHaveContact(world_, *first, *second)) createContacts(world_, {&key, 1});
    const uint32_t index = world_.state.newestContact;
    const bool created =
        index != nullIndex && world_.pairs[index].proxyA == proxyA && world_.pairs[index].proxyB == proxyB;
    if (!record.require(created, "pair of fixtures")) return;
    if (!anyDynamic) { // Its sensor may have just stopped sensing all. See model/sensing.h.
        world_.use(Feature::sensesAll);
        reclassifyContact(world_, index);
    }
    listContact(record, world_.pairs.edit(index), world_.contacts.edit(index));
    world_.contacts.edit(index).touching = world_.pairs[index].has(Pair::touching);
}

} // namespace

void readScene(Sections& sections, World& world, LoadedUserData& userData) {
    SceneReader(sections, world, userData).run();
}

} // namespace manybox

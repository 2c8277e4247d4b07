// The stored fields of each record, listed once for writing, reading and comparing.
//
// The scene's lists are the file format for ever: append to one, never change or reorder it, raise
// worldFormat.revision, and let the reader keep the default if the record ends before it. The continuation's lists
// belong to one simulation version, and change freely with it. unit-test/bytes counts each record's members, so that
// none is forgotten here.
//
// `fields` is a FieldSink and the record const, or a FieldReader and the record mutable.
#pragma once

#include "model/angles.h"
#include "model/world.h"
#include "spatial/tree_outline.h"

#include <initializer_list>

namespace manybox {

/// What a stored float may be.
enum class Range : uint8_t {
    finite,
    number,      ///< Perhaps infinite.
    nonNegative, ///< Finite too.
    fraction,    ///< From 0, and below 1.
    bound,       ///< A coordinate: far inside SweptBounds::beyond.
    computed     ///< Anything: sums of forces and impulses can overflow, which the next step deals with.
};

/// Four letters that name a section.
struct Tag {
    const char* letters;
};

constexpr size_t tagBytes = 4;
constexpr Tag settingsTag{"WRLD"}, shapesTag{"SHPS"}, bodiesTag{"BODS"}, fixturesTag{"FIXS"}, jointsTag{"JNTS"},
    contactsTag{"CTCS"}, slotsTag{"SLTS"}, continuationTag{"CONT"}, editsTag{"EDIT"};

/// Leaves as many again before an id would overflow.
constexpr uint64_t maxSerial = uint64_t(1) << (63 - idIndexBits);

/// An interrupted step is finished with these iterations, so a file must not be able to ask for hours of them.
constexpr uint32_t maxStoredIterations = 10000;

/// Fixtures can share a long chain, so it takes this rule to keep the loader's memory in proportion to the file.
constexpr size_t minBytesPerProxy = 16;

// The scene.

template <class Fields, class State>
void listSettings(Fields& fields, State& state) {
    fields.vector("gravity", state.gravity, Range::finite);
    fields.flag("allowSleep", state.allowSleep);
    fields.flag("warmStarting", state.warmStarting);
    fields.flag("continuousPhysics", state.continuous);
    fields.flag("subStepping", state.subStepping);
    fields.flag("autoClearForces", state.autoClearForces);
    fields.whole("corrections", state.corrections, UINT32_MAX);
    fields.number("maxTranslation", state.maxTranslation, Range::nonNegative);
    fields.number("lastTimeStep", state.lastTimeStep, Range::nonNegative);
    fields.whole("bodyCostScale", state.bodyCost, UINT32_MAX);
    fields.whole("contactCostScale", state.contactCost, UINT32_MAX);
    fields.whole("jointCostScale", state.jointCost, UINT32_MAX);
    fields.whole("solveTaskCostThreshold", state.taskCostThreshold, UINT32_MAX);
    if (fields.hasEnded()) return;
    fields.number("maxRotation", state.maxRotation, Range::nonNegative);
}

template <class Fields, class BodyRecord>
void listBody(Fields& fields, BodyRecord& body) {
    fields.whole("type", body.type, b2_dynamicBody);
    fields.vector("position", body.transform.p, Range::bound);
    if constexpr (std::is_const_v<BodyRecord>) {
        fields.number("angle", angleOf(body), Range::finite);
    } else {
        fields.number("angle", body.angle, Range::finite);
    }
    fields.vector("worldCenter", body.center, Range::bound);
    fields.vector("linearVelocity", body.linearVelocity, Range::computed);
    fields.number("angularVelocity", body.angularVelocity, Range::computed);
    fields.vector("force", body.force, Range::computed);
    fields.number("torque", body.torque, Range::computed);
    fields.number("mass", body.mass, Range::nonNegative);
    fields.number("inertia", body.inertia, Range::nonNegative);
    fields.vector("localCenter", body.localCenter, Range::bound);
    fields.number("linearDamping", body.linearDamping, Range::number);
    fields.number("angularDamping", body.angularDamping, Range::number);
    fields.number("gravityScale", body.gravityScale, Range::finite);
    fields.flag("enabled", body.enabled);
    fields.flag("awake", body.awake);
    fields.flag("allowSleep", body.sleepAllowed);
    fields.flag("bullet", body.bullet);
    fields.flag("fixedRotation", body.fixedRotation);
    fields.number("sleepTime", body.sleepTime, Range::computed);
    if (fields.hasEnded()) return;
    fields.integer("turns", body.turns);
    if (body.turns != 0) fields.number("wrappedAngle", body.angle, Range::finite);
}

template <class Fields, class FixtureRecord>
void listFixture(Fields& fields, FixtureRecord& fixture) {
    fields.number("density", fixture.density, Range::nonNegative);
    fields.number("friction", fixture.friction, Range::nonNegative);
    fields.number("restitution", fixture.restitution, Range::finite);
    fields.number("restitutionThreshold", fixture.restitutionThreshold, Range::finite);
    fields.whole("categoryBits", fixture.filter.categoryBits, UINT16_MAX);
    fields.whole("maskBits", fixture.filter.maskBits, UINT16_MAX);
    fields.integer("groupIndex", fixture.filter.groupIndex);
    fields.flag("isSensor", fixture.sensor);
    fields.flag("thickShape", fixture.thick);
}

/// The joint's type must be set. Its own kind's fields are those of model/joints, in that order.
template <class Fields, class JointRecord>
void listJoint(Fields& fields, JointRecord& joint) {
    fields.flag("collideConnected", joint.collideConnected);
    forEachField(joint, [&](const char* name, auto& value, FieldRole role) {
        if (role == FieldRole::added && fields.hasEnded()) return;
        using Value = std::decay_t<decltype(value)>;
        [[maybe_unused]] const Range range = role == FieldRole::definition ? Range::finite : Range::computed;
        if constexpr (std::is_same_v<Value, bool>) {
            fields.flag(name, value);
        } else if constexpr (std::is_same_v<Value, float>) {
            fields.number(name, value, range);
        } else if constexpr (std::is_same_v<Value, b2Vec2>) {
            fields.vector(name, value, range);
        } else {
            fields.whole(name, value.id, UINT64_MAX);
        }
    });
}

template <class Fields, class Manifold>
void listManifold(Fields& fields, Manifold& manifold) {
    fields.whole("pointCount", manifold.pointCount, b2_maxManifoldPoints);
    if (manifold.pointCount <= 0) return;
    fields.whole("manifoldType", manifold.type, b2Manifold::e_faceB);
    fields.vector("localPoint", manifold.localPoint, Range::computed);
    fields.vector("localNormal", manifold.localNormal, Range::computed);
    for (int i = 0; i < manifold.pointCount && i < b2_maxManifoldPoints; ++i) {
        auto& point = manifold.points[i];
        fields.vector(i == 0 ? "points[0].localPoint" : "points[1].localPoint", point.localPoint, Range::computed);
        fields.number(i == 0 ? "points[0].normalImpulse" : "points[1].normalImpulse", point.normalImpulse,
                      Range::computed);
        fields.number(i == 0 ? "points[0].tangentImpulse" : "points[1].tangentImpulse", point.tangentImpulse,
                      Range::computed);
        for (auto* part : {&point.id.cf.indexA, &point.id.cf.indexB, &point.id.cf.typeA, &point.id.cf.typeB})
            fields.whole(i == 0 ? "points[0].id" : "points[1].id", *part, UINT8_MAX);
    }
}

/// The callbacks that are owed belong to the scene, because games count on an EndContact for each BeginContact.
template <class Fields, class PairRecord, class ContactRecord>
void listContact(Fields& fields, PairRecord& pair, ContactRecord& contact) {
    fields.flag("touching", pair, Pair::touching);
    fields.flag("enabled", pair, Pair::enabled);
    fields.flag("beginContactDue", pair, Pair::beginDue);
    fields.flag("endContactDue", pair, Pair::endDue);
    fields.flag("lastEndContactCalled", pair, Pair::farewellSaid);
    fields.number("friction", contact.friction, Range::computed);
    fields.number("restitution", contact.restitution, Range::finite);
    fields.number("restitutionThreshold", contact.restitutionThreshold, Range::finite);
    fields.number("tangentSpeed", contact.tangentSpeed, Range::finite);
    listManifold(fields, contact.manifold);
}

// The continuation.

template <class Fields, class State>
void listProgress(Fields& fields, State& state) {
    fields.whole("stepCount", state.stepCount, UINT32_MAX);
    fields.whole("progress", state.progress, uint32_t(Progress::paused));
    fields.whole("lastVelocityIterations", state.lastVelocityIterations, maxStoredIterations);
    fields.flag("blockSolve", state.blockSolve);
    fields.flag("bodiesFellAsleep", state.bodiesFellAsleep);
    fields.flag("boundsChanged", state.boundsChanged);
    fields.flag("hasSensors", state.hasSensors);
    fields.whole("steppedSerial", state.steppedSerial, maxSerial);
}

/// Only an awake body has one.
template <class Fields, class BodyRecord>
void listSweep(Fields& fields, BodyRecord& body) {
    fields.vector("sweepCenter", body.sweepCenter, Range::bound);
    fields.number("sweepAngle", body.sweepAngle, Range::finite);
    fields.number("sweepStart", body.sweepStart, Range::fraction);
}

template <class Fields, class Sum>
void listMassSum(Fields& fields, Sum& sum) {
    fields.vector("massSum.pivot", sum.pivot, Range::finite);
    for (auto* part : {&sum.mass, &sum.momentX, &sum.momentY, &sum.inertia, &sum.peakMass, &sum.peakInertia})
        fields.precise("massSum", *part);
}

template <class Fields, class WorldRecord, class ProxyRecord>
void listProxy(Fields& fields, WorldRecord& world, ProxyRecord& proxy) {
    const Range range = proxy.placed ? Range::bound : Range::computed;
    for (auto* corner : {&proxy.aabb.lowerBound, &proxy.aabb.upperBound}) fields.vector("aabb", *corner, range);
    for (auto* corner : {&proxy.fat.lowerBound, &proxy.fat.upperBound}) fields.vector("fatBox", *corner, range);
    if (!proxy.placed) return;
    const auto index = uint32_t(proxy.proxyId);
    fields.member("moved", world.movedProxies, index);
    fields.member("searching", world.searchingProxies, index);
    fields.member("dormant", world.dormantProxies, index);
}

template <class Fields, class Bounds>
void listSweptBounds(Fields& fields, Bounds& bounds) {
    fields.box("bounds.swept", bounds.swept, Range::bound);
    fields.box("bounds.end", bounds.end, Range::finite);
}

template <class Fields, class WorldRecord, class PairRecord>
void listPair(Fields& fields, WorldRecord& world, PairRecord& pair, uint32_t index) {
    fields.vector("seenCentroid", pair.seenCentroid, Range::computed);
    fields.number("seenRotation", pair.seenRotation.s, Range::computed);
    fields.number("seenRotation", pair.seenRotation.c, Range::computed);
    fields.number("slack", pair.slack, Range::computed);
    fields.number("separation", pair.separation, Range::computed);
    fields.whole("impactStep", pair.impactStep, UINT32_MAX);
    fields.whole("impactCount", pair.impactCount, UINT8_MAX);
    fields.flag("displaced", pair, Pair::displaced);
    fields.member("vetoed", world.vetoedContacts, index);
    fields.member("awake", world.awakeContacts, index);
    fields.member("postSolveDue", world.postSolveDue, index);
    fields.member("unsettled", world.unsettledContacts, index);
    fields.member("refilter", world.refilterContacts, index);
}

template <class Fields, class IslandRecord>
void listIsland(Fields& fields, IslandRecord& island) {
    fields.whole("cutCount", island.cutCount, UINT32_MAX);
    fields.whole("splitStep", island.splitStep, UINT32_MAX);
    fields.flag("mayHideSleepers", island.mayHideSleepers);
}

template <class Fields, class Outline>
void listTreeHeader(Fields& fields, Outline& outline) {
    fields.whole("lastItem", outline.lastItem, UINT32_MAX);
    fields.number("debt", outline.debt, Range::computed);
}

template <class Fields, class Node>
void listTreeNode(Fields& fields, Node& node, uint32_t proxySlots) {
    fields.whole("childCount", node.count, 4);
    for (uint32_t slot = 0; slot < node.count; ++slot) fields.indexOrNull("child", node.items[slot], proxySlots);
    fields.number("builtPerimeter", node.builtPerimeter, Range::computed);
    fields.flag("touched", node.touched);
}

template <class Fields, class Report>
void listImpactReport(Fields& fields, Report& report, uint32_t contactSlots) {
    fields.indexOrNull("contact", report.contact, contactSlots);
    fields.whole("count", report.impulse.count, b2_maxManifoldPoints);
    for (auto& impulse : report.impulse.normalImpulses) fields.number("normalImpulse", impulse, Range::computed);
    for (auto& impulse : report.impulse.tangentImpulses) fields.number("tangentImpulse", impulse, Range::computed);
}

} // namespace manybox

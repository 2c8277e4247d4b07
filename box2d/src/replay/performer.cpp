// The performer's calls and callback sites.
#include "replay/performer.h"

#include "replay/call_index.h"
#include "step/step.h"

#include <algorithm>
#include <tuple>

namespace manybox {
namespace {

auto subjectKeyOf(const SiteName& name) {
    return std::tie(name.kind, name.subject.fixtureA, name.subject.fixtureB, name.subject.childA, name.subject.childB);
}

bool comesBefore(const SiteName& a, const SiteName& b) {
    return subjectKeyOf(a) != subjectKeyOf(b) ? subjectKeyOf(a) < subjectKeyOf(b) : a.moment < b.moment;
}

bool isAboutFilter(uint32_t kind) { return CallbackSite::pairSweep <= kind && kind <= CallbackSite::filter; }

} // namespace

Performer::Performer(b2World& handle, World* const& world, const Script& script, GameSnapshots& snapshots,
                     const b2ReplayLimits& limits)
    : Observer(false), listeners(world), handle_(handle), world_(world), script_(script), snapshots_(snapshots),
      limits_(limits) {}

void Performer::fail(const Problem& cause) {
    if (!problem) problem = cause;
}

uint32_t Performer::perform(uint32_t position, bool heard) {
    // An allocation that fails throws past the code that would put these back.
    struct Aftermath {
        Performer& performer;
        HeldError* sink;
        ~Aftermath() {
            holdErrors(sink);
            performer.listeners.uninstall();
        }
    } const aftermath{*this, holdErrors(nullptr)};
    listeners.install(heard, false, false);
    position_ = position;
    heard_ = heard;
    cues_.clear();
    act_ = nullptr;
    stepping_ = false;
    moment_ = 0;
    return performCall(position, noSite);
}

uint32_t Performer::performCall(uint32_t position, uint32_t siteKind) {
    const Record record = script_.recordAt(position);
    const Call& call = *findCall(record.opcode);
    if (!mayStand(call.place, siteKind))
        fail(makeProblem(b2Status::corrupt, "%s is recorded where it cannot happen", call.name));

    Act current{cues_.size(), act_, {}};
    const uint32_t end = gatherCues(record.end);
    if (problem) return end;
    if (siteKind == noSite && !cues_.empty()) {
        listeners.uninstall();
        listeners.install(heard_, true, std::any_of(cues_.begin(), cues_.end(), [](const Cue& cue) {
                              return isAboutFilter(cue.name.kind);
                          }));
    }

    HeldError refusal;
    HeldError* const outerSink = holdErrors(&refusal);
    act_ = &current;
    guardMemory(call.name, [&] { act(record); });
    act_ = &current; // an inner call may have been unwound
    if (std::exchange(escaped_, false) && siteKind == noSite && stepping_) leaveStep(*world_, thrown_);
    holdErrors(outerSink);
    judge(call, refusal);
    followMissedCues();
    act_ = current.outer;
    cues_.resize(current.firstCue);
    return end;
}

/// Apart, so that no local lives across the jump.
MANYBOX_NOINLINE void Performer::act(const Record& record) {
    if (cues_.size() == act_->firstCue) return dispatch(record);
    if (setjmp(act_->exit) == 0) dispatch(record); // NOLINT(cert-err52-cpp): it repeats the game's own jump
}

uint32_t Performer::gatherCues(uint32_t position) {
    const uint32_t first = cues_.size();
    while (true) {
        const Record record = script_.recordAt(script_.skipNotes(position));
        if (record.opcode != mark::enter) break;
        Cue cue{{}, record.end, false};
        ByteReader reader(record.data, record.size, problem);
        ArgumentReader fields(reader);
        transfer(fields, "", cue.name);
        if (cue.name.kind < CallbackSite::kindCount) {
            cues_.push(cue);
        } else if (script_.info.minorVersion <= recordingFormat.revision) {
            reader.fail("a callback is of an unknown kind");
        }
        position = script_.skipSite(record.end);
    }
    std::sort(cues_.begin() + first, cues_.end(), [](const Cue& a, const Cue& b) {
        return comesBefore(a.name, b.name) || (!comesBefore(b.name, a.name) && a.position < b.position);
    });
    return position;
}

/// A step may report bodies that overflowed, as it did to the game. Any other call was recorded because it succeeded.
void Performer::judge(const Call& call, const HeldError& refusal) {
    if (refusal.status == b2Status::ok || refusal.status == b2Status::overflow) return;
    const bool isLoad = call.opcode == opcodeOf<&Playback::loadWorld>;
    const bool isLimit = refusal.status == b2Status::outOfMemory || refusal.status == b2Status::tooLarge;
    if (lenient && !isLoad && !isLimit) return;
    const bool keepsStatus = isLimit || refusal.status == b2Status::newerVersion;
    fail(makeProblem(keepsStatus ? refusal.status : b2Status::corrupt, "%s was refused: %s", call.name,
                     refusal.message));
}

bool Performer::mayStand(Place place, uint32_t siteKind) const {
    switch (place) {
    case Place::game: return !isImmediate(siteKind) && !isEnginesOwn(siteKind);
    case Place::outermost: return siteKind == noSite;
    case Place::contactEdit: return !isEnginesOwn(siteKind);
    case Place::shapeCommit:
        return siteKind == CallbackSite::shapeEdits || (world_->lock == Lock::open && mayStand(Place::game, siteKind));
    case Place::filter: return siteKind == CallbackSite::filter;
    case Place::weighing: return siteKind == CallbackSite::weighing;
    case Place::massSums: return siteKind == CallbackSite::massSums;
    }
    return false;
}

Performer::Cue* Performer::findCue(const CallbackSite& site) {
    if (act_ == nullptr || cues_.size() == act_->firstCue || problem) return nullptr;
    const SiteName name = nameOf(*world_, site, lenient ? 0 : moment_);
    Cue* cue = std::partition_point(cues_.begin() + act_->firstCue, cues_.end(),
                                    [&](const Cue& one) { return comesBefore(one.name, name); });
    for (; cue != cues_.end() && subjectKeyOf(cue->name) == subjectKeyOf(name); ++cue)
        if (!cue->taken) return lenient || cue->name.moment == moment_ ? cue : nullptr;
    return nullptr;
}

void Performer::follow(Cue& cue, bool mayEscape) {
    cue.taken = true;
    const uint32_t kind = cue.name.kind; // the cues move as inner calls add theirs
    uint32_t position = script_.skipNotes(cue.position);
    for (; !problem; position = script_.skipNotes(position)) {
        const Record record = script_.recordAt(position);
        if (record.opcode == mark::leave) return;
        if (record.opcode == mark::escape) {
            thrown_ = ByteReader(record.data, record.size, problem).boolean();
            if (!mayEscape || isEnginesOwn(kind)) return;
            escaped_ = true;
            std::longjmp(act_->exit, 1); // NOLINT(cert-err52-cpp): a callback has no destructor of ours pending
        }
        position = performCall(position, kind);
    }
}

void Performer::followMissedCues() {
    const uint32_t first = act_->firstCue;
    const Cue* end = std::remove_if(cues_.begin() + first, cues_.end(), [](const Cue& cue) { return cue.taken; });
    cues_.resize(uint32_t(end - cues_.begin()));
    std::sort(cues_.begin() + first, cues_.end(), [](const Cue& a, const Cue& b) { return a.position < b.position; });
    for (uint32_t cue = first; cue < cues_.size() && !problem; ++cue) {
        differs = lenient = true;
        follow(cues_[cue], false);
    }
}

bool Performer::leave(const CallbackSite& site, uint32_t /*ticket*/, bool answer) {
    if (site.kind == CallbackSite::filter) answer_.reset();
    if (Cue* cue = findCue(site)) follow(*cue, true);
    return site.kind == CallbackSite::filter ? answer_.value_or(masksAllow(*world_, site)) : answer;
}

bool Performer::weigh(const Fixture& fixture, bool /*edited*/, MassPart& part) {
    Cue* cue = findCue({CallbackSite::weighing, fixture.index()});
    if (cue == nullptr) return false;
    part_ = part;
    follow(*cue, false);
    part = part_;
    return true;
}

void Performer::checkFrame(const Record& record) {
    if (ByteReader(record.data, record.size, problem).u64() != hash_.finish(*world_)) differs = true;
}

void Performer::prepareForJump() {
    if (world_->lock != Lock::open) leaveStep(*world_, true);
    hash_.clear();
    problem = {};
}

} // namespace manybox

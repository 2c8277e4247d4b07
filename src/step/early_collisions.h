// The manifolds of a lone body's impact, found by a worker while the calling thread has to set the impact up.
//
// A listener must hear of impacts in order of time, and may change what the next one meets. So workers write nothing
// to the contacts. The calling thread takes a manifold from here in place of computing it, unless the game has changed
// something since, and the result is the same either way.
#pragma once

#include "geometry/manifold.h"
#include "step/impact_survey.h"

namespace manybox {

class EarlyCollisions {
public:
    /// For the earliest impact of a lone body. Threads may call it for distinct bodies, each of which it winds back and
    /// restores. World::changedByGame must have been cleared.
    void find(World& world, const SurveyedImpact& impact);

    /// Null if the contact's was not found, or may no longer hold.
    Collision* of(const World& world, uint32_t contact);

private:
    struct Found {
        uint32_t contact;

        /// Of its last manifold, on which a seam's depends, and which the game can edit in place.
        uint32_t oldChecksum;
        Collision collision;
    };

    bool collide(const World& world, uint32_t contact, float time);

    uint32_t count_;
    Found found_[Shortlist::capacity];
};

} // namespace manybox

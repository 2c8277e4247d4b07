// Checks that the interpolator and the steppers share. See api/world_checks.h.
#pragma once

#include "api/world_checks.h"

#include <box2d/b2_interpolator.h>

#include <type_traits>

namespace manybox {

/// By reference, since a value that is not in the enumeration may not be loaded as one.
template <class Enum>
bool checkChoice(const char* call, const char* name, const Enum& value, Enum last, const char* type) {
    std::underlying_type_t<Enum> number = 0;
    std::memcpy(&number, &value, sizeof number);
    if (uint32_t(number) <= uint32_t(last)) return true;
    reportError(b2Status::invalidArgument, call, "%s is %d, which is not a %s", name, int(number), type);
    return false;
}

inline bool checkSmoothing(const char* call, const b2Smoothing& smoothing) {
    return checkChoice(call, "smoothing", smoothing, b2Smoothing::none, "b2Smoothing");
}

inline b2Transform identityPose() {
    b2Transform pose;
    pose.SetIdentity();
    return pose;
}

inline b2Transform refuseBodyId(const char* call, uint64_t id) {
    reportError(b2Status::invalidArgument, call, "there is no pose for the id %llu: ask Contains first",
                static_cast<unsigned long long>(id));
    return identityPose();
}

} // namespace manybox

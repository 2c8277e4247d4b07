// What all setters of joints do: check the call and the value, write through edit(), and wake if the value changed.
#pragma once

#include "api/joints/access.h"
#include "api/joints/definitions.h"
#include "record/hooks.h"

namespace manybox {

enum class Wake : uint8_t { nobody, bodyB, both };

/// One call of a setter. Fields are named by const references into the joint's state.
class Setter {
public:
    /// Reports if the joint may not be changed, and then everything else does nothing.
    Setter(const char* call, const b2Joint* joint, b2JointType type);

    /// Whether the call is allowed and the value is. If so, the value to store is put in `taken`.
    bool accepts(const char* name, float value, Allowed allowed, float& taken) const;

    // The setters that return a bool say whether the call was allowed, and so is to be recorded.
    bool set(const float& field, const char* name, float value, Allowed allowed, Wake wake = Wake::nobody) const;
    bool set(const b2Vec2& field, const char* name, b2Vec2 value, Wake wake) const;

    /// For a value that is derived from one that `accepts` has taken.
    void store(const float& field, float value) const;

    bool enableMotor(const Drive& drive, bool flag) const;
    bool enableLimit(const Drive& drive, bool flag) const;
    bool setLimits(const Drive& drive, float lower, float upper) const;

    /// The write barrier. Only after `accepts`.
    template <class Field>
    Field& edit(const Field& field) const {
        joint_.world->joints.edit(joint_.index());
        return const_cast<Field&>(field);
    }

private:
    /// Returns whether the value was new.
    template <class Field>
    bool change(const Field& field, Field value, Wake wake) const;

    const char* call_;
    const Joint& joint_;
    bool editable_;
};

} // namespace manybox

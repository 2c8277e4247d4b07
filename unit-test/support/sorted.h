// For comparing lists whose order is not promised.
#pragma once

#include <algorithm>
#include <vector>

namespace manybox {

template <class T>
std::vector<T> sorted(std::vector<T> values) {
    std::sort(values.begin(), values.end());
    return values;
}

} // namespace manybox

#pragma once

namespace tumbler {

/// In a view: the entity need not have a T, and the loop is given a `T*` that is null if it has none.
template <class T>
struct Optional {};

/// As a system's parameter: skip the entities that have a T.
template <class T>
struct Without {};

}  // namespace tumbler

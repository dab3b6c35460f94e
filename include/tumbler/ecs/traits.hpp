#pragma once

#include <type_traits>

namespace tumbler {

/// Whether Clone and prefabs may copy a T. Specialise it as false for a type that only claims to be
/// copyable, such as one that holds a vector of unique_ptr.
template <class T>
struct IsCloneable : std::is_copy_constructible<T> {};

/// Whether a snapshot may copy a cloneable T by assignment, which reuses its buffers. Specialise it as false
/// for a type that only claims to allow that, such as one that holds a vector of structs with const members.
template <class T>
struct IsAssignable : std::is_copy_assignable<T> {};

/// True: a T lies in the page, beside its neighbours' T, and loops over it can be vectorised.
/// False: the page holds a 4-byte index into a slab, which saves memory when few entities have a T.
/// A specialisation must be visible wherever the type is used as a component.
template <class T>
struct StoredInPage : std::bool_constant<sizeof(T) <= 32> {};

}  // namespace tumbler

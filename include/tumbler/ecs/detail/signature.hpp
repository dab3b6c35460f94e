#pragma once

// Reads a function system's parameters, and refuses in plain words those that make no sense or would race.

#include <type_traits>

#include "tumbler/ecs/detail/parameter.hpp"

namespace tumbler::detail {

template <bool IsMutable, class... Params>
struct Signature {
  using Parameters = TypeList<Params...>;
  static constexpr bool kIsKnown = true;
  static constexpr bool kIsMutable = IsMutable;

  template <Role Wanted>
  static constexpr bool kHas = ((Parameter<Params>::kRole == Wanted) || ...);
  static constexpr bool kIsPerEntity = kHas<Role::Component> || kHas<Role::Entity> || kHas<Role::Exclusion>;

  template <Role Wanted>
  static constexpr bool kWrites = ((Parameter<Params>::kRole == Wanted && Parameter<Params>::kWrites) || ...);

  template <Role Wanted, class T>
  static constexpr std::size_t kUses = (std::size_t{0} + ... +
                                        std::size_t{Parameter<Params>::kRole == Wanted &&
                                                    std::is_same_v<typename Parameter<Params>::Type, T>});

  static constexpr bool kRepeatsComponent =
      ((kUses<Role::Component, typename Parameter<Params>::Type> > 1) || ...);

  static constexpr bool kLooksUpWhatItWrites =
      ((Parameter<Params>::kRole == Role::Component && Parameter<Params>::kWrites &&
        kUses<Role::Lookup, typename Parameter<Params>::Type> != 0) ||
       ...);
};

template <class Fn>
struct SignatureOfCallable {
  static constexpr bool kIsKnown = false;
};
template <class Fn>
  requires requires { &Fn::operator(); }
struct SignatureOfCallable<Fn> : SignatureOfCallable<decltype(&Fn::operator())> {};
template <class Result, class... Params, bool NoExcept>
struct SignatureOfCallable<Result (*)(Params...) noexcept(NoExcept)> : Signature<false, Params...> {};
template <class Result, class Class, class... Params, bool NoExcept>
struct SignatureOfCallable<Result (Class::*)(Params...) const noexcept(NoExcept)>
    : Signature<false, Params...> {};
template <class Result, class Class, class... Params, bool NoExcept>
struct SignatureOfCallable<Result (Class::*)(Params...) noexcept(NoExcept)> : Signature<true, Params...> {};

/// Gives at most one error.
template <class Fn, bool IsParallel>
constexpr bool CheckSystem() {
  using S = SignatureOfCallable<Fn>;
  constexpr bool kNo = !std::is_same_v<Fn, Fn>;
  if constexpr (!S::kIsKnown) {
    static_assert(kNo,
                  "tumbler: a system is a function whose parameters are its query, so each needs a written "
                  "type, not auto");
  } else if constexpr (S::template kHas<Role::Invalid>) {
    static_assert(kNo,
                  "tumbler: a system takes a component as T&, const T& or T*, the step as DeltaTime, and "
                  "Commands and World by reference");
  } else if constexpr (S::kRepeatsComponent) {
    static_assert(kNo, "tumbler: a system takes each component once");
  } else if constexpr (IsParallel && S::template kHas<Role::World>) {
    static_assert(
        kNo, "tumbler: a parallel system cannot take the World; use Commands, Res and Lookup, or AddSystem");
  } else if constexpr (IsParallel && S::kIsPerEntity && S::template kWrites<Role::Resource>) {
    static_assert(kNo,
                  "tumbler: the threads of a parallel system would race on Res<T>; take Res<const T>, or use "
                  "AddSystem");
  } else if constexpr (IsParallel && S::kIsPerEntity && S::template kWrites<Role::Lookup>) {
    static_assert(kNo,
                  "tumbler: the threads of a parallel system would race on Lookup<T>; take Lookup<const T>, "
                  "or use AddSystem");
  } else if constexpr (IsParallel && S::kLooksUpWhatItWrites) {
    static_assert(kNo,
                  "tumbler: a parallel system that writes a component would race with its own Lookup of it; "
                  "use AddSystem");
  } else if constexpr (IsParallel && S::kIsPerEntity && S::kIsMutable) {
    static_assert(kNo,
                  "tumbler: the threads of a parallel system would race on the captures of a mutable "
                  "function; use AddSystem");
  } else {
    return true;
  }
  return false;
}

}  // namespace tumbler::detail

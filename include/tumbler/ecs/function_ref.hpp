#pragma once

#include <type_traits>
#include <utility>

namespace tumbler {

template <class Signature>
class FunctionRef;

/// Refers to a callable without owning it or allocating. Meant for parameters: the callable must outlive it.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Fn>
    requires(!std::is_same_v<Fn, FunctionRef> && std::is_invocable_r_v<Result, const Fn&, Args...>)
  FunctionRef(const Fn& fn)
      : m_callable(&fn), m_call([](const void* callable, Args... args) -> Result {
          return static_cast<Result>((*static_cast<const Fn*>(callable))(std::forward<Args>(args)...));
        }) {}

  Result operator()(Args... args) const { return m_call(m_callable, std::forward<Args>(args)...); }

 private:
  const void* m_callable;
  Result (*m_call)(const void*, Args...);
};

}  // namespace tumbler

#pragma once

namespace tumbler::detail {

/// Runs an action when the scope ends, unless dismissed. Undoing through this rather than `catch` keeps
/// the headers valid under -fno-exceptions.
template <class Action>
class OnExit {
 public:
  explicit OnExit(Action action) : m_action(action) {}
  OnExit(const OnExit&) = delete;
  OnExit& operator=(const OnExit&) = delete;
  ~OnExit() {
    if (m_armed) m_action();
  }

  void Dismiss() { m_armed = false; }

 private:
  Action m_action;
  bool m_armed = true;
};

}  // namespace tumbler::detail

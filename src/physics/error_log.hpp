#pragma once

#include <string_view>
#include <vector>

#include <tumbler/physics/physics_system.hpp>

namespace tumbler::detail {

/// What is wrong now. Whatever failed is tried again at each step, so the list is made anew each time.
class ErrorLog {
 public:
  void Begin();
  void Add(const World& world, EntityID entity, std::string_view cause);
  /// Ends the list, and returns the errors that the one before did not have.
  std::vector<PhysicsError> End();

  /// Runs `work`, and lists any Error that it throws. False if it did.
  template <class Work>
  bool Try(const World& world, EntityID entity, Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      Add(world, entity, error.what());
      return false;
    }
  }

  [[nodiscard]] const std::vector<PhysicsError>& GetErrors() const { return m_errors; }

 private:
  std::vector<PhysicsError> m_errors;
  std::vector<PhysicsError> m_previous;
};

}  // namespace tumbler::detail

#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

#include <tumbler/ecs/world.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler::detail {

/// What is wrong now. Whatever failed is tried again at each update, so the list is made anew each time.
class ErrorLog {
 public:
  /// When an error that has been reported counts as new again.
  enum class Repeat {
    AfterMending,
    Never,  ///< For faults that come and go, as a patrol meets its bad waypoint once a lap.
  };

  /// `subject` stands for the entity in errors that have none.
  ErrorLog(const char* subject, Repeat repeat) : m_subject(subject), m_repeat(repeat) {}

  void Begin() { m_errors.clear(); }
  void Add(const World& world, EntityID entity, std::string_view cause);
  void Add(const ErrorLog& other);
  /// Ends the list, and returns the errors that are new.
  std::vector<EntityError> End(const World& world);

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

  [[nodiscard]] const std::vector<EntityError>& GetErrors() const { return m_errors; }

 private:
  const char* m_subject;
  Repeat m_repeat;
  std::vector<EntityError> m_errors;
  std::set<EntityError> m_reported;
};

void ReportErrors(std::span<const EntityError> errors, const ErrorHandler& handler);

}  // namespace tumbler::detail

#pragma once

#include <string>

namespace tumbler {

/// What people and scene files call an entity. Names need not be unique.
struct NameComponent {
  std::string name;
};

}  // namespace tumbler

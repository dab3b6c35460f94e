#pragma once

#include <string>
#include <utility>

#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// The event by which systems get a T that was given to LocalInput::SendCommand.
template <class T>
struct PlayerCommand {
  int player = 0;
  T command{};
};

/// Registers T as a command: something that a player does and that is no action, such as a dialogue choice.
/// Describe its fields on the result.
template <class T>
TypeBuilder<T> AddCommand(Schema& schema, std::string name) {
  schema.AddEvent<PlayerCommand<T>>("PlayerCommand<" + name + ">")
      .Field("player", &PlayerCommand<T>::player)
      .Field("command", &PlayerCommand<T>::command);
  return schema.AddStruct<T>(std::move(name));
}

}  // namespace tumbler

#include <tumbler/state/input_tape.hpp>

namespace tumbler {

InputTape::InputTape(std::size_t capacity) : m_entries(capacity) {
  if (capacity == 0) throw Error("InputTape: the capacity must be 1 or more");
}

InputTape& InputTape::Of(World& world) {
  auto* tape = world.TryGetResource<InputTape>();
  return tape != nullptr ? *tape : world.SetResource<InputTape>();
}

void InputTape::Supply(std::uint64_t tick, AnyValue record) {
  if (tick == 0) throw Error("InputTape::Supply: ticks count from 1");
  if (!record.HasValue()) throw Error("InputTape::Supply: the record is empty");
  m_entries[tick % m_entries.size()] = {tick, true, std::move(record)};
}

const AnyValue* InputTape::Find(std::uint64_t tick) const {
  const Entry& entry = m_entries[tick % m_entries.size()];
  return tick != 0 && entry.tick == tick ? &entry.record : nullptr;
}

void InputTape::Clear() {
  for (Entry& entry : m_entries) entry.tick = 0;
}

}  // namespace tumbler

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tumbler/ecs/world.hpp>

namespace tumbler {

/// The input that recent ticks were given, so that a tick simulated again is given the same. It is a
/// resource, but no part of the state: it stays as it is when the world is rewound.
class InputTape {
 public:
  static constexpr std::size_t kDefaultCapacity = 600;

  /// Remembers `capacity` ticks. Throws Error if that is zero.
  explicit InputTape(std::size_t capacity = kDefaultCapacity);

  /// The world's tape, made if it has none.
  static InputTape& Of(World& world);

  /// Says what a tick is to be given when it next runs, in place of the devices or of what it had before.
  /// This is how a replay or a peer puts in its input. Ticks count from 1.
  void Supply(std::uint64_t tick, AnyValue record);

  /// What a tick was given or is to be given, or null.
  [[nodiscard]] const AnyValue* Find(std::uint64_t tick) const;

  void Clear();

  /// Brings `record` up to date for the tick that is running. If the tick is new, sample() writes it from the
  /// devices; if it is being simulated again it gets what it had. A supplied record replaces either.
  template <class Record, class Fn>
  void Take(const World& world, Record& record, const Fn& sample) {
    const std::uint64_t tick = world.GetRunningTick();
    if (tick == 0) return sample();
    Entry& entry = m_entries[tick % m_entries.size()];
    Record* kept = entry.record.TryGet<Record>();
    const bool isKnown = kept != nullptr && entry.tick == tick;
    const bool isRepeated = isKnown && world.IsResimulating();
    if (!isRepeated) sample();
    if (isRepeated || (isKnown && entry.isSupplied)) {
      record = *kept;
    } else if (kept != nullptr) {
      *kept = record;
    } else {
      entry.record = AnyValue::Make<Record>(record);
    }
    entry.tick = tick;
    entry.isSupplied = false;
  }

 private:
  struct Entry {
    std::uint64_t tick = 0;
    bool isSupplied = false;
    AnyValue record;
  };

  std::vector<Entry> m_entries;
};

}  // namespace tumbler

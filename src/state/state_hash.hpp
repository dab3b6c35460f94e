#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "coverage.hpp"
#include "value_plan.hpp"

struct XXH3_state_s;

namespace tumbler::detail {

/// The parts of a state that are not values, as the hash sees them. Comparisons use the same bytes.
class FormWriter {
 public:
  /// Which runs there are and the set that owns each, which decide the next ids.
  void WriteRuns(ByteWriter& out, const EntityImage& entities, const Schema& schema);
  /// How many events are pending, how old they are and who has read which.
  void WriteReaders(ByteWriter& out, const QueueImage& queue);
  static void WriteDisabledSystems(ByteWriter& out, const std::vector<SystemImage>& systems);

 private:
  std::vector<std::string_view> m_names;
  std::vector<const ReaderImage*> m_readers;
};

/// Hashes a world where it lies.
class StateHasher {
 public:
  StateHasher();

  /// `outline` is of the world as it is now.
  [[nodiscard]] std::uint64_t Hash(const World& world, const SnapshotData& outline, const Schema& schema,
                                   ValuePlans& plans);

 private:
  void AddPool(const Pool& pool, const PoolImage& image, const ValuePlan& plan);
  void AddQueue(const EventQueue& queue, const QueueImage& image, const ValuePlan* plan);
  void AddValues(const ValuePlan& plan, const void* values, std::size_t count);
  void AddBytes(const void* bytes, std::size_t size);
  void Flush();

  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> m_state;
  std::string m_buffer;  ///< Gathers small pieces, since each call into xxHash has a price.
  ByteWriter m_out{m_buffer};
  Coverage m_coverage;
  FormWriter m_form;
};

/// A Change has no description, being the library's own.
void WriteChange(ByteWriter& out, const void* change);

}  // namespace tumbler::detail

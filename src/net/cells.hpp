#pragma once

// Replicated values are flattened into cells: one whole number for each number, length, entity, or eight
// bytes of text. A delta then needs to know nothing of types.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/bytes.hpp>

namespace tumbler::detail::net {

using Cells = std::vector<std::uint64_t>;
using CellSpan = std::span<const std::uint64_t>;

enum class CellKind : std::uint8_t { Exact, Rounded, Entity };

/// Cells of a client's own, with what is needed to compare them with the server's.
struct LocalCells {
  Cells cells;
  std::vector<CellKind> kinds;
};

enum class Fields {
  Replicated,  ///< Each to its precision.
  Saved,       ///< Exactly.
};

using EntityMapper = std::function<EntityID(EntityID)>;

[[nodiscard]] std::uint64_t PackEntity(EntityID entity);
[[nodiscard]] EntityID UnpackEntity(std::uint64_t cell);

/// Turns values into cells and back. Assets go by their paths from the root.
class CellCodec {
 public:
  explicit CellCodec(std::filesystem::path root) : m_root(std::move(root)) {}

  /// Appends to `cells`, and to `kinds` if it is given.
  void Write(const ValueType& type, const void* value, Fields fields, Cells& cells,
             std::vector<CellKind>* kinds = nullptr);
  /// Leaves alone a float that is within a step. Throws Error unless the cells are just one such value.
  void Read(const ValueType& type, void* value, Fields fields, CellSpan cells, const EntityMapper& toLocal);

 private:
  class Writer;
  class Reader;
  using Names = std::map<std::string, std::string, std::less<>>;

  std::filesystem::path m_root;
  Names m_sentNames;
};

/// Whether they are the same, to within so many steps of each rounded cell. A dead entity counts as none.
[[nodiscard]] bool Matches(const World& world, const LocalCells& local, CellSpan server,
                           const EntityMapper& toLocal, std::uint64_t steps);

/// The cells that differ from the baseline's, which has zeros past its end.
void WriteDelta(ByteWriter& out, CellSpan baseline, CellSpan cells);
[[nodiscard]] Cells ReadDelta(ByteReader& in, CellSpan baseline);

}  // namespace tumbler::detail::net

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/state/bytes.hpp>

namespace tumbler {

/// Simulated state that lies outside components and resources, such as a physics engine's.
struct Subsystem {
  std::string tag;            ///< Names its block, in files too.
  std::uint32_t version = 1;  ///< Raise it when the block's layout changes.
  /// The bytes are hashed, so equal states must give equal bytes: no padding and no addresses.
  std::function<void(ByteWriter&)> save{};
  /// Runs when the world has been restored, and must read the whole block.
  std::function<void(ByteReader&)> restore{};
  /// Optional: makes the state anew from the world. With it, a block that is absent, or is from another
  /// version of the subsystem or the simulation, is dropped. Without it, an absent block or another layout is
  /// an error.
  std::function<void()> rebuild{};
};

struct FrozenBlock {
  std::string tag;
  std::uint32_t version = 1;
  std::string bytes;
};

/// Copies the state of subsystems to tagged blocks and back. It does not pause the game.
class FreezeSystem {
 public:
  /// Throws Error if the tag is empty or taken, or `save` or `restore` is missing.
  void Register(Subsystem subsystem);
  bool Unregister(std::string_view tag);
  /// Null if there is none.
  [[nodiscard]] const Subsystem* Find(std::string_view tag) const;
  [[nodiscard]] bool IsEmpty() const { return m_subsystems.empty(); }

  /// One block a subsystem, in order of tag. Reuses the blocks' memory.
  void Freeze(std::vector<FrozenBlock>& blocks) const;

  /// Throws Error, naming the tag, if Thaw could not use these blocks.
  void Check(std::span<const FrozenBlock> blocks) const;

  /// Checks the blocks, and then restores or rebuilds each subsystem, in order of tag.
  void Thaw(std::span<const FrozenBlock> blocks) const;

 private:
  std::vector<Subsystem> m_subsystems;
};

}  // namespace tumbler

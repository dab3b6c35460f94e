#pragma once

// What the fuzzers share. Any input may be refused with Error; a crash, a hang, another exception or a broken
// Require is a finding.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <tumbler/game.hpp>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace tumbler::test {

inline constexpr std::uint64_t kFuzzSizeLimit = std::uint64_t{8} << 20;

inline std::string_view ToText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void Require(bool condition, const char* promise) {
  if (condition) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

struct FuzzedGame : Game {
  FuzzedGame() {
    SetThreadCount(1);
    GetState().SetSizeLimit(kFuzzSizeLimit);
    // It would open whatever path the input names.
    GetSystems().RemoveSystem("AreaStreamingSystem");
    GetPhysics().SetLimits({.maxBodies = 1024, .maxContacts = 1024});
    GetPhysics().SetErrorHandler([](const EntityError&) {});
  }

  /// Whether `open` accepts the input. If it does not, it must have changed nothing.
  template <class Fn>
  bool Accepts(const Fn& open) {
    const std::uint64_t before = GetStateHash();
    try {
      open();
      return true;
    } catch (const Error&) {
      Require(GetStateHash() == before, "refused input changes nothing");
      return false;
    }
  }

  /// Whatever was accepted must simulate without harm, and must save and load.
  void Exercise() {
    try {
      for (int tick = 0; tick < 3; ++tick) Tick();
    } catch (const Error&) {
      return;
    }
    GetState().SetSizeLimit(kDefaultSizeLimit);
    const std::uint64_t hash = GetStateHash();
    GetState().LoadFromBytes(GetState().SaveToBytes());
    Require(GetStateHash() == hash, "a save loads as what was saved");
  }
};

/// Mostly alters the unpacked body and packs it again, since the checksums would stop anything else early.
inline std::size_t MutateArchive(ArchiveKind kind, std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                 unsigned seed) {
  try {
    if (seed % 16 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    Archive archive = UnpackArchive(ToText(data, size), kind, kFuzzSizeLimit);
    if (seed % 64 == 1)
      archive.header.simulationVersion = seed % 128 == 1 ? "other" : Game().GetState().GetSimulationVersion();
    const std::size_t length = archive.body.size();
    // Mostly no longer than it was: a byte more or less puts all that follows out of step.
    archive.body.resize(length + (seed % 4 == 2 ? 256 : 1));
    auto* body = reinterpret_cast<std::uint8_t*>(archive.body.data());
    archive.body.resize(LLVMFuzzerMutate(body, length, archive.body.size()));
    const std::string packed = PackArchive(archive);
    return packed.size() <= maxSize ? packed.copy(reinterpret_cast<char*>(data), maxSize) : size;
  } catch (const Error&) {
    return LLVMFuzzerMutate(data, size, maxSize);
  }
}

}  // namespace tumbler::test

#include "fuzzing.hpp"

using namespace tumbler;
using namespace tumbler::test;

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
  return MutateArchive(ArchiveKind::Save, data, size, maxSize, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedGame game;
  if (game.Accepts([&] { game.GetState().LoadFromBytes(ToText(data, size)); })) game.Exercise();
  return 0;
}

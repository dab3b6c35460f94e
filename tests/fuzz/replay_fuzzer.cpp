#include "fuzzing.hpp"

using namespace tumbler;
using namespace tumbler::test;

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
  return MutateArchive(ArchiveKind::Replay, data, size, maxSize, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedGame game;
  ReplaySystem& replays = game.GetReplays();
  if (!game.Accepts([&] { replays.Play(Replay::FromBytes(ToText(data, size), {}, kFuzzSizeLimit)); }))
    return 0;
  try {
    const Replay& replay = replays.GetReplay();
    // Bounded, since a small file may hold very many ticks.
    replays.Seek(replay.GetFirstTickCount() + 20);
    if (replay.GetLastTickCount() - replay.GetFirstTickCount() <= 40) static_cast<void>(replays.Verify());
  } catch (const Error&) {
    replays.StopPlaying();
  }
  return 0;
}

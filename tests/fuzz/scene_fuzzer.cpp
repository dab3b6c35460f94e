#include "fuzzing.hpp"

using namespace tumbler;
using namespace tumbler::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // No includes, which would open whatever path the input names.
  const SceneLimits limits{
      .includeDepth = 0, .prefabEntities = 2000, .entities = 2000, .expandedBytes = kFuzzSizeLimit};
  FuzzedGame game;
  if (game.Accepts(
          [&] { LoadSceneText(game.GetWorld(), game.GetSchema(), ToText(data, size), "scene", limits); }))
    game.Exercise();
  return 0;
}

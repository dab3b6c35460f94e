#include "../../src/render/debug_shapes.hpp"
#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Drawing = AITest;

TEST_F(Drawing, ShowsTheMeshItsLinksAndWhatIsLeftOfEachPath) {
  AddYard();
  AddWall({0, 1, 0}, {10, 2, 1});
  world.Spawn(Transform{{15, 0, 15}}, NavLinkComponent{});
  const EntityID walker = AddWalker({0, 0, 6}, {.point = {0, 0, -6}});
  Tick(10);
  std::size_t edges = 0;
  Navigation::ForEachEdge(world, [&edges](const glm::vec3&, const glm::vec3&, bool) { ++edges; });
  const std::size_t legs = Legs(walker).route.path.corners.size() - 1;
  ASSERT_GT(edges, 36U);
  ASSERT_GT(legs, 1U);

  DebugLines lines;
  detail::AddNavigationShapes(world, lines);
  const auto vertices = lines.GetVertices();
  ASSERT_EQ(vertices.size(), 2 * (edges + 1 + legs));
  EXPECT_EQ(vertices[2 * edges + 1].position, glm::vec3(15, 0, 13));
  EXPECT_EQ(vertices[2 * edges + 2].position, At(walker));
  EXPECT_TRUE(IsNear(vertices.back().position, {0, 0, -6}, 0.01f));
}

}  // namespace
}  // namespace tumbler::test

#include <glm/gtc/matrix_transform.hpp>

#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

glm::vec3 RandomVector(Random& random, float low, float high) {
  return {random.Range(low, high), random.Range(low, high), random.Range(low, high)};
}

Transform RandomPose(Random& random) {
  return {RandomVector(random, -5, 5), RandomVector(random, -180, 180), RandomVector(random, 0.5f, 2)};
}

testing::AssertionResult SameMatrix(const glm::mat4& actual, const glm::mat4& expected) {
  for (int column = 0; column < 4; ++column) {
    if (auto result = Near(actual[column], expected[column]); !result)
      return result << " in column " << column;
  }
  return testing::AssertionSuccess();
}

TEST(Transform, MatrixScalesThenRollsPitchesYawsAndMoves) {
  Random random;
  for (int i = 0; i < 200; ++i) {
    const Transform pose = RandomPose(random);
    glm::mat4 expected = glm::translate(glm::mat4(1.0f), pose.position);
    expected = glm::rotate(expected, glm::radians(pose.rotation.y), {0, 1, 0});
    expected = glm::rotate(expected, glm::radians(pose.rotation.x), {1, 0, 0});
    expected = glm::rotate(expected, glm::radians(pose.rotation.z), {0, 0, 1});
    ASSERT_TRUE(SameMatrix(glm::mat4_cast(pose.GetQuaternion()), glm::mat3(expected)));
    expected = glm::scale(expected, pose.scale);
    ASSERT_TRUE(SameMatrix(pose.GetWorldMatrix(), expected));
    ASSERT_EQ(pose.GetLocalMatrix(), pose.GetWorldMatrix());
    ASSERT_TRUE(Near(pose.TransformPoint({1, 2, 3}), expected * glm::vec4(1, 2, 3, 1)));
  }
}

TEST(Transform, QuarterTurnLeftFacesExactlyAlongMinusX) {
  EXPECT_EQ(Transform{}.GetForward(), glm::vec3(0, 0, -1));
  const Transform turned{.rotation = {0, 90, 0}};
  EXPECT_EQ(turned.GetForward(), glm::vec3(-1, 0, 0));
  EXPECT_EQ(turned.GetRight(), glm::vec3(0, 0, -1));
  EXPECT_EQ(turned.GetUp(), glm::vec3(0, 1, 0));
}

TEST(Transform, QuaternionKeepsTheRotationEvenAtThePoles) {
  Random random;
  for (const float pitch : {0.0f, 30.0f, 135.0f, 89.99f, 89.9999f, 90.0f, -90.0f, -89.999f}) {
    for (int i = 0; i < 50; ++i) {
      const Transform pose{.rotation = {pitch, random.Range(-180, 180), random.Range(-180, 180)}};
      Transform copy;
      copy.SetQuaternion(pose.GetQuaternion() * -3.0f);
      ASSERT_TRUE(SameMatrix(copy.GetWorldMatrix(), pose.GetWorldMatrix())) << "pitch " << pitch;
      ASSERT_LE(std::abs(copy.rotation.x), 90.0f);
    }
  }
}

TEST(Transform, SetForwardFacesAlongTheDirectionWithoutRoll) {
  Random random;
  Transform pose = RandomPose(random);
  for (int i = 0; i < 100; ++i) {
    const glm::vec3 direction = random.Direction();
    pose.SetForward(direction * 7.0f);
    ASSERT_TRUE(Near(pose.GetForward(), direction));
    ASSERT_NEAR(pose.GetRight().y, 0.0f, 1e-6f);
  }
  const Transform before = pose;
  pose.SetForward({0, 0, 0});
  EXPECT_EQ(pose, before);
  pose.SetForward({0, 1, 0});
  EXPECT_EQ(pose.rotation, glm::vec3(90, before.rotation.y, 0));
}

TEST(Transform, ComposeIsTheMatrixProductWhenThereIsNoShear) {
  Random random;
  for (int i = 0; i < 400; ++i) {
    Transform parent = RandomPose(random);
    const float size = parent.scale.x;
    for (int axis = 0; axis < 3; ++axis) parent.scale[axis] = random.Chance(0.3f) ? -size : size;
    if (i % 2 == 0) parent.rotation *= glm::vec3(0, 1, 0);
    const Transform local = RandomPose(random);
    ASSERT_TRUE(SameMatrix(Compose(parent, local).GetWorldMatrix(),
                           parent.GetWorldMatrix() * local.GetWorldMatrix()));
  }
}

TEST(Transform, UnevenScaleStretchesTheAxisThatLiesAlongIt) {
  const Transform pose = Compose({.scale = {3, 1, 1}}, {.rotation = {0, 90, 0}});
  EXPECT_EQ(pose.scale, glm::vec3(1, 1, 3));
}

TEST(Transform, RelativeToUndoesCompose) {
  Random random;
  for (int i = 0; i < 400; ++i) {
    Transform parent = RandomPose(random);
    if (i % 3 == 0) parent.scale.y *= -1;
    const Transform local = RandomPose(random);
    ASSERT_TRUE(
        SameMatrix(RelativeTo(parent, Compose(parent, local)).GetWorldMatrix(), local.GetWorldMatrix()));
  }
}

TEST(Transform, ZeroScaleAndZeroQuaternionMakeNoNaN) {
  const Transform local = RelativeTo({.scale = {0, 2, 0}}, At(1, 2, 3));
  EXPECT_EQ(local, (Transform{.position = {1, 1, 3}, .scale = {1, 0.5f, 1}}));
  Transform pose;
  pose.SetQuaternion(glm::quat::wxyz(0, 0, 0, 0));
  EXPECT_EQ(pose, Transform{});
}

}  // namespace
}  // namespace tumbler::test

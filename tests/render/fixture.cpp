#include "fixture.hpp"

#include <fstream>

#include <glm/gtc/color_space.hpp>

namespace tumbler::test {
namespace {

/// One engine serves all the tests.
class SharedEngine : public testing::Environment {
 public:
  void SetUp() override {
    engine.emplace(GraphicsOptions{.validates = true});
    std::ifstream maps("/proc/self/maps");
    const std::string libraries(std::istreambuf_iterator<char>(maps), {});
    ASSERT_NE(libraries.find("libVkLayer_khronos_validation"), std::string::npos) << "run scripts/setup";
  }
  void TearDown() override { engine.reset(); }

  std::optional<GraphicsEngine> engine;
};

auto* const kShared = static_cast<SharedEngine*>(testing::AddGlobalTestEnvironment(new SharedEngine));

}  // namespace

testing::AssertionResult IsNear(Pixel actual, Pixel expected, int tolerance) {
  if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), Pixel(tolerance))))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

Render::Render() : engine(*kShared->engine) {
  engine.SetSize({kSide, kSide});
  engine.SetErrorHandler([this](const std::string& message) { reports.push_back(message); });
}

Render::~Render() {
  EXPECT_THAT(reports, testing::IsEmpty());
  engine.SetErrorHandler({});
  engine.GetTextures().SetJobStarter({});
  engine.GetTextures().SetBudget(TextureSystem::kDefaultBudget);
}

void Render::Draw(double seconds) {
  testing::internal::CaptureStdout();
  {
    const detail::OnExit check([] { EXPECT_EQ(testing::internal::GetCapturedStdout(), ""); });
    game.Advance(seconds);
    picture = engine.ReadPixels();
  }
  if (const char* pictures = std::getenv("TUMBLER_PICTURES")) {
    const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
    WriteFile(std::filesystem::path(pictures) / (test + "-" + std::to_string(++m_pictureCount) + ".png"),
              EncodePng(picture));
  }
}

Pixel Render::At(int x, int y) const {
  return GetTexel(picture, static_cast<std::size_t>(y) * picture.width + static_cast<std::size_t>(x));
}

float Render::GetLight(int x, int y) const {
  return glm::convertSRGBToLinear(glm::vec3(At(x, y)) / 255.0f).x;
}

Patch Render::Find(const std::function<bool(Pixel)>& test) const {
  Patch patch;
  for (int y = 0; y < static_cast<int>(picture.height); ++y) {
    for (int x = 0; x < static_cast<int>(picture.width); ++x) {
      if (test(At(x, y))) patch = {patch.count + 1, glm::min(patch.min, {x, y}), glm::max(patch.max, {x, y})};
    }
  }
  return patch;
}

Patch Render::Find(Pixel color) const {
  return Find(
      [color](Pixel pixel) { return glm::all(glm::lessThanEqual(glm::abs(pixel - color), Pixel(2))); });
}

Patch Render::FindLit() const {
  return Find([](Pixel pixel) { return pixel != kBlack; });
}

bool Render::ShowsPlaceholder() const {
  return Find([](Pixel pixel) { return pixel.x > 230 && pixel.y == 0 && pixel.z > 230; }).count > 100;
}

int Render::AddMaterial(const Material& material) {
  if (world.TryGetResource<Materials>() == nullptr) world.SetResource<Materials>();
  auto& byName = world.GetResource<Materials>().byName;
  const std::string name = std::to_string(byName.size());
  byName[name] = material;
  return game.GetAssets().GetMaterialIndex(name);
}

Material& Render::GetMaterial(EntityID entity) {
  const std::string name(
      game.GetAssets().GetMaterialNames()->GetName(Get<MeshRenderer>(entity).materialIndex));
  return world.GetResource<Materials>().byName.at(name);
}

EntityID Render::Add(const char* mesh, const Transform& pose, const Material& material) {
  return world.Spawn(pose, MeshRenderer{game.GetAssets().LoadMesh(mesh), AddMaterial(material)});
}

EntityID Render::AddCube(glm::vec3 position, Pixel color, float size) {
  return Add("cube", {.position = position, .scale = glm::vec3(size)},
             {.albedo = {0.5f * glm::vec3(glm::sign(color)), 1.0f}, .unlit = true});
}

EntityID Render::AddWall(const Material& material, float distance) {
  return Add("plane", {{0, 0, -distance}, {90, 0, 0}, glm::vec3(2 * distance)}, material);
}

std::string Render::WritePng(const char* name, const Image& image) const {
  return PathToUtf8(folder.Write(name, EncodePng(image)));
}

}  // namespace tumbler::test

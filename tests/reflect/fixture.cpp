#include "fixture.hpp"

namespace tumbler::test {
namespace {

HierarchyRules MakeRules() {
  return {[](StagedEntity& child, const StagedEntity& parent) {
            const float local = child.GetOrAdd<Pose>().x;
            if (const auto* base = parent.TryGet<Pose>()) child.GetOrAdd<Pose>().x += base->x;
            child.Set(Link{parent.GetID(), local});
          },
          [](const StagedEntity& entity) {
            const auto* link = entity.TryGet<Link>();
            return link != nullptr ? link->entity : EntityID();
          }};
}

}  // namespace

Schema MakeSchema() {
  Schema schema;
  schema.AddComponent<Pose>("Pose").Field("x", &Pose::x).Describe("Metres east.");
  schema.AddComponent<Link>("Link").Field("entity", &Link::entity).Field("local", &Link::local);
  schema.AddComponent<Target>("Target").Field("entity", &Target::entity).Field("others", &Target::others);
  schema.AddComponent<Frozen>("Frozen");
  schema.AddComponent<Numbers>("Numbers")
      .Field("i8", &Numbers::i8)
      .Field("u8", &Numbers::u8)
      .Field("i16", &Numbers::i16)
      .Field("u32", &Numbers::u32)
      .Field("i64", &Numbers::i64)
      .Field("u64", &Numbers::u64)
      .Field("single", &Numbers::single)
      .Field("precise", &Numbers::precise)
      .Field("ratio", &Numbers::ratio)
      .Range(0, 0.1);
  // Door comes before the types that it holds, on purpose.
  schema.AddComponent<Door>("Door")
      .Version(3)
      .Field("locked", &Door::locked)
      .Field("state", &Door::state)
      .Field("sign", &Door::sign)
      .Field("hinge", &Door::hinge)
      .Range(-5, 5)
      .Field("frame", &Door::frame)
      .Field("panels", &Door::panels)
      .Field("delay", &Door::delay)
      .Above(0)
      .Field("keys", &Door::keys)
      .TransientField("glow", &Door::glow);
  schema.AddEnum<Door::State>("Door::State", {{"Jammed", Door::State::Jammed}, {"Shut", Door::State::Shut}})
      .Value("Open", Door::State::Open);
  schema.AddComponent<Health>("Health")
      .Field("current", &Health::current)
      .Field("max", &Health::max)
      .Range(1, 1000)
      .Validate(
          [](const Health& health) { return health.current > health.max ? "current is above max" : ""; });
  schema.AddComponent<Files>("Files")
      .Field("mesh", &Files::mesh)
      .Asset("mesh")
      .Field("scene", &Files::scene)
      .Asset("scene");
  schema.AddAssetKind("mesh", {{"cube"}});
  schema.AddResource<Score>("Score")
      .Field("points", &Score::points)
      .Field("goal", &Score::goal)
      .Field("leader", &Score::leader);
  schema.SetHierarchy(MakeRules());
  return schema;
}

std::string SceneWith(const std::string& components) {
  return "{\"entities\": [\n{\"name\": \"Subject\", \"components\": {\n" + components + "\n}}]}";
}

EntityID SceneTest::Named(std::string_view name) const {
  std::vector<EntityID> found;
  for (const EntityID entity : world.GetEntitiesWith<const NameComponent>()) {
    if (world.GetComponent<NameComponent>(entity).name == name) found.push_back(entity);
  }
  EXPECT_EQ(found.size(), 1U) << "entities named " << name;
  return found.empty() ? EntityID() : found.front();
}

void SceneTest::ExpectRefused(std::string_view text, int line, const std::string& cause) {
  SCOPED_TRACE(text.substr(0, 300));
  const std::string before = Dump();
  const EntityID next = world.Clone().CreateEntity();
  EXPECT_THAT([&] { Load(text); }, testing::ThrowsMessage<Error>(testing::AllOf(
                                       testing::StartsWith("level.json:" + std::to_string(line) + ": "),
                                       testing::HasSubstr(cause))));
  EXPECT_EQ(Dump(), before);
  EXPECT_EQ(world.Clone().CreateEntity(), next);
}

void SceneTest::Reload() {
  const std::string text = Dump();
  world = World();
  Load(text);
  // Not EXPECT_EQ, whose line-by-line difference of two large dumps would take minutes.
  EXPECT_TRUE(Dump() == text) << text.substr(0, 2000) << "\nbecame\n" << Dump().substr(0, 2000);
}

}  // namespace tumbler::test

#include <tumbler/net/module.hpp>

#include <tumbler/animation/controller.hpp>
#include <tumbler/animation/ragdoll.hpp>
#include <tumbler/appearance.hpp>
#include <tumbler/gameplay.hpp>
#include <tumbler/input/command.hpp>
#include <tumbler/input/input.hpp>
#include <tumbler/net/components.hpp>
#include <tumbler/physics.hpp>
#include <tumbler/scene.hpp>
#include <tumbler/script/script.hpp>

namespace tumbler {
namespace {

void DescribeNetTypes(Schema& schema) {
  using Identity = NetworkIdentity;
  schema.AddComponent<Identity>("NetworkIdentity")
      .Describe("A server mirrors this entity to its clients.")
      .TransientField("networkId", &Identity::networkId)
      .Field("ownerId", &Identity::ownerId)
      .Range(-1, kMaxPlayers - 1)
      .TransientField("isLocalPlayer", &Identity::isLocalPlayer)
      .Field("isServerAuthority", &Identity::isServerAuthority)
      .Field("replicateTransform", &Identity::replicateTransform)
      .Field("replicateHealth", &Identity::replicateHealth)
      .Replicated();
  using Settings = NetworkSettings;
  schema.AddResource<Settings>("NetworkSettings")
      .Field("playerPrefab", &Settings::playerPrefab)
      .Asset("prefab")
      .Field("spawnPoints", &Settings::spawnPoints)
      .Field("maxPlayers", &Settings::maxPlayers)
      .Range(1, kMaxPlayers)
      .Field("reconnectSeconds", &Settings::reconnectSeconds)
      .AtLeast(0)
      .Field("sendInterval", &Settings::sendInterval)
      .Range(1, 30)
      .Field("interpolationDelay", &Settings::interpolationDelay)
      .Range(0, 60)
      .Field("serverSystems", &Settings::serverSystems);
  using Kind = SeatChange::Kind;
  schema.AddEnum<Kind>("SeatChangeKind",
                       {{"Joined", Kind::Joined}, {"Lost", Kind::Lost}, {"Left", Kind::Left}});
  AddCommand<SeatChange>(schema, "SeatChange").HostOnly().Field("kind", &SeatChange::kind);
  schema.AddComponent<JoinedPlayerComponent>("JoinedPlayerComponent")
      .Field("player", &JoinedPlayerComponent::player);
  schema.AddResource<ClientRole>("ClientRole").Field("player", &ClientRole::player);
  schema.MarkTransient<ForOtherPlayer>();
}

using Precisions = std::initializer_list<std::pair<std::string_view, double>>;

template <class T>
void Replicate(Schema& schema, std::initializer_list<std::string_view> onlyFields = {},
               Precisions precisions = {}) {
  if (schema.Find<T>() == nullptr) return;
  TypeBuilder<T> type = schema.Amend<T>();
  type.Replicated(onlyFields);
  for (const auto& [field, step] : precisions) type.Precision(field, step);
}

template <class... Ts>
void ReplicateWhole(Schema& schema) {
  (Replicate<Ts>(schema), ...);
}

void ReplicateBuiltIns(Schema& schema) {
  constexpr double kPlaceStep = 1.0 / 1024;
  constexpr double kSpeedStep = 1.0 / 128;
  const Precisions motion = {{"linearVelocity", kSpeedStep}, {"angularVelocity", 0.25}};
  Replicate<Transform>(schema, {}, {{"position", kPlaceStep}, {"rotation", 1.0 / 32}});
  Replicate<RigidBodyComponent>(schema, {}, motion);
  Replicate<RigidBody2D>(schema, {}, motion);
  Replicate<CharacterControllerComponent>(schema, {}, {{"moveInput", kSpeedStep}, {"velocity", kSpeedStep}});
  Replicate<SpringArmComponent>(schema, {}, {{"currentLength", kPlaceStep}});
  Replicate<VehicleComponent>(schema, {}, {{"speed", kSpeedStep}, {"engineRpm", 1.0}});
  // Each machine has limbs of its own.
  Replicate<RagdollComponent>(schema, {"mode", "physicalBones", "blendWeight"});
  Replicate<SpriteAnimator>(schema, {"clip", "speed", "playing"});
  Replicate<SpriteRenderer>(schema, {"color", "flipX", "flipY"});
  Replicate<Camera>(schema, {"isActive", "fov"});
  ReplicateWhole<ActiveComponent, AnimationController, AurasComponent, CasterComponent, ConversationComponent,
                 CrafterComponent, EnergyComponent, HealthComponent, InventoryTag, LightComponent,
                 MeshRenderer, PromptComponent, QuestTrackerTag, Script, TagComponent, Text3DComponent,
                 VariablesComponent, WeatherComponent>(schema);
  ReplicateWhole<GameplayPause, TimeOfDay, Variables>(schema);
  ReplicateWhole<SoundEvent, Speech>(schema);
}

}  // namespace

void RegisterNetModule(Schema& schema, SystemManager& systems) {
  DescribeNetTypes(schema);
  ReplicateBuiltIns(schema);
  systems.In(Phase::Input).AddSystem<PlayerSeatSystem>();
}

}  // namespace tumbler

#include <tumbler/input/input_action_system.hpp>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/state/input_tape.hpp>
#include <tumbler/state/value_codec.hpp>

#include "action_mapper.hpp"
#include "input/shared/input_router.hpp"

namespace tumbler {
namespace {

using detail::GetOrAddResource;

/// The record may come from a file or a peer, so it may send nothing but commands, and only as its own
/// player.
void Deliver(World& world, const Schema& schema, AnyValue command, int player) {
  if (!command.HasValue()) return;
  const ValueType& type = *schema.Find(command.GetType());
  const FieldInfo* sender = type.FindField("player");
  if (!type.name.starts_with("PlayerCommand<") || sender == nullptr ||
      sender->type->kind != ValueKind::Signed)
    detail::Fail({type.name, " is not a command"});
  StoreInteger(*sender->type, sender->In(command.GetData()), static_cast<std::uint64_t>(player));
  EventsOf(world).Get(command.GetType()).Push(world.GetRunningTick(), [&](void* at) { command.MoveTo(at); });
}

}  // namespace

InputActionSystem::InputActionSystem() : m_mapper(std::make_unique<detail::ActionMapper>()) {}

InputActionSystem::InputActionSystem(const Schema& schema, const Migrations* migrations)
    : InputActionSystem() {
  m_schema = &schema;
  m_migrations = migrations;
}

InputActionSystem::~InputActionSystem() = default;

void InputActionSystem::Update(World& world, float /*deltaTime*/) {
  auto& input = GetOrAddResource<Input>(world);
  const auto sample = [&](Input& into) {
    m_mapper->Sample(GetOrAddResource<LocalInput>(world), world.TryGetResource<InputMap>(), m_schema, into);
  };
  InputTape& tape = InputTape::Of(world);
  auto* router = world.TryGetResource<detail::InputRouter>();
  if (router != nullptr && !world.IsResimulating()) sample(router->local);
  if (router != nullptr && router->route(router->local, input))
    tape.Supply(world.GetRunningTick(), AnyValue::Make<Input>(input));
  tape.Take(world, input, [&] {
    if (router == nullptr) sample(input);
  });

  for (std::size_t player = 0; player < input.players.size(); ++player) {
    for (const std::vector<std::uint8_t>& encoded : input.players[player].commands) {
      try {
        if (m_schema == nullptr) throw Error("InputActionSystem has no Schema");
        const std::string_view bytes(reinterpret_cast<const char*>(encoded.data()), encoded.size());
        Deliver(world, *m_schema,
                m_migrations != nullptr ? DecodeValue(*m_schema, bytes, *m_migrations)
                                        : DecodeValue(*m_schema, bytes),
                static_cast<int>(player));
      } catch (const Error& error) {
        throw Error("a command of player " + std::to_string(player) + ": " + error.what());
      }
    }
  }
}

void RegisterInputModule(Schema& schema, World& world, SystemManager& systems, const Migrations* migrations) {
  DescribeInputModule(schema);
  GetOrAddResource<Input>(world);
  GetOrAddResource<LocalInput>(world);
  systems.In(Phase::Input).AddSystem<InputActionSystem>(schema, migrations);
}

}  // namespace tumbler

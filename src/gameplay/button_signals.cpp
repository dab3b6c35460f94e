#include <tumbler/gameplay/button_signals.hpp>

#include <tumbler/appearance/widgets.hpp>
#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/player.hpp>
#include <tumbler/input/command.hpp>

namespace tumbler {

void ButtonSignalSystem::Prepare(World& world) { world.Subscribe<PlayerCommand<UIPress>>(m_reader); }

void ButtonSignalSystem::Update(World& world, float /*deltaTime*/) {
  for (const PlayerCommand<UIPress>& press : world.ReadEvents<PlayerCommand<UIPress>>(m_reader)) {
    const auto* button = world.TryGetComponent<UIButton>(press.command.button);
    if (button == nullptr || !button->isEnabled || button->signal.empty()) continue;
    EntityID subject;
    world.GetEntitiesWith<const PlayerComponent>().each([&](EntityID entity, const PlayerComponent& player) {
      if (!subject && player.player == press.player) subject = entity;
    });
    world.Send(
        Signal{button->signal, subject, press.command.button, static_cast<double>(press.command.number)});
  }
}

}  // namespace tumbler

#pragma once

#include <memory>

#include <tumbler/ecs/system_manager.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/migrations.hpp>

namespace tumbler {

namespace detail {
class ActionMapper;
}

/// Writes each tick's Input, and sends its commands as events. A new tick takes them from LocalInput by way
/// of the InputMap; one that is simulated again, or replayed, takes them from the InputTape.
class InputActionSystem final : public ISystem {
 public:
  /// Without a Schema there can be no commands.
  InputActionSystem();
  /// Both must outlive the system. The migrations are for commands in old replays.
  explicit InputActionSystem(const Schema& schema, const Migrations* migrations = nullptr);
  ~InputActionSystem() override;

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "InputActionSystem"; }

 private:
  const Schema* m_schema = nullptr;
  const Migrations* m_migrations = nullptr;
  std::unique_ptr<detail::ActionMapper> m_mapper;
};

/// Registers this module's types and the scene key "input".
void DescribeInputModule(Schema& schema);

/// As DescribeInputModule, and adds the Input and LocalInput resources, and InputActionSystem in
/// Phase::Input.
void RegisterInputModule(Schema& schema, World& world, SystemManager& systems,
                         const Migrations* migrations = nullptr);

}  // namespace tumbler

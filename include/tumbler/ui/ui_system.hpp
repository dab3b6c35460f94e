#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/appearance/widgets.hpp>
#include <tumbler/ecs/system.hpp>
#include <tumbler/input/device_event.hpp>
#include <tumbler/input/local_input.hpp>
#include <tumbler/scene/entity_error.hpp>
#include <tumbler/ui/canvas.hpp>
#include <tumbler/ui/draw_list.hpp>
#include <tumbler/ui/localization_system.hpp>

namespace tumbler {

class Level;

/// What has been chosen in menus, to be kept from one run to the next.
struct PlayerSettings {
  std::string language{};  ///< Empty if none has been chosen.
  /// By the path of each setting that has been changed: "true", "1.5", or the name of an enum's value.
  std::map<std::string, std::string> values{};
  std::vector<Rebinding> keys{};
};

/// A widget as it was last laid out.
struct ShownWidget {
  EntityID entity{};
  DrawList::Rect rect{};  ///< In pixels.
  std::string text{};     ///< Of its label.
  bool hasFocus = false;
};

/// A frame system that lays out the world's widgets, draws them into a list, and lets players work them. It
/// changes no simulated state: presses go to LocalInput, as actions and commands.
class UISystem final : public ISystem {
 public:
  /// Called after each task. It must carry out Save, Load and Quit. An Error that it throws is shown to the
  /// player as "UI.message".
  using TaskHandler = std::function<void(const UIButton& button)>;

  /// All must outlive the system, which keeps `localization` up to date. Menus pause the `level`, if there is
  /// one.
  UISystem(const Schema& schema, const UICanvas& canvas, LocalizationSystem& localization,
           Level* level = nullptr);
  ~UISystem() override;

  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "UISystem"; }

  /// Offer it each report of a device, between frames. If it returns true, keep the report from LocalInput.
  bool Handle(World& world, const DeviceEvent& event);
  /// In pixels, or nothing while the mouse is away or captured.
  void SetPointer(std::optional<glm::vec2> pointer);

  /// Over any menu that is open. Throws Error if the entity has no UIMenu.
  void OpenMenu(World& world, EntityID menu, int player = 0);
  /// Goes back to the menu before, or to the game.
  void CloseMenu(World& world);
  /// Null if none is open.
  [[nodiscard]] EntityID GetOpenMenu() const;

  /// True while a menu or a widget that takes the focus shows, so the mouse should not be captured.
  [[nodiscard]] bool WantsPointer() const;
  /// Whether a click would be the interface's and not the game's.
  [[nodiscard]] bool IsPointerTaken() const;
  /// In the order drawn.
  [[nodiscard]] std::vector<ShownWidget> GetShown() const;

  [[nodiscard]] PlayerSettings GetSettings(const World& world) const;
  /// Applies all that it can, and returns what is wrong with the rest.
  std::vector<std::string> ApplySettings(World& world, const PlayerSettings& settings);

  void SetTaskHandler(TaskHandler handler);
  /// Given what a screen reader should say when a menu opens, the focus moves or its text changes.
  void SetAnnouncer(std::function<void(const std::string& text)> announcer);
  void SetErrorHandler(ErrorHandler handler);

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

/// What is wrong with the paths and buttons of all the world's widgets, shown or not.
[[nodiscard]] std::vector<EntityError> CheckWidgets(const World& world, const Schema& schema);

}  // namespace tumbler

#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <glm/mat3x3.hpp>

#include <tumbler/appearance/accessibility.hpp>
#include <tumbler/ecs/system.hpp>
#include <tumbler/input/device_event.hpp>
#include <tumbler/ui/canvas.hpp>

namespace tumbler {

class LocalizationSystem;

/// For GraphicsEngine::SetColorFilter. It leaves greys as they are.
[[nodiscard]] glm::mat3 MakeColorFilter(const AccessibilitySettings& settings);

/// A frame system that follows the world's AccessibilitySettings: it draws subtitles, speaks to a screen
/// reader and moves controls to one hand. UISystem itself reads the text scale and the contrast.
class AccessibilitySystem final : public ISystem {
 public:
  /// Both must outlive the system.
  AccessibilitySystem(const UICanvas& canvas, const LocalizationSystem& localization);

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "AccessibilitySystem"; }

  /// It stays for `seconds` or for the player's subtitleSeconds, whichever is longer. Both texts are
  /// translated, and `speaker` may be empty.
  void AddSubtitle(std::string speaker, std::string text, float seconds = 0.0f);
  /// The lines that the last update drew, oldest first.
  [[nodiscard]] const std::vector<std::string>& GetSubtitles() const { return m_shown; }

  /// The next update gives it to the reader, if the player has one on.
  void Announce(std::string text);
  void SetScreenReader(std::function<void(const std::string& text)> reader) { m_reader = std::move(reader); }

  /// What a device's report stands for under the one-handed setting. Give it every report, in order.
  [[nodiscard]] std::vector<DeviceEvent> Remap(const World& world, const DeviceEvent& event);

 private:
  struct Subtitle {
    std::string speaker;
    std::string text;
    float seconds;
    float age = 0.0f;
    bool isNew = true;
  };

  void DrawSubtitles(const AccessibilitySettings& settings) const;

  const UICanvas& m_canvas;
  const LocalizationSystem& m_localization;
  std::vector<Subtitle> m_subtitles;
  std::vector<std::string> m_shown;
  std::vector<std::string> m_announcements;
  std::function<void(const std::string&)> m_reader;
  /// What each control that is not at rest stands for, by its gamepad and itself.
  std::map<std::pair<int, Control>, Control> m_standsFor;
};

}  // namespace tumbler

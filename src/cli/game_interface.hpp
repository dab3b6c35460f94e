#pragma once

#include <tumbler/game/game.hpp>
#include <tumbler/render/game_window.hpp>
#include <tumbler/render/graphics_engine.hpp>
#include <tumbler/ui/accessibility_system.hpp>

#include "options.hpp"
#include "player_folder.hpp"

namespace tumbler::detail {

/// A Game's widgets and subtitles, drawn on an engine's overlay, with the saves and settings that its menus
/// work. Without a window it draws widgets only when asked to, and touches no file of the player's.
class GameInterface final : private ITickListener {
 public:
  /// Make it before the RenderSystem, so that its systems run first.
  GameInterface(Game& game, GraphicsEngine& engine, const RunOptions& options);
  GameInterface(const GameInterface&) = delete;
  GameInterface& operator=(const GameInterface&) = delete;
  ~GameInterface() override;

  /// Polls the window, and gives the game what the widgets do not take. Quitting from a menu is a request to
  /// close.
  WindowEvents Poll(GameWindow& window);
  [[nodiscard]] UISystem& GetWidgets() const { return *m_widgets; }

 private:
  void AfterLoad() override;
  void FollowGame();
  void ReadSettings();
  void DoTask(const UIButton& button);

  Game& m_game;
  GraphicsEngine& m_engine;
  PlayerFolder m_folder;
  UICanvas m_canvas;
  LocalizationSystem m_localization;
  UISystem* m_widgets = nullptr;
  AccessibilitySystem* m_accessibility = nullptr;
  bool m_isClient;
  bool m_hasReadSettings = false;
  bool m_isQuitting = false;
};

}  // namespace tumbler::detail

#include "game_interface.hpp"

#include <tumbler/gameplay/world_actions.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/state/save_system.hpp>

#include "output.hpp"

namespace tumbler::detail {
namespace {

constexpr const char* kInterfaceFeed = "InterfaceFeed";

}  // namespace

GameInterface::GameInterface(Game& game, GraphicsEngine& engine, const RunOptions& options)
    : m_game(game),
      m_engine(engine),
      m_folder(options.file),
      m_canvas{engine.GetFonts(), engine.GetOverlay()},
      m_isClient(options.join.has_value()) {
  const SystemManager::InPhase late = game.GetFrameSystems().In(Phase::Late);
  late.AddSystem(kInterfaceFeed, [this](EventReader<Speech> speeches) {
    FollowGame();
    for (const Speech& speech : speeches) {
      const auto* speaker = m_game.GetWorld().TryGetComponent<NameComponent>(speech.speaker);
      m_accessibility->AddSubtitle(speaker != nullptr ? speaker->name : "", speech.text, speech.duration);
    }
  });
  m_widgets = late.AddSystem<UISystem>(game.GetSchema(), m_canvas, m_localization, &game);
  m_accessibility = late.AddSystem<AccessibilitySystem>(m_canvas, m_localization);
  game.AddListener(*this);

  m_widgets->SetEnabled(!options.headless);
  if (options.headless) return;
  m_localization.SetLanguage(GetUserLanguage());
  m_widgets->SetTaskHandler([this](const UIButton& button) { DoTask(button); });
  m_widgets->SetAnnouncer([this](const std::string& text) { m_accessibility->Announce(text); });
  std::FILE* const spoken = options.dump && IsStdout(*options.dump) ? stderr : stdout;
  m_accessibility->SetScreenReader([spoken](const std::string& text) { Print(spoken, text + "\n"); });
}

GameInterface::~GameInterface() {
  m_game.RemoveListener(*this);
  for (const char* name : {kInterfaceFeed, m_widgets->GetName(), m_accessibility->GetName()})
    m_game.GetFrameSystems().RemoveSystem(name);
}

void GameInterface::AfterLoad() {
  m_hasReadSettings = false;
  // A client has only now learnt which game it plays.
  if (m_isClient) m_folder = PlayerFolder(m_game.GetState().GetAssetRoot() / "scene");
}

void GameInterface::FollowGame() {
  m_canvas.size = m_engine.GetSize();
  m_canvas.scale = m_engine.GetScale();
  // The program may have a filter of its own.
  if (const auto* settings = m_game.GetWorld().TryGetResource<AccessibilitySettings>())
    m_engine.SetColorFilter(MakeColorFilter(*settings));
}

WindowEvents GameInterface::Poll(GameWindow& window) {
  World& world = m_game.GetWorld();
  // A game with no button has no settings to remember.
  if (!m_hasReadSettings && !world.GetEntitiesWith<UIButton>().IsEmpty()) ReadSettings();
  const auto route = [&](const DeviceEvent& given) {
    bool isPassedOn = false;
    for (const DeviceEvent& event : m_accessibility->Remap(world, given)) {
      if (m_widgets->Handle(world, event)) continue;
      if (event.control == given.control && event.value == given.value) {
        isPassedOn = true;
      } else {
        m_game.GetLocalInput().SetControl(event.control, event.value, event.gamepad);
      }
    }
    return !isPassedOn;
  };
  WindowEvents events = window.Poll(m_game.GetLocalInput(), route);
  m_widgets->SetPointer(window.IsMouseCaptured() ? std::nullopt : events.pointer);
  if (m_widgets->IsPointerTaken()) events.pointer.reset();
  events.isCloseRequested = events.isCloseRequested || m_isQuitting;
  return events;
}

void GameInterface::ReadSettings() {
  m_hasReadSettings = true;
  try {
    const std::optional<PlayerSettings> settings = m_folder.ReadSettings();
    if (!settings) return;
    for (const std::string& problem : m_widgets->ApplySettings(m_game.GetWorld(), *settings))
      Print(stderr, PathToUtf8(m_folder.GetSettingsPath()) + ": " + problem + "\n");
  } catch (const Error& error) {
    Print(stderr, std::string(error.what()) + "\nThe game goes on without those settings.\n");
  }
}

void GameInterface::DoTask(const UIButton& button) {
  using Task = UIButton::Task;
  if (button.task == Task::Quit) {
    m_isQuitting = true;
  } else if (m_isClient && (button.task == Task::Save || button.task == Task::Load)) {
    throw Error("Only the server can save or load");
  } else if (button.task == Task::Save) {
    SaveSystem(m_game.GetState(), m_folder.GetSavesFolder()).Save(button.slot);
  } else if (button.task == Task::Load) {
    SaveSystem saves(m_game.GetState(), m_folder.GetSavesFolder());
    if (!saves.Exists(button.slot)) throw Error("Nothing has been saved yet");
    for (const std::string& notice : saves.Load(button.slot).notices) Print(stderr, notice + "\n");
  } else {
    m_folder.WriteSettings(m_widgets->GetSettings(m_game.GetWorld()));
  }
}

}  // namespace tumbler::detail

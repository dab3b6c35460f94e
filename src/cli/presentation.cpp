#include "presentation.hpp"

#include <algorithm>
#include <thread>

#include "game_interface.hpp"

namespace tumbler::detail {
namespace {

using namespace std::chrono_literals;

std::unique_ptr<GameWindow> OpenWindow(const RunOptions& options) {
  if (options.headless) return nullptr;
  return std::make_unique<GameWindow>(WindowOptions{PathToUtf8(options.file.filename()) + " - Tumbler",
                                                    {options.width, options.height},
                                                    !options.fps.has_value()});
}

bool IsSceneFile(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && !DetectArchive(path) &&
         !IsModelPath(PathToUtf8(path));
}

bool UsesMouseMovement(const std::vector<InputAction>& actions) {
  for (const InputAction& action : actions) {
    for (const Binding& binding : action.bindings) {
      for (const Control control :
           {binding.control, binding.negative, binding.up, binding.down, binding.left, binding.right}) {
        if (control == Control::MouseX || control == Control::MouseY) return true;
      }
    }
  }
  return false;
}

bool UsesMouseMovement(const InputMap* map) {
  const auto doesContext = [](const InputContext& context) { return UsesMouseMovement(context.actions); };
  return map != nullptr &&
         (UsesMouseMovement(map->actions) || std::ranges::any_of(map->contexts, doesContext));
}

}  // namespace

Presentation::Presentation(Game& game, const RunOptions& options, const Program& program)
    : m_game(game),
      m_window(OpenWindow(options)),
      m_engine({.window = m_window.get(), .size = {options.width, options.height}}),
      m_interface(std::make_unique<GameInterface>(game, m_engine, options)) {
  if (HasWindow())
    m_engine.GetTextures().SetJobStarter([&game](auto job) { game.GetJobs().Submit(std::move(job)); });
  m_render = game.GetFrameSystems()
                 .In(Phase::Late)
                 .AddSystem<RenderSystem>(&m_engine, HasWindow() ? &game : nullptr);
  m_render->SetEnabled(HasWindow());
  program.setupRendering(game, *m_render);
  if (HasWindow() && !options.replay && !options.IsNetworked() && IsSceneFile(options.file))
    m_watcher.emplace(game, options.file);
  game.AddListener(*this);
}

Presentation::~Presentation() {
  m_game.RemoveListener(*this);
  m_game.GetFrameSystems().RemoveSystem(m_render->GetName());
}

/// A frame that is not drawn must not leave its overlay to the next.
void Presentation::AfterFrame() {
  if (HasWindow()) return;
  m_engine.GetOverlay().Clear();
  m_engine.GetDebugLines().Clear();
}

bool Presentation::StartFrame() {
  if (m_window->IsMinimized()) std::this_thread::sleep_for(10ms);  // The display no longer sets the pace.
  const WindowEvents events = m_interface->Poll(*m_window);
  Steer(events);
  Point(events.pointer);
  if (Clock::now() >= m_nextPoll) PollFiles();
  return !events.isCloseRequested;
}

void Presentation::Steer(const WindowEvents& events) {
  DebugView& debug = m_render->GetDebugView();
  const std::pair<Control, bool&> switches[] = {
      {Control::F1, debug.frameTimes}, {Control::F2, debug.colliders}, {Control::F3, debug.splines},
      {Control::F4, debug.triggers},   {Control::F5, m_isOrbiting},    {Control::F6, debug.navigation}};
  for (const auto& [key, isOn] : switches) isOn = isOn != (std::ranges::count(events.pressed, key) % 2 == 1);

  const ReplayView replay = m_game.GetReplays().GetView();
  const bool isFollowing = replay.mode == ReplayView::Mode::Follow;
  m_render->ForceOrbitCamera(m_isOrbiting || replay.mode != ReplayView::Mode::Recorded,
                             isFollowing ? replay.target : EntityID{});
  OrbitCamera& orbit = m_render->GetOrbitCamera();
  constexpr float kFollowedRadius = 3.0f;
  if (isFollowing) orbit.radius = kFollowedRadius;
  if (std::ranges::count(events.pressed, Control::F5) != 0) orbit = {};

  const bool isOrbitShown = !m_render->GetViews().empty() && !m_render->GetViews()[0].entity;
  const bool isPointerWanted = m_interface->GetWidgets().WantsPointer();
  m_window->SetCapturesMouse(!isOrbitShown && !isPointerWanted &&
                             UsesMouseMovement(m_game.GetWorld().TryGetResource<InputMap>()));
  if (std::exchange(m_wasPointerWanted, isPointerWanted) && !isPointerWanted) m_window->CaptureMouse();
  if (!isOrbitShown) return;
  orbit.Turn(events.drag);
  orbit.Pan(events.secondDrag);
  orbit.Zoom(events.wheel);
}

void Presentation::Point(std::optional<glm::vec2> pointer) {
  LocalInput& input = m_game.GetLocalInput();
  if (m_pointingPlayer) input.SetPointer(*std::exchange(m_pointingPlayer, std::nullopt), std::nullopt);
  const RenderView* topmost = nullptr;
  for (const RenderView& view : m_render->GetViews()) {
    if (pointer && view.Contains(*pointer)) topmost = &view;
  }
  if (topmost == nullptr || topmost->camera.pointerPlayer < 0) return;
  m_pointingPlayer = topmost->camera.pointerPlayer;
  input.SetPointer(*m_pointingPlayer, topmost->GetRay(*pointer));
}

void Presentation::PollFiles() {
  m_nextPoll = Clock::now() + 200ms;
  m_engine.GetTextures().ReloadChanged();
  if (m_watcher) m_watcher->Poll();
}

std::string Presentation::TakePicture() {
  if (!HasWindow()) {
    m_interface->GetWidgets().Update(m_game.GetWorld(), 0.0f);
    m_render->Update(m_game.GetWorld(), 0.0f);
  }
  return EncodePng(m_engine.ReadPixels());
}

std::string Presentation::TakeScreenshot() {
  m_engine.GetTextures().SetJobStarter({});
  m_engine.GetTextures().FinishLoading();
  // The other frame systems run first, whatever their phase. While paused, the last tick is drawn as it is.
  m_game.RemoveListener(*this);
  m_render->SetEnabled(false);
  m_interface->GetWidgets().SetEnabled(true);
  m_game.SetPaused(true);
  m_game.Advance(0.0);
  m_render->Update(m_game.GetWorld(), 0.0f);
  return EncodePng(m_engine.ReadPixels());
}

}  // namespace tumbler::detail

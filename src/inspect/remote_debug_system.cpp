#include <tumbler/inspect/remote_debug_system.hpp>

#include <charconv>
#include <chrono>
#include <deque>
#include <mutex>

#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/game/world_edit.hpp>
#include <tumbler/input/local_input.hpp>

#include "reflect/shared/text.hpp"
#include "reflect/shared/value_json.hpp"
#include "timeline.hpp"
#include "web_server.hpp"
#include "world_views.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::inspect::Json;
using detail::inspect::WebReply;
using detail::inspect::WebRequest;

Level& RequireInspectedLevel(const SimulationState& state) {
  if (state.GetLevel() == nullptr) Fail({"RemoteDebugSystem: the state needs a Level"});
  return *state.GetLevel();
}

std::string GetQueryText(const WebRequest& request, const std::string& key) {
  const auto found = request.query.find(key);
  return found != request.query.end() ? found->second : std::string();
}

std::uint64_t GetQueryNumber(const WebRequest& request, const std::string& key,
                             std::optional<std::uint64_t> fallback = {}) {
  const std::string text = GetQueryText(request, key);
  if (text.empty() && fallback) return *fallback;
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size())
    Fail({detail::Quote(key), " must be a whole number, not ", detail::Quote(text)});
  return number;
}

EntityID GetQueryEntity(const WebRequest& request, const std::string& key) {
  const std::string text = GetQueryText(request, key);
  const EntityID entity = detail::ParseEntityID(text);
  if (!entity && !text.empty())
    Fail({detail::Quote(key), " must be an id such as 12v3, not ", detail::Quote(text)});
  return entity;
}

/// Names may hold anything that code has put there.
WebReply Reply(const Json& json, int status = 200) {
  return {status, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace

class RemoteDebugSystem::Inspector final : private ITickListener {
 public:
  Inspector(SimulationState& state, InspectorOptions options)
      : server(options.port, options.token),
        m_state(state),
        m_level(RequireInspectedLevel(state)),
        m_options(std::move(options)),
        m_timeline(m_options.timelineTicks, m_options.timelineBytes) {
    m_options.mayEdit = m_options.mayEdit && state.GetSchema().Find<WorldEdit>() != nullptr;
    m_level.AddListener(*this);
  }
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector() override { m_level.RemoveListener(*this); }

  void Log(std::string line) {
    constexpr std::size_t kMostLines = 1000;
    constexpr std::size_t kMostBytes = 2000;
    line.resize(std::min(line.size(), kMostBytes));
    const std::scoped_lock lock(m_logMutex);
    m_log.push_back(std::move(line));
    if (m_log.size() > kMostLines) m_log.pop_front();
    ++m_logged;
  }

  detail::inspect::WebServer server;

 private:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::seconds kAttachedFor{10};

  void AfterTick() override {
    if (!m_isAttached) return;
    m_pendingEdits = 0;
    Record();
  }

  void AfterLoad() override { m_timeline.Clear(); }

  void AfterFrame() override {
    if (server.HasRequests()) {
      m_level.Defer([this] { server.Answer([this](const WebRequest& request) { return Answer(request); }); });
    } else if (m_isAttached && !m_level.IsPaused() && Clock::now() > m_lastRequest + kAttachedFor) {
      m_isAttached = false;
      m_timeline.Clear();
    }
  }

  void Record() {
    try {
      m_timeline.Record(m_state);
    } catch (const Error& error) {
      if (std::exchange(m_lastFault, error.what()) != error.what())
        Log("There is no timeline: " + m_lastFault);
    }
  }

  WebReply Answer(const WebRequest& request) {
    m_lastRequest = Clock::now();
    m_isAttached = true;
    if (m_timeline.IsEmpty()) Record();
    // Outside the guard, since a system that throws must end the game as it always does.
    if (request.route == "POST /api/step" && m_options.mayControlTime) {
      m_level.SetPaused(true);
      m_level.Tick();
    }
    try {
      if (request.route == "GET /api/frame") {
        if (!m_options.takePicture) Fail({"nothing draws this game"});
        return {200, m_options.takePicture(), "image/png"};
      }
      const Json json = request.route.starts_with("GET") ? Read(request) : Change(request);
      return json.is_null() ? Reply({{"error", "there is no route " + request.route}}, 404) : Reply(json);
    } catch (const Error& error) {
      return Reply({{"error", error.what()}}, 400);
    }
  }

  Json Read(const WebRequest& request) {
    namespace views = detail::inspect;
    constexpr std::uint64_t kUsualPage = 100;
    constexpr std::uint64_t kLongestPage = 1000;
    const World& world = m_state.GetWorld();
    const Schema& schema = m_state.GetSchema();
    const std::string& route = request.route;
    if (route == "GET /api/status") return GetStatus();
    if (route == "GET /api/entity")
      return views::DescribeEntity(world, schema, GetQueryEntity(request, "id"));
    if (route == "GET /api/resources") return views::DescribeResources(world, schema);
    if (route == "GET /api/types") return views::ListTypes(schema);
    if (route == "GET /api/systems") return views::ListSystems(m_level);
    if (route == "GET /api/log") return GetLog(GetQueryNumber(request, "from", 0));
    if (route == "GET /api/changes")
      return ListChanges(GetQueryNumber(request, "tick", m_level.GetTickCount()));
    if (route != "GET /api/entities") return {};
    return views::ListEntities(
        world, schema,
        {GetQueryEntity(request, "parent"), GetQueryText(request, "search"),
         GetQueryNumber(request, "from", 0),
         std::clamp<std::uint64_t>(GetQueryNumber(request, "limit", kUsualPage), 1, kLongestPage)});
  }

  Json Change(const WebRequest& request) {
    const std::string& route = request.route;
    if (route == "POST /api/edit") {
      Edit(request.body);
      return GetStatus();
    }
    if (route != "POST /api/pause" && route != "POST /api/resume" && route != "POST /api/step" &&
        route != "POST /api/seek")
      return {};
    if (!m_options.mayControlTime) Fail({"this game's time cannot be controlled from here"});
    if (route == "POST /api/seek") {
      m_state.Restore(GetSnapshot(GetQueryNumber(request, "tick")));
      m_level.ForgetFuture();
    }
    m_level.SetPaused(route != "POST /api/resume");
    return GetStatus();
  }

  void Edit(const std::string& body) {
    if (!m_options.mayEdit) Fail({"this game cannot be edited from here"});
    World& world = m_state.GetWorld();
    const Schema& schema = m_state.GetSchema();
    WorldEdit edit;
    detail::ReadValueJson(world, schema, *schema.Find<WorldEdit>(), &edit, body);
    CheckWorldEdit(m_level, schema, edit);
    detail::GetOrAddResource<LocalInput>(world).SendCommand(0, edit);

    // While paused, a plain write shows at once. The next tick starts by making it again, so a replay agrees.
    const ValueType* type = schema.Find(edit.name);
    const bool isWrite =
        (edit.kind == WorldEdit::Kind::SetComponent &&
         world.TryGetComponent(edit.entity, *type->info) != nullptr) ||
        (edit.kind == WorldEdit::Kind::SetResource && world.TryGetResource(*type->info) != nullptr);
    if (m_level.IsPaused() && isWrite && m_pendingEdits == 0) return ApplyWorldEdit(m_level, schema, edit);
    ++m_pendingEdits;
  }

  [[nodiscard]] const Snapshot& GetSnapshot(std::uint64_t tick) const {
    const Snapshot* snapshot = m_timeline.Find(tick);
    if (snapshot == nullptr) Fail({"tick ", std::to_string(tick), " is not in the timeline"});
    return *snapshot;
  }

  [[nodiscard]] Json GetStatus() const {
    return {{"tick", m_level.GetTickCount()},
            {"seconds", static_cast<double>(m_level.GetTickCount()) * m_level.GetStep()},
            {"isPaused", m_level.IsPaused()},
            {"entities", m_state.GetWorld().GetEntityCount()},
            {"pendingEdits", m_pendingEdits},
            {"timeline", m_timeline.IsEmpty()
                             ? Json()
                             : Json{{"first", m_timeline.GetFirst()}, {"last", m_timeline.GetLast()}}},
            {"mayEdit", m_options.mayEdit},
            {"mayControlTime", m_options.mayControlTime}};
  }

  [[nodiscard]] Json ListChanges(std::uint64_t tick) const {
    constexpr std::size_t kMostChanges = 500;
    const Snapshot& after = GetSnapshot(tick);
    if (m_timeline.Find(tick - 1) == nullptr) Fail({"the timeline starts at this tick"});
    Json changes = Json::array();
    for (const Difference& change : m_state.ListDifferences(GetSnapshot(tick - 1), after, kMostChanges)) {
      changes.push_back({{"entity", change.entity ? Json(change.entity.ToString()) : Json()},
                         {"name", change.entityName},
                         {"type", change.type},
                         {"field", change.field},
                         {"before", change.expected},
                         {"after", change.actual}});
    }
    return {{"tick", tick}, {"isCut", changes.size() == kMostChanges}, {"changes", std::move(changes)}};
  }

  Json GetLog(std::uint64_t from) {
    const std::scoped_lock lock(m_logMutex);
    const auto fresh = static_cast<std::ptrdiff_t>(
        std::min<std::uint64_t>(m_logged - std::min(from, m_logged), m_log.size()));
    return {{"lines", std::vector(m_log.end() - fresh, m_log.end())}, {"next", m_logged}};
  }

  SimulationState& m_state;
  Level& m_level;
  InspectorOptions m_options;
  detail::inspect::SnapshotTimeline m_timeline;
  bool m_isAttached = false;
  Clock::time_point m_lastRequest;
  std::size_t m_pendingEdits = 0;  ///< Those that will not show until the next tick.
  std::string m_lastFault;
  std::mutex m_logMutex;
  std::deque<std::string> m_log;
  std::uint64_t m_logged = 0;
};

RemoteDebugSystem::RemoteDebugSystem(SimulationState& state, InspectorOptions options)
    : m_inspector(std::make_unique<Inspector>(state, std::move(options))) {}

RemoteDebugSystem::~RemoteDebugSystem() = default;

std::string RemoteDebugSystem::GetUrl() const {
  return "http://127.0.0.1:" + std::to_string(GetPort()) + "/?token=" + GetToken();
}

std::uint16_t RemoteDebugSystem::GetPort() const { return m_inspector->server.GetPort(); }

const std::string& RemoteDebugSystem::GetToken() const { return m_inspector->server.GetToken(); }

void RemoteDebugSystem::Log(std::string line) { m_inspector->Log(std::move(line)); }

}  // namespace tumbler

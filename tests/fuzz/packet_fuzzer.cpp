// A real server and client play in memory, and the input says how to tamper with what they send each other.
// So the readers are reached in every stage of a session, with no need to guess a handshake.

#include <deque>

#include <tumbler/input.hpp>
#include <tumbler/net.hpp>
#include <tumbler/scene.hpp>

namespace {

using namespace tumbler;

struct Mixed {
  enum class Mood { Calm, Cross };

  Mood mood = Mood::Calm;
  bool flag = false;
  std::string text{};
  std::vector<double> numbers{};
  std::map<std::string, std::optional<EntityID>> others{};
};

struct Program : Level {
  Program() {
    RegisterInputModule(schema, GetWorld(), GetSystems());
    DescribeSceneModule(schema);
    EnableHierarchy(GetWorld());
    schema.AddEnum<Mixed::Mood>("Mood", {{"Calm", Mixed::Mood::Calm}, {"Cross", Mixed::Mood::Cross}});
    schema.AddComponent<Mixed>("Mixed")
        .Field("mood", &Mixed::mood)
        .Field("flag", &Mixed::flag)
        .Field("text", &Mixed::text)
        .Asset()
        .Field("numbers", &Mixed::numbers)
        .Field("others", &Mixed::others)
        .Replicated();
    schema.AddEvent<PlayerCommand<Mixed>>("PlayerCommand<Mixed>")
        .Field("player", &PlayerCommand<Mixed>::player)
        .Field("command", &PlayerCommand<Mixed>::command)
        .Replicated();
    RegisterNetModule(schema, GetSystems());
    state.SetSizeLimit(1 << 22);
  }

  Schema schema;
  SimulationState state{*this, schema};
};

/// Hands out the fuzzer's bytes, and then zeros.
class Plan {
 public:
  explicit Plan(std::string_view bytes) : m_rest(bytes) {}

  std::size_t TakeByte() {
    const std::string_view byte = Take(1);
    return byte.empty() ? 0 : static_cast<unsigned char>(byte[0]);
  }
  std::string_view Take(std::size_t count) {
    return std::exchange(m_rest, m_rest.substr(std::min(count, m_rest.size()))).substr(0, count);
  }

 private:
  std::string_view m_rest;
};

class TamperedLink final : public ITransport {
 public:
  using Queue = std::deque<Event>;

  TamperedLink(Queue& in, Queue& out, Plan& plan) : m_in(in), m_out(out), m_plan(plan) {
    in.push_back({Event::Kind::Connected});
  }

  bool Poll(Event& event) override {
    if (m_in.empty()) return false;
    event = std::move(m_in.front());
    m_in.pop_front();
    return true;
  }

  void Send(PeerID /*peer*/, std::string_view sent, Delivery /*delivery*/) override {
    std::string bytes(sent);
    const std::size_t choice = m_plan.TakeByte() % 32;
    if (choice >= 26) {
      const std::size_t high = m_plan.TakeByte();
      const std::size_t at = (256 * high + m_plan.TakeByte()) % bytes.size();
      const std::string_view other = m_plan.Take(choice >= 30 ? m_plan.TakeByte() : choice - 25);
      bytes.replace(at, choice == 31 ? bytes.size() : choice == 30 ? 1 : other.size(), other);
    }
    if (choice == 25) m_out.push_back({.bytes = std::string(m_plan.Take(m_plan.TakeByte()))});
    for (int copies = choice == 24 ? 2 : choice == 23 ? 0 : 1; copies > 0; --copies)
      m_out.push_back({.bytes = bytes});
  }

  void Disconnect(PeerID /*peer*/) override {}
  void Flush() override {}

 private:
  Queue& m_in;
  Queue& m_out;
  Plan& m_plan;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Plan plan({reinterpret_cast<const char*>(data), size});
  TamperedLink::Queue toServer;
  TamperedLink::Queue toClient;
  const auto ignore = [](const std::string&) {};
  const bool isRollback = plan.TakeByte() % 2 == 1;
  Program host;
  Program guest;
  World& world = host.GetWorld();
  world.SetResource(NetworkSettings{.sendInterval = 2, .interpolationDelay = 1});
  const EntityID owned = world.Spawn(Transform{}, NetworkIdentity{.ownerId = 0}, Mixed{});
  NetworkServer server(host.state, std::make_unique<TamperedLink>(toServer, toClient, plan),
                       {isRollback ? NetworkMode::Rollback : NetworkMode::Authority, ignore});
  NetworkClient client(guest.state, [&] { return std::make_unique<TamperedLink>(toClient, toServer, plan); },
                       {.key = "key", .onNotice = ignore});

  EntityID latest;
  for (int tick = 0; tick < 24 && client.GetStatus() != NetworkClient::Status::Ended; ++tick) {
    const Mixed value{Mixed::Mood::Cross, true, "/a/b", {1.0 * tick}, {{"a", latest}, {"b", {}}}};
    // In a rollback session, these also lead to desyncs.
    if (tick % 5 == 4) {
      world.DestroyEntity(std::exchange(latest, world.Spawn(Transform{}, NetworkIdentity{}, value)));
      Attach(world, world.Spawn(Transform{}), latest);
      world.SetComponent(owned, value);
      guest.GetWorld().GetResource<LocalInput>().SendCommand(0, value);
    }
    if (auto* pose = world.TryGetComponent<Transform>(latest)) pose->position.x += 1;
    guest.GetWorld().GetResource<LocalInput>().SetAction(0, "Move", {tick % 3, tick % 2});
    server.Advance(host.GetStep());
    // A server may make a client's tick fail, but never the other way round.
    try {
      client.Advance(host.GetStep());
    } catch (const Error&) {
      break;
    }
  }
  return 0;
}

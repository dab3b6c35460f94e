// Runs ahead on a guess at the others' input, and goes back to the first tick at which the server's differs.

#include <algorithm>

#include "follower.hpp"

namespace tumbler::detail::net {
namespace {

class RollbackFollower final : public IFollower {
 public:
  explicit RollbackFollower(ClientEnd& client)
      : m_client(client), m_level(client.level), m_known(m_level.GetTickCount()), m_checked(m_known) {
    m_settled[m_known] = {};
    m_snapshots.Push(client.state);
    m_level.SetConfirmedTickCount(m_checked);
  }
  RollbackFollower(const RollbackFollower&) = delete;
  RollbackFollower& operator=(const RollbackFollower&) = delete;

  ~RollbackFollower() override {
    m_level.SetConfirmedTickCount(UINT64_MAX);
    if (!m_astray.IsEmpty()) m_client.Notify(NameDesync() + "; the server could not say where.");
  }

  void Receive(Message type, const Timing& /*timing*/, ByteReader& in) override {
    if (type == Message::State && !m_astray.IsEmpty()) return TakeServersState(in.ReadText());
    if (type != Message::Confirmed) Fail({"the message is out of turn"});
    InputCoder coder;
    Tick next;
    for (std::uint64_t tick = in.ReadNumber(kMaxTick); in.GetBytesLeft() != 0; ++tick) {
      next.hash = in.Read<std::uint32_t>();
      next.inputs.resize(in.ReadNumber(kMaxPlayers));
      for (WireInput& input : next.inputs) input = coder.Read(in, input);
      if (tick > m_known && tick <= m_checked + kMostWaitingTicks) m_settled.try_emplace(tick, next);
    }
    while (m_settled.contains(m_known + 1)) ++m_known;
  }

  void WriteReceipt(ByteWriter& out) const override { out.WriteNumber(m_known); }

  void Correct() override {
    const std::uint64_t now = m_level.GetTickCount();
    const std::uint64_t last = std::min(m_known, now);
    std::uint64_t tick = m_checked + 1;
    while (tick <= last && m_guessed[tick].inputs == m_settled.at(tick).inputs) ++tick;
    if (tick <= last) {
      m_client.state.Restore(GetSnapshot(tick - 1));
      m_client.ReturnTo(now);
    }
    for (; m_checked < last; ++m_checked) {
      if (!m_astray.IsEmpty() || m_guessed[m_checked + 1].hash == m_settled.at(m_checked + 1).hash) continue;
      m_astray = GetSnapshot(m_checked + 1);
      Outgoing out(Message::Desync);
      out.WriteNumber(m_checked + 1);
      m_client.SendToServer(out);
    }
    m_level.SetConfirmedTickCount(m_checked);
    const std::uint64_t needed = m_astray.IsEmpty() ? m_checked : m_astray.GetTickCount();
    for (auto* ticks : {&m_settled, &m_guessed}) ticks->erase(ticks->begin(), ticks->lower_bound(needed));
  }

  [[nodiscard]] std::vector<WireInput> GetInputs(std::uint64_t tick) override {
    std::vector<WireInput> inputs = m_settled.at(std::min(tick, m_known)).inputs;
    if (tick > m_known) {
      for (WireInput& input : inputs) input = input.Repeat();
      const auto player = static_cast<std::size_t>(m_client.player);
      inputs.resize(std::max(inputs.size(), player + 1));
      inputs[player] = m_client.GetOwnInput(tick);
    }
    return m_guessed[tick].inputs = std::move(inputs);
  }

  void AfterTick(bool /*isNew*/) override {
    m_snapshots.Push(m_client.state);
    m_guessed[m_level.GetTickCount()].hash = static_cast<std::uint32_t>(m_client.state.GetHash());
  }

  [[nodiscard]] std::uint64_t GetKnownTick() const override { return m_known; }

 private:
  static constexpr std::uint64_t kMostWaitingTicks = 2000;

  struct Tick {
    std::vector<WireInput> inputs{};
    std::uint32_t hash = 0;
  };

  [[nodiscard]] const Snapshot& GetSnapshot(std::uint64_t tick) const {
    const Snapshot* snapshot = m_snapshots.Find(tick);
    if (snapshot == nullptr) Fail({"the client can no longer go back to tick ", std::to_string(tick)});
    return *snapshot;
  }

  [[nodiscard]] std::string NameDesync() const {
    return "Desync at tick " + std::to_string(m_astray.GetTickCount());
  }

  void TakeServersState(std::string_view save) {
    SimulationState& state = m_client.state;
    std::vector<std::string> notices;
    const Snapshot theirs =
        state.Decode(UnpackArchive(save, ArchiveKind::Save, state.GetSizeLimit()), {}, notices);
    const std::uint64_t tick = m_astray.GetTickCount();
    if (theirs.GetTickCount() != tick) Fail({"the state is of another tick"});
    const std::uint64_t now = m_level.GetTickCount();
    state.Restore(std::exchange(m_astray, {}));
    const Difference difference =
        state.FindDifference(theirs).value_or(Difference{.tickCount = tick, .type = "the hash"});
    state.Restore(theirs);
    m_snapshots.Push(state);
    m_client.ReturnTo(now);

    const std::string words = "Desync at " + difference.ToString();
    Outgoing out(Message::Report);
    out.WriteText(words);
    m_client.SendToServer(out);
    m_client.Notify(words);
    if (m_client.onDesync) m_client.onDesync(difference);
  }

  ClientEnd& m_client;
  Level& m_level;
  SnapshotRing m_snapshots{kMaxLead + 2};
  std::map<std::uint64_t, Tick> m_settled;  ///< As the server had them.
  std::map<std::uint64_t, Tick> m_guessed;  ///< As they were last simulated here.
  std::uint64_t m_known;                    ///< Every tick up to this is settled.
  std::uint64_t m_checked;                  ///< And up to this, has been simulated so.
  Snapshot m_astray;                        ///< The first with a wrong hash, until the server's comes.
};

}  // namespace

std::unique_ptr<IFollower> MakeRollbackFollower(ClientEnd& client) {
  return std::make_unique<RollbackFollower>(client);
}

}  // namespace tumbler::detail::net

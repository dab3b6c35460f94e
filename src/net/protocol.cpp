#include "protocol.hpp"

#include <algorithm>
#include <cstdio>

#include <tumbler/input/input.hpp>

#include "reflect/shared/source_text.hpp"

namespace tumbler::detail::net {
namespace {

Level& RequireLevel(const SimulationState& state) {
  if (state.GetLevel() == nullptr) Fail({"a network session needs a state with a Level"});
  if (state.GetSchema().Find<NetworkIdentity>() == nullptr)
    Fail({"a network session needs RegisterNetModule to have been called"});
  return *state.GetLevel();
}

}  // namespace

void Timing::Write(ByteWriter& out) const {
  for (const std::uint64_t number : {tick, newestInput, clientClock, arrival}) out.WriteNumber(number);
}

Timing Timing::Read(ByteReader& in) {
  return {in.ReadNumber(kMaxTick), in.ReadNumber(kMaxTick), in.ReadNumber(kMaxTick), in.ReadNumber(kMaxTick)};
}

Endpoint::Endpoint(SimulationState& simulation, NoticeHandler onNotice)
    : state(simulation),
      level(RequireLevel(simulation)),
      world(simulation.GetWorld()),
      schema(simulation.GetSchema()),
      m_onNotice(std::move(onNotice)) {}

void Endpoint::Send(PeerID peer, const Outgoing& message) {
  const auto type = static_cast<Message>(message.Get()[0]);
  const bool isRepeated = type == Message::Inputs || type == Message::Deltas || type == Message::Confirmed;
  transport->Send(peer, message.Get(),
                  isRepeated ? ITransport::Delivery::Unreliable : ITransport::Delivery::Reliable);
  stats.bytesSent += message.GetSize();
}

void Endpoint::Notify(const std::string& text) const {
  if (m_onNotice) return m_onNotice(text);
  std::fprintf(stderr, "%s\n", text.c_str());
}

NetworkSettings Endpoint::GetSettings() const {
  const auto* given = world.TryGetResource<NetworkSettings>();
  NetworkSettings settings = given != nullptr ? *given : NetworkSettings{};
  settings.maxPlayers = std::clamp(settings.maxPlayers, 1, kMaxPlayers);
  settings.sendInterval = std::clamp(settings.sendInterval, 1, 30);
  settings.interpolationDelay = std::clamp(settings.interpolationDelay, 0, 60);
  return settings;
}

std::string ReadWords(ByteReader& in) {
  constexpr std::size_t kMostBytes = 1000;
  std::string words(in.ReadText().substr(0, kMostBytes));
  words.resize(std::min(words.size(), FindInvalidUtf8(words)));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto byte = static_cast<unsigned char>(words[i]);
    if (byte < 0x20 || byte == 0x7F) words[i] = ' ';
    if (byte == 0xC2 && static_cast<unsigned char>(words[i + 1]) < 0xA0) words.replace(i, 2, " ");
  }
  return words;
}

}  // namespace tumbler::detail::net

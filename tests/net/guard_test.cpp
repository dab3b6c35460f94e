// One client misbehaves, and another must play on.

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class Guards : public Network {
 public:
  Guards() {
    Serve();
    honest = &Join(kPerfectLink);
    rogue = &Join(kPerfectLink);
    honest->keys.Press(Control::A);
  }
  ~Guards() override {
    const float before = host.At(host.FindPlayer(0)).x;
    Run(30);
    EXPECT_LT(host.At(host.FindPlayer(0)).x, before - 2);
    EXPECT_THAT(honest->notices, ElementsAre());
  }

  void Send(std::string_view bytes) const {
    rogue->transport->Send(rogue->server, bytes, ITransport::Delivery::Reliable);
  }

  /// One tick of input, some way ahead, with a Move of that length and perhaps a command.
  std::string MakeInputs(std::uint64_t ahead, float move, const std::string& command = {}) {
    std::string bytes("\3");
    ByteWriter out(bytes);
    for (const std::uint64_t number : {clock += 1000, host.GetTickCount() + ahead, std::uint64_t{1}})
      out.WriteNumber(number);
    out.WriteNumber(command.empty() ? 5 : 7);
    out.WriteNumber(1);
    out.WriteText("Move");
    out.Write(move);
    if (!command.empty()) out.WriteNumber(1);
    if (!command.empty()) out.WriteText(command);
    return bytes.append(3, '\0');
  }
  template <class T>
  std::string Encode(const T& value) {
    return EncodeValue(host.GetSchema(), TypeOf<T>(), &value);
  }

  /// How many messages that has the server drop.
  std::uint64_t CountDropped(const std::vector<std::string>& messages) {
    const std::uint64_t before = server->GetStats().droppedMessages;
    for (const std::string& message : messages) Send(message);
    rogue->transport->Flush();
    rogue->shim->Pump(seconds);
    server->Advance(0);
    return server->GetStats().droppedMessages - before;
  }

  Peer* honest = nullptr;
  Peer* rogue = nullptr;
  std::uint64_t clock = 1'000'000;
};

TEST_F(Guards, AxisIsCutToWhatItsBindingsCouldGive) {
  EXPECT_EQ(CountDropped({MakeInputs(20, 1000)}), 0U);
  ASSERT_TRUE(RunUntil([&] { return host.world.GetResource<Input>().Player(1).Held("Move"); }, 30));
  EXPECT_FLOAT_EQ(host.world.GetResource<Input>().Player(1).Axis("Move"), 1);
}

TEST_F(Guards, MalformedStaleAndForbiddenMessagesAreDropped) {
  const std::string sound = MakeInputs(20, 1, Encode(PlayerCommand<Salute>{}));
  EXPECT_EQ(CountDropped({sound}), 0U);
  const std::vector<std::string> bad = {
      sound,
      "\xff",
      "\x09",
      MakeInputs(21, 1).substr(0, 12),
      MakeInputs(21, NAN),
      MakeInputs(5000, 1),
      MakeInputs(21, 1, "junk"),
      MakeInputs(21, 1, Encode(Damage{})),
      MakeInputs(21, 1, Encode(PlayerCommand<Salute>{1, {.vigour = 99}})),
      MakeInputs(21, 1, Encode(PlayerCommand<SeatChange>{0, {SeatChange::Kind::Left}})),
      MakeInputs(21, 1,
                 Encode(PlayerCommand<WorldEdit>{1, {WorldEdit::Kind::DestroyEntity, host.FindPlayer(0)}}))};
  for (const std::string& message : bad) EXPECT_EQ(CountDropped({message}), 1U) << &message - bad.data();
}

TEST_F(Guards, OneWhoKeepsSendingNonsenseIsPutOut) {
  CountDropped(std::vector<std::string>(100, "\xff"));
  EXPECT_THAT(GetRefusal(*rogue), HasSubstr("what it sends is malformed"));
  EXPECT_THAT(server->GetPlayers(), ElementsAre(0));
}

TEST_F(Guards, FloodIsCutToTheRate) {
  EXPECT_NEAR(static_cast<double>(CountDropped(std::vector<std::string>(1000, std::string("\4\0", 2)))), 700,
              5);
}

TEST_F(Guards, OversizedMessageNeverArrives) {
  const std::uint64_t before = server->GetStats().bytesReceived;
  Send(std::string(20'000, '\3'));
  Run(30);
  EXPECT_LT(server->GetStats().bytesReceived - before, 5000U);
}

TEST_F(Guards, DatagramsOfNoiseAndSilentConnectionsHoldNoOneUp) {
  const UdpSocket noisy;
  const std::unique_ptr<ITransport> silent = Dial(port);
  std::mt19937 random(1);
  const std::uint64_t rewinds = honest->client->GetStats().rewinds;
  ITransport::Event event;
  for (int tick = 0; tick < 22 * 60; ++tick) {
    for (int i = 0; i < (tick < 60 ? 20 : 0); ++i) {
      std::string noise(i % 2 == 0 ? 5000 : 1 + random() % 100, '\0');
      for (char& byte : noise) byte = static_cast<char>(random());
      noisy.Send(port, noise);
    }
    silent->Poll(event);
    Run();
  }
  EXPECT_EQ(honest->client->GetStats().rewinds, rewinds);
  EXPECT_EQ(event.kind, ITransport::Event::Kind::Disconnected);
}

}  // namespace
}  // namespace tumbler::test

// The page in headless Chromium, worked through WebDriver as a person would.

#include "fixture.hpp"
#include "support/child_process.hpp"

namespace tumbler::test {
namespace {

class InChromium : public Inspected {
 public:
  InChromium() {
    frameSeconds = game.GetStep() / 4;
    m_client.set_read_timeout(120);
    json arguments = {"--headless",
                      "--disable-gpu",
                      "--disable-quic",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--window-size=1280,900",
                      "--user-data-dir=" + (m_driver.folder / "profile").string()};
    if (geteuid() == 0) arguments.push_back("--no-sandbox");
    const json wanted = {{"goog:chromeOptions", {{"args", arguments}}},
                         {"goog:loggingPrefs", {{"browser", "SEVERE"}}},
                         {"timeouts", {{"implicit", 30'000}}}};
    m_session = Command("", {{"capabilities", {{"alwaysMatch", wanted}}}}).at("sessionId").get<std::string>();
    Command("/url", {{"url", inspector->GetUrl()}});
  }
  ~InChromium() override { m_client.Delete("/session/" + m_session); }

  json Command(const std::string& path, const json& body = json::object()) {
    const httplib::Result result = Await([&] {
      return m_client.Post((m_session.empty() ? "/session" : "/session/") + m_session + path, body.dump(),
                           "application/json");
    });
    if (!result || result->status != 200)
      throw std::runtime_error(path + " " + body.dump() + ": " + (result ? result->body : "no answer"));
    return json::parse(result->body).at("value");
  }
  std::string Find(const std::string& xpath) {
    return "/element/" +
           Command("/element", {{"using", "xpath"}, {"value", xpath}}).front().get<std::string>();
  }
  void Click(const std::string& text) {
    Command(Find("//button[starts-with(., '" + text + "')]") + "/click");
  }
  /// Selects what is there, types over it, and presses Enter.
  void Type(const std::string& label, const std::string& text) {
    Command(Find("//*[@aria-label='" + label + "']") + "/value",
            {{"text", "\uE009a\uE000" + text + "\uE007"}});
  }
  json Evaluate(const std::string& expression) {
    return Command("/execute/sync", {{"script", "return " + expression}, {"args", json::array()}});
  }
  bool Becomes(const std::function<bool()>& isDone) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!isDone() && std::chrono::steady_clock::now() < end) Evaluate("0");
    return isDone();
  }
  bool Shows(const std::string& text) {
    return Becomes([&] {
      return Evaluate("document.body.innerText").get<std::string>().find(text) != std::string::npos;
    });
  }

 private:
  ChildProcess m_driver{"chromedriver --port=0"};
  httplib::Client m_client{"127.0.0.1", std::stoi(m_driver.ReadAfter("started successfully on port "))};
  std::string m_session;
};

TEST_F(InChromium, PersonEditsPausesScrubsAndSeesHtmlAsText) {
  Click("Hero");
  Type("HealthComponent.health", "42");
  EXPECT_TRUE(Becomes([&] { return GetHealth() == 42; }));
  Type("HealthComponent.maxHealth", "-5");
  EXPECT_TRUE(Shows("HealthComponent.maxHealth must be"));

  Click("Pause");
  ASSERT_TRUE(Becomes([&] { return game.IsPaused(); }));
  const std::uint64_t tick = game.GetTickCount();
  Click("Step");
  EXPECT_TRUE(Shows("Tick " + std::to_string(tick + 1) + " made"));
  EXPECT_TRUE(Shows("Transform.position[1]"));
  Click("Back");
  EXPECT_TRUE(Becomes([&] { return game.GetTickCount() == tick; }));
  // Home, to the start of the timeline.
  Command(Find("//*[@id='timeline']") + "/value", {{"text", "\uE011"}});
  EXPECT_TRUE(Becomes([&] { return game.GetTickCount() < tick; }));

  Click("Systems");
  Command(Find("//label[contains(., 'PhysicsUpdateSystem')]") + "/click");
  Click("Resume");
  EXPECT_TRUE(Becomes([&] { return !game.GetSystems().GetSystem("PhysicsUpdateSystem")->IsEnabled(); }));

  Type("Search", "onerror");
  EXPECT_TRUE(Becomes([&] { return Evaluate("document.querySelectorAll('#tree li').length") == 1; }));
  Click("<img");
  inspector->Log(kHostileName);
  Click("Log");
  EXPECT_TRUE(Becomes([&] { return Evaluate("document.getElementById('log').innerText") == kHostileName; }));
  EXPECT_TRUE(Shows("NameComponent"));
  EXPECT_EQ(Evaluate("document.title + document.images.length"), "Tumbler inspector1");

  // Only the requests that were refused on purpose.
  const json errors = Command("/se/log", {{"type", "browser"}});
  for (const json& error : errors) EXPECT_THAT(error.value("message", ""), HasSubstr("status of 400"));
}

}  // namespace
}  // namespace tumbler::test

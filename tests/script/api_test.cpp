#include <thread>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/input/command.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/random.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

struct Gem {
  std::string name;
  int worth = 1;
};

struct Chest {
  enum class Lid : std::uint8_t { Shut, Ajar = 7 };

  Lid lid = Lid::Shut;
  std::uint8_t low = 1;
  std::uint8_t high = 5;
  double weight = 0;
  bool in = false;
  float glow = 0;
  Gem best{};
  std::vector<Gem> gems{};
  std::vector<std::vector<float>> rows{};
  std::map<std::string, int> coins{};
  std::optional<glm::vec2> mark{};
  std::array<int, 2> pair{};
  std::string note{};
};

void DescribeChest(Schema& schema) {
  schema.AddEnum<Chest::Lid>("Lid", {{"Shut", Chest::Lid::Shut}, {"Ajar", Chest::Lid::Ajar}});
  schema.AddStruct<Gem>("Gem").Field("name", &Gem::name).Field("worth", &Gem::worth).Range(1, 9).Shorthand();
  schema.AddComponent<Chest>("Chest")
      .Field("lid", &Chest::lid)
      .Field("low", &Chest::low)
      .Field("high", &Chest::high)
      .Field("weight", &Chest::weight)
      .Field("in", &Chest::in)
      .TransientField("glow", &Chest::glow)
      .Field("best", &Chest::best)
      .Field("gems", &Chest::gems)
      .Field("rows", &Chest::rows)
      .Field("coins", &Chest::coins)
      .Field("mark", &Chest::mark)
      .Field("pair", &Chest::pair)
      .Field("note", &Chest::note)
      .Asset()
      .Validate([](const Chest& chest) {
        return chest.low > chest.high || chest.gems.size() > 3 ? "it is overfull" : "";
      });
}

struct ScriptApi : testing::Test, ScriptedGame {
  using ScriptedGame::Run;
  ScriptApi() { DescribeChest(GetSchema()); }
};

TEST_F(ScriptApi, StartRunsOnceBeforeAnyUpdate) {
  const char* code =
      R"(class A { void Start() { Print("s" + self.name); } void Update() { Print("u" + self.name); } })";
  Add("1", code);
  Add("2", code);
  Run(2);
  EXPECT_THAT(printed, ElementsAre("s1", "s2", "u1", "u2", "u1", "u2"));
}

TEST_F(ScriptApi, EachEntityHasMembersOfItsOwn) {
  const EntityID first = Add("a",
                             "class A { int n = 10; array<int> seen; void Update() { seen.insertLast(++n); "
                             "Print(seen.length()); } }");
  Run(2);
  const EntityID second = world.Spawn(Script{.scriptFile = ScriptOf(first).scriptFile});
  Run();
  EXPECT_EQ(NumberOf(first, "n"), 13);
  EXPECT_EQ(NumberOf(second, "n"), 11);
  EXPECT_THAT(printed, ElementsAre("1", "2", "3", "1"));
}

TEST_F(ScriptApi, DisabledParkedAndPausedScriptsWait) {
  std::vector<EntityID> all;
  for (const char* name : {"off", "parked", "paused", "menu"})
    all.push_back(Add(name, "class A { void Update() { Print(self.name); } }"));
  ScriptOf(all[0]).enabled = false;
  world.AddComponent(all[1], ActiveComponent{false});
  ScriptOf(all[3]).runsWhilePaused = true;
  world.SetResource(GameplayPause{true});
  Run();
  world.SetResource(GameplayPause{false});
  Run();
  EXPECT_THAT(printed, ElementsAre("menu", "paused", "menu"));
}

TEST_F(ScriptApi, AScriptMayReuseTheNamesOfRegisteredTypesAndFunctions) {
  world.Spawn(Script{.scriptFile = Write("item.as", R"(
    void Recipe() { Print("cooked"); }
    void Heal(int amount) { Print("healed " + amount); }
    class Quest { int stars = 3; }
    class Item { Quest quest; void Start() { Recipe(); Heal(quest.stars); ::Quest builtIn; } })")});
  Tick();
  EXPECT_THAT(printed, ElementsAre("cooked", "healed 3"));
}

TEST_F(ScriptApi, ClassNameAndModuleNameChooseTheClassAndLabelItsPrinting) {
  const std::string file = Write("big_door.as", R"(
    class BigDoor { void Start() { Print("door"); } }
    class Lamp { void Start() { Print("lamp"); } }
    namespace Night { class Lamp { void Start() { Print("night lamp"); } } })");
  SetScriptPrintHandler(world, [&](const std::string& label, const std::string& text) {
    printed.push_back(label + ":" + text);
  });
  world.Spawn(Script{.scriptFile = file});
  world.Spawn(Script{.scriptFile = file, .className = "Night::Lamp"});
  world.Spawn(Script{.scriptFile = file, .className = "Lamp", .moduleName = "Night"});
  world.Spawn(Script{.scriptFile = file, .className = "Lamp"});
  world.Spawn(Script{.scriptFile = file, .className = "BigDor"});
  Run();
  EXPECT_THAT(printed,
              ElementsAre("big_door:door", "big_door:night lamp", "Night:night lamp", "big_door:lamp"));
  EXPECT_THAT(errors, ElementsAre(HasSubstr("did you mean \"BigDoor\"")));
}

TEST_F(ScriptApi, ReachesEveryKindOfFieldOfAUsersComponent) {
  folder.Write("notes/a.txt", "");
  ASSERT_EQ(Do(R"(
    Print("" + self.HasChest());
    Chest@ chest = self.AddChest();
    chest.lid = Lid::Ajar;  chest.high += 2;  chest.weight = 0.1;  chest.in_ = true;  chest.glow = 3;
    chest.best.name = "ruby";  chest.best.name += "!";
    Gem gem;
    for (int i = 1; i <= 3; ++i) { gem.worth = i; chest.gems.insertLast(gem); }
    chest.gems.removeAt(0);  auto gems = chest.gems;  auto second = gems[1];  second.worth = 9;
    chest.rows.insertLast();  chest.rows[0].insertLast(2.5);
    chest.coins["gold"] = 4;  chest.coins["tin"] = 1;  chest.coins["zinc"] = 2;  chest.coins.delete("tin");
    Print("" + chest.mark.hasValue + chest.coins.exists("tin") + chest.coins["gold"] + chest.coins.getKeys()[1]);
    vec3 mark = self.Transform.scale;  mark.y = 2;  chest.mark.value = vec2(mark.x, mark.y);  chest.mark.value.y = 5;
    chest.pair[1] = 8;
    chest.note = "notes/a.txt";
    Print(chest.note + (chest.lid == Lid::Ajar) + FindWith("Chest", "Transform").length());
  )"),
            "");
  const Chest& chest = world.GetComponent<Chest>(last);
  EXPECT_THAT(printed, ElementsAre("false", "falsefalse4zinc", "notes/a.txttrue1"));
  EXPECT_EQ(std::tuple(chest.lid, chest.high, chest.weight, chest.in, chest.glow, chest.best.name),
            std::tuple(Chest::Lid::Ajar, 7, 0.1, true, 3.0f, "ruby!"));
  ASSERT_EQ(chest.gems.size(), 2U);
  EXPECT_EQ(chest.gems[0].worth * 10 + chest.gems[1].worth, 29);
  EXPECT_THAT(chest.rows, ElementsAre(ElementsAre(2.5f)));
  EXPECT_EQ(chest.coins, (std::map<std::string, int>{{"gold", 4}, {"zinc", 2}}));
  EXPECT_EQ(chest.mark, glm::vec2(1, 5));
  EXPECT_THAT(chest.pair, ElementsAre(0, 8));
  EXPECT_EQ(chest.note, PathToUtf8(folder / "notes/a.txt"));

  const EntityID owner = last;
  EXPECT_EQ(Do(R"(Entity e = FindByName("do1"); self.Chest = e.Chest; e.RemoveChest();)"), "");
  EXPECT_FALSE(world.HasComponent<Chest>(owner));
  EXPECT_EQ(world.GetComponent<Chest>(last).best.name, "ruby!");
}

TEST_F(ScriptApi, WriteThatASceneCouldNotMakeIsRefusedAndChangesNothing) {
  const EntityID owner = world.Spawn(NameComponent{"c"}, Transform{}, MeshRenderer{});
  world.AddComponent<Chest>(owner).gems.resize(3);
  const std::string before = DumpSceneText(world, GetSchema());
  for (const auto& [code, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"c.Chest.best.worth = 10;", "worth must be at most 9, not 10"},
           {"c.Chest.low = 6;", "overfull"},
           {"c.Chest.gems.insertLast(Gem());", "overfull"},
           {"Chest copy; copy.low = 6; c.Chest = copy;", "overfull"},
           {"c.Chest.lid = Lid(3);", "Lid has no value 3"},
           {"c.Chest.weight = Sqrt(-1);", "weight must be finite"},
           {"c.Transform.position = vec3(Log(0));", "position must be finite"},
           {"c.Transform.position.y = 1e20;\n\nPrint(1);", "position must be at most"},
           {"c.Chest.best.name = \"é\".substr(1);", "UTF-8"},
           {"c.Chest.note = \"absent.txt\";", "there is no file"},
           {"c.Chest.note = \"/absent.txt\";", "relative to the script"},
           {"c.MeshRenderer.material = \"gold\";", "there is no material \"gold\""},
           {"c.Chest.pair[2] = 1;", "no element 2"},
           {"Print(c.Chest.coins[\"x\"]);", "no key \"x\""},
           {"Print(c.Chest.mark.value.x);", "has no value"},
           {"world.ScriptLimits.steps = 9;", "the world has no ScriptLimits"},
           {"Attach(self, c); self.Parent.entity = self;", "can only read"},
           {"Attach(c, c);", "cannot attach"}}) {
    EXPECT_THAT(Do("Entity c = FindByName(\"c\"); " + code), AllOf(HasSubstr(".as:2: "), HasSubstr(cause)))
        << code;
    world.DestroyEntity(last);
  }
  world.RemoveComponent<Children>(owner);
  const auto entities = [](const std::string& dump) { return dump.substr(dump.find("\"entities\"")); };
  EXPECT_EQ(entities(DumpSceneText(world, GetSchema())), entities(before));
}

TEST_F(ScriptApi, VariableNamedSelfHidesTheGlobal) {
  EXPECT_EQ(Do("Entity e = CreateEntity(); e.AddTransform(); Raise(e); Print(e.Transform.position.y);",
               "void Raise(Entity self) { self.Transform.position.y = 2; }"),
            "");
  EXPECT_THAT(printed, ElementsAre("2"));
  EXPECT_EQ(PositionOf(last).y, 0);
}

TEST_F(ScriptApi, AssetIndexIsReadAndWrittenAsItsName) {
  EXPECT_EQ(Do(R"(self.AddMeshRenderer().mesh = "sphere"; Print(self.MeshRenderer.mesh);)"), "");
  EXPECT_EQ(world.GetComponent<MeshRenderer>(last).meshIndex, GetAssets().LoadMesh("sphere"));
  EXPECT_THAT(printed, ElementsAre("sphere"));
}

TEST_F(ScriptApi, TypesRegisteredLaterAreSeenWhateverTheirNames) {
  struct Late {
    int value = 4;
  };
  struct Buy {
    int item = 0;
  };
  const EntityID shop = Add("shop", "class A { int n; void Update() { ++n; } }");
  Run();
  GetSchema().AddResource<Late>("class").Field("2 way", &Late::value);
  AddCommand<Buy>(GetSchema(), "Buy").Field("item", &Buy::item);
  Add("a", R"(class A { void Start() { Print(world.Addclass_()._2_way); }
                        void OnBuy(PlayerCommand_Buy@ buy) { Print(buy.command.item); } })");
  GetLocalInput().SendCommand(0, Buy{7});
  Run();
  EXPECT_THAT(errors, IsEmpty());
  EXPECT_THAT(printed, ElementsAre("4", "7"));
  EXPECT_EQ(NumberOf(shop, "n"), 2);
}

TEST_F(ScriptApi, TransientThingsCanBeWrittenButNotRead) {
  const ReaderID reader("test");
  world.Subscribe<SoundEvent>(reader);
  EXPECT_EQ(Do("SoundEvent sound; sound.volume = 0.5; Send(sound);"), "");
  const auto sounds = world.ReadEvents<SoundEvent>(reader);
  ASSERT_EQ(sounds.size(), 1U);
  EXPECT_EQ(sounds.begin()->volume, 0.5f);
  EXPECT_THAT(Do("Print(self.AddChest().glow);"), HasSubstr("no get accessor"));
  EXPECT_THAT(Do("", "class A {\n void OnSound(SoundEvent@ e) {} }"), HasSubstr("several classes"));
  Add("ear", "class A {\n void OnSound(SoundEvent@ e) {} }");
  Run();
  EXPECT_THAT(errors.back(), AllOf(HasSubstr("ear.as:2: "), HasSubstr("can only send it")));
}

TEST_F(ScriptApi, ReadsInputAndSpawnsAndDestroys) {
  Open(R"({"input": {"actions": [{"name": "Fire", "bindings": [{"control": "Space"}]},
                                 {"name": "Move", "type": "Axis2D", "bindings": [{"up": "W", "right": "D"}]}]},
           "prefabs": {"Shot": {"components": {"Transform": {"scale": [2, 2, 2]}, "TagComponent": {"tag": "shot"}}}}})");
  const EntityID hero = Add("hero", R"(class Hero { Entity shot; void Update() {
    self.Transform.position += vec3(Axis2D("Move").x, 0, Axis("Move", 1));
    if (Pressed("Fire") && Held("Fire")) shot = Spawn("Shot", self.Transform.position, vec3(0, 90, 0));
    if (Released("Fire")) Destroy(shot);
  } })");
  GetLocalInput().Press(Control::D);
  GetLocalInput().Press(Control::Space);
  Run(2);
  EXPECT_EQ(PositionOf(hero), glm::vec3(2, 0, 0));
  ASSERT_EQ(FindByTag(world, "shot").size(), 1U);
  EXPECT_EQ(world.GetComponent<Transform>(FindByTag(world, "shot")[0]),
            (Transform{{1, 0, 0}, {0, 90, 0}, {2, 2, 2}}));
  GetLocalInput().Release(Control::Space);
  Run();
  EXPECT_THAT(FindByTag(world, "shot"), IsEmpty());
  EXPECT_THAT(Do("Spawn(\"Shoot\");"), HasSubstr("did you mean \"Shot\""));
}

TEST_F(ScriptApi, UsesTheWorldsRandomNumbersAndTheProjectsMaths) {
  Random expected = world.SetResource(Random{.seed = 5});
  EXPECT_EQ(Do("self.Transform.position.x = RandomFloat(); self.Transform.position.y = RandomInt(1, 100);"
               "self.Transform.position.z = Sin(33) + Pow(1.5, 2.5);"
               "Print(\"\" + Cross(vec3(1, 0, 0), 2 * vec3(0, 1, 0)) + Normalize(vec2(0)) + "
               "MoveTowards(vec2(0), vec2(0, 9), 2));"),
            "");
  EXPECT_EQ(PositionOf(last).x, expected.Range(0, 1));
  EXPECT_EQ(PositionOf(last).y, static_cast<float>(expected.RangeInt(1, 100)));
  EXPECT_EQ(PositionOf(last).z, Sin(33) + Pow(1.5f, 2.5f));
  EXPECT_THAT(printed, ElementsAre("(0, 0, 2)(0, 0)(0, 2)"));
}

TEST_F(ScriptApi, HearsOfCollisionsAndQueriesBodies) {
  Write("ball.as", R"(class Ball { void OnCollision(Entity other) {
    Print(other.name + Overlap(vec3(4, 0, 4), 1).length() + CastRay(vec3(9, 9, 9), vec3(0, 1, 0)).isHit);
  } })");
  Open(R"({"entities": [
    {"name": "floor", "components": {"Transform": {}, "ColliderComponent": {"dimensions": [10, 1, 10]}}},
    {"name": "net", "components": {"Transform": {"position": [0, 2, 0]}, "ColliderComponent": {"isTrigger": true}}},
    {"components": {"Transform": {"position": [0, 3.5, 0]}, "RigidBodyComponent": {},
                    "ColliderComponent": {"reportsContacts": true}, "Script": {"scriptFile": "ball.as"}}}]})");
  Run(46);
  EXPECT_THAT(printed, ElementsAre("net1false", "floor1false"));
}

TEST_F(ScriptApi, EventGoesToThoseItNamesAndToThoseWhoHearAll) {
  const char* code = "class A { void OnSignal(const Signal &in s) { Print(self.name + s.name); } }";
  const EntityID a = Add("a", code);
  Add("b", code);
  Add("c", "class A { void OnAnySignal(Signal@ s) { Print(self.name + s.name); } }");
  world.Send(Signal{"1", a, a});
  world.Send(Signal{"2"});
  Run(3);
  EXPECT_THAT(printed, ElementsAre("a1", "c1", "a2", "b2", "c2"));
}

struct Pack {
  std::string label = "a \"b\"";
  float share = 1e-7f;
  Chest::Lid lid = Chest::Lid::Ajar;
  std::optional<float> limit{};
  std::vector<Gem> gems{};
  std::string other{};

  void Run(ActionContext& context) const { context.world.SetResource(std::pair(*this, context.scope)); }
};

TEST_F(ScriptApi, RunsAnyActionAndTestsAnyCondition) {
  AddAction<Pack>(GetSchema(), "Pack")
      .Field("label", &Pack::label)
      .Field("share", &Pack::share)
      .Range(0, 1)
      .Field("lid", &Pack::lid)
      .Field("limit", &Pack::limit)
      .Field("gems", &Pack::gems)
      .Field("other", &Pack::other)
      .Asset();
  const auto ran = [&] { return world.GetResource<std::pair<Pack, Scope>>(); };
  ASSERT_EQ(Do("Pack(nobody);"), "");
  EXPECT_EQ(std::tuple(ran().first.label, ran().first.share, ran().first.lid, ran().first.limit),
            std::tuple(Pack().label, Pack().share, Pack().lid, Pack().limit));
  EXPECT_EQ(ran().second, (Scope{{}, last}));

  ASSERT_EQ(
      Do(R"(array<string> names = {"a", "b"}; Do::Pack(self, limit: 3, gems: names, other: "do1.as", other_: nobody);)"),
      "");
  EXPECT_EQ(ran().first.limit, 3.0f);
  EXPECT_EQ(ran().first.gems.at(1).name, "b");
  EXPECT_EQ(ran().first.other, PathToUtf8(folder / "do1.as"));
  EXPECT_EQ(ran().second, (Scope{last, {}}));
  ASSERT_EQ(
      Do("Gem gem; gem.worth = 4; self.AddChest().gems.insertLast(gem); Pack(self, gems: self.Chest.gems);"),
      "");
  EXPECT_EQ(ran().first.gems.at(0).worth, 4);
  EXPECT_THAT(Do("Pack(self, share: 2);"), HasSubstr("share must be at most 1"));
  EXPECT_THAT(Do("Pack(self, limit: \"x\");"), HasSubstr("limit must be float, not string"));

  EXPECT_EQ(Do(R"(self.AddHealthComponent(); Hurt(self, 60);
                  Print("" + HealthBelow(self, 0.5) + Is::HealthBelow(self, 0.3));)"),
            "");
  EXPECT_THAT(printed, ElementsAre("truefalse"));
}

TEST_F(ScriptApi, CallActionCallsAMethodEvenFromWithinTheSameScript) {
  const EntityID door = Add("door", R"(class Door { int n;
    void Open(Entity by) { ++n; Print(by.name); Call(self, "Creak"); ++n; }
    void Creak() { n *= 10; } })");
  const EntityID thief = world.CreateEntity("thief");
  RunActions(world, std::array{Action(actions::Call{"Open"})}, {door, thief});
  EXPECT_EQ(NumberOf(door, "n"), 11);
  EXPECT_THAT(printed, ElementsAre("thief"));
  RunActions(world, std::array{Action(actions::Call{"Opem"})}, {thief, door});
  RunActions(world, std::array{Action(actions::Call{"Opem"})}, {door, thief});
  EXPECT_THAT(errors, ElementsAre(HasSubstr("did you mean \"Open\"")));
}

TEST_F(ScriptApi, IncludesAreRelativeAndReadOnceFromFilesAsPeopleSaveThem) {
  Write("lib/a.as",
        "\xEF\xBB\xBF#include \"b.as\"\r\n#include \"../main.as\"\r\nint A() { return B() + 1; } // end");
  Write("lib/b.as", "// old Mac\rint B() { return 1; }");
  Add("main", "#include \"lib\\a.as\"\n#include \"lib/b.as\"\nclass M { void Start() { Print(A()); } }");
  Run();
  EXPECT_THAT(printed, ElementsAre("2"));
  EXPECT_THAT(Do("", "#include \"absent.as\""), AllOf(HasSubstr("do1.as:4: "), HasSubstr("absent.as")));
}

TEST_F(ScriptApi, ModReplacesAnIncludedScript) {
  Write("game/lib.as", "const int kLives = 1;");
  Write("mod/lib.as", "const int kLives = 9;");
  GetAssets().GetFileSystem().Mount(folder / "game");
  GetAssets().GetFileSystem().Mount(folder / "mod", MountPriority::Mod);
  Add("game/main", "#include \"lib.as\"\nclass M { void Start() { Print(kLives); } }");
  Run();
  EXPECT_THAT(printed, ElementsAre("9"));
}

TEST(ScriptModule, WorksInBareWorldsOnSeveralThreads) {
  const TempFolder folder;
  const Script script{.scriptFile = PathToUtf8(folder.Write("a.as", R"(
    class A { string text; void Update() { text += "x"; self.AddChest().weight = text.length(); } })"))};
  Schema schema;
  World first;
  SystemManager systems;
  RegisterScriptModule(schema, first, systems);
  DescribeChest(schema);
  const EntityID entity = first.Spawn(script);
  systems.UpdateAll(first, 1);
  World second = first.Clone();
  std::thread other([&] {
    ScriptSystem system(schema);
    for (int i = 0; i < 300; ++i) system.Update(second, 1);
    second.GetComponent<Script>(entity).enabled = false;
  });
  for (int i = 0; i < 500; ++i) systems.UpdateAll(first, 1);
  other.join();
  EXPECT_EQ(first.GetComponent<Chest>(entity).weight, 501);
  EXPECT_EQ(second.GetComponent<Chest>(entity).weight, 301);
}

TEST_F(ScriptApi, GameWithNoScriptsLeavesNoReaderBehind) {
  const EntityID entity = Add("a", "class A {}");
  Run();
  world.DestroyEntity(entity);
  world.Send(Signal{});
  Run(3);
  for (const auto& cursor : EventsOf(world).Get(TypeOf<Signal>()).GetCursors())
    EXPECT_NE(cursor.name, "ScriptSystem");
  EXPECT_EQ(EventsOf(world).Get(TypeOf<Signal>()).GetExtent().first, 1U);
}

TEST(ScriptManual, ExamplesPrintWhatThePageSays) {
  const std::string page = ReadFile(TUMBLER_SOURCE_DIR "/docs/scripts.md", 1 << 20);
  std::size_t at = 0;
  const auto next = [&](const std::string& fence) {
    const std::size_t first = page.find(fence, at) + fence.size();
    at = page.find("```", first);
    return page.substr(first, at - first);
  };
  const std::string scene = next("```json\n");
  int examples = 0;
  for (; page.find("```angelscript\n", at) != std::string::npos; ++examples) {
    ScriptedGame game;
    game.Write("example.as", next("```angelscript\n"));
    game.Open(scene);
    game.Run(3);
    std::string printed;
    for (const std::string& line : game.printed) printed.append(line).append("\n");
    EXPECT_EQ(printed, next("```text\n"));
    EXPECT_THAT(game.errors, IsEmpty());
  }
  EXPECT_GE(examples, 4);

  at = 0;
  ScriptedGame game;
  game.Write("guard.as", R"(enum Mood { Wary, Calm } class Stats { int luck; int wit = 2; }
    class Guard { float speed; bool isAngry; string greeting; Mood mood; vec3 post; Entity boss; int[] delays; Stats stats;
      void Start() { Print(greeting + speed + isAngry + int(mood) + post + boss.name + delays[1] + stats.luck + stats.wit); } })");
  game.Open(std::string(R"({"entities": [{"name": "King"}, {"components": {)")
                .append(next("```jsonc\n"))
                .append("}}]}"));
  EXPECT_THAT(CheckScripts(game.world), IsEmpty());
  game.Run();
  EXPECT_THAT(game.printed, ElementsAre("Halt2.5true1(1, 0, 4)King272"));
}

TEST(ScriptLanguage, AClassWithOnlyItsOwnConstructorIsCopiedWhole) {
  ScriptedGame game;
  EXPECT_EQ(game.Do("array<Gem> bag; bag.insertLast(Gem(\"ruby\", 2)); real worth = bag[0].worth; "
                    "Print(bag[0].name + worth);",
                    "typedef float real; class Gem { string name; int worth; Gem(string n, int w) { name = "
                    "n; worth = w; } }"),
            "");
  EXPECT_THAT(game.printed, ElementsAre("ruby2"));
}

TEST(ScriptLanguage, CompoundAssignmentsToOwnVectorsSeeEachOther) {
  ScriptedGame game;
  EXPECT_EQ(game.Do(R"(self.Transform.scale *= 2; self.Transform.position += self.Transform.scale;
                       self . Transform . position -= self.Transform.forward; Print("" + self.Transform.position);)"),
            "");
  EXPECT_THAT(game.printed, ElementsAre("(2, 2, 3)"));
}

TEST(ScriptLanguage, AnActionSaysWhetherItCouldBeDone) {
  ScriptedGame game;
  game.Open(R"({"items": {"key": {}}})");
  EXPECT_EQ(
      game.Do(
          R"(self.AddInventoryTag(); GiveItem(self, "key"); Print(TakeItem(self, "key")); Print(TakeItem(self, "key"));)"),
      "");
  EXPECT_THAT(game.printed, ElementsAre("true", "false"));
}

TEST(ScriptLanguage, ACallerPaysForCopyingTheMembersOfWhatItCalls) {
  ScriptedGame game;
  const EntityID big =
      game.Add("Big", "class Big { array<int> grid(20000); int pokes; void Poke() { ++pokes; } }");
  EXPECT_THAT(game.Do(R"(Entity big = FindByName("Big"); while (true) Call(big, "Poke");)"),
              HasSubstr("steps"));
  EXPECT_LT(game.NumberOf(big, "pokes"), 11);
}

}  // namespace
}  // namespace tumbler::test

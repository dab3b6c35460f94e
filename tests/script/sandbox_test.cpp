#include "fixture.hpp"

namespace tumbler::test {
namespace {

struct Misdeed {
  std::string name;
  std::string statements;  ///< They start at line 2.
  std::string cause;
  std::string declarations{};  ///< From line 4, if the statements take one line.
  int line = 2;
};

std::string Repeat(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

void PrintTo(const Misdeed& misdeed, std::ostream* out) { *out << misdeed.name; }

const Misdeed kMisdeeds[] = {
    {"EndlessLoop", "while (true) {}", "more than 200000 steps"},
    {"StringBeforeItsValue", "T t;", "before it has a value",
     "class T { string a = \"x\" + b; string b = \"y\"; }", 4},
    {"VariableInItsOwnInitializer", "int x = x + 1; Print(x);", "not initialized"},
    {"AddingInfinity", "self.Transform.position += vec3(3e38) * 10;\nPrint(1);", "finite"},
    {"EndlessFor", "for (;;);", "steps"},
    {"EndlessDo", "do {} while (true);", "steps"},
    {"EndlessContinue", "for (;;) continue;", "steps"},
    {"CatchingTheSteps", "while (true) { try { while (true) {} } catch {} }", "steps"},
    {"CatchingTheMemory", "try { array<int> a(100000000); } catch {} Print(1);", "bytes"},
    {"Exception", "Throw(\"out of luck\");", "out of luck"},
    {"NullHandle", "Transform@ t; t.position.x = 1;", "Null pointer"},
    {"NullArgument", "Transform@ t; self.Transform = t;", "Null pointer"},
    {"DivisionByZero", "int zero = 0; Print(1 / zero);", "Divide by zero"},
    {"DivisionOverflow", "int low = -2147483647 - 1, m = -1; Print(low / m);", "Overflow"},
    {"RemainderOverflow", "int64 low = int64(1) << 63, m = -1; Print(low % m);", "Overflow"},
    {"Recursion", "F(1);", "Stack overflow", "int F(int n) { return F(n + 1) + 1; }", 4},
    {"RecursionWithNoStack", "F();", "Stack overflow", "void F() { F(); }", 4},
    {"RecursionThroughArrays", "A a;", "without end", "class A { A() { array<A> more(1); } }", 4},
    {"LoopInAnElementsConstructor", "array<A> a(3);", "steps", "class A { A() { for (;;) {} } }", 4},
    {"HugeString", "string s = \"x\"; while (true) s += s;", "bytes"},
    {"HugeArray", "array<array<string>> a(1000); for (int i = 0;; ++i) a[i].resize(100000);", "bytes"},
    {"NegativeArray", "array<int> a(-1);", "cannot have -1"},
    {"IndexPastTheEnd", "array<int> a = {1}; a[1] = 2;", "no element 1"},
    {"NullEntity", "nobody.Transform.position.x = 1;", "the entity is null"},
    {"DeadEntity", "Entity e = CreateEntity(); Destroy(e); CreateEntity(); e.AddTransform();", "is dead"},
    {"ActionOnDeadEntity", "Entity e = CreateEntity(); Destroy(e); Hurt(e, 1);", "is dead"},
    {"ReferenceAfterRemoval", "auto t = self.Transform; self.RemoveTransform(); t.scale = vec3(1);",
     "has no Transform"},
    {"ReferenceAfterOwnDestruction", "auto t = self.Transform; Destroy(self); Print(t.scale.x);", "is dead"},
    {"ElementAfterResize",
     "Tween t; t.component = \"Transform\"; t.field = \"scale.x\"; t.to.insertLast(1); auto c = "
     "self.AddTweenComponent();"
     "c.steps.insertLast(t); auto step = c.steps[0]; c.steps.clear(); step.delay = 1;",
     "no element 0"},
    {"EndlessEvents", "Signal s; while (true) { Send(s); Send(s); Send(s); }", "already 100000 of Signal"},
    {"BadRay", "CastRay(vec3(0), vec3(0));", "direction is zero"},
    {"SyntaxError", "int x = ;", "Expected"},
    {"Power", "float x = 2; x = x ** 0.3;", "use Pow"},
    {"LibraryTrigonometry", "sin(1);", "No matching symbol"},
    {"Files", "file f;", "'file'"},
    {"Clock", "datetime now;", "'datetime'"},
    {"MutableGlobal", "", "the global \"score\"", "int score;", 4},
    {"GlobalHandle", "", "cannot be saved", "class A {} const A@ const kept = A();", 4},
    {"LoopInAGlobal", "", "steps", "int F() { for (;;) {} return 1; } const int k = F();", 4},
    {"WorldInAGlobal", "", "do this in Start", "const float k = RandomFloat();", 4},
    {"ComponentInAGlobal", "", "do this in Start", "const float k = self.Transform.scale.x;", 4},
    {"Destructor", "", "destructor", "class A { ~A() {} }", 4},
    {"OwnAssignment", "", "opAssign", "class A { A@ opAssign(const A &in a) { return this; } }", 4},
    {"SharedClass", "", "#include", "shared class A {}", 4},
    {"HandleMember", "", "the member \"next\": A@ cannot be saved", "class A {\n A@ next; }", 5},
    {"ComponentMember", "", "Transform cannot be saved", "class A { Transform pose; }", 4},
    {"FunctionMember", "", "cannot be saved", "funcdef void F(); class A { F@ then; }", 4},
    {"ClassThatHoldsItself", "", "holds itself", "class A { array<A> children; }", 4},
    {"ArrayOfHandles", "array<A@> a;", "emplate", "class A {}"},
    {"DeepBrackets", Repeat("(", 100'000), "nested too deeply"},
    {"LongExpression", Repeat("- ", 100'000), "too long"},
    {"LongElseChain", Repeat("if (false) {} else ", 20'000), "too long"},
    {"DeepTemplate", Repeat("array<", 500), "nested too deeply"},
};

struct ScriptMisdeed : testing::TestWithParam<Misdeed> {};

TEST_P(ScriptMisdeed, StopsThatScriptAtItsLineAndTheGameGoesOn) {
  const Misdeed& misdeed = GetParam();
  ScriptedGame game;
  const EntityID bystander = game.Add("good", "class A { int n; void Update() { ++n; } }");
  EXPECT_THAT(game.Do(misdeed.statements, misdeed.declarations),
              AllOf(HasSubstr(std::string("do1.as:").append(std::to_string(misdeed.line)).append(": ")),
                    HasSubstr(misdeed.cause)));
  EXPECT_TRUE(!game.world.IsAlive(game.last) || game.ScriptOf(game.last).isStopped);
  game.Run(2);
  EXPECT_EQ(game.errors.size(), 1U);
  EXPECT_THAT(game.printed, IsEmpty());
  EXPECT_EQ(game.NumberOf(bystander, "n"), 3);
  EXPECT_EQ(game.Do("Print(1);"), "");
}

INSTANTIATE_TEST_SUITE_P(All, ScriptMisdeed, testing::ValuesIn(kMisdeeds), testing::PrintToStringParamName());

struct ScriptSandbox : testing::Test, ScriptedGame {
  using ScriptedGame::Run;
};

TEST_F(ScriptSandbox, BadClassOrMemberIsReportedAtItsLine) {
  for (const auto& [code, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"class A {\n A() { for (;;) {} } }", "steps"},
           {"class A {\n float x = RandomFloat(); }", "do this in Start"},
           {"class A {\n void Update(int dt) {} }", "void Update(float dt)"},
           {"class A { float x;\n void Update() { x = Log(0); } }", "x must be finite"},
           {"class A { int[] x;\n void Update() { x.resize(70000); } }", "members take more than"}}) {
    errors.clear();
    Add(std::to_string(++count), code);
    Run();
    EXPECT_THAT(errors, ElementsAre(AllOf(HasSubstr(".as:2: "), HasSubstr(cause)))) << code;
  }
  EXPECT_THAT(DumpSceneText(world, GetSchema()), HasSubstr("\"isStopped\": true"));
}

TEST_F(ScriptSandbox, ArrayElementOutlivesAResizeThatItsUserMakes) {
  EXPECT_EQ(Do(R"(array<A> a(2); A@ kept = a[1]; a.clear(); kept.n += 1; Print(kept.n);
                  a.resize(1); Print(a[0].Empty(a));
                  array<string> s = {"a long enough text to be on the heap"}; Print(Use(s[0], s));
                  array<int> n = {5}; for (int i = 0; i < 99; ++i) n.insertLast(n[0]); Print(n[99]);
                  s.insertLast("b"); Print(s[0] + Drop(s));)",
               R"(class A { int n = 4; int Empty(array<A>@ all) { all.clear(); return n; } }
                  int Use(const string &in text, array<string>@ all) { all.clear(); return text.length(); }
                  string Drop(array<string>@ all) { all[0] = "c"; all.resize(5000); return "d"; })"),
            "");
  EXPECT_THAT(printed, ElementsAre("5", "4", "36", "5", testing::EndsWith("d")));
}

TEST_F(ScriptSandbox, ConstantDivisionThatOverflowsDoesNotCrashTheCompiler) {
  Do("const int low = -2147483647 - 1; const int64 least = int64(1) << 63; int64 x = low / -1 + low % -1;"
     "x = least / -1; x = least % -1;");
  EXPECT_EQ(Do("Print(1);"), "");
}

TEST_F(ScriptSandbox, VariableWithNoInitialValueIsZero) {
  EXPECT_EQ(Do("Soil(); Peek(false);", R"(enum E { X = 3, Y }
    void Soil() { int64 a = -1, b = -1, c = -1, d = -1, e = -1, f = -1, g = -1, h = -1; }
    void Peek(bool set) { int a = 1, b, c; float d; bool e; E f; for (double g; a < 2; ++a) {
      if (set) { b = 1; c = 1; d = 1; e = true; f = E::Y; g = 1; } Print("" + b + c + d + e + int(f) + g); } })"),
            "");
  EXPECT_THAT(printed, ElementsAre("000false00"));
}

TEST_F(ScriptSandbox, VectorWithNoInitialValueIsZero) {
  EXPECT_EQ(Do("Soil(); Peek();", R"(class P { vec2 v; }
    void Soil() { vec4 a(7), b(a), c = vec4(b), d = c + c, e = d + d, f = e + e; array<vec3> all = {vec3(7)}; }
    void Peek() { vec3 a, b; array<vec3> all(1); P p; Print("" + a + b + vec2() + all[0] + p.v); })"),
            "");
  EXPECT_THAT(printed, ElementsAre("(0, 0, 0)(0, 0, 0)(0, 0)(0, 0, 0)(0, 0)"));
}

TEST_F(ScriptSandbox, ScriptMayDestroyItsOwnEntityOrRemoveItself) {
  const EntityID gone =
      Add("a", "class A { string s; void Update() { Destroy(self); s += \"on\"; Print(s); } }");
  const EntityID bare = Add("b", "class A { int n; void Update() { self.RemoveScript(); ++n; } }");
  Run(2);
  EXPECT_FALSE(world.IsAlive(gone));
  EXPECT_FALSE(world.HasComponent<Script>(bare));
  EXPECT_THAT(printed, ElementsAre("on"));
  EXPECT_THAT(errors, IsEmpty());
}

TEST_F(ScriptSandbox, SpawningFromStartWithoutEndMeetsTheLimit) {
  Write("cell.as",
        "class Cell { void Start() { Spawn(\"Cell\"); Call(Spawn(\"Cell\"), \"Wake\"); } void Wake() {} }");
  Open(R"({"resources": {"ScriptLimits": {"entities": 500}}, "entities": [{"prefab": "Cell"}],
           "prefabs": {"Cell": {"components": {"Script": {"scriptFile": "cell.as"}}}}})");
  Run(10);
  EXPECT_EQ(world.GetEntityCount(), 500U);
  EXPECT_THAT(errors.back(), HasSubstr("past 500 entities"));
}

TEST_F(ScriptSandbox, ScriptsThatCallEachOtherWithoutEndAreCutShort) {
  const char* code = "class A { void Ping(Entity from) { Call(from, \"Ping\"); Call(from, \"Ping\"); } }";
  const EntityID a = Add("a", code);
  const EntityID b = Add("b", code);
  RunActions(world, std::array{Action(actions::Call{"Ping"})}, {a, b});
  EXPECT_THAT(errors, testing::Contains(AllOf(HasSubstr(".as:1: "), HasSubstr("for ever"))));
  EXPECT_EQ(Do("Print(1);"), "");
}

TEST_F(ScriptSandbox, BudgetIsTheSameForEveryCall) {
  world.SetResource(ScriptLimits{.steps = 1000});
  const char* code = "class A { void Update() { for (;;) self.Transform.position.x += 1; } }";
  const EntityID first = Add("a", code);
  const EntityID second = world.Spawn(Transform{}, Script(ScriptOf(first)));
  Run();
  EXPECT_GT(PositionOf(first).x, 100);
  EXPECT_LT(PositionOf(first).x, 1000);
  EXPECT_EQ(PositionOf(first), PositionOf(second));
}

/// Whatever a script can add, and whatever it can write into that, the systems must be able to take.
TEST_F(ScriptSandbox, NoComponentOrExtremeNumberMakesATickThrow) {
  GetPhysics().SetErrorHandler([](const EntityError&) {});
  const Snapshot blank = TakeSnapshot();
  int ran = 0;
  testing::internal::CaptureStderr();
  for (const TypeRole role : {TypeRole::Component, TypeRole::Resource}) {
    for (const ValueType* type : GetSchema().GetTypes(role)) {
      for (const char* number : {"0", "-1", "3e38", "-3e38"}) {
        std::string code =
            (role == TypeRole::Component ? "auto c = self.Add" : "auto c = world.Add") + type->name + "();";
        for (const FieldInfo& field : type->fields) {
          const ValueKind kind = field.type->kind;
          const char* value = kind == ValueKind::Entity  ? "self"
                              : kind == ValueKind::Float ? number
                                                         : nullptr;
          if (value != nullptr)
            code.append("try { c.").append(field.name).append(" = ").append(value).append("; } catch {}");
        }
        EXPECT_NO_THROW(ran += Do(code).empty() ? 1 : 0; Run(2)) << code;
        Restore(blank);
      }
    }
  }
  testing::internal::GetCapturedStderr();
  EXPECT_GT(ran, 150);
}

}  // namespace
}  // namespace tumbler::test

#include "engine.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace tumbler::detail::script {
namespace {

constexpr asPWORD kStackBytes = 1U << 20;
constexpr asPWORD kDeepestCalls = 200;

/// AngelScript's own table of threads, whose first use is not safe from two threads at once.
struct ThreadSupport {
  ThreadSupport() { asPrepareMultithread(); }
  ThreadSupport(const ThreadSupport&) = delete;
  ThreadSupport& operator=(const ThreadSupport&) = delete;
  ~ThreadSupport() { asUnprepareMultithread(); }
};

/// AngelScript keeps data for each thread that uses it, which only that thread can free.
void CleanUpWhenThreadEnds() {
  struct Cleaner {
    Cleaner() = default;
    Cleaner(const Cleaner&) = delete;
    Cleaner& operator=(const Cleaner&) = delete;
    ~Cleaner() { asThreadCleanup(); }
  };
  thread_local const Cleaner kCleaner;
}

asIScriptEngine* CreateNativeEngine() {
  static const ThreadSupport kThreads;
  CleanUpWhenThreadEnds();
  asIScriptEngine* native = asCreateScriptEngine();
  if (native == nullptr) Fail({"AngelScript's library is not the version that Tumbler was built with"});
  return native;
}

bool IsLetterOrDigit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

std::string LocateStatement(asIScriptContext* context) {
  // The code that the compiler adds, such as a default constructor, has no line.
  for (asUINT level = 0; context != nullptr && level < context->GetCallstackSize(); ++level) {
    const asIScriptFunction* function = context->GetFunction(level);
    if (function == nullptr || function->GetFuncType() != asFUNC_SCRIPT) continue;
    const char* file = nullptr;
    const int line = context->GetLineNumber(level, nullptr, &file);
    if (line > 0 && file != nullptr) return Locate(file, line);
  }
  return Locate(nullptr, 0);
}

}  // namespace

/// The literals of one engine's scripts, each with its number of users.
struct Engine::Strings final : asIStringFactory {
  const void* GetStringConstant(const char* data, asUINT length) override {
    const auto entry = uses.try_emplace(std::string(data, length)).first;
    entry->second.text = &entry->first;
    ++entry->second.count;
    return static_cast<const void*>(&entry->second.text);
  }
  int ReleaseStringConstant(const void* text) override {
    const auto entry = uses.find(TextAt(text));
    if (--entry->second.count == 0) uses.erase(entry);
    return asSUCCESS;
  }
  int GetRawStringData(const void* constant, char* data, asUINT* length) const override {
    const std::string& text = TextAt(constant);
    if (length != nullptr) *length = static_cast<asUINT>(text.size());
    if (data != nullptr) std::ranges::copy(text, data);
    return asSUCCESS;
  }

  struct Use {
    const std::string* text = nullptr;
    int count = 0;
  };
  std::map<std::string, Use> uses;
};

void Engine::ShutDown::operator()(asIScriptEngine* native) const {
  native->ShutDownAndRelease();
  asThreadCleanup();
}

Engine::Engine(const Schema& described)
    : schema(described),
      m_revision(described.GetRevision()),
      m_strings(std::make_unique<Strings>()),
      m_native(CreateNativeEngine()) {
  schema.Verify();
  m_native->SetMessageCallback(asFUNCTION(OnMessage), this, asCALL_CDECL);
  m_native->SetEngineProperty(asEP_MAX_STACK_SIZE, kStackBytes);
  m_native->SetEngineProperty(asEP_MAX_CALL_STACK_SIZE, kDeepestCalls);
  // Every get_ and set_ is an accessor. Declaring each a `property` would double the time to register them.
  m_native->SetEngineProperty(asEP_PROPERTY_ACCESSOR_MODE, 2);
  m_native->SetEngineProperty(asEP_REQUIRE_ENUM_SCOPE, 1);
  // With no handles among members, there are no cycles.
  m_native->SetEngineProperty(asEP_AUTO_GARBAGE_COLLECT, 0);
  m_native->SetEngineProperty(asEP_DISALLOW_EMPTY_LIST_ELEMENTS, 1);
  m_native->SetEngineProperty(asEP_INIT_GLOBAL_VARS_AFTER_BUILD, 0);
  // A class with only other constructors would lose its assignment too, and be copied as nothing.
  m_native->SetEngineProperty(asEP_ALWAYS_IMPL_DEFAULT_CONSTRUCT, 1);
  // The contexts that AngelScript makes for itself must count steps too.
  m_native->SetContextCallbacks(
      [](asIScriptEngine*, void* engine) { return static_cast<Engine*>(engine)->MakeContext(); },
      [](asIScriptEngine*, asIScriptContext* context, void*) { context->Release(); }, this);

  m_native->RegisterObjectType("string", sizeof(void*), asOBJ_VALUE | asOBJ_APP_CLASS_CDAK);
  m_native->RegisterStringFactory("string", m_strings.get());
  typeIds.text = m_native->GetTypeIdByDecl("string");
  for (const auto bind :
       {BindStrings, BindArrays, BindMaths, BindWorld, BindTiles, BindSchema, BindVocabulary})
    bind(*this);
  if (!m_errors.empty()) Fail({"the Schema cannot be given to scripts: ", m_errors});
}

Engine::~Engine() = default;

void Engine::OnMessage(const asSMessageInfo* message, Engine* engine) {
  constexpr std::size_t kLongest = 4000;
  // Such a variable holds whatever was on the stack, which a rollback changes.
  const bool isUnset = std::string_view(message->message).ends_with("is not initialized.");
  if ((message->type != asMSGTYPE_ERROR && !isUnset) || engine->m_errors.size() > kLongest) return;
  if (!engine->m_errors.empty()) engine->m_errors += '\n';
  if (message->row > 0) engine->m_errors.append(script::Locate(message->section, message->row)).append(": ");
  engine->m_errors += message->message;
}

std::string Engine::TakeErrors() { return std::exchange(m_errors, {}); }

void* Engine::MakeHook(const ValueType* type, const FieldInfo* field) {
  return &m_hooks.emplace_back(Hook{this, type, field});
}

std::string Engine::ToIdentifier(std::string_view name) const {
  std::string word(name);
  while (word.ends_with('>')) word.pop_back();
  std::ranges::replace_if(word, [](char c) { return !IsLetterOrDigit(c); }, '_');
  if (word.empty() || (word[0] >= '0' && word[0] <= '9')) word.insert(word.begin(), '_');
  if (m_native->ParseToken(word.data(), word.size()) != asTC_IDENTIFIER) word += '_';
  return word;
}

asIScriptContext* Engine::MakeContext() {
  asIScriptContext* context = m_native->CreateContext();
  context->SetLineCallback(asFUNCTION(OnLine), this, asCALL_CDECL);
  return context;
}

void Engine::OnLine(asIScriptContext* context, Engine* engine) {
  if (--engine->budget.steps >= 0) [[likely]]
    return;
  if (engine->m_fault.empty()) engine->m_fault = Locate().append(": ").append(engine->DescribeOverrun());
  context->Abort();
}

bool Engine::Execute(asIScriptContext& context) {
  CleanUpWhenThreadEnds();
  asIScriptContext* outer = std::exchange(m_running, &context);
  const bool isFinished = context.Execute() == asEXECUTION_FINISHED;
  m_running = outer;
  if (references.HasLoan()) {
    try {
      references.Settle();
    } catch (const Error&) {
      return false;
    }
  }
  return isFinished && m_fault.empty();
}

std::string Engine::TakeFault(asIScriptContext& context) {
  std::string fault = std::exchange(m_fault, {});
  if (fault.empty() && context.GetState() == asEXECUTION_EXCEPTION) {
    const char* file = nullptr;
    const int line = context.GetExceptionLineNumber(nullptr, &file);
    fault = line > 0 ? script::Locate(file, line) : LocateStatement(&context);
    fault.append(": ").append(context.GetExceptionString());
  }
  context.Unprepare();
  return fault;
}

void Engine::PrepareWorld() {
  if (caller.world == nullptr)
    Fail({"constants, initial values and constructors cannot use the world; do this in Start"});
  references.Settle();
}

void Engine::RequireRoomForEntities(std::size_t count) {
  if (GetWorld().GetEntityCount() + count > limits.entities)
    StopHere(std::string("scripts cannot take the world past ")
                 .append(std::to_string(limits.entities))
                 .append(" entities"));
}

std::string Engine::DescribeOverrun() const {
  if (budget.bytes < 0)
    return std::string("it used more than ")
        .append(std::to_string(limits.bytes))
        .append(" bytes in one call");
  return std::string("it took more than ").append(std::to_string(limits.steps)).append(" steps in one call");
}

void Engine::Stop(std::string message) {
  if (m_fault.empty()) m_fault = std::move(message);
  throw Error(m_fault);
}

void Engine::StopHere(std::string_view cause) { Stop(Locate().append(": ").append(cause)); }

void Engine::Raise(const char* cause) const {
  if (asIScriptContext* context = asGetActiveContext()) context->SetException(cause, m_fault.empty());
}

std::string Engine::Locate() { return LocateStatement(asGetActiveContext()); }

std::string Locate(const char* file, int line) {
  std::string place(file != nullptr ? file : "a script");
  return line > 0 ? place.append(":").append(std::to_string(line)) : place;
}

}  // namespace tumbler::detail::script

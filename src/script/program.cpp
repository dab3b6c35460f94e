#include "program.hpp"

#include <algorithm>

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/suggest.hpp"

namespace tumbler::detail::script {
namespace {

/// As the script wrote it.
std::string_view GetSpace(const asITypeInfo& type) {
  const std::string_view space = type.GetNamespace();
  return space.substr(std::min(space.size(), kOwnSpace.size() + 2));
}

/// So that "player_ship" matches "PlayerShip".
std::string Simplify(std::string_view name) {
  std::string simple;
  for (const char c : name) {
    if (c != '_' && c != '-' && c != ' ')
      simple += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return simple;
}

/// The type of the only parameter: void if there is none, and -1 if there are more or the result is not void.
int GetSoleParameter(const asIScriptFunction& method, asDWORD* flags = nullptr) {
  int typeId = asTYPEID_VOID;
  if (method.GetParamCount() > 1 || method.GetReturnTypeId() != asTYPEID_VOID) return -1;
  if (method.GetParamCount() == 1) method.GetParam(0, &typeId, flags);
  return typeId;
}

bool HasEntryPoint(const ScriptClass& one) {
  return one.start != nullptr || one.update != nullptr || one.onCollision != nullptr || !one.handlers.empty();
}

}  // namespace

std::string Locate(const asIScriptFunction& function) {
  // AngelScript gives no function's line, but says which lines lie within it.
  constexpr int kLastLine = 1 << 20;
  int line = -1;
  for (int from = 1; line < 0 && from < kLastLine; ++from) line = function.FindNextLineWithCode(from);
  return Locate(function.GetScriptSectionName(), line);
}

std::string GetStem(const std::string& path) { return PathToUtf8(PathFromUtf8(path).stem()); }

Program::Program(Engine& engine, const SourceReader& reader, std::string path)
    : m_engine(engine), m_path(std::move(path)) {
  // It may be compiled in the middle of another script's call, which must not be able to tell.
  const Caller caller = std::exchange(engine.caller, {});
  const Budget budget = engine.budget;
  const ScriptLimits limits = std::exchange(engine.limits, {});
  const OnExit resume([&] {
    engine.caller = caller;
    engine.budget = budget;
    engine.limits = limits;
  });
  try {
    Compile(reader);
  } catch (const Error& error) {
    m_error = error.what();
  }
}

Program::~Program() {
  m_classes.clear();
  if (m_module != nullptr) m_module->Discard();
}

void Program::Compile(const SourceReader& reader) {
  ReadSources(m_engine, reader, m_path, m_files);
  m_engine.TakeErrors();
  m_module = m_engine->GetModule("", asGM_ALWAYS_CREATE);
  m_module->SetName(m_path.c_str());
  for (const SourceFile& file : m_files) {
    const std::string code = std::string("namespace ").append(kOwnSpace).append("{").append(file.code) + '}';
    m_module->AddScriptSection(file.path.c_str(), code.data(), code.size());
  }
  const bool isBuilt = m_module->Build() >= 0;
  if (const std::string errors = WithoutOwnSpace(m_engine.TakeErrors()); !isBuilt || !errors.empty()) {
    Fail({errors.find(':') == std::string::npos ? Locate(m_path.c_str(), 1).append(": ") : "", errors});
  }

  std::vector<Layout*> layouts;
  for (asUINT i = 0; i < m_module->GetObjectTypeCount(); ++i) {
    asITypeInfo* type = m_module->GetObjectTypeByIndex(i);
    if (type->GetSize() == 0) continue;  // An interface.
    std::string culprit;
    try {
      layouts.push_back(&m_layouts.Get(m_engine, type->GetTypeId(), culprit));
    } catch (const Error& error) {
      Fail({LocateName(culprit, type->GetName()), ": the member \"", culprit, "\": ", error.what()});
    }
    m_classes.push_back({.type = type, .layout = layouts.back()});
  }
  CheckGlobals();

  const Owned<asIScriptContext> context(m_engine->RequestContext());
  m_engine.Refill();
  if (m_module->ResetGlobalVars(context.get()) < 0 || m_engine.budget.steps < 0 ||
      m_engine.budget.bytes < 0) {
    const std::string fault = m_engine.TakeFault(*context);
    const std::string errors = m_engine.TakeErrors();
    Fail({fault.empty() ? errors : fault});
  }
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    Construct(m_classes[i], *layouts[i], *context);
    FindMethods(m_classes[i]);
  }
}

void Program::CheckGlobals() {
  for (asUINT i = 0; i < m_module->GetGlobalVarCount(); ++i) {
    const char* name = nullptr;
    int typeId = 0;
    bool isConst = false;
    m_module->GetGlobalVar(i, &name, nullptr, &typeId, &isConst);
    try {
      if (!isConst) Fail({"it would not be saved; make it const or a member, or use SetVariable"});
      std::string culprit;
      m_layouts.Get(m_engine, typeId, culprit);
    } catch (const Error& error) {
      Fail({LocateName(name), ": the global \"", name, "\": ", error.what()});
    }
  }
}

/// Runs the default constructor, once for all entities, to learn the initial values.
void Program::Construct(ScriptClass& made, Layout& layout, asIScriptContext& context) {
  const char* name = made.type->GetName();
  asIScriptFunction* factory = nullptr;
  for (asUINT i = 0; i < made.type->GetFactoryCount(); ++i) {
    if (made.type->GetFactoryByIndex(i)->GetParamCount() == 0) factory = made.type->GetFactoryByIndex(i);
  }
  if (factory == nullptr || (made.type->GetFlags() & asOBJ_ABSTRACT) != 0) {
    made.fault =
        LocateName(name).append(": ").append(name).append(" is abstract, or has no default constructor");
    return;
  }
  m_engine.Refill();
  context.Prepare(factory);
  if (!m_engine.Execute(context)) {
    made.fault = m_engine.TakeFault(context);
    return;
  }
  try {
    ScriptValue::Members values;
    StoreMembers(layout, context.GetReturnAddress(), values, m_engine.limits.memberBytes);
    for (Layout::Member& member : layout.members) member.initial = std::move(values[member.name]);
  } catch (const Error& error) {
    made.fault = LocateName(name).append(": ").append(error.what());
  }
  context.Unprepare();
}

void Program::FindMethods(ScriptClass& made) const {
  for (asUINT i = 0; i < made.type->GetMethodCount(); ++i) {
    asIScriptFunction* method = made.type->GetMethodByIndex(i, false);
    const std::string name = method->GetName();
    asDWORD flags = 0;
    const int parameter = GetSoleParameter(*method, &flags);
    const bool takesEntity = parameter == m_engine.typeIds.entity && (flags & asTM_OUTREF) == 0;
    const auto require = [&](bool isRight, std::string_view wanted) {
      if (!isRight && made.fault.empty()) made.fault = Locate(*method).append(": ").append(wanted);
    };
    if (name == "Start") {
      require(parameter == asTYPEID_VOID, "declare it as void Start()");
      made.start = method;
    } else if (name == "Update") {
      made.takesDeltaTime = parameter == asTYPEID_FLOAT && (flags & asTM_INOUTREF) == 0;
      require(parameter == asTYPEID_VOID || made.takesDeltaTime, "declare it as void Update(float dt)");
      made.update = method;
    } else if (name == "OnCollision") {
      require(takesEntity, "declare it as void OnCollision(Entity other)");
      made.onCollision = method;
    } else if (parameter == asTYPEID_VOID || takesEntity) {
      if (!method->IsPrivate() && !method->IsProtected() && (takesEntity || !made.callable.contains(name)))
        made.callable[name] = method;
    } else if (name.starts_with("On") && parameter > 0 && (parameter & asTYPEID_APPOBJECT) != 0) {
      const auto* event = static_cast<const ValueType*>(m_engine->GetTypeInfoById(parameter)->GetUserData());
      if (event == nullptr || event->role != TypeRole::Event) continue;
      require(!event->transient, event->name + " is not part of the simulation, so scripts can only send it");
      require((parameter & asTYPEID_OBJHANDLE) != 0 || (flags & asTM_INREF) != 0,
              std::string("take the event as ").append(event->name).append("@"));
      made.handlers.push_back({event, method, name.starts_with("OnAny")});
    }
  }
}

ScriptClass& Program::FindClass(const std::string& className, const std::string& moduleName) {
  if (!m_error.empty()) throw Error(m_error);
  const std::string stem = Simplify(GetStem(m_path));
  const auto isNamed = [&](const ScriptClass& one) {
    const std::string name = one.type->GetName();
    if (className.empty()) return Simplify(name) == stem;
    return className == name || className == std::string(GetSpace(*one.type)).append("::").append(name);
  };
  const auto isPlausible = [&](const ScriptClass& one) {
    return className.empty() && (HasEntryPoint(one) || m_classes.size() == 1);
  };
  // In the module's namespace, then in the global one, then anywhere.
  for (const char* space : {moduleName.c_str(), "", static_cast<const char*>(nullptr)}) {
    for (const bool isByName : {true, false}) {
      std::vector<ScriptClass*> found;
      for (ScriptClass& one : m_classes) {
        if ((space == nullptr || space == GetSpace(*one.type)) &&
            (isByName ? isNamed(one) : isPlausible(one)))
          found.push_back(&one);
      }
      if (found.size() != 1) continue;
      if (!found[0]->fault.empty()) throw Error(found[0]->fault);
      return *found[0];
    }
  }
  std::vector<std::string_view> known;
  known.reserve(m_classes.size());
  for (const ScriptClass& one : m_classes) known.emplace_back(one.type->GetName());
  if (known.empty()) Fail({m_path, ":1: it has no class"});
  if (className.empty()) Fail({m_path, ":1: it has several classes; say which in className"});
  Fail({m_path, ":1: it has no one class \"", className, "\"", SuggestName(className, known)});
}

std::string Program::LocateName(std::string_view name, std::string_view after) const {
  for (const SourceFile& file : m_files) {
    bool isSought = after.empty();
    int line = 1;
    std::string_view previous;
    for (std::string_view rest = file.code; !rest.empty();) {
      asUINT length = 0;
      const asETokenClass kind = m_engine->ParseToken(rest.data(), rest.size(), &length);
      const std::string_view word = rest.substr(0, std::max(length, 1U));
      if (isSought && word == name) return Locate(file.path.c_str(), line);
      isSought = isSought || (word == after && previous == "class");
      if (kind != asTC_WHITESPACE && kind != asTC_COMMENT) previous = word;
      line += static_cast<int>(std::ranges::count(word, '\n'));
      rest.remove_prefix(word.size());
    }
  }
  return after.empty() ? Locate(m_path.c_str(), 1) : LocateName(name);
}

}  // namespace tumbler::detail::script

// Gives scripts a function for each kind of action and condition in the Schema.

#include <cmath>
#include <set>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>

#include "array.hpp"
#include "binder.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kStepsToAct = 5;

/// A kind's fields that scripts cannot give by copy take an argument of any type, which is checked here.
class LooseArgument {
 public:
  LooseArgument(Engine& engine, const FieldInfo& field) : m_engine(engine), m_field(field) {}

  void Put(const ValueType& type, void* value, int typeId, void* argument) const {
    if (typeId == asTYPEID_VOID) return;
    if ((typeId & asTYPEID_OBJHANDLE) != 0) argument = LoadUnaligned<void*>(argument);
    if (argument == nullptr) return;
    const asITypeInfo* info = m_engine->GetTypeInfoById(typeId);
    if (info != nullptr && NameType(m_engine, type) == info->GetName()) return PutSame(type, value, argument);
    if (type.kind == ValueKind::List && IsArray(info)) {
      auto& array = *static_cast<ScriptArray*>(argument);
      m_engine.Allocate(array.GetSize() * type.element->size);
      auto* first = static_cast<std::byte*>(type.sequence.resize(value, array.GetSize()));
      for (std::size_t i = 0; i < array.GetSize(); ++i)
        Put(*type.element, first + i * type.element->size, array.GetElementTypeId(), array.At(i));
    } else if (type.kind == ValueKind::List || type.kind == ValueKind::Optional) {
      Put(*type.element, type.sequence.resize(value, 1), typeId, argument);
    } else if (type.kind == ValueKind::Struct && type.hasShorthand && !type.fields.empty()) {
      const FieldInfo& first = type.fields.front();
      LooseArgument(m_engine, first).Put(*first.type, first.In(value), typeId, argument);
    } else if (type.kind == ValueKind::Bool && typeId == asTYPEID_BOOL) {
      PutSame(type, value, argument);
    } else if (!PutNumber(type, value, typeId, argument)) {
      Fail({m_field.name, " must be ", NameType(m_engine, type), ", not ",
            m_engine->GetTypeDeclaration(typeId)});
    }
  }

 private:
  void PutSame(const ValueType& type, void* value, const void* argument) const {
    if (!IsContainer(type)) return Given(m_engine, type, &m_field, argument, false).PutAt(value);
    const void* container = m_engine.references.Find(*static_cast<const Ref*>(argument));
    CheckValue(m_engine, type, &m_field, container, false);
    CopyValue(type, value, container);
  }

  bool PutNumber(const ValueType& type, void* value, int typeId, const void* argument) const {
    if (typeId < asTYPEID_INT8 || typeId > asTYPEID_DOUBLE) return false;
    ValueType given;
    given.kind = typeId < asTYPEID_UINT8 ? ValueKind::Signed : ValueKind::Unsigned;
    given.size = static_cast<std::size_t>(m_engine->GetSizeOfPrimitiveType(typeId));
    const std::uint64_t bits = LoadInteger(given, argument);
    if (type.kind == ValueKind::Signed || type.kind == ValueKind::Unsigned) {
      StoreInteger(type, value, bits);
      return typeId < asTYPEID_FLOAT && LoadInteger(type, value) == bits;
    }
    if (type.kind != ValueKind::Float) return false;
    const double number = typeId == asTYPEID_DOUBLE  ? LoadUnaligned<double>(argument)
                          : typeId == asTYPEID_FLOAT ? LoadUnaligned<float>(argument)
                          : given.kind == ValueKind::Signed
                              ? static_cast<double>(static_cast<std::int64_t>(bits))
                              : static_cast<double>(bits);
    type.size == sizeof(float) ? StoreUnaligned(value, static_cast<float>(number))
                               : StoreUnaligned(value, number);
    return true;
  }

  Engine& m_engine;
  const FieldInfo& m_field;
};

/// Makes `holder` hold the kind, with its fields from the arguments, and returns whom it is about.
Scope FillKind(const Hook& hook, Generic& call, void* holder) {
  Engine& engine = *hook.engine;
  engine.Spend(kStepsToAct);
  const ValueType& type = *hook.field->type->element;
  void* kind = hook.field->type->sequence.resize(hook.field->In(holder), 1);
  asUINT index = 1;
  for (const FieldInfo& field : type.fields) {
    const ValueType& part = *field.type;
    if (IsCopied(part)) {
      Given(engine, part, &field, GetArgument(call, index, part), true).PutAt(field.In(kind));
    } else {
      LooseArgument(engine, field)
          .Put(part, field.In(kind), call.GetArgTypeId(index), call.GetArgAddress(index));
    }
    ++index;
  }
  if (type.onRead) type.onRead(kind, Engine::Locate());
  CheckValue(engine, type, nullptr, kind, true);
  const auto subject = LoadUnaligned<EntityID>(call.GetArgAddress(0));
  if (subject) RequireAlive(engine.GetWorld(), subject);
  return {subject, LoadUnaligned<EntityID>(call.GetArgAddress(index))};
}

void RunAction(const Hook& hook, Generic& call) {
  World& world = hook.engine->GetWorld();
  Action action;
  const Scope scope = FillKind(hook, call, &action);
  action.origin = Engine::Locate();
  const std::size_t before = world.GetEntityCount();
  Return(call, RunActions(world, {&action, 1}, scope));
  if (world.GetEntityCount() > before) hook.engine->RequireRoomForEntities(0);
}

void TestCondition(const Hook& hook, Generic& call) {
  const World& world = hook.engine->GetWorld();
  Condition condition;
  const Scope scope = FillKind(hook, call, &condition);
  Return(call, ConditionSystem::Test(world, condition, scope));
}

std::string SpellFloat(double number) {
  constexpr double kLargestSpelt = 3e38;
  std::string text = FormatNumber(std::clamp(number, -kLargestSpelt, kLargestSpelt));
  if (text.find('.') != std::string::npos) return text;
  const std::size_t exponent = std::min(text.find('e'), text.size());
  return text.substr(0, exponent).append(".0").append(text, exponent);
}

/// A field's default, as a script would write it.
std::string SpellDefault(const Engine& engine, const ValueType& type, const void* value) {
  std::string text;
  switch (type.kind) {
    case ValueKind::Bool:
      return *static_cast<const bool*>(value) ? "true" : "false";
    case ValueKind::Signed:
      return std::to_string(static_cast<std::int64_t>(LoadInteger(type, value)));
    case ValueKind::Unsigned:
      return std::to_string(LoadInteger(type, value));
    case ValueKind::Float:
      return SpellFloat(type.size == sizeof(float) ? LoadUnaligned<float>(value)
                                                   : LoadUnaligned<double>(value));
    case ValueKind::String:
      text += '"';
      for (const char c : LoadText(type, value))
        text.append(c == '"' || c == '\\' || c == '\n' ? "\\" : "").append(1, c == '\n' ? 'n' : c);
      return text += '"';
    case ValueKind::Entity:
      return "nobody";
    case ValueKind::Enum:
      text = std::to_string(static_cast<int>(LoadInteger(type, value)));
      break;
    default:
      for (std::size_t i = 0; i < type.count; ++i)
        text.append(i == 0 ? "" : ", ").append(SpellFloat(static_cast<const float*>(value)[i]));
  }
  return NameType(engine, type).append("(").append(text).append(")");
}

std::string ListParameters(const Engine& engine, const ValueType& kind) {
  const AnyValue defaults = kind.make();
  std::set<std::string> taken;
  const auto claim = [&](std::string_view name) {
    std::string word = engine.ToIdentifier(name);
    while (!taken.insert(word).second) word += '_';
    return word;
  };
  std::string list;
  for (const FieldInfo& field : kind.fields) {
    const bool isCopied = IsCopied(*field.type);
    list.append(", ").append(isCopied ? NameParameter(engine, *field.type) : "const ? &in");
    list.append(" ").append(claim(field.name)).append(" = ");
    list.append(isCopied ? SpellDefault(engine, *field.type, field.In(defaults.GetData())) : "null");
  }
  return std::string("(const Entity &in ")
      .append(claim("subject"))
      .append(list)
      .append(", const Entity &in ")
      .append(claim("other"))
      .append(" = self)");
}

/// Each kind goes into `space`, and is also global unless its name is taken.
void BindKinds(Engine& engine, const ValueType* holder, const char* space, asGENFUNC_t function,
               std::set<std::string>& taken) {
  if (holder == nullptr) return;
  const Binder global(engine);
  for (const FieldInfo& field : holder->fields) {
    if (!field.isAlternative) continue;
    const std::string name = engine.ToIdentifier(field.name);
    const std::string declaration =
        std::string("bool ").append(name) + ListParameters(engine, *field.type->element);
    void* hook = engine.MakeHook(holder, &field);
    if (taken.insert(name).second && engine->GetTypeInfoByName(name.c_str()) == nullptr)
      global.AddFunction(declaration, function, hook);
    engine->SetDefaultNamespace(space);
    global.AddFunction(declaration, function, hook);
    engine->SetDefaultNamespace("");
  }
}

}  // namespace

void BindVocabulary(Engine& engine) {
  std::set<std::string> taken = {"self", "nobody", "world"};
  for (asUINT i = 0; i < engine->GetGlobalFunctionCount(); ++i)
    taken.emplace(engine->GetGlobalFunctionByIndex(i)->GetName());
  BindKinds(engine, engine.schema.Find<Action>(), "Do", Guarded<RunAction>, taken);
  BindKinds(engine, engine.schema.Find<Condition>(), "Is", Guarded<TestCondition>, taken);
}

}  // namespace tumbler::detail::script

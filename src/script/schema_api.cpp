// Gives scripts a type for each of the Schema's, and the means to reach components, resources and events.

#include <cstring>
#include <set>

#include <tumbler/input/input.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "array.hpp"
#include "binder.hpp"
#include "scene/shared/checks.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

const Ref& GetSelf(Generic& call) { return *static_cast<const Ref*>(call.GetObject()); }

const std::string& GetKey(Generic& call) { return TextAt(call.GetArgAddress(0)); }

void ReturnValue(Engine& engine, Generic& call, const Ref& ref) {
  const ValueType& type = *ref.type;
  if (IsVector(type)) return Return(call, engine.references.Lend(ref));
  const void* value = engine.references.Find(ref);
  if (!IsCopied(type)) return Return(call, engine.references.Keep(ref));
  if (type.kind == ValueKind::Enum) return Return(call, static_cast<int>(LoadInteger(type, value)));
  if (type.kind == ValueKind::String) {
    const std::string_view held = LoadText(type, value);
    std::string text = ref.field->assetKind.empty() ? std::string(held) : AssetNames::Show(engine, held);
    engine.Allocate(text.size());
    return Return(call, std::move(text));
  }
  std::memcpy(call.GetAddressOfReturnLocation(), value, type.size);
}

// Structs.

void MakeStruct(const Hook& hook, Generic& call) {
  Return(call, hook.engine->references.KeepValue(*hook.type, hook.type->make()));
}

void AssignWhole(const Hook& hook, Generic& call) {
  hook.engine->references.Write(GetSelf(call), call.GetArgAddress(0));
  Return(call, call.GetObject());
}

void GetField(const Hook& hook, Generic& call) {
  ReturnValue(*hook.engine, call, References::Into(GetSelf(call), *hook.field->type, hook.field));
}

void SetField(const Hook& hook, Generic& call) {
  const ValueType& type = *hook.field->type;
  hook.engine->references.Write(References::Into(GetSelf(call), type, hook.field),
                                GetArgument(call, 0, type));
}

// Containers.

std::size_t CountElements(Engine& engine, const Ref& container) {
  const ValueType& type = *container.type;
  const void* value = engine.references.Find(container);
  if (type.kind != ValueKind::Map)
    return type.kind == ValueKind::Array ? type.count : type.sequence.size(value);
  std::size_t count = 0;
  type.map.each(value, [&count](const std::string&, const void*) { ++count; });
  engine.Spend(count / 8);
  return count;
}

void RequireRoom(const Engine& engine, std::size_t count, std::string_view name) {
  if (count >= engine.limits.elements)
    Fail({"there are already ", std::to_string(engine.limits.elements), " of ", name});
}

Ref IntoElement(Engine& engine, Generic& call) {
  const Ref& self = GetSelf(call);
  Ref element = References::Into(self, *self.type->element, self.field);
  if (self.type->kind == ValueKind::Map) {
    element.key = engine.references.KeepKey(GetKey(call));
  } else if (self.type->kind != ValueKind::Optional) {
    element.index = RequireIndex(static_cast<int>(call.GetArgDWord(0)), CountElements(engine, self));
  }
  return element;
}

void GetElement(const Hook& hook, Generic& call) {
  ReturnValue(*hook.engine, call, IntoElement(*hook.engine, call));
}

void SetElement(const Hook& hook, Generic& call) {
  const Ref element = IntoElement(*hook.engine, call);
  hook.engine->references.Write(element, GetArgument(call, 1, *element.type));
}

/// Appends to a list, fills an optional, or sets a key of a map.
void PutElement(const Hook& hook, Generic& call) {
  Engine& engine = *hook.engine;
  const Ref& self = GetSelf(call);
  const ValueType& type = *self.type;
  const bool isMap = type.kind == ValueKind::Map;
  Given given(engine, *type.element, self.field, GetArgument(call, isMap ? 1 : 0, *type.element),
              self.isInWorld);
  const std::size_t index = type.kind == ValueKind::Optional ? 0 : CountElements(engine, self);
  RequireRoom(engine, index, self.field->name);
  engine.Allocate(type.element->size + (isMap ? GetKey(call).size() : 0));
  if (isMap) RequireUtf8(GetKey(call), "a key");
  engine.references.Change(self, [&](void* value) {
    given.PutAt(isMap ? type.map.insert(value, GetKey(call))
                      : static_cast<std::byte*>(type.sequence.resize(value, index + 1)) +
                            index * type.element->size);
  });
}

void RemoveElement(Engine& engine, const Ref& list, int index) {
  const std::size_t count = CountElements(engine, list);
  const ValueType& element = *list.type->element;
  const std::size_t removed = RequireIndex(index, count);
  CheckValue(engine, *list.type, list.field, engine.references.Find(list), false);
  engine.references.Change(list, [&](void* value) {
    auto* first = static_cast<std::byte*>(list.type->sequence.resize(value, count));
    for (std::size_t i = removed; i + 1 < count; ++i)
      CopyValue(element, first + i * element.size, first + (i + 1) * element.size);
    list.type->sequence.resize(value, count - 1);
  });
}

void ListKeys(const Hook& hook, Generic& call) {
  Engine& engine = *hook.engine;
  const Ref& self = GetSelf(call);
  Owned<ScriptArray> keys(ScriptArray::Make(*engine->GetTypeInfoById(call.GetReturnTypeId())));
  self.type->map.each(engine.references.Find(self), [&](const std::string& key, const void*) {
    engine.Allocate(sizeof(std::string) + key.size());
    keys->Resize(keys->GetSize() + 1);
    TextAt(keys->At(keys->GetSize() - 1)) = key;
  });
  Return(call, keys.release());
}

// Components, whose owner is an Entity, and resources, whose owner is the World.

/// Their systems trust them. Attach and Detach change the hierarchy.
bool IsKeptByEngine(const ValueType& type) {
  return *type.info == TypeOf<Parent>() || *type.info == TypeOf<Children>() ||
         *type.info == TypeOf<Input>() || *type.info == TypeOf<ScriptLimits>();
}

Ref MakeRoot(const Hook& hook, Generic& call) {
  const bool isComponent = hook.type->role == TypeRole::Component;
  return {.type = hook.type,
          .entity = isComponent ? *static_cast<const EntityID*>(call.GetObject()) : EntityID(),
          .isInWorld = true};
}

void* TryFindRoot(World& world, const Ref& root) {
  return root.type->role == TypeRole::Component ? world.TryGetComponent(root.entity, *root.type->info)
                                                : world.TryGetResource(*root.type->info);
}

template <bool IsReadOnly>
void GetRooted(const Hook& hook, Generic& call) {
  Ref root = MakeRoot(hook, call);
  root.isReadOnly = IsReadOnly;
  hook.engine->GetWorld();
  static_cast<void>(hook.engine->references.Find(root));
  Return(call, hook.engine->references.Keep(root));
}

void HasRooted(const Hook& hook, Generic& call) {
  Return(call, TryFindRoot(hook.engine->GetWorld(), MakeRoot(hook, call)) != nullptr);
}

void PlaceRooted(World& world, const Ref& root, AnyValue& value) {
  if (root.type->role == TypeRole::Component) RequireAlive(world, root.entity);
  Store& store = StoreOf(world);
  if (void* present = TryFindRoot(world, root)) {
    CopyValue(*root.type, present, value.GetData());
    if (root.entity) store.Announce(root.entity, store.GetPool(*root.type->info), Moment::Patch);
  } else if (root.entity) {
    store.Add("Add", root.entity, store.GetPool(*root.type->info), [&value](void* at) { value.MoveTo(at); });
  } else {
    world.SetResource(std::move(value));
  }
}

void SetRooted(const Hook& hook, Generic& call) {
  World& world = hook.engine->GetWorld();
  Given given(*hook.engine, *hook.type, nullptr, call.GetArgAddress(0), true);
  PlaceRooted(world, MakeRoot(hook, call), given.GetStruct());
}

void AddRooted(const Hook& hook, Generic& call) {
  World& world = hook.engine->GetWorld();
  const Ref root = MakeRoot(hook, call);
  if (TryFindRoot(world, root) == nullptr) {
    AnyValue value = hook.type->make();
    CheckValue(*hook.engine, *hook.type, nullptr, value.GetData(), true);
    PlaceRooted(world, root, value);
  }
  Return(call, hook.engine->references.Keep(root));
}

void RemoveRooted(const Hook& hook, Generic& call) {
  World& world = hook.engine->GetWorld();
  const Ref root = MakeRoot(hook, call);
  RequireAlive(world, root.entity);
  if (TryFindRoot(world, root) != nullptr)
    StoreOf(world).Remove(root.entity, StoreOf(world).GetPool(*hook.type->info));
}

void SendEvent(const Hook& hook, Generic& call) {
  Engine& engine = *hook.engine;
  EventTable& events = EventsOf(engine.GetWorld());
  Given given(engine, *hook.type, nullptr, call.GetArgAddress(0), true);
  EventQueue& queue = events.Get(*hook.type->info);
  // What a transient queue holds differs after a rollback, so it may drop an event but not stop a script.
  const auto waiting = static_cast<std::size_t>(queue.GetExtent().end - queue.GetExtent().endOfLastUpdate);
  if (!hook.type->transient) RequireRoom(engine, waiting, hook.type->name);
  if (waiting < engine.limits.elements)
    queue.Push(events.GetClock().running, [&given](void* at) { given.GetStruct().MoveTo(at); });
}

class SchemaBinder {
 public:
  explicit SchemaBinder(Engine& engine) : m_engine(engine) {}

  void Run() {
    std::vector<const ValueType*> types;
    for (const TypeRole role : {TypeRole::Component, TypeRole::Resource, TypeRole::Event, TypeRole::Value}) {
      for (const ValueType* type : m_engine.schema.GetTypes(role)) types.push_back(type);
    }
    for (const ValueType* type : types) Declare(*type);
    for (const ValueType* type : types) {
      if (type->kind == ValueKind::Struct) BindStruct(*type);
    }
  }

 private:
  void Declare(const ValueType& type) {
    std::string name = m_engine.ToIdentifier(type.name);
    while (m_engine->GetTypeInfoByName(name.c_str()) != nullptr || IsGlobalName(name)) name += '_';
    m_engine.references.SetName(type, name);
    if (type.kind == ValueKind::Struct) {
      const int typeId = m_engine->RegisterObjectType(name.c_str(), 0, asOBJ_REF | asOBJ_NOCOUNT);
      m_engine->GetTypeInfoById(typeId)->SetUserData(const_cast<ValueType*>(&type));
      return;
    }
    m_engine->RegisterEnum(name.c_str());
    std::set<std::string> taken;
    for (const Enumerator& value : type.enumerators)
      m_engine->RegisterEnumValue(name.c_str(), Claim(taken, value.name).c_str(),
                                  static_cast<int>(value.bits));
  }

  [[nodiscard]] bool IsGlobalName(const std::string& name) const {
    for (asUINT i = 0; i < m_engine->GetGlobalFunctionCount(); ++i) {
      if (name == m_engine->GetGlobalFunctionByIndex(i)->GetName()) return true;
    }
    return name == "Send" || m_engine->GetGlobalPropertyIndexByName(name.c_str()) >= 0;
  }

  std::string Claim(std::set<std::string>& taken, std::string_view name) const {
    std::string word = m_engine.ToIdentifier(name);
    while (!taken.insert(word).second) word += '_';
    return word;
  }

  [[nodiscard]] std::string NameResult(const ValueType& type) const {
    return NameType(m_engine, type).append(IsVector(type) ? " &" : IsCopied(type) ? " " : "@ ");
  }

  void BindStruct(const ValueType& type) {
    const std::string name = NameType(m_engine, type);
    const Binder binder(m_engine, name, name);
    void* hook = m_engine.MakeHook(&type);
    binder.AddBehavior(asBEHAVE_FACTORY, "$@ f()", Guarded<MakeStruct>, hook);
    binder.AddMethod("$ &opAssign(const $ &in)", Guarded<AssignWhole>, hook);
    std::set<std::string> taken;
    for (const FieldInfo& field : type.fields) BindField(binder, type, field, Claim(taken, field.name));
    const bool isHostOnly =
        std::ranges::any_of(type.fields, [](const FieldInfo& field) { return field.type->hostOnly; });
    if (type.role == TypeRole::Event && !isHostOnly)
      binder.AddFunction("void Send(const $ &in)", Guarded<SendEvent>, hook);
    if (type.role == TypeRole::Component) BindOwner(Binder(m_engine, "Entity", name), type, hook);
    if (type.role == TypeRole::Component && !type.transient) BindShortcut(type, name);
    if (type.role == TypeRole::Resource) BindOwner(Binder(m_engine, "World", name), type, hook);
  }

  /// What is transient may differ between peers and after a rollback, so scripts can only write it.
  void BindField(const Binder& binder, const ValueType& owner, const FieldInfo& field,
                 const std::string& name) {
    const ValueType& type = *field.type;
    void* hook = m_engine.MakeHook(&owner, &field);
    if (!owner.transient && !field.transient && !type.transient) {
      BindContainer(type);
      binder.AddMethod(NameResult(type).append("get_").append(name).append("() const"), Guarded<GetField>,
                       hook);
    }
    if (IsContainer(type)) return;
    binder.AddMethod(
        std::string("void set_").append(name).append("(").append(NameParameter(m_engine, type)).append(")"),
        Guarded<SetField>, hook);
  }

  /// What ShortenSelf makes of `self.Transform`.
  void BindShortcut(const ValueType& type, const std::string& name) {
    const Ref ref{.type = &type, .isOfSelf = true, .isInWorld = true, .isReadOnly = IsKeptByEngine(type)};
    m_engine->RegisterGlobalProperty(std::string(name).append(" self_").append(name).c_str(),
                                     m_engine.references.KeepForEver(ref));
  }

  static void BindOwner(const Binder& owner, const ValueType& type, void* hook) {
    if (!type.transient) {
      owner.AddMethod("bool Has$() const", Guarded<HasRooted>, hook);
      owner.AddMethod("$@ get_$() const",
                      IsKeptByEngine(type) ? Guarded<GetRooted<true>> : Guarded<GetRooted<false>>, hook);
    }
    if (IsKeptByEngine(type)) return;
    owner.AddMethod("void set_$($ &) const", Guarded<SetRooted>, hook);
    if (!type.transient) owner.AddMethod("$@ Add$() const", Guarded<AddRooted>, hook);
    // Systems count on their resources.
    if (type.role == TypeRole::Component)
      owner.AddMethod("void Remove$() const", Guarded<RemoveRooted>, hook);
  }

  /// A Ref knows its own type, so all containers of one shape share a type in scripts.
  void BindContainer(const ValueType& type) {
    const std::string name = NameType(m_engine, type);
    if (!IsContainer(type) || !m_containers.insert(name).second) return;
    const ValueType& element = *type.element;
    BindContainer(element);
    m_engine->RegisterObjectType(name.c_str(), 0, asOBJ_REF | asOBJ_NOCOUNT);
    const bool isSettable = !IsContainer(element);
    const Binder binder(m_engine, name, isSettable ? NameParameter(m_engine, element) : " ");
    void* hook = m_engine.MakeHook();
    const auto add = [&](bool isWanted, std::string_view declaration, asGENFUNC_t function) {
      if (isWanted) binder.AddMethod(declaration, function, hook);
    };
    const auto addGetter = [&](const char* rest) {
      add(true, NameResult(element).append(rest), Guarded<GetElement>);
    };

    if (type.kind != ValueKind::Array) {
      binder.Method("void clear()", [](Engine& in, const Ref& self) {
        in.references.Change(self, [&self](void* value) {
          if (self.type->kind == ValueKind::Map) return self.type->map.clear(value);
          self.type->sequence.resize(value, 0);
        });
      });
    }
    if (type.kind == ValueKind::Optional) {
      binder.Method("bool get_hasValue() const",
                    [](Engine& in, const Ref& self) { return CountElements(in, self) != 0; });
      addGetter("get_value() const");
      return add(true, isSettable ? "void set_value($)" : "void emplace()", Guarded<PutElement>);
    }
    binder.Method("int length() const",
                  [](Engine& in, const Ref& self) { return static_cast<int>(CountElements(in, self)); });
    if (type.kind == ValueKind::Map) {
      addGetter("get_opIndex(const string &in) const");
      add(true, isSettable ? "void set_opIndex(const string &in, $)" : "void insert(const string &in)",
          Guarded<PutElement>);
      add(true, "array<string>@ getKeys() const", Guarded<ListKeys>);
      binder.Method("bool exists(const string &in) const",
                    [](Engine& in, const Ref& self, const std::string& key) {
                      return in.references.FindElement(*self.type, in.references.Find(self), key) != nullptr;
                    });
      return binder.Method(
          "void delete(const string &in)",
          [](Engine& in, const Ref& self, const std::string& key) { in.references.EraseKey(self, key); });
    }
    addGetter("get_opIndex(int) const");
    add(isSettable, "void set_opIndex(int, $)", Guarded<SetElement>);
    if (type.kind == ValueKind::Array) return;
    add(true, "void insertLast($)", Guarded<PutElement>);
    binder.Method("void removeAt(int)",
                  [](Engine& in, const Ref& self, int index) { RemoveElement(in, self, index); });
  }

  Engine& m_engine;
  std::set<std::string> m_containers;
};

void BindTransformHelpers(Engine& engine) {
  using glm::vec3;
  static constexpr auto kRead = [](Engine& in, const Ref& ref) {
    return *static_cast<const Transform*>(in.references.Find(ref));
  };
  const Binder type(engine, NameType(engine, *engine.schema.Find<Transform>()));
  type.Method("const vec3 get_forward() const",
              [](Engine& in, const Ref& self) { return kRead(in, self).GetForward(); });
  type.Method("const vec3 get_right() const",
              [](Engine& in, const Ref& self) { return kRead(in, self).GetRight(); });
  type.Method("const vec3 get_up() const",
              [](Engine& in, const Ref& self) { return kRead(in, self).GetUp(); });
  type.Method(
      "vec3 TransformPoint(const vec3 &in) const",
      [](Engine& in, const Ref& self, const vec3& point) { return kRead(in, self).TransformPoint(point); });
  type.Method("void SetForward(const vec3 &in)", [](Engine& in, const Ref& self, const vec3& direction) {
    RequireFinite(direction, "the direction");
    in.references.Change(self, [&](void* value) { static_cast<Transform*>(value)->SetForward(direction); });
  });
}

}  // namespace

void BindSchema(Engine& engine) {
  SchemaBinder(engine).Run();
  if (engine.schema.Find<Transform>() != nullptr) BindTransformHelpers(engine);
}

}  // namespace tumbler::detail::script

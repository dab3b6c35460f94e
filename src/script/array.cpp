#include "array.hpp"

#include <cstring>

#include "binder.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kCellsInStep = 32;
constexpr int kDeepestConstructors = 8;

/// Handles could make cycles, and the Schema's types are only lent for the length of a call.
void CheckElementType(Generic* call) {
  const asITypeInfo& array = *static_cast<asITypeInfo*>(call->GetArgAddress(0));
  *static_cast<bool*>(call->GetArgAddress(1)) = true;  // No garbage collection.
  const asITypeInfo* element = array.GetSubType();
  const bool isAllowed = array.GetSubTypeId() != asTYPEID_VOID &&
                         (array.GetSubTypeId() & asTYPEID_OBJHANDLE) == 0 &&
                         (element == nullptr || (element->GetFlags() & (asOBJ_NOCOUNT | asOBJ_FUNCDEF)) == 0);
  call->SetReturnByte(isAllowed ? 1 : 0);
}

/// With the objects that it holds by value. Compiling refuses classes that nest without end.
std::size_t MeasureObject(const asITypeInfo& type) {
  constexpr std::size_t kOverhead = 48;
  std::size_t bytes = type.GetSize() + kOverhead;
  for (asUINT i = 0; (type.GetFlags() & asOBJ_SCRIPT_OBJECT) != 0 && i < type.GetPropertyCount(); ++i) {
    int typeId = 0;
    type.GetProperty(i, nullptr, &typeId);
    if ((typeId & asTYPEID_MASK_OBJECT) != 0)
      bytes += MeasureObject(*type.GetEngine()->GetTypeInfoById(typeId));
  }
  return bytes;
}

}  // namespace

ScriptArray::ScriptArray(asITypeInfo& type)
    : m_type(type),
      m_elementTypeId(type.GetSubTypeId()),
      m_objectType((m_elementTypeId & asTYPEID_MASK_OBJECT) != 0 ? type.GetSubType() : nullptr),
      m_elementSize(
          m_objectType != nullptr
              ? m_objectType->GetSize()
              : static_cast<std::size_t>(type.GetEngine()->GetSizeOfPrimitiveType(m_elementTypeId))) {
  m_type.AddRef();
}

ScriptArray::~ScriptArray() {
  Resize(0);
  m_type.Release();
}

ScriptArray::Cell ScriptArray::MakeBlank() const {
  if (m_objectType == nullptr) return {.bits = 0};
  if (IsArray(m_objectType)) return {.object = Make(*m_objectType)};
  asIScriptEngine& native = *m_type.GetEngine();
  const bool isClass = (m_elementTypeId & asTYPEID_SCRIPTOBJECT) != 0;
  return {.object = isClass ? native.CreateUninitializedScriptObject(m_objectType)
                            : native.CreateScriptObject(m_objectType)};
}

std::size_t ScriptArray::GetElementCost() const {
  return sizeof(Cell) + (m_objectType != nullptr ? MeasureObject(*m_objectType) : 0);
}

void ScriptArray::Resize(std::size_t size) {
  for (; m_cells.size() > size; m_cells.pop_back()) {
    if (m_objectType != nullptr) m_type.GetEngine()->ReleaseScriptObject(m_cells.back().object, m_objectType);
  }
  while (m_cells.size() < size) m_cells.push_back(MakeBlank());
}

void ScriptArray::Construct(Engine& engine, int size) {
  if (size < 0) Fail({"an array cannot have ", std::to_string(size), " elements"});
  const auto wanted = static_cast<std::size_t>(size);
  if (wanted > GetSize()) engine.Allocate((wanted - GetSize()) * GetElementCost());
  if (wanted <= GetSize() || (m_elementTypeId & asTYPEID_SCRIPTOBJECT) == 0) return Resize(wanted);

  ++engine.constructorDepth;
  const OnExit leave([&engine] { --engine.constructorDepth; });
  if (engine.constructorDepth > kDeepestConstructors) engine.StopHere("constructors make arrays without end");
  while (GetSize() < wanted) {
    void* object = engine->CreateScriptObject(m_objectType);
    if (object == nullptr) {
      engine.TakeErrors();
      Fail({"the default constructor of ", m_objectType->GetName(), " failed, or there is none"});
    }
    m_cells.push_back({.object = object});
  }
}

void ScriptArray::Insert(Engine& engine, int index, void* value) {
  const std::size_t at = RequireIndex(index, GetSize() + 1);
  engine.Allocate(GetElementCost());
  engine.Spend((GetSize() - at) / kCellsInStep);
  // Copied first, since the value may be one of the cells.
  Cell cell = MakeBlank();
  if (m_objectType != nullptr) {
    engine->AssignScriptObject(cell.object, value, m_objectType);
  } else {
    std::memcpy(&cell.bits, value, m_elementSize);
  }
  m_cells.insert(m_cells.begin() + index, cell);
}

void ScriptArray::Remove(Engine& engine, int index) {
  const std::size_t at = RequireIndex(index, GetSize());
  engine.Spend((GetSize() - at) / kCellsInStep);
  if (m_objectType != nullptr) engine->ReleaseScriptObject(m_cells[at].object, m_objectType);
  m_cells.erase(m_cells.begin() + index);
}

void ScriptArray::Assign(Engine& engine, ScriptArray& other) {
  if (&other == this) return;
  engine.Allocate(other.GetSize() * GetElementCost());
  if (m_objectType == nullptr) {
    m_cells = other.m_cells;
    return;
  }
  Resize(other.GetSize());
  for (std::size_t i = 0; i < GetSize(); ++i) engine->AssignScriptObject(At(i), other.At(i), m_objectType);
}

/// The list is a count and then the values: a pointer for each of a reference type, each on four bytes unless
/// it is smaller.
void ScriptArray::Fill(Engine& engine, std::byte* initializerList) {
  asUINT count = 0;
  std::memcpy(&count, initializerList, sizeof(count));
  const bool isByPointer = m_objectType != nullptr && (m_objectType->GetFlags() & asOBJ_REF) != 0;
  const std::size_t stride = isByPointer ? sizeof(void*) : m_elementSize;
  for (asUINT i = 0; i < count; ++i) {
    void* value = initializerList + sizeof(count) + i * stride;
    if (isByPointer) value = LoadUnaligned<void*>(value);
    if (value == nullptr) Fail({"an array cannot hold null"});
    Insert(engine, static_cast<int>(i), value);
  }
}

int ScriptArray::Find(Engine& engine, const void* value) {
  const bool isText = m_elementTypeId == engine.typeIds.text;
  if (m_objectType != nullptr && !isText && (m_objectType->GetFlags() & asOBJ_POD) == 0)
    Fail({"find cannot compare objects of ", m_objectType->GetName()});
  const std::string* text = isText ? &TextAt(value) : nullptr;
  engine.Spend(GetSize() * (isText ? 1 + text->size() / kCellsInStep : 1) / kCellsInStep);
  for (std::size_t i = 0; i < GetSize(); ++i) {
    if (isText ? TextAt(At(i)) == *text : std::memcmp(At(i), value, m_elementSize) == 0)
      return static_cast<int>(i);
  }
  return -1;
}

void* ScriptArray::CheckedAt(int index) { return At(RequireIndex(index, GetSize())); }

bool IsArray(const asITypeInfo* type) { return type != nullptr && (type->GetFlags() & asOBJ_TEMPLATE) != 0; }

void BindArrays(Engine& engine) {
  using Self = ScriptArray;
  engine->RegisterObjectType("array<class T>", 0, asOBJ_REF | asOBJ_TEMPLATE);
  const Binder array(engine, "array<T>");
  array.AddBehavior(asBEHAVE_TEMPLATE_CALLBACK, "bool f(int &in, bool &out)", CheckElementType, nullptr);
  array.Factory(asBEHAVE_FACTORY, "array<T>@ f(int &in)",
                [](Engine&, asITypeInfo& type) { return Self::Make(type); });
  array.Factory(asBEHAVE_FACTORY, "array<T>@ f(int &in, int length) explicit",
                [](Engine& in, asITypeInfo& type, int length) {
                  Owned<Self> made(Self::Make(type));
                  made->Construct(in, length);
                  return made.release();
                });
  array.Factory(asBEHAVE_LIST_FACTORY, "array<T>@ f(int &in, int &in) {repeat T}",
                [](Engine& in, asITypeInfo& type, std::byte& list) {
                  Owned<Self> made(Self::Make(type));
                  made->Fill(in, &list);
                  return made.release();
                });
  array.Behavior(asBEHAVE_ADDREF, "void f()", [](Engine&, Self& self) { self.AddRef(); });
  array.Behavior(asBEHAVE_RELEASE, "void f()", [](Engine&, Self& self) { self.Release(); });

  const auto at = [](Engine&, Self& self, int index) { return self.CheckedAt(index); };
  array.Method("T &opIndex(int)", at);
  array.Method("const T &opIndex(int) const", at);
  array.Method("array<T> &opAssign(const array<T> &in)", [](Engine& in, Self& self, Self& other) {
    self.Assign(in, other);
    return &self;
  });
  array.Method("int length() const", [](Engine&, Self& self) { return static_cast<int>(self.GetSize()); });
  array.Method("bool isEmpty() const", [](Engine&, Self& self) { return self.GetSize() == 0; });
  array.Method("void resize(int)", [](Engine& in, Self& self, int size) { self.Construct(in, size); });
  array.Method("void clear()", [](Engine&, Self& self) { self.Resize(0); });
  array.Method("void insertAt(int, const T &in)",
               [](Engine& in, Self& self, int index, std::byte& value) { self.Insert(in, index, &value); });
  array.Method("void insertLast(const T &in)", [](Engine& in, Self& self, std::byte& value) {
    self.Insert(in, static_cast<int>(self.GetSize()), &value);
  });
  array.Method("void removeAt(int)", [](Engine& in, Self& self, int index) { self.Remove(in, index); });
  array.Method("void removeLast()",
               [](Engine& in, Self& self) { self.Remove(in, static_cast<int>(self.GetSize()) - 1); });
  array.Method("int find(const T &in) const",
               [](Engine& in, Self& self, std::byte& value) { return self.Find(in, &value); });
  engine->RegisterDefaultArrayType("array<T>");
}

}  // namespace tumbler::detail::script

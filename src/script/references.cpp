#include "references.hpp"

#include <cstring>

#include <tumbler/scene/labels.hpp>

#include "engine.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

constexpr int kDeepestRef = 32;
constexpr std::size_t kKeysInStep = 8;

const Ref& GetRoot(const Ref& ref) {
  const Ref* root = &ref;
  while (root->parent != nullptr) root = root->parent;
  return *root;
}

bool IsFieldOfRoot(const Ref& ref) { return ref.depth == 1; }

/// Quicker than memcpy for a length that is not known until run time.
void CopyFloats(void* to, const void* from, std::size_t count) {
  auto* target = static_cast<float*>(to);
  const auto* source = static_cast<const float*>(from);
  target[0] = source[0];
  target[1] = source[1];
  if (count > 2) target[2] = source[2];
  if (count > 3) target[3] = source[3];
}

}  // namespace

void RequireAlive(const World& world, EntityID entity) {
  if (entity.IsNull()) Fail({"the entity is null"});
  if (!world.IsAlive(entity)) Fail({"entity ", entity.ToString(), " is dead"});
}

References::Cell& References::TakeCell(const Ref& ref) {
  if (ref.depth > kDeepestRef) Fail({"the value is nested too deeply"});
  m_engine.Allocate(sizeof(Cell));
  if (m_used == m_chunks.size() * kCellsInChunk) m_chunks.push_back(std::make_unique<Cell[]>(kCellsInChunk));
  Cell& cell = m_chunks[m_used / kCellsInChunk][m_used % kCellsInChunk];
  ++m_used;
  cell.ref = ref;
  return cell;
}

Ref* References::Keep(const Ref& ref) { return &TakeCell(ref).ref; }

Ref* References::KeepValue(const ValueType& type, AnyValue value) {
  m_engine.Allocate(type.size);
  return Keep({.type = &type, .data = m_values.emplace_back(std::move(value)).GetData()});
}

const std::string* References::KeepKey(const std::string& key) {
  m_engine.Allocate(sizeof(std::string) + key.size());
  return m_keys.emplace_back(std::make_unique<std::string>(key)).get();
}

void* References::FindRoot(const Ref& root) {
  if (root.data != nullptr) return root.data;
  const EntityID entity = root.isOfSelf ? m_engine.caller.self : root.entity;
  const bool isKnown = m_found.type == root.type && m_found.entity == entity &&
                       m_engine.caller.world != nullptr &&
                       m_found.revision == StoreOf(*m_engine.caller.world).GetRevision();
  return isKnown ? m_found.component : LookUpRoot(*root.type, entity);
}

TUMBLER_NOINLINE void* References::LookUpRoot(const ValueType& type, EntityID entity) {
  World& world = m_engine.GetWorld();
  if (type.role == TypeRole::Resource) {
    if (void* resource = world.TryGetResource(*type.info)) return resource;
    Fail({"the world has no ", type.name});
  }
  if (void* component = world.TryGetComponent(entity, *type.info)) {
    m_found = {&type, entity, StoreOf(world).GetRevision(), component};
    return component;
  }
  RequireAlive(world, entity);
  Fail({NameForError(world, entity), " has no ", type.name});
}

const void* References::FindElement(const ValueType& map, const void* value, const std::string& key) {
  struct {
    const void* element = nullptr;
    std::size_t visited = 0;
  } search;
  map.map.each(value, [&search, &key](const std::string& name, const void* element) {
    ++search.visited;
    if (name == key) search.element = element;
  });
  m_engine.Spend(search.visited / kKeysInStep);
  return search.element;
}

void* References::Walk(const Ref& ref, bool isForWrite, void* root) {
  if (ref.parent == nullptr) return root != nullptr ? root : FindRoot(ref);
  void* outer = Walk(*ref.parent, isForWrite, root);
  const ValueType& type = *ref.parent->type;
  if (type.kind == ValueKind::Struct) return ref.field->In(outer);
  if (type.kind == ValueKind::Map) {
    const void* element = FindElement(type, outer, *ref.key);
    if (element == nullptr) Fail({ref.field->name, " has no key \"", *ref.key, "\""});
    // A shared map must be made the writer's own.
    return isForWrite ? type.map.insert(outer, *ref.key) : const_cast<void*>(element);
  }
  const bool isFixed = type.kind == ValueKind::Array;
  const std::size_t size = isFixed ? type.count : type.sequence.size(outer);
  if (type.kind == ValueKind::Optional && size == 0) Fail({ref.field->name, " has no value"});
  RequireIndex(static_cast<int>(ref.index), size);
  void* first = outer;
  if (!isFixed)
    first = isForWrite ? type.sequence.resize(outer, size) : const_cast<void*>(type.sequence.data(outer));
  return static_cast<std::byte*>(first) + ref.index * type.element->size;
}

const void* References::Find(const Ref& ref) {
  if (HasLoan()) Settle();
  return IsFieldOfRoot(ref) ? ref.field->In(FindRoot(*ref.parent)) : Walk(ref, false);
}

void References::Validate(const Ref& ref) {
  for (const Ref* outer = ref.parent; outer != nullptr; outer = outer->parent) {
    if (!outer->type->validate) continue;
    const std::string problem = outer->type->validate(Walk(*outer, false));
    if (!problem.empty()) Fail({outer->type->name, ": ", problem});
  }
}

void References::Change(const Ref& ref, FunctionRef<void(void*)> change) {
  if (HasLoan()) Settle();
  if (ref.isReadOnly) Fail({"scripts can only read this ", GetRoot(ref).type->name});
  void* value = Walk(ref, true);
  if (!ref.isValidated) return change(value);

  // A plain value is put back from its bytes, and anything else from a copy of all that it lies in.
  const ValueType& type = *ref.type;
  const Ref& root = GetRoot(ref);
  std::byte bytes[sizeof(Loan::original)];
  AnyValue whole;
  if (IsCopied(type) && type.kind != ValueKind::String) {
    std::memcpy(bytes, value, type.size);
  } else {
    CheckValue(m_engine, *root.type, nullptr, FindRoot(root), false);
    whole = CopyStruct(*root.type, FindRoot(root));
    value = Walk(ref, true);
  }
  try {
    change(value);
    Validate(ref);
  } catch (const Error&) {
    if (whole.HasValue()) {
      CopyValue(*root.type, FindRoot(root), whole.GetData());
    } else {
      std::memcpy(value, bytes, type.size);
    }
    throw;
  }
}

void References::Write(const Ref& ref, const void* argument) {
  if (HasLoan()) Settle();
  if (IsVector(*ref.type) && !ref.isValidated && !ref.isReadOnly) {
    CheckNumbers(*ref.type, ref.field, argument);
    return CopyFloats(IsFieldOfRoot(ref) ? ref.field->In(FindRoot(*ref.parent)) : Walk(ref, true), argument,
                      ref.type->count);
  }
  Given given(m_engine, *ref.type, ref.field, argument, ref.isInWorld);
  Change(ref, [&given](void* value) { given.PutAt(value); });
}

/// A Schema's map cannot erase, so it is emptied and filled again from a copy.
void References::EraseKey(const Ref& map, const std::string& key) {
  const ValueType& type = *map.type;
  if (FindElement(type, Find(map), key) == nullptr) return;
  const Ref& root = GetRoot(map);
  CheckValue(m_engine, *root.type, nullptr, FindRoot(root), false);
  AnyValue whole = CopyStruct(*root.type, FindRoot(root));
  const void* before = Walk(map, false, whole.GetData());
  Change(map, [&](void* value) {
    type.map.clear(value);
    type.map.each(before, [&](const std::string& name, const void* element) {
      if (name != key) CopyValue(*type.element, type.map.insert(value, name), element);
    });
  });
}

float* References::Lend(const Ref& vector) {
  const void* value = Find(vector);
  Cell& cell = TakeCell(vector);
  CopyFloats(cell.lent, value, vector.type->count);
  std::memcpy(m_loan.original, cell.lent, sizeof(cell.lent));
  m_loan.cell = &cell;
  m_loan.line = m_engine.GetRunningContext().GetLineNumber(0, nullptr, &m_loan.file);
  return cell.lent;
}

void References::Settle() {
  const Cell* cell = std::exchange(m_loan.cell, nullptr);
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a write is a change of bits.
  if (cell == nullptr || std::memcmp(cell->lent, m_loan.original, sizeof(cell->lent)) == 0) return;
  try {
    Write(cell->ref, cell->lent);
  } catch (const Error& error) {
    m_engine.Stop(Locate(m_loan.file, m_loan.line).append(": ").append(error.what()));
  }
}

}  // namespace tumbler::detail::script

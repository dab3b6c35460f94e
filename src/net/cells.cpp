#include "cells.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/source_text.hpp"

namespace tumbler::detail::net {
namespace {

constexpr std::size_t kCellBytes = sizeof(std::uint64_t);
constexpr char kFromRoot = '\1';
constexpr int kMaxCellDepth = 128;
/// What a delta may stand for beyond its baseline, for each of its own bytes. It bounds a forged one's
/// memory.
constexpr std::size_t kCellsInByte = 64;

bool IsSent(const FieldInfo& field, Fields fields) {
  return !field.transient && !field.type->transient && (fields == Fields::Saved || !field.isLocal);
}

double GetStep(const FieldInfo* field, Fields fields) {
  return field != nullptr && fields == Fields::Replicated ? field->precision : 0.0;
}

std::uint64_t RoundToSteps(const ValueType& type, const void* value, double step) {
  constexpr double kMostSteps = 0x1p52;
  const double steps =
      (type.size == sizeof(float) ? *static_cast<const float*>(value) : *static_cast<const double*>(value)) /
      step;
  return std::isnan(steps)
             ? 0
             : static_cast<std::uint64_t>(std::llround(std::clamp(steps, -kMostSteps, kMostSteps)));
}

bool IsWithin(std::uint64_t a, std::uint64_t b, std::uint64_t steps) { return a - b + steps <= 2 * steps; }

[[noreturn]] void FailMalformed() { Fail({"a value is malformed"}); }

}  // namespace

class CellCodec::Writer {
 public:
  Writer(CellCodec& codec, Fields fields, Cells& cells, std::vector<CellKind>* kinds)
      : m_codec(codec), m_fields(fields), m_cells(cells), m_kinds(kinds) {}

  void Write(const ValueType& type, const void* value, const FieldInfo* field) {
    switch (type.kind) {
      case ValueKind::Struct:
        for (const FieldInfo& part : type.fields) {
          if (IsSent(part, m_fields)) Write(*part.type, part.In(value), &part);
        }
        return;
      case ValueKind::Array:
        return WriteElements(*type.element, value, type.count, field);
      case ValueKind::List:
      case ValueKind::Optional:
        Add(type.sequence.size(value));
        return WriteElements(*type.element, type.sequence.data(value), type.sequence.size(value), field);
      case ValueKind::Map:
        return WriteMap(type, value, field);
      case ValueKind::String:
        return WriteText(field != nullptr && !field->assetKind.empty() ? NameAsset(LoadText(type, value))
                                                                       : LoadText(type, value));
      case ValueKind::Entity:
        return Add(PackEntity(*static_cast<const EntityID*>(value)), CellKind::Entity);
      default:
        if (const double step = GetStep(field, m_fields); step > 0.0)
          return Add(RoundToSteps(type, value, step), CellKind::Rounded);
        return AddBytes(value, type.size);
    }
  }

 private:
  void Add(std::uint64_t cell, CellKind kind = CellKind::Exact) {
    m_cells.push_back(cell);
    if (m_kinds != nullptr) m_kinds->push_back(kind);
  }

  void AddBytes(const void* bytes, std::size_t size) {
    std::uint64_t cell = 0;
    std::memcpy(&cell, bytes, std::min(size, kCellBytes));
    Add(cell);
  }

  void WriteElements(const ValueType& element, const void* first, std::size_t count, const FieldInfo* field) {
    for (std::size_t i = 0; i < count; ++i)
      Write(element, static_cast<const std::byte*>(first) + i * element.size, field);
  }

  void WriteMap(const ValueType& type, const void* map, const FieldInfo* field) {
    const std::size_t countAt = m_cells.size();
    Add(0);
    type.map.each(map, [&](const std::string& key, const void* element) {
      ++m_cells[countAt];
      WriteText(key);
      Write(*type.element, element, field);
    });
  }

  void WriteText(std::string_view text) {
    Add(text.size());
    for (std::size_t at = 0; at < text.size(); at += kCellBytes) AddBytes(&text[at], text.size() - at);
  }

  std::string_view NameAsset(std::string_view name) {
    auto found = m_codec.m_sentNames.find(name);
    if (found != m_codec.m_sentNames.end()) return found->second;
    const std::filesystem::path path = PathFromUtf8(name);
    if (!path.is_absolute()) return name;
    return m_codec.m_sentNames.emplace(name, kFromRoot + PathToUtf8(path.lexically_proximate(m_codec.m_root)))
        .first->second;
  }

  CellCodec& m_codec;
  Fields m_fields;
  Cells& m_cells;
  std::vector<CellKind>* m_kinds;
};

class CellCodec::Reader {
 public:
  Reader(const CellCodec& codec, Fields fields, CellSpan cells, const EntityMapper& toLocal)
      : m_codec(codec), m_fields(fields), m_rest(cells), m_toLocal(toLocal) {}

  [[nodiscard]] bool IsAtEnd() const { return m_rest.empty(); }

  void Read(const ValueType& type, void* value, const FieldInfo* field, int depth) {
    if (depth > kMaxCellDepth) FailMalformed();
    switch (type.kind) {
      case ValueKind::Struct:
        for (const FieldInfo& part : type.fields) {
          if (IsSent(part, m_fields)) Read(*part.type, part.In(value), &part, depth);
        }
        return;
      case ValueKind::Array:
      case ValueKind::List:
      case ValueKind::Optional:
        return ReadElements(type, value, field, depth + 1);
      case ValueKind::Map:
        type.map.clear(value);
        for (std::uint64_t left = Take(); left > 0; --left)
          Read(*type.element, type.map.insert(value, ReadText()), field, depth + 1);
        return;
      case ValueKind::String:
        return StoreText(type, value,
                         field != nullptr && !field->assetKind.empty() ? ReadAsset() : ReadText());
      case ValueKind::Entity:
        *static_cast<EntityID*>(value) = m_toLocal(UnpackEntity(Take()));
        return;
      default:
        return ReadNumber(type, value, GetStep(field, m_fields));
    }
  }

 private:
  std::uint64_t Take() {
    if (m_rest.empty()) FailMalformed();
    return std::exchange(m_rest, m_rest.subspan(1)).front();
  }

  void ReadNumber(const ValueType& type, void* value, double step) {
    const std::uint64_t cell = Take();
    if (step > 0.0) {
      if (IsWithin(cell, RoundToSteps(type, value, step), 1)) return;
      const double number = static_cast<double>(static_cast<std::int64_t>(cell)) * step;
      if (type.size == sizeof(float)) *static_cast<float*>(value) = static_cast<float>(number);
      if (type.size == sizeof(double)) *static_cast<double*>(value) = number;
      return;
    }
    if (type.kind == ValueKind::Bool && cell > 1) FailMalformed();
    if (type.kind == ValueKind::Enum && type.FindEnumerator(LoadInteger(type, &cell)) == nullptr)
      Fail({"a value has no name in ", type.name});
    std::memcpy(value, &cell, type.size);
  }

  void ReadElements(const ValueType& type, void* value, const FieldInfo* field, int depth) {
    // Elements with nothing to send take no cells.
    constexpr std::size_t kMostEmpty = 1024;
    std::size_t count = type.count;
    if (type.kind != ValueKind::Array) {
      count = Take();
      if (count > (type.kind == ValueKind::Optional ? 1 : m_rest.size() + kMostEmpty)) FailMalformed();
      value = type.sequence.resize(value, count);
    }
    for (std::size_t i = 0; i < count; ++i)
      Read(*type.element, static_cast<std::byte*>(value) + i * type.element->size, field, depth);
  }

  std::string ReadText() {
    const std::uint64_t size = Take();
    if (size > m_rest.size_bytes()) FailMalformed();
    std::string text(reinterpret_cast<const char*>(m_rest.data()), size);
    m_rest = m_rest.subspan((size + kCellBytes - 1) / kCellBytes);
    return text;
  }

  std::string ReadAsset() {
    std::string name = ReadText();
    if (FindInvalidUtf8(name) != std::string::npos) FailMalformed();
    if (!name.starts_with(kFromRoot)) return name;
    return PathToUtf8((m_codec.m_root / PathFromUtf8(name.substr(1))).lexically_normal());
  }

  const CellCodec& m_codec;
  Fields m_fields;
  CellSpan m_rest;
  const EntityMapper& m_toLocal;
};

std::uint64_t PackEntity(EntityID entity) {
  return entity ? std::uint64_t{entity.GetGeneration()} << 32 | entity.GetSlot() : 0;
}

EntityID UnpackEntity(std::uint64_t cell) {
  const auto generation = static_cast<std::uint32_t>(cell >> 32);
  return generation % 2 == 1 ? EntityID(static_cast<std::uint32_t>(cell), generation) : EntityID();
}

void CellCodec::Write(const ValueType& type, const void* value, Fields fields, Cells& cells,
                      std::vector<CellKind>* kinds) {
  Writer(*this, fields, cells, kinds).Write(type, value, nullptr);
}

void CellCodec::Read(const ValueType& type, void* value, Fields fields, CellSpan cells,
                     const EntityMapper& toLocal) {
  Reader reader(*this, fields, cells, toLocal);
  reader.Read(type, value, nullptr, 0);
  if (!reader.IsAtEnd()) FailMalformed();
}

bool Matches(const World& world, const LocalCells& local, CellSpan server, const EntityMapper& toLocal,
             std::uint64_t steps) {
  if (local.cells.size() != server.size()) return false;
  const auto ifAlive = [&world](EntityID entity) { return world.IsAlive(entity) ? entity : EntityID(); };
  for (std::size_t i = 0; i < server.size(); ++i) {
    const bool isSame =
        local.kinds[i] == CellKind::Entity
            ? ifAlive(UnpackEntity(local.cells[i])) == ifAlive(toLocal(UnpackEntity(server[i])))
            : IsWithin(local.cells[i], server[i], local.kinds[i] == CellKind::Rounded ? steps : 0);
    if (!isSame) return false;
  }
  return true;
}

// The count, then runs: how many differ, how many come before those, and each difference. 0 ends it.
void WriteDelta(ByteWriter& out, CellSpan baseline, CellSpan cells) {
  const auto getChange = [&](std::size_t i) { return cells[i] - (i < baseline.size() ? baseline[i] : 0); };
  const auto isWritten = [&](std::size_t i) {
    return getChange(i) != 0 || (i >= baseline.size() && (i + 1) % kCellsInByte == 0);
  };
  out.WriteNumber(cells.size());
  for (std::size_t done = 0, first = 0; first < cells.size(); ++first) {
    if (!isWritten(first)) continue;
    std::size_t end = first + 1;
    while (end < cells.size() && (isWritten(end) || (end + 1 < cells.size() && isWritten(end + 1)))) ++end;
    out.WriteNumber(end - first);
    out.WriteNumber(first - done);
    for (; first < end; ++first) out.WriteNumber(getChange(first) << 1 ^ (0 - (getChange(first) >> 63)));
    done = end;
  }
  out.WriteNumber(0);
}

Cells ReadDelta(ByteReader& in, CellSpan baseline) {
  const std::size_t before = in.GetBytesLeft();
  const std::size_t count = in.ReadNumber(baseline.size() + kCellsInByte * before);
  Cells cells(baseline.begin(), baseline.end());
  const auto grow = [&](std::size_t size) {
    if (size > count || size > baseline.size() + kCellsInByte * (before - in.GetBytesLeft())) FailMalformed();
    cells.resize(std::max(size, cells.size()));
  };
  std::size_t at = 0;
  while (std::size_t length = in.ReadCount()) {
    for (at += in.ReadNumber(count); length > 0; --length, ++at) {
      const std::uint64_t change = in.ReadNumber();
      grow(at + 1);
      cells[at] += change >> 1 ^ (0 - (change & 1));
    }
  }
  grow(count);
  cells.resize(count);
  return cells;
}

}  // namespace tumbler::detail::net

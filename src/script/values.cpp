#include "values.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>

#include "engine.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler::detail::script {
namespace {

/// Well within what scene files and saves may nest.
constexpr int kDeepestValue = 40;
constexpr double kMaxFloat = std::numeric_limits<float>::max();

std::string_view NameField(const FieldInfo* field) {
  return field != nullptr ? std::string_view(field->name) : "the value";
}

[[noreturn]] void FailNumber(double number, const NumberRange& range, const FieldInfo* field) {
  if (!std::isfinite(number)) Fail({NameField(field), " must be finite"});
  const bool isLow = number <= range.min;
  Fail({NameField(field),
        !isLow              ? " must be at most "
        : range.excludesMin ? " must be above "
                            : " must be at least ",
        FormatNumber(isLow ? range.min : range.max), ", not ", FormatNumber(number)});
}

template <class Number>
void CheckNumber(Number number, const NumberRange& range, double largest, const FieldInfo* field) {
  // As the type holds them, so that a float limited to 0.1 takes 0.1f.
  const auto min = static_cast<Number>(std::clamp(range.min, -largest, largest));
  const auto max = static_cast<Number>(std::clamp(range.max, -largest, largest));
  if (!((range.excludesMin ? number > min : number >= min) && number <= max)) [[unlikely]]
    FailNumber(number, {min, max, range.excludesMin}, field);
}

bool IsEmptyOneOf(const ValueType& type, const void* value) {
  const auto isHeld = [value](const FieldInfo& field) {
    return field.isAlternative && field.type->sequence.size(field.In(value)) != 0;
  };
  return !type.fields.empty() && type.fields.back().isAlternative &&
         std::ranges::none_of(type.fields, isHeld);
}

void CheckAt(Engine& engine, const ValueType& type, const FieldInfo* field, const void* value,
             bool isForWorld, int depth) {
  if (depth > kDeepestValue) Fail({NameField(field), " is nested too deeply"});
  const auto checkElements = [&](const void* first, std::size_t count) {
    engine.Allocate(count * type.element->size);
    for (std::size_t i = 0; i < count; ++i) {
      CheckAt(engine, *type.element, field, static_cast<const std::byte*>(first) + i * type.element->size,
              isForWorld, depth + 1);
    }
  };
  switch (type.kind) {
    case ValueKind::Signed:
    case ValueKind::Unsigned:
    case ValueKind::Float:
      if (isForWorld) CheckNumbers(type, field, value);
      return;
    case ValueKind::String:
      // The length of an asset's path depends on where the game is installed.
      if (field == nullptr || field->assetKind.empty()) engine.Allocate(LoadText(type, value).size());
      return;
    case ValueKind::Struct:
      for (const FieldInfo& part : type.fields) {
        if (!part.transient) CheckAt(engine, *part.type, &part, part.In(value), isForWorld, depth + 1);
      }
      if (isForWorld && IsEmptyOneOf(type, value))
        Fail({NameField(field), " does not say which ", type.name, " it is"});
      if (isForWorld && type.validate) {
        if (const std::string problem = type.validate(value); !problem.empty())
          Fail({type.name, ": ", problem});
      }
      return;
    case ValueKind::Array:
      return checkElements(value, type.count);
    case ValueKind::List:
    case ValueKind::Optional:
      return checkElements(type.sequence.data(value), type.sequence.size(value));
    case ValueKind::Map:
      return type.map.each(value, [&](const std::string& key, const void* element) {
        engine.Allocate(sizeof(std::string) + key.size());
        checkElements(element, 1);
      });
    default:
      return;
  }
}

void AssignStruct(const ValueType& type, void* to, const void* from) {
  if (type.info->assign == nullptr) Fail({type.name, " cannot be copied"});
  type.info->assign(to, from);
}

}  // namespace

std::string NameType(const Engine& engine, const ValueType& type) {
  const auto of = [&](const char* container) { return NameType(engine, *type.element).insert(0, container); };
  switch (type.kind) {
    case ValueKind::Bool:
      return "bool";
    case ValueKind::Signed:
    case ValueKind::Unsigned:
      return std::string(type.kind == ValueKind::Signed ? "int" : "uint")
          .append(type.size == sizeof(int) ? "" : std::to_string(8 * type.size));
    case ValueKind::Float:
      return type.size == sizeof(float) ? "float" : "double";
    case ValueKind::String:
      return "string";
    case ValueKind::Entity:
      return "Entity";
    case ValueKind::Array:
      return IsVector(type) ? std::to_string(type.count).insert(0, "vec") : of("Array_");
    case ValueKind::List:
      return of("List_");
    case ValueKind::Optional:
      return of("Optional_");
    case ValueKind::Map:
      return of("Map_");
    default:
      return engine.references.GetName(type);
  }
}

std::string NameParameter(const Engine& engine, const ValueType& type) {
  // `auto` takes a property's type from its setter, so a const here would make the reference read-only. A
  // vector keeps its const, which saves a copy.
  if (type.kind == ValueKind::Struct) return NameType(engine, type).append(" &");
  return IsPrimitive(type) ? NameType(engine, type)
                           : NameType(engine, type).insert(0, "const ").append(" &in");
}

std::string FormatNumber(double number) {
  if (std::isnan(number)) return "nan";  // Its sign differs between processors.
  constexpr double kLargestWhole = 1e15;
  if (number == std::floor(number) && std::abs(number) < kLargestWhole)
    return std::to_string(static_cast<std::int64_t>(number));
  char text[32];
  const bool isFloat = std::abs(number) <= kMaxFloat && static_cast<float>(number) == number;
  return {text, isFloat ? std::to_chars(text, std::end(text), static_cast<float>(number)).ptr
                        : std::to_chars(text, std::end(text), number).ptr};
}

std::size_t RequireIndex(int index, std::size_t size) {
  if (index < 0 || static_cast<std::size_t>(index) >= size)
    Fail({"there is no element ", std::to_string(index), " among ", std::to_string(size)});
  return static_cast<std::size_t>(index);
}

void RequireUtf8(std::string_view text, std::string_view name) {
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    bool isValid = length >= 2 && length <= 4;
    char32_t point = lead & (0x7FU >> length);
    for (int i = 1; isValid && i < length; ++i) {
      isValid = at < text.size() && (text[at] & 0xC0) == 0x80;
      if (isValid) point = point << 6 | static_cast<char32_t>(text[at++] & 0x3F);
    }
    if (!isValid || point < kLeast[length] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF))
      Fail({name, " must be valid UTF-8"});
  }
}

void CheckNumbers(const ValueType& type, const FieldInfo* field, const void* value) {
  const NumberRange range = field != nullptr ? field->range : NumberRange{};
  constexpr double kMaxDouble = std::numeric_limits<double>::max();
  if (type.kind == ValueKind::Array) {
    // Systems square and multiply vectors.
    for (const float number : std::span(static_cast<const float*>(value), type.count)) {
      const bool isPlainlyGood = std::abs(number) < kLargest && number > range.min && number < range.max;
      if (!isPlainlyGood) CheckNumber(number, range, kLargest, field);
    }
  } else if (type.kind == ValueKind::Float && type.size == sizeof(float)) {
    CheckNumber(*static_cast<const float*>(value), range, kMaxFloat, field);
  } else if (type.kind == ValueKind::Float) {
    CheckNumber(LoadUnaligned<double>(value), range, kMaxDouble, field);
  } else if (const std::uint64_t bits = LoadInteger(type, value); type.kind == ValueKind::Signed) {
    CheckNumber(static_cast<double>(static_cast<std::int64_t>(bits)), range, kMaxDouble, field);
  } else {
    CheckNumber(static_cast<double>(bits), range, kMaxDouble, field);
  }
}

void CheckValue(Engine& engine, const ValueType& type, const FieldInfo* field, const void* value,
                bool isForWorld) {
  engine.Allocate(type.size);
  CheckAt(engine, type, field, value, isForWorld, 0);
}

void CopyValue(const ValueType& type, void* to, const void* from) {
  const auto copyElements = [&](void* first, const void* source, std::size_t count) {
    for (std::size_t at = 0; at < count * type.element->size; at += type.element->size)
      CopyValue(*type.element, static_cast<std::byte*>(first) + at,
                static_cast<const std::byte*>(source) + at);
  };
  switch (type.kind) {
    case ValueKind::String:
      return StoreText(type, to, LoadText(type, from));
    case ValueKind::Struct:
      return AssignStruct(type, to, from);
    case ValueKind::Array:
      return copyElements(to, from, type.count);
    case ValueKind::List:
    case ValueKind::Optional: {
      const std::size_t count = type.sequence.size(from);
      return copyElements(type.sequence.resize(to, count), type.sequence.data(from), count);
    }
    case ValueKind::Map:
      type.map.clear(to);
      return type.map.each(from, [&](const std::string& key, const void* element) {
        copyElements(type.map.insert(to, key), element, 1);
      });
    default:
      std::memcpy(to, from, type.size);
  }
}

AnyValue CopyStruct(const ValueType& type, const void* value) {
  AnyValue copy = type.make();
  AssignStruct(type, copy.GetData(), value);
  return copy;
}

Given::Given(Engine& engine, const ValueType& type, const FieldInfo* field, const void* argument,
             bool isForWorld)
    : m_type(type) {
  if (type.kind == ValueKind::String) {
    const std::string& text = TextAt(argument);
    engine.Allocate(text.size());
    RequireUtf8(text, NameField(field));
    m_text = field == nullptr || field->assetKind.empty() ? text : engine.assets.Find(engine, *field, text);
  } else if (type.kind == ValueKind::Enum) {
    const int number = *static_cast<const int*>(argument);
    const auto named = std::ranges::find_if(
        type.enumerators, [number](const Enumerator& one) { return static_cast<int>(one.bits) == number; });
    if (named == type.enumerators.end()) Fail({type.name, " has no value ", std::to_string(number)});
    StoreInteger(type, m_plain, named->bits);
  } else if (type.kind == ValueKind::Struct) {
    const void* value = engine.references.Find(*static_cast<const Ref*>(argument));
    CheckValue(engine, type, field, value, isForWorld);
    m_struct = CopyStruct(type, value);
  } else if (IsCopied(type)) {
    if (type.kind != ValueKind::Bool && type.kind != ValueKind::Entity) CheckNumbers(type, field, argument);
    std::memcpy(m_plain, argument, type.size);
  }
}

void Given::PutAt(void* value) {
  if (m_type.kind == ValueKind::String) {
    StoreText(m_type, value, m_text);
  } else if (m_type.kind == ValueKind::Struct) {
    AssignStruct(m_type, value, m_struct.GetData());
  } else if (IsCopied(m_type)) {
    std::memcpy(value, m_plain, m_type.size);
  }
}

}  // namespace tumbler::detail::script

#include "value_reader.hpp"

#include <algorithm>
#include <cmath>

#include "number_range.hpp"

namespace tumbler::detail {
namespace {

/// False unless all of `text` is a number that fits.
template <class Number>
bool Parse(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

/// The parser has refused numbers too great for a double, so one that does not fit is too small.
double ParseDouble(std::string_view text) {
  double number = 0;
  return Parse(text, number) ? number : (text.starts_with('-') ? -0.0 : 0.0);
}

}  // namespace

void ValueReader::FailMustBe(const JsonNode& node, const ValuePath& path, const std::string& wanted) const {
  m_subject.Fail(node.line, path.ToString() + " must be " + wanted + ", not " + node.Describe());
}

void ValueReader::Read(const JsonNode& node, const ValueType& type, void* value,
                       const ValuePath& path) const {
  switch (type.kind) {
    case ValueKind::Bool:
      if (node.type != JsonType::Bool) FailMustBe(node, path, "true or false");
      *static_cast<bool*>(value) = node.GetText() == "true";
      return;
    case ValueKind::Signed:
    case ValueKind::Unsigned:
      return ReadInteger(node, type, value, path);
    case ValueKind::Float:
      return ReadFloat(node, type, value, path);
    case ValueKind::String:
      if (node.type != JsonType::String) FailMustBe(node, path, "a string");
      return StoreText(type, value, path.IsAsset() ? m_assets.Find(m_subject, node, path) : node.GetText());
    case ValueKind::Entity:
      *static_cast<EntityID*>(value) = m_names.Resolve(m_subject, node, path);
      return;
    case ValueKind::Enum:
      return ReadEnum(node, type, value, path);
    case ValueKind::Struct:
      return ReadStruct(node, type, value, path);
    case ValueKind::Array:
      if (node.type != JsonType::Array || node.CountChildren() != type.count) {
        FailMustBe(node, path, "an array of " + std::to_string(type.count));
      }
      return ReadElements(node, *type.element, value, path);
    case ValueKind::List:
      if (node.type != JsonType::Array) FailMustBe(node, path, "an array");
      type.sequence.resize(value, 0);
      return ReadElements(node, *type.element, type.sequence.resize(value, node.CountChildren()), path);
    case ValueKind::Optional:
      if (void* held = type.sequence.resize(value, node.type == JsonType::Null ? 0 : 1)) {
        Read(node, *type.element, held, path);
      }
      return;
    case ValueKind::Map:
      if (node.type != JsonType::Object) FailMustBe(node, path, "an object");
      type.map.clear(value);
      for (const JsonNode& member : node) {
        Read(member, *type.element, type.map.insert(value, std::string(member.GetKey())),
             path.Key(member.GetKey()));
      }
      return;
  }
}

void ValueReader::ReadInteger(const JsonNode& node, const ValueType& type, void* value,
                              const ValuePath& path) const {
  if (node.type != JsonType::Number) FailMustBe(node, path, "a whole number");
  const bool negative = node.GetText().starts_with('-');
  const std::string_view digits = node.GetText().substr(negative ? 1 : 0);
  std::uint64_t magnitude = 0;
  bool fits = Parse(digits, magnitude);
  if (!fits) {
    // Tools write 3.0 and 1e3 for whole numbers. From 2^53 a double may already have lost digits.
    const double number = ParseDouble(digits);
    if (number != std::floor(number)) FailMustBe(node, path, "a whole number");
    fits = number < 0x1p53;
    if (fits) magnitude = static_cast<std::uint64_t>(number);
    if (!fits && type.size == sizeof(magnitude) && number < 0x1p63) FailMustBe(node, path, "in plain digits");
  }
  const std::uint64_t max = GetMaxInteger(type);
  const std::uint64_t maxNegated = type.kind == ValueKind::Signed ? max + 1 : 0;
  StoreInteger(type, value, negative ? 0 - magnitude : magnitude);
  if (!fits || magnitude > (negative ? maxNegated : max) || !IsInRange(type, value, path.field)) {
    FailMustBe(node, path, DescribeRange(type, path.field));
  }
}

void ValueReader::ReadFloat(const JsonNode& node, const ValueType& type, void* value,
                            const ValuePath& path) const {
  if (node.type != JsonType::Number) FailMustBe(node, path, "a number");
  if (type.size == sizeof(double)) {
    *static_cast<double*>(value) = ParseDouble(node.GetText());
  } else if (!Parse(node.GetText(), *static_cast<float*>(value))) {
    const double number = ParseDouble(node.GetText());
    if (std::abs(number) > 1) FailMustBe(node, path, "in the range of a finite float, -3.4e38 to 3.4e38");
    *static_cast<float*>(value) = static_cast<float>(number);
  }
  if (!IsInRange(type, value, path.field)) FailMustBe(node, path, DescribeRange(type, path.field));
}

void ValueReader::ReadEnum(const JsonNode& node, const ValueType& type, void* value,
                           const ValuePath& path) const {
  for (const Enumerator& enumerator : type.enumerators) {
    if (node.type == JsonType::String && EqualIgnoringCase(enumerator.name, node.GetText())) {
      return StoreInteger(type, value, enumerator.bits);
    }
  }
  Suggestion suggestion(node.GetText());
  for (const Enumerator& enumerator : type.enumerators) suggestion.Consider(enumerator.name);
  m_subject.Fail(node.line, path.ToString() + " cannot be " +
                                (node.type == JsonType::String ? Quote(node.GetText()) : node.Describe()) +
                                suggestion.GetHint());
}

void ValueReader::ReadStruct(const JsonNode& node, const ValueType& type, void* value,
                             const ValuePath& path) const {
  if (node.type == JsonType::Object) {
    ReadFields(node, type, value, path);
  } else if (type.hasShorthand && !type.fields.empty()) {
    const FieldInfo& first = type.fields.front();
    Read(node, *first.type, first.In(value), path.Field(first));
  } else {
    FailMustBe(node, path, "an object");
  }
  if (type.onRead) type.onRead(value, m_subject.Locate(node.keyLine));
  if (!type.validate) return;
  const std::string problem = type.validate(value);
  if (!problem.empty()) m_subject.Fail(node.keyLine, path.ToString() + ": " + problem);
}

void ValueReader::ReadFields(const JsonNode& node, const ValueType& type, void* value,
                             const ValuePath& path) const {
  const FieldInfo* chosen = nullptr;
  for (const JsonNode& member : node) {
    const FieldInfo* field = type.FindField(member.GetKey());
    if (field == nullptr) {
      Suggestion suggestion(member.GetKey());
      for (const FieldInfo& known : type.fields) suggestion.Consider(known.name);
      m_subject.Fail(member.keyLine,
                     path.ToString() + " has no field " + Quote(member.GetKey()) + suggestion.GetHint());
    }
    if (field->isAlternative && member.type != JsonType::Null) {
      if (chosen != nullptr) {
        m_subject.Fail(member.keyLine, path.ToString() + " has both " + Quote(chosen->name) + " and " +
                                           Quote(field->name) + "; give each an object of its own");
      }
      chosen = field;
    }
    Read(member, *field->type, field->In(value), path.Field(*field));
  }
  const auto isHeld = [value](const FieldInfo& field) {
    return field.isAlternative && field.type->sequence.size(field.In(value)) != 0;
  };
  if (chosen != nullptr || type.fields.empty() || !type.fields.back().isAlternative ||
      std::ranges::any_of(type.fields, isHeld))
    return;
  m_subject.Fail(node.line, path.ToString() + " does not say which " + type.name +
                                " it is; add a key such as " + Quote(type.fields.back().name));
}

void ValueReader::ReadElements(const JsonNode& node, const ValueType& element, void* first,
                               const ValuePath& path) const {
  std::size_t index = 0;
  for (const JsonNode& child : node) {
    Read(child, element, static_cast<std::byte*>(first) + index * element.size, path.Element(index));
    ++index;
  }
}

}  // namespace tumbler::detail

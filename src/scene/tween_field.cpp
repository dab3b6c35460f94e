#include "tween_field.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kNoElement = 4;

std::string ListFields(const ValueType& type) {
  std::string names;
  for (const FieldInfo& field : type.fields)
    names.append(names.empty() ? "; it has " : ", ").append(field.name);
  return names;
}

/// Follows `name` from `type` to one of its fields or elements. Null if there is none.
const ValueType* Descend(const ValueType& type, std::string_view name, TweenField& field) {
  if (type.kind == ValueKind::Array) {
    const std::size_t index = FindElementIndex(name);
    if (index == kNoElement || index >= type.count) return nullptr;
    field.offset += index * type.element->size;
    return type.element;
  }
  const FieldInfo* member = type.FindField(name);
  if (member == nullptr) return nullptr;
  field.offset += member->offset;
  field.range = member->range;
  return member->type;
}

std::string CheckValues(const Tween& step, const char* key, const std::vector<float>& values,
                        std::size_t count) {
  if (values.size() != count) {
    return Quote(key) + " has " + std::to_string(values.size()) + " numbers, but " + step.component + "." +
           step.field + " takes " + std::to_string(count);
  }
  const bool finite =
      std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
  return finite ? "" : Quote(key) + " has a number that is not finite";
}

}  // namespace

std::pair<std::string_view, std::string_view> SplitPath(std::string_view path) {
  const std::size_t dot = path.find('.');
  if (dot == std::string_view::npos) return {path, {}};
  return {path.substr(0, dot), path.substr(dot + 1)};
}

std::size_t FindElementIndex(std::string_view name) {
  constexpr std::string_view kLetters = "xyzwrgba";
  const std::size_t at = name.size() == 1 ? kLetters.find(name[0]) : std::string_view::npos;
  return at == std::string_view::npos ? kNoElement : at % 4;
}

std::string ResolveTweenField(const Schema& schema, const Tween& step, TweenField& field) {
  const ValueType* type = schema.Find(std::string_view(step.component));
  if (type == nullptr || type->role != TypeRole::Component) {
    return "there is no component " + Quote(step.component) + " in the schema to tween";
  }
  field = {};
  field.component = type->info;

  std::string_view path = step.field;
  do {
    const auto [name, rest] = SplitPath(path);
    const ValueType* inner = Descend(*type, name, field);
    if (inner == nullptr) return step.component + " has no field " + Quote(step.field) + ListFields(*type);
    type = inner;
    path = rest;
  } while (!path.empty());

  for (field.count = 1; type->kind == ValueKind::Array; type = type->element) field.count *= type->count;
  if (type->kind != ValueKind::Float) {
    return step.component + "." + step.field + " cannot be tweened: it is not a float or a vector of floats";
  }
  field.isDouble = type->size == sizeof(double);

  std::string problem = CheckValues(step, "to", step.to, field.count);
  if (problem.empty() && !step.from.empty()) problem = CheckValues(step, "from", step.from, field.count);
  return problem;
}

float TweenField::Read(const void* object, std::size_t index) const {
  const void* numbers = static_cast<const std::byte*>(object) + offset;
  return isDouble ? static_cast<float>(static_cast<const double*>(numbers)[index])
                  : static_cast<const float*>(numbers)[index];
}

void TweenField::Write(void* object, std::size_t index, double value) const {
  if (range.excludesMin && value <= range.min) return;
  value = std::clamp(value, range.min, range.max);
  void* numbers = static_cast<std::byte*>(object) + offset;
  if (isDouble) {
    static_cast<double*>(numbers)[index] = value;
  } else {
    constexpr double kLargest = std::numeric_limits<float>::max();
    static_cast<float*>(numbers)[index] = static_cast<float>(std::clamp(value, -kLargest, kLargest));
  }
}

}  // namespace tumbler::detail

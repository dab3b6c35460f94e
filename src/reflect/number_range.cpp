#include "number_range.hpp"

#include <algorithm>
#include <cmath>

#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

constexpr double kMaxFloat = std::numeric_limits<float>::max();

bool IsSingle(const ValueType& type) { return type.kind == ValueKind::Float && type.size == sizeof(float); }

/// A float field limited to 0.1 must accept 0.1f, which is a little more.
double RoundBound(const ValueType& type, double bound) {
  return IsSingle(type) && std::abs(bound) <= kMaxFloat ? static_cast<float>(bound) : bound;
}

std::string BoundText(const ValueType& type, double bound) {
  std::string text;
  if (type.kind == ValueKind::Float || bound != std::floor(bound)) {
    AppendNumber(text, bound);
  } else if (bound >= static_cast<double>(GetMaxInteger(type))) {
    AppendNumber(text, GetMaxInteger(type));
  } else if (bound > 0) {
    AppendNumber(text, static_cast<std::uint64_t>(bound));
  } else {
    AppendNumber(text, static_cast<std::int64_t>(std::max(bound, -0x1p63)));
  }
  return text;
}

}  // namespace

std::uint64_t GetMaxInteger(const ValueType& type) {
  return ~std::uint64_t{0} >> (64 - 8 * type.size + (type.kind == ValueKind::Signed ? 1 : 0));
}

double LoadNumber(const ValueType& type, const void* value) {
  if (IsSingle(type)) return *static_cast<const float*>(value);
  if (type.kind == ValueKind::Float) return *static_cast<const double*>(value);
  const std::uint64_t bits = LoadInteger(type, value);
  return type.kind == ValueKind::Signed ? static_cast<double>(static_cast<std::int64_t>(bits))
                                        : static_cast<double>(bits);
}

NumberRange GetRange(const ValueType& type, const FieldInfo* field) {
  NumberRange range = field != nullptr ? field->range : NumberRange{};
  if (type.kind == ValueKind::Float) return range;
  const auto max = static_cast<double>(GetMaxInteger(type));
  range.min = std::max(range.min, type.kind == ValueKind::Signed ? -max - 1 : 0.0);
  range.max = std::min(range.max, max);
  return range;
}

bool IsInRange(const ValueType& type, const void* value, const FieldInfo* field) {
  if (field == nullptr) return true;
  const double number = LoadNumber(type, value);
  const double min = RoundBound(type, field->range.min);
  return (field->range.excludesMin ? number > min : number >= min) &&
         number <= RoundBound(type, field->range.max);
}

std::string DescribeRange(const ValueType& type, const FieldInfo* field) {
  const NumberRange range = GetRange(type, field);
  if (std::isinf(range.min)) return "at most " + BoundText(type, range.max);
  const std::string min = BoundText(type, range.min);
  if (std::isinf(range.max)) return (range.excludesMin ? "above " : "at least ") + min;
  const std::string max = BoundText(type, range.max);
  return range.excludesMin ? "above " + min + " and at most " + max : "from " + min + " to " + max;
}

}  // namespace tumbler::detail

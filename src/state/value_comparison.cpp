#include "value_comparison.hpp"

#include <array>
#include <charconv>
#include <cstring>
#include <vector>

#include "asset_paths.hpp"
#include "errors.hpp"
#include "value_plan.hpp"

namespace tumbler::detail {
namespace {

template <class Number>
std::string Format(const void* value) {
  std::array<char, 32> digits{};
  const Number number = *static_cast<const Number*>(value);
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string FormatScalar(const ValueType& type, const void* value) {
  switch (type.kind) {
    case ValueKind::Bool:
      return *static_cast<const bool*>(value) ? "true" : "false";
    case ValueKind::Signed:
      return std::to_string(static_cast<std::int64_t>(LoadInteger(type, value)));
    case ValueKind::Float:
      return type.size == sizeof(float) ? Format<float>(value) : Format<double>(value);
    case ValueKind::Entity:
      return static_cast<const EntityID*>(value)->ToString();
    case ValueKind::Enum: {
      const Enumerator* known = type.FindEnumerator(LoadInteger(type, value));
      return known != nullptr ? known->name : FormatScalar(*type.element, value);
    }
    default:
      return std::to_string(LoadInteger(type, value));
  }
}

/// Each call returns whether it found a difference. The path is put together on the way back out.
class Comparer {
 public:
  explicit Comparer(Difference& difference) : m_difference(difference) {}

  bool Compare(const ValueType& type, const void* expected, const void* actual, bool isAsset) {
    switch (type.kind) {
      case ValueKind::String:
        return CompareText(LoadText(type, expected), LoadText(type, actual), isAsset);
      case ValueKind::Struct:
        for (const FieldInfo& field : type.fields) {
          if (IsSaved(field) &&
              Compare(*field.type, field.In(expected), field.In(actual), !field.assetKind.empty()))
            return Within(".", field.name);
        }
        return false;
      case ValueKind::Array:
        return CompareElements(type, expected, actual, type.count, isAsset);
      case ValueKind::List:
      case ValueKind::Optional:
        return CompareSizes(type.sequence.size(expected), type.sequence.size(actual)) ||
               CompareElements(type, type.sequence.data(expected), type.sequence.data(actual),
                               type.sequence.size(actual), isAsset);
      case ValueKind::Map:
        return CompareMaps(type, expected, actual, isAsset);
      default:
        return std::memcmp(expected, actual, type.size) != 0 &&
               Report(FormatScalar(type, expected), FormatScalar(type, actual));
    }
  }

 private:
  using Entries = std::vector<std::pair<const std::string*, const void*>>;

  bool Report(std::string expected, std::string actual) {
    m_difference.expected = std::move(expected);
    m_difference.actual = std::move(actual);
    return true;
  }

  bool Within(std::string_view open, std::string_view step, std::string_view close = {}) {
    m_difference.field = std::string(open).append(step).append(close).append(m_difference.field);
    return true;
  }

  bool CompareText(std::string_view expected, std::string_view actual, bool isAsset) {
    const bool isSame = isAsset ? GetAssetName(expected) == GetAssetName(actual) : expected == actual;
    return !isSame && Report(QuoteName(expected), QuoteName(actual));
  }

  bool CompareSizes(std::size_t expected, std::size_t actual) {
    return expected != actual && Report(std::to_string(expected), std::to_string(actual)) &&
           Within(".", "size()");
  }

  bool CompareElements(const ValueType& type, const void* expected, const void* actual, std::size_t count,
                       bool isAsset) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t offset = i * type.element->size;
      if (Compare(*type.element, static_cast<const std::byte*>(expected) + offset,
                  static_cast<const std::byte*>(actual) + offset, isAsset)) {
        return type.kind == ValueKind::Optional || Within("[", std::to_string(i), "]");
      }
    }
    return false;
  }

  bool CompareMaps(const ValueType& type, const void* expectedMap, const void* actualMap, bool isAsset) {
    const auto list = [&type](const void* map) {
      Entries entries;
      type.map.each(map,
                    [&](const std::string& key, const void* value) { entries.emplace_back(&key, value); });
      return entries;
    };
    const Entries expected = list(expectedMap);
    const Entries actual = list(actualMap);
    if (CompareSizes(expected.size(), actual.size())) return true;
    for (std::size_t i = 0; i < actual.size(); ++i) {
      if (CompareText(*expected[i].first, *actual[i].first, false))
        return Within(".key(", std::to_string(i), ")");
      if (Compare(*type.element, expected[i].second, actual[i].second, isAsset))
        return Within("[", QuoteName(*actual[i].first), "]");
    }
    return false;
  }

  Difference& m_difference;
};

}  // namespace

bool FindValueDifference(const ValueType& type, const void* expected, const void* actual,
                         Difference& difference) {
  if (!Comparer(difference).Compare(type, expected, actual, false)) return false;
  difference.field.erase(0, 1);  // The dot before a struct's field.
  return true;
}

bool FindFieldDifference(const FieldInfo& field, const void* expected, const void* actual,
                         Difference& difference) {
  if (!IsSaved(field) ||
      !Comparer(difference)
           .Compare(*field.type, field.In(expected), field.In(actual), !field.assetKind.empty()))
    return false;
  difference.field.insert(0, field.name);
  return true;
}

}  // namespace tumbler::detail

#include <tumbler/state/saved_value.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "errors.hpp"

namespace tumbler {
namespace {

using detail::Fail;

template <class T, class Variant>
auto& Require(Variant& variant, const SavedValue& value, std::string_view wanted) {
  auto* held = std::get_if<T>(&variant);
  if (held == nullptr) Fail({"the saved value is ", value.DescribeKind(), ", not ", wanted});
  return *held;
}

template <class Fields>
auto FindField(Fields& fields, std::string_view name) {
  return std::ranges::find(fields, name, &SavedValue::Fields::value_type::first);
}

}  // namespace

bool SavedValue::AsBool() const { return Require<bool>(m_value, *this, "true or false"); }

double SavedValue::AsNumber() const {
  if (const auto* number = std::get_if<std::int64_t>(&m_value)) return static_cast<double>(*number);
  if (const auto* number = std::get_if<std::uint64_t>(&m_value)) return static_cast<double>(*number);
  return Require<double>(m_value, *this, "a number");
}

std::int64_t SavedValue::AsInteger() const {
  if (const auto* number = std::get_if<std::int64_t>(&m_value)) return *number;
  if (const auto* number = std::get_if<std::uint64_t>(&m_value)) {
    if (std::in_range<std::int64_t>(*number)) return static_cast<std::int64_t>(*number);
  }
  const double number = AsNumber();
  if (number != std::trunc(number)) Fail({"the saved number is not whole"});
  if (number < -0x1p63 || number >= 0x1p63) Fail({"the saved number is too large"});
  return static_cast<std::int64_t>(number);
}

const std::string& SavedValue::AsText() const { return Require<std::string>(m_value, *this, "text"); }
EntityID SavedValue::AsEntity() const { return Require<EntityID>(m_value, *this, "an entity"); }
SavedValue::List& SavedValue::AsList() { return Require<List>(m_value, *this, "a list"); }
SavedValue::Fields& SavedValue::AsFields() { return Require<Fields>(m_value, *this, "a struct"); }

bool SavedValue::Has(std::string_view field) const {
  const Fields& fields = Require<Fields>(m_value, *this, "a struct");
  return FindField(fields, field) != fields.end();
}

SavedValue& SavedValue::Get(std::string_view field) {
  if (!Has(field)) Fail({"the saved value has no field ", detail::QuoteName(field)});
  return FindField(AsFields(), field)->second;
}

void SavedValue::Set(std::string_view field, SavedValue value) {
  if (Has(field)) {
    Get(field) = std::move(value);
  } else {
    AsFields().emplace_back(field, std::move(value));
  }
}

void SavedValue::Rename(std::string_view from, std::string_view to) { Set(to, Remove(from)); }

SavedValue SavedValue::Remove(std::string_view field) {
  SavedValue removed = std::move(Get(field));
  AsFields().erase(FindField(AsFields(), field));
  return removed;
}

const char* SavedValue::DescribeKind() const {
  constexpr std::array<const char*, std::variant_size_v<Variant>> kKinds{
      "null", "true or false", "a number", "a number", "a number", "text", "an entity", "a list", "a struct"};
  return kKinds[m_value.index()];
}

}  // namespace tumbler

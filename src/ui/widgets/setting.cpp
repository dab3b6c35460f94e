#include "setting.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tumbler::detail {

Setting::Setting(FieldReader& fields, const World& world, std::string path)
    : m_fields(fields), m_path(std::move(path)) {
  const FoundField found = fields.Find(world, {}, m_path);
  m_type = found.type;
  m_resource = fields.Find(world, {}, m_path.substr(0, m_path.find_first_of(".["))).type;
  if (m_resource->role != TypeRole::Resource || !m_resource->transient) {
    Fail({"the setting \"", m_path,
          "\" is part of the game's state, which a menu may not write; give the button a signal, or make the "
          "resource transient"});
  }
  constexpr ValueKind kSteppable[] = {ValueKind::Bool, ValueKind::Signed, ValueKind::Unsigned,
                                      ValueKind::Float, ValueKind::Enum};
  // A longer path could leave the resource, by way of an entity.
  const bool isOwnField = found.field != nullptr && found.field == m_resource->FindField(found.field->name) &&
                          found.field->type == m_type;
  if (!isOwnField || std::ranges::count(kSteppable, m_type->kind) == 0)
    Fail({"the setting \"", m_path, "\" must be a switch, enum or number directly in the resource"});
  m_range = found.field->range;
}

NumberRange Setting::GetRange(const UIButton& button) const {
  if (m_type->kind == ValueKind::Bool) return {0.0, 1.0};
  if (m_type->kind == ValueKind::Enum) return {0.0, static_cast<double>(m_type->enumerators.size()) - 1.0};
  NumberRange range = m_range;
  if (range.excludesMin) range.min += button.step;
  if (button.range)
    range = {std::max<double>(range.min, button.range->x), std::min<double>(range.max, button.range->y)};
  if (!std::isfinite(range.max - range.min) || range.min > range.max)
    Fail({"the setting \"", m_path, "\" needs a range, from its least to its most"});
  return range;
}

void* Setting::Locate(World& world) const {
  if (world.TryGetResource(*m_resource->info) == nullptr) world.SetResource(m_resource->make());
  return m_fields.Find(world, {}, m_path).field->In(world.TryGetResource(*m_resource->info));
}

void Setting::Store(void* value, double number) const {
  if (m_type->kind == ValueKind::Bool) {
    *static_cast<bool*>(value) = number != 0.0;
  } else if (m_type->kind != ValueKind::Float) {
    StoreInteger(*m_type, value, static_cast<std::uint64_t>(std::llround(number)));
  } else if (m_type->size == sizeof(float)) {
    *static_cast<float*>(value) = static_cast<float>(number);
  } else {
    *static_cast<double*>(value) = number;
  }
}

std::string Setting::Step(World& world, const UIButton& button, int direction, bool wraps) const {
  const NumberRange range = GetRange(button);
  void* value = Locate(world);
  const double now = LoadFieldNumber(*m_type, value);
  if (m_type->kind == ValueKind::Bool) {
    Store(value, 1.0 - now);
  } else if (m_type->kind == ValueKind::Enum) {
    const std::vector<Enumerator>& all = m_type->enumerators;
    const auto at = std::ranges::find(all, LoadInteger(*m_type, value), &Enumerator::bits) - all.begin();
    const auto next = (at + direction + std::ssize(all)) % std::ssize(all);
    StoreInteger(*m_type, value, all[static_cast<std::size_t>(next)].bits);
  } else {
    const double step =
        m_type->kind == ValueKind::Float ? button.step : std::max(std::round(button.step), 1.0);
    const double next = range.min + step * (std::round((now - range.min) / step) + direction);
    const bool isAtTop = now >= range.max - 1e-3 * step;
    Store(value, wraps && isAtTop ? range.min : std::clamp(next, range.min, range.max));
  }
  return LoadFieldText(*m_type, value);
}

void Setting::Write(World& world, std::string_view text) const {
  if (m_type->kind == ValueKind::Enum)
    return StoreInteger(*m_type, Locate(world), FindEnumeratorNamed(*m_type, text).bits);
  double number = text == "true" ? 1.0 : 0.0;
  bool isValid = text == "true" || text == "false";
  if (m_type->kind != ValueKind::Bool) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    isValid = error == std::errc() && end == text.data() + text.size() && std::isfinite(number) &&
              number >= m_range.min && number <= m_range.max &&
              !(m_range.excludesMin && number == m_range.min);
  }
  if (!isValid) Fail({"the setting \"", m_path, "\" cannot be \"", text, "\""});
  Store(Locate(world), number);
}

}  // namespace tumbler::detail

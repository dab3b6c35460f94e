#include "value_decoder.hpp"

#include "value_conversion.hpp"

namespace tumbler::detail {

ValueDecoder::ValueDecoder(std::string_view layout, Reading& reading)
    : m_reading(&reading), m_layout(layout) {
  const std::string& savedName = m_layout.GetRoot().name;
  const std::string_view name = reading.migrations.GetPresentName(savedName);
  const ValueType* type = reading.schema.Find(name);
  if (!name.empty() && (type == nullptr || type->make == nullptr)) {
    Fail({"it holds a ", QuoteName(savedName), ", which this program's Schema does not have; describe it, ",
          "or call Migrations::RenameType or DropType"});
  }
  if (type == nullptr || type->transient) {
    reading.notices.insert(QuoteName(savedName) + " is no longer kept, and was left out.");
    return;
  }

  for (const SavedType* saved : m_layout.GetNamed()) {
    const ValueType* present = reading.schema.Find(reading.migrations.GetPresentName(saved->name));
    if (present == nullptr || saved->version <= present->version) continue;
    Fail({"its ", QuoteName(saved->name), " has version ", std::to_string(saved->version),
          ", which is newer than this program's ", std::to_string(present->version)});
  }
  if (type->info->copy == nullptr) Fail({"it holds a ", QuoteName(name), ", which cannot be copied"});
  m_type = type;
  const ValuePlan& plan = reading.plans.Get(*type);
  if (EncodeLayout(*type) == layout) m_unchanged = &plan;
}

bool ValueDecoder::IsOverwriting() const {
  return m_unchanged != nullptr && m_unchanged->isPlain && m_type->info->isTriviallyCopyable;
}

void ValueDecoder::Read(ByteReader& in, void* values, std::size_t count) {
  if (m_unchanged != nullptr) return ReadDirect(in, *m_unchanged, values, count, 1);
  for (std::size_t i = 0; i < count; ++i) {
    SavedValue value = ReadSavedValue(in, m_layout.GetRoot(), *m_reading, m_type != nullptr);
    if (m_type == nullptr) continue;
    StoreSavedValue(value, *m_type, static_cast<std::byte*>(values) + i * m_type->size, *m_reading);
  }
}

AnyValue ValueDecoder::ReadOne(ByteReader& in) {
  if (m_type != nullptr) m_reading->budget.Spend(1, m_type->size + sizeof(AnyValue));
  AnyValue value = m_type != nullptr ? m_type->make() : AnyValue();
  Read(in, value.GetData(), 1);
  return value;
}

void ValueDecoder::ReadDirect(ByteReader& in, const ValuePlan& plan, void* values, std::size_t count,
                              int depth) {
  if (count == 0) return;
  if (!plan.isPlain && depth > kMaxValueDepth) FailDamaged("a value is nested too deeply");
  if (plan.isPlain) in.ReadBytes(values, count * plan.size);
  if (plan.isPlain && plan.boolOffsets.empty()) return;

  for (std::size_t i = 0; i < count; ++i) {
    std::byte* value = static_cast<std::byte*>(values) + i * plan.size;
    for (std::size_t k = 0; !plan.isPlain && k < plan.steps.size(); ++k)
      ReadStep(in, plan.steps[k], value + plan.steps[k].offset, depth);
    for (const std::size_t offset : plan.boolOffsets) {
      if (value[offset] > std::byte{1}) FailDamaged("a bool is neither true nor false");
    }
  }
}

void ValueDecoder::ReadStep(ByteReader& in, const ValuePlan::Step& step, void* at, int depth) {
  switch (step.kind) {
    case ValuePlan::Kind::Bytes:
      in.ReadBytes(at, step.size);
      return;
    case ValuePlan::Kind::Filler:
      in.ReadBytes(1);
      return;
    case ValuePlan::Kind::Text:
      return StoreText(*step.type, at, in.ReadText());
    case ValuePlan::Kind::Asset:
      return StoreText(*step.type, at, m_reading->assets.Find(std::string(in.ReadText())));
    case ValuePlan::Kind::Sequence: {
      const std::size_t count = in.ReadCount();
      if (step.type->kind == ValueKind::Optional && count > 1) FailDamaged("an optional has two values");
      m_reading->budget.Spend(count, step.element->size);
      step.type->sequence.resize(at, 0);
      return ReadDirect(in, *step.element, step.type->sequence.resize(at, count), count, depth + 1);
    }
    case ValuePlan::Kind::Map: {
      const std::size_t count = in.ReadCount(2);
      m_reading->budget.Spend(count, step.element->size + kMapNodeBytes);
      step.type->map.clear(at);
      for (std::size_t i = 0; i < count; ++i) {
        void* element = step.type->map.insert(at, std::string(in.ReadText()));
        ReadDirect(in, *step.element, element, 1, depth + 1);
      }
      return;
    }
  }
}

}  // namespace tumbler::detail

#include "value_plan.hpp"

#include <algorithm>
#include <functional>

#include "asset_paths.hpp"

namespace tumbler::detail {
namespace {

using Kind = ValuePlan::Kind;

void AddBytes(ValuePlan& plan, std::size_t offset, std::size_t size) {
  ValuePlan::Step* last = plan.steps.empty() ? nullptr : &plan.steps.back();
  if (last != nullptr && last->kind == Kind::Bytes && last->offset + last->size == offset) {
    last->size += size;
  } else {
    plan.steps.push_back({Kind::Bytes, offset, size});
  }
}

class Writer {
 public:
  Writer(ByteWriter& out, ValueForm form) : m_out(out), m_form(form) {}

  void Write(const ValuePlan& plan, const void* values, std::size_t count) {
    if (count == 0) return;
    if (plan.isPlain) return m_out.WriteBytes(values, count * plan.size);
    if (++m_depth > kMaxValueDepth)
      Fail({"a value has containers nested more than ", std::to_string(kMaxValueDepth), " deep"});
    for (std::size_t i = 0; i < count; ++i) {
      const std::byte* value = static_cast<const std::byte*>(values) + i * plan.size;
      for (const ValuePlan::Step& step : plan.steps) WriteStep(step, value + step.offset);
    }
    --m_depth;
  }

 private:
  void WriteStep(const ValuePlan::Step& step, const void* at) {
    switch (step.kind) {
      case Kind::Bytes:
        return m_out.WriteBytes(at, step.size);
      case Kind::Filler:
        return m_out.Write(std::uint8_t{0});
      case Kind::Text:
      case Kind::Asset: {
        const std::string_view text = LoadText(*step.type, at);
        return m_out.WriteText(step.kind == Kind::Asset && m_form == ValueForm::Hash ? GetAssetName(text)
                                                                                     : text);
      }
      case Kind::Sequence: {
        const std::size_t count = step.type->sequence.size(at);
        const bool goesByKey = m_form == ValueForm::Hash && !step.key.empty();
        if (!goesByKey) m_out.WriteNumber(count);
        if (goesByKey && count != 0) m_out.WriteText(step.key);
        Write(*step.element, step.type->sequence.data(at), count);
        if (goesByKey && step.isLastAlternative) m_out.WriteText({});
        return;
      }
      case Kind::Map: {
        std::size_t count = 0;
        step.type->map.each(at, [&count](const std::string&, const void*) { ++count; });
        m_out.WriteNumber(count);
        return step.type->map.each(at, [this, &step](const std::string& key, const void* element) {
          m_out.WriteText(key);
          Write(*step.element, element, 1);
        });
      }
    }
  }

  ByteWriter& m_out;
  ValueForm m_form;
  int m_depth = 0;
};

}  // namespace

const ValuePlan& ValuePlans::Get(const ValueType& type) {
  if (std::exchange(m_revision, m_schema->GetRevision()) != m_schema->GetRevision()) m_plans.clear();
  if (const auto found = m_plans.find({&type, false}); found != m_plans.end()) return found->second;
  m_schema->Verify();
  return Make(type, false);
}

const ValuePlan& ValuePlans::Make(const ValueType& type, bool isAsset) {
  // A struct that holds a list of itself finds its own plan here, not yet finished.
  const auto [entry, isNew] = m_plans.try_emplace({&type, isAsset});
  ValuePlan& plan = entry->second;
  if (!isNew) return plan;
  plan.size = type.size;
  Flatten(plan, type, 0, isAsset);
  plan.isPlain =
      plan.steps.size() == 1 && plan.steps[0].kind == Kind::Bytes && plan.steps[0].size == type.size;
  return plan;
}

void ValuePlans::Flatten(ValuePlan& plan, const ValueType& type, std::size_t offset, bool isAsset) {
  switch (type.kind) {
    case ValueKind::String:
      return plan.steps.push_back({isAsset ? Kind::Asset : Kind::Text, offset, 0, &type});
    case ValueKind::List:
    case ValueKind::Optional:
      return plan.steps.push_back({Kind::Sequence, offset, 0, &type, &Make(*type.element, isAsset)});
    case ValueKind::Map:
      return plan.steps.push_back({Kind::Map, offset, 0, &type, &Make(*type.element, isAsset)});
    case ValueKind::Array:
      if (type.count == 0) plan.steps.push_back({Kind::Filler});
      for (std::size_t i = 0; i < type.count; ++i)
        Flatten(plan, *type.element, offset + i * type.element->size, isAsset);
      return;
    case ValueKind::Struct:
      if (std::ranges::none_of(type.fields, IsSaved)) plan.steps.push_back({Kind::Filler});
      for (const FieldInfo& field : type.fields) {
        if (!IsSaved(field)) continue;
        Flatten(plan, *field.type, offset + field.offset, !field.assetKind.empty());
        if (!field.isAlternative) continue;
        plan.steps.back().key = field.name;
        plan.steps.back().isLastAlternative = &field == &type.fields.back();
      }
      return;
    default:
      if (type.kind == ValueKind::Bool) plan.boolOffsets.push_back(offset);
      return AddBytes(plan, offset, type.size);
  }
}

void WriteValues(ByteWriter& out, const ValuePlan& plan, const void* values, std::size_t count,
                 ValueForm form) {
  Writer(out, form).Write(plan, values, count);
}

}  // namespace tumbler::detail

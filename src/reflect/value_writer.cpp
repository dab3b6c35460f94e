#include "value_writer.hpp"

#include <tumbler/reflect/file.hpp>

#include <cmath>

#include "number_range.hpp"
#include "reflect/shared/source_text.hpp"

namespace tumbler::detail {
namespace {

void AppendValue(std::string& out, const ValueType& type, const void* value) {
  if (type.kind == ValueKind::Signed) {
    AppendNumber(out, static_cast<std::int64_t>(LoadInteger(type, value)));
  } else if (type.kind == ValueKind::Unsigned) {
    AppendNumber(out, LoadInteger(type, value));
  } else if (const double number = LoadNumber(type, value); number == 0 && std::signbit(number)) {
    out += "-0.0";  // Other parsers read "-0" as an integer and lose the sign.
  } else if (type.size == sizeof(float)) {
    AppendNumber(out, *static_cast<const float*>(value));
  } else {
    AppendNumber(out, number);
  }
}

[[noreturn]] void FailNumber(const ValueType& type, const void* value, const ValuePath& path,
                             const std::string& reason) {
  std::string problem = path.ToString() + " is ";
  AppendValue(problem, type, value);
  throw Error(problem + reason);
}

}  // namespace

void ValueWriter::Write(const ValueType& type, const void* value, const ValuePath& path) const {
  switch (type.kind) {
    case ValueKind::Bool:
      m_out += *static_cast<const bool*>(value) ? "true" : "false";
      return;
    case ValueKind::Signed:
    case ValueKind::Unsigned:
    case ValueKind::Float:
      return WriteNumber(type, value, path);
    case ValueKind::String: {
      const std::string text(LoadText(type, value));
      return path.IsAsset() ? WriteString(Relocate(text, path.field->assetKind), path)
                            : WriteString(text, path);
    }
    case ValueKind::Entity:
      if (const std::string* label = m_label(*static_cast<const EntityID*>(value)))
        return AppendQuoted(m_out, *label);
      m_out += "null";
      return;
    case ValueKind::Enum:
      if (const Enumerator* named = type.FindEnumerator(LoadInteger(type, value))) {
        return AppendQuoted(m_out, named->name);
      }
      FailNumber(*type.element, value, path, ", which has no name in " + type.name);
    case ValueKind::Struct:
      return WriteStruct(type, value, path);
    case ValueKind::Array:
      return WriteElements(*type.element, value, type.count, path);
    case ValueKind::List:
      return WriteElements(*type.element, type.sequence.data(value), type.sequence.size(value), path);
    case ValueKind::Optional:
      if (type.sequence.size(value) != 0) return Write(*type.element, type.sequence.data(value), path);
      m_out += "null";
      return;
    case ValueKind::Map:
      return WriteMap(type, value, path);
  }
}

void ValueWriter::WriteString(const std::string& text, const ValuePath& path) const {
  if (FindInvalidUtf8(text) != std::string_view::npos) throw Error(path.ToString() + " is not valid UTF-8");
  AppendQuoted(m_out, text);
}

void ValueWriter::WriteNumber(const ValueType& type, const void* value, const ValuePath& path) const {
  if (!std::isfinite(LoadNumber(type, value))) FailNumber(type, value, path, ", which is not finite");
  if (!IsInRange(type, value, path.field)) {
    FailNumber(type, value, path, ", but must be " + DescribeRange(type, path.field));
  }
  AppendValue(m_out, type, value);
}

void ValueWriter::WriteStruct(const ValueType& type, const void* value, const ValuePath& path) const {
  const char* separator = "";
  m_out += '{';
  for (const FieldInfo& field : type.fields) {
    if (field.transient || field.type->transient) continue;
    if (field.isAlternative && field.type->sequence.size(field.In(value)) == 0) continue;
    m_out += std::exchange(separator, ", ");
    AppendQuoted(m_out, field.name);
    m_out += ": ";
    Write(*field.type, field.In(value), path.Field(field));
  }
  m_out += '}';
  if (!type.validate) return;
  const std::string problem = type.validate(value);
  if (!problem.empty()) throw Error(path.ToString() + ": " + problem);
}

void ValueWriter::WriteMap(const ValueType& type, const void* value, const ValuePath& path) const {
  const char* separator = "";
  m_out += '{';
  type.map.each(value, [&](const std::string& key, const void* element) {
    m_out += std::exchange(separator, ", ");
    WriteString(key, path);
    m_out += ": ";
    Write(*type.element, element, path.Key(key));
  });
  m_out += '}';
}

void ValueWriter::WriteElements(const ValueType& element, const void* first, std::size_t count,
                                const ValuePath& path) const {
  m_out += '[';
  for (std::size_t i = 0; i < count; ++i) {
    if (i != 0) m_out += ", ";
    Write(element, static_cast<const std::byte*>(first) + i * element.size, path.Element(i));
  }
  m_out += ']';
}

std::string ValueWriter::Relocate(const std::string& asset, const std::string& kind) const {
  const AssetKind& rules = m_schema.GetAssetKind(kind);
  if (asset.empty() || rules.IsBuiltIn(asset) || rules.IsDefinedName(asset)) return asset;
  if (rules.isMounted && PathFromUtf8(asset).is_relative() && rules.isMounted(SplitAssetName(asset).file))
    return asset;
  std::error_code ignored;
  const std::filesystem::path absolute =
      std::filesystem::absolute(PathFromUtf8(asset), ignored).lexically_normal();
  const std::filesystem::path relative = absolute.lexically_relative(m_folder);
  const std::string text = PathToUtf8(m_folder.empty() || relative.empty() ? absolute : relative);
  return rules.IsBuiltIn(text) ? "./" + text : text;
}

}  // namespace tumbler::detail

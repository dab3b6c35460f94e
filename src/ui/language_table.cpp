#include "language_table.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <tumbler/reflect/file.hpp>

#include "language_code.hpp"
#include "reflect/shared/json_document.hpp"

namespace tumbler::detail {
namespace {

constexpr std::array<std::string_view, 6> kPluralForms = {"zero", "one", "two", "few", "many", "other"};

bool IsPluralForm(std::string_view key) {
  if (key.size() > 1 && key[0] == '=')
    return key.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return std::ranges::find(kPluralForms, key) != kPluralForms.end();
}

/// A group may well have a text called "other". One that shows a count is taken for a plural form, so that a
/// misspelt form beside it is reported.
bool HoldsPluralForms(const JsonNode& object) {
  bool hasOnlyForms = object.CountChildren() != 0;
  for (const JsonNode& member : object) {
    const bool isForm = IsPluralForm(member.GetKey()) && member.type != JsonType::Object;
    if (isForm && member.GetText().find("{count}") != std::string_view::npos) return true;
    hasOnlyForms = hasOnlyForms && isForm;
  }
  return hasOnlyForms;
}

struct TableReader {
  [[noreturn]] void FailAt(std::uint32_t line, const std::string& key, const std::string& problem) const {
    Fail({file, ":", std::to_string(line), ": \"", key, "\" ", problem});
  }

  [[nodiscard]] std::string ReadText(const JsonNode& node, const std::string& key) const {
    if (node.type != JsonType::String) FailAt(node.line, key, "must be a string, not " + node.Describe());
    return std::string(node.GetText());
  }

  [[nodiscard]] LanguageTable::Forms ReadForms(const JsonNode& node, const std::string& key) const {
    if (node.type != JsonType::Object) return {{"other", ReadText(node, key)}};
    LanguageTable::Forms forms;
    for (const JsonNode& member : node) {
      const std::string form(member.GetKey());
      if (!IsPluralForm(form)) {
        FailAt(member.keyLine, key,
               "has no plural form \"" + form + "\"; the forms are zero, one, two, few, many, other and =N");
      }
      forms[form] = ReadText(member, std::string(key).append(".").append(form));
    }
    if (!forms.contains("other")) FailAt(node.line, key, "needs the plural form \"other\"");
    return forms;
  }

  void ReadGroup(const JsonNode& group, const std::string& prefix) {
    for (const JsonNode& member : group) {
      if (member.type == JsonType::Null) continue;
      const std::string key = prefix + std::string(member.GetKey());
      if (key == "@name") {
        table.name = ReadText(member, key);
      } else if (member.type == JsonType::Object && !HoldsPluralForms(member)) {
        ReadGroup(member, key + ".");
      } else if (!table.texts.emplace(key, ReadForms(member, key)).second) {
        FailAt(member.keyLine, key, "is given twice");
      }
    }
  }

  std::string_view file;
  LanguageTable table{};
};

}  // namespace

LanguageTable LanguageTable::Parse(std::string json, std::string_view file) {
  const JsonDocument document(std::move(json), file, {}, 0);
  const JsonNode& root = document.GetRoot();
  if (root.type != JsonType::Object) {
    Fail({file, ":", std::to_string(root.line),
          ": a language table must be an object of keys and texts, not ", root.Describe()});
  }
  TableReader reader{file};
  reader.ReadGroup(root, "");
  return std::move(reader.table);
}

void LanguageTable::Merge(LanguageTable later) {
  if (!later.name.empty()) name = std::move(later.name);
  later.texts.merge(texts);
  texts = std::move(later.texts);
}

std::string GetLanguageOfFile(const std::string& path) {
  const std::filesystem::path file = PathFromUtf8(path);
  const bool isJson = file.extension() == ".json" || file.extension() == ".JSON";
  return isJson ? NormaliseLanguageCode(PathToUtf8(file.filename())) : "";
}

std::vector<LanguageFile> ListLanguageFiles(const AssetLibrary& library, const std::string& table) {
  namespace fs = std::filesystem;
  const fs::path folder = PathFromUtf8(table).parent_path();
  // By the count of dots first, so that "fr.json" comes before the additions in "fr.items.json".
  std::set<std::pair<std::ptrdiff_t, std::string>> names;
  const auto add = [&names](const fs::path& file) {
    const std::string name = PathToUtf8(file.filename());
    names.emplace(std::ranges::count(name, '.'), name);
  };
  add(PathFromUtf8(table));

  const VirtualFileSystem& files = library.GetFileSystem();
  const bool isTreePath = folder.is_relative() && library.IsMounted(table);
  if (const auto inTree = isTreePath ? table : files.FindPathOf(PathFromUtf8(table))) {
    const fs::path treeFolder = PathFromUtf8(*inTree).lexically_normal().parent_path();
    for (const std::string& path : files.List(PathToUtf8(treeFolder))) {
      if (PathFromUtf8(path).parent_path() == treeFolder) add(PathFromUtf8(path));
    }
  }
  std::error_code error;
  for (fs::directory_iterator at(folder / ".", error); !error && at != fs::directory_iterator();
       at.increment(error)) {
    std::error_code ignored;
    if (at->is_regular_file(ignored)) add(at->path());
  }

  std::vector<LanguageFile> found;
  for (const auto& [dots, name] : names) {
    std::string code = GetLanguageOfFile(name);
    if (!code.empty()) found.push_back({std::move(code), PathToUtf8(folder / PathFromUtf8(name))});
  }
  return found;
}

}  // namespace tumbler::detail

#include <tumbler/ui/localization_system.hpp>

#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <tumbler/ecs/world.hpp>
#include <tumbler/ui/font_system.hpp>

#include "language_code.hpp"
#include "language_table.hpp"
#include "number_rules.hpp"

namespace tumbler {
namespace {

using detail::LanguageTable;
using detail::NumberRules;

constexpr char16_t kFirstStrongIsolate = 0x2068;
constexpr char16_t kEndOfIsolate = 0x2069;

/// A value that runs against its sentence, or that holds marks of direction, would disorder the words around
/// it. Such a one is put between isolating marks, which have no width.
std::string IsolateDirection(const std::string& value, bool isInRightToLeft) {
  const std::u16string units = detail::ToUtf16(value);
  std::u16string isolated(1, kFirstStrongIsolate);
  bool needsIt = false;
  std::size_t open = 1;
  for (std::size_t at = 0, start = 0; at < units.size(); start = at) {
    const UChar32 letter = detail::TakeCodePoint(units, at);
    const UCharDirection way = u_charDirection(letter);
    const bool isAgainst =
        isInRightToLeft ? way == U_LEFT_TO_RIGHT : way == U_RIGHT_TO_LEFT || way == U_RIGHT_TO_LEFT_ARABIC;
    needsIt = needsIt || isAgainst || u_hasBinaryProperty(letter, UCHAR_BIDI_CONTROL) != 0;
    if (way == U_LEFT_TO_RIGHT_ISOLATE || way == U_RIGHT_TO_LEFT_ISOLATE || way == U_FIRST_STRONG_ISOLATE)
      ++open;
    if (letter == kEndOfIsolate && open == 1) continue;
    if (letter == kEndOfIsolate) --open;
    isolated.append(units, start, at - start);
  }
  return needsIt ? detail::ToUtf8(isolated.append(open, kEndOfIsolate)) : value;
}

/// One pass over the pattern, so that nothing put into it is read. Braces that name no slot stay.
std::string FillSlots(std::string_view pattern, std::span<const std::string> slots, const std::string* count,
                      bool isRightToLeft) {
  std::string text;
  for (std::size_t close = 0; (close = pattern.find('}')) != std::string_view::npos;) {
    const std::string_view piece = pattern.substr(0, close + 1);
    pattern.remove_prefix(piece.size());
    const std::size_t open = piece.rfind('{');
    const std::string_view name = open < close ? piece.substr(open + 1, close - open - 1) : "";
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), index);
    if (error == std::errc() && end == name.data() + name.size() && index < slots.size()) {
      text.append(piece.substr(0, open)).append(IsolateDirection(slots[index], isRightToLeft));
    } else if (name == "count" && count != nullptr) {
      text.append(piece.substr(0, open)).append(*count);
    } else {
      text.append(piece);
    }
  }
  return text.append(pattern);
}

const std::string& ChooseForm(const LanguageTable::Forms& forms, const NumberRules& rules, double count) {
  constexpr double kLargestExact = 1e15;
  auto form = forms.end();
  if (count >= 0 && count < kLargestExact && count == std::floor(count))
    form = forms.find(std::string("=").append(std::to_string(static_cast<std::int64_t>(count))));
  if (form == forms.end()) form = forms.find(rules.GetPluralForm(count));
  return (form != forms.end() ? form : forms.find("other"))->second;
}

std::string RequireLanguageCode(std::string_view operation, std::string_view code) {
  std::string normal = detail::NormaliseLanguageCode(code);
  if (normal.empty())
    detail::Fail({operation, ": \"", code, R"(" is not a language's code, like "fr" or "pt-BR")"});
  return normal;
}

AssetLibrary GetLibraryOrPlain(const World& world) {
  const auto* library = world.TryGetResource<AssetLibrary>();
  return library != nullptr ? *library : AssetLibrary();
}

}  // namespace

struct LocalizationSystem::State {
  struct Found {
    const std::string& code;
    const LanguageTable::Forms* forms;  ///< Null if no table has the key.
  };

  void Load(const AssetLibrary& library, const std::string& path) {
    std::string code = detail::GetLanguageOfFile(path);
    if (code.empty()) detail::Fail({path, ": a language table is named for its language, like en.json"});
    std::map<std::string, LanguageTable> loaded;
    for (const detail::LanguageFile& file : detail::ListLanguageFiles(library, path))
      loaded[file.code].Merge(LanguageTable::Parse(library.ReadBytes(file.path), file.path));
    tables = std::move(loaded);
    fallback = std::move(code);
  }

  void ListLanguages() {
    languages.clear();
    for (const auto& [code, table] : tables) {
      Language& language = languages.emplace_back(detail::DescribeLanguage(code));
      if (!table.name.empty()) language.name = table.name;
    }
    Choose();
  }

  void Choose() {
    order = detail::MatchLanguages(wanted, languages);
    for (std::string& code : detail::MatchLanguages(fallback, languages)) order.push_back(std::move(code));
    ++revision;
  }

  [[nodiscard]] Found Find(std::string_view key) const {
    for (const std::string& code : order) {
      const auto& texts = tables.at(code).texts;
      if (const auto found = texts.find(key); found != texts.end()) return {code, &found->second};
    }
    return {fallback, nullptr};
  }

  [[nodiscard]] bool IsRightToLeft(const std::string& code) const {
    const auto language = std::ranges::find(languages, code, &Language::code);
    return language != languages.end() && language->isRightToLeft;
  }

  std::map<std::string, LanguageTable> tables;
  std::vector<Language> languages;
  std::string wanted;
  std::string fallback = "en";
  std::vector<std::string> order;  ///< The tables in which a key is looked for.
  std::map<std::string, NumberRules> numbers;
  std::uint64_t revision = 0;

  Languages followed;
  const FontSystem* toldFonts = nullptr;
  std::uint64_t toldRevision = 0;
};

LocalizationSystem::LocalizationSystem() : m_state(std::make_unique<State>()) {}
LocalizationSystem::LocalizationSystem(LocalizationSystem&& other) noexcept = default;
LocalizationSystem& LocalizationSystem::operator=(LocalizationSystem&& other) noexcept = default;
LocalizationSystem::~LocalizationSystem() = default;

void LocalizationSystem::Update(const World& world) {
  static const Languages kNone;
  const auto* resource = world.TryGetResource<Languages>();
  const Languages& now = resource != nullptr ? *resource : kNone;
  if (now == m_state->followed) return;
  const Languages before = std::exchange(m_state->followed, now);
  if (!now.table.empty()) {
    m_state->Load(GetLibraryOrPlain(world), now.table);
  } else if (!before.table.empty()) {
    m_state->tables.clear();
  }
  m_state->ListLanguages();
}

void LocalizationSystem::Update(const World& world, FontSystem& fonts) {
  Update(world);
  if (m_state->toldFonts == &fonts && m_state->toldRevision == m_state->revision) return;
  m_state->toldFonts = &fonts;
  m_state->toldRevision = m_state->revision;
  fonts.SetLanguage(GetLanguage());
  std::vector<FontID> loaded;
  std::string faults;
  for (const std::string& path : m_state->followed.fallbackFonts) {
    try {
      loaded.push_back(fonts.LoadFont(GetLibraryOrPlain(world), path));
    } catch (const Error& error) {
      faults.append(faults.empty() ? "" : "\n").append(error.what());
    }
  }
  fonts.SetFallbackFonts(std::move(loaded));
  if (!faults.empty()) throw Error(faults);
}

void LocalizationSystem::AddTable(std::string_view code, std::string json, std::string_view file) {
  const std::string normal = RequireLanguageCode(file, code);
  LanguageTable table = LanguageTable::Parse(std::move(json), file);
  m_state->tables[normal].Merge(std::move(table));
  m_state->ListLanguages();
}

const std::vector<Language>& LocalizationSystem::GetLanguages() const { return m_state->languages; }

void LocalizationSystem::SetLanguage(std::string_view code) {
  std::string normal = detail::NormaliseLanguageCode(code);
  if (normal == m_state->wanted) return;
  m_state->wanted = std::move(normal);
  m_state->Choose();
}

const std::string& LocalizationSystem::GetLanguage() const {
  return m_state->order.empty() ? m_state->fallback : m_state->order.front();
}

void LocalizationSystem::SetFallbackLanguage(std::string_view code) {
  m_state->fallback = RequireLanguageCode("SetFallbackLanguage", code);
  m_state->Choose();
}

std::uint64_t LocalizationSystem::GetRevision() const { return m_state->revision; }

bool LocalizationSystem::Has(std::string_view key) const { return m_state->Find(key).forms != nullptr; }

std::string LocalizationSystem::Translate(std::string_view key, std::span<const std::string> slots) const {
  const auto [code, forms] = m_state->Find(key);
  return FillSlots(forms != nullptr ? forms->find("other")->second : key, slots, nullptr,
                   m_state->IsRightToLeft(code));
}

std::string LocalizationSystem::TranslateCount(std::string_view key, double count,
                                               std::span<const std::string> slots) const {
  // An English text that stands in for a missing Russian one counts as English does.
  const auto [code, forms] = m_state->Find(key);
  const NumberRules& rules = m_state->numbers.try_emplace(code, code).first->second;
  const double rounded = NumberRules::Round(count);
  const std::string shown = rules.Format(rounded);
  return FillSlots(forms != nullptr ? ChooseForm(*forms, rules, rounded) : key, slots, &shown,
                   m_state->IsRightToLeft(code));
}

}  // namespace tumbler

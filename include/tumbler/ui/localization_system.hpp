#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/appearance/languages.hpp>

namespace tumbler {

class AssetLibrary;
class FontSystem;
class World;

struct Language {
  std::string code;  ///< "fr", "pt-BR".
  std::string name;  ///< In the language itself: "Français".
  bool isRightToLeft = false;

  friend bool operator==(const Language&, const Language&) = default;
};

/// Turns keys into text in the player's language. A key is looked for under "pt-BR", then "pt", then the
/// fallback language, and finally stands for itself. It belongs to one thread at a time.
class LocalizationSystem {
 public:
  LocalizationSystem();
  LocalizationSystem(LocalizationSystem&& other) noexcept;
  LocalizationSystem& operator=(LocalizationSystem&& other) noexcept;
  ~LocalizationSystem();

  /// Follows the world's Languages resource, and is cheap while that stays the same, so call it each frame.
  /// A change replaces all tables. If one is bad it throws Error, once for that change, and keeps the old.
  void Update(const World& world);
  /// The same, and tells `fonts` the fallback fonts and the language whenever they change.
  void Update(const World& world, FontSystem& fonts);

  /// Adds to a language's texts, replacing those with the same keys. Throws Error with "file:line: cause",
  /// and then adds nothing.
  void AddTable(std::string_view code, std::string json, std::string_view file = "<text>");

  /// Those that have a table, in order of their codes.
  [[nodiscard]] const std::vector<Language>& GetLanguages() const;
  /// Takes any spelling, such as "pt_br" or "pt_BR.UTF-8", with a table or without. Empty means the fallback.
  void SetLanguage(std::string_view code);
  /// The code of the first table in which a key is looked for.
  [[nodiscard]] const std::string& GetLanguage() const;
  /// "en" until this or a Languages resource says otherwise.
  void SetFallbackLanguage(std::string_view code);
  /// Rises whenever a translation may have changed.
  [[nodiscard]] std::uint64_t GetRevision() const;

  [[nodiscard]] bool Has(std::string_view key) const;
  /// The key's text, with `{0}`, `{1}` and so on replaced by `slots`. A slot's value is never searched for
  /// further slots. A key that no table has is taken for the text, so pass what a player wrote as a slot.
  [[nodiscard]] std::string Translate(std::string_view key, std::span<const std::string> slots = {}) const;
  /// The same with the plural form that suits `count`, which `{count}` shows to at most three decimals.
  [[nodiscard]] std::string TranslateCount(std::string_view key, double count,
                                           std::span<const std::string> slots = {}) const;

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace tumbler {

/// A map from names that its copies share until one of them is edited. As a field it is an ordinary map in
/// files, and costs a snapshot one pointer however large it is.
template <class T>
class SharedMap {
 public:
  using Entries = std::map<std::string, T, std::less<>>;
  using mapped_type = T;

  [[nodiscard]] const Entries& Get() const { return m_entries != nullptr ? *m_entries : kNone; }

  /// Null if there is none. The value outlives any later edit.
  [[nodiscard]] std::shared_ptr<const T> Find(std::string_view name) const {
    const auto found = Get().find(name);
    return found != Get().end() ? std::shared_ptr<const T>(m_entries, &found->second) : nullptr;
  }

  /// Do not keep the reference: the next copy shares what it refers to.
  Entries& Edit() {
    if (m_entries.use_count() != 1) m_entries = std::make_shared<Entries>(Get());
    return *m_entries;
  }

  /// True if one is a copy of the other, and neither has been edited since.
  [[nodiscard]] bool IsSharedWith(const SharedMap& other) const { return m_entries == other.m_entries; }

  // What a Schema needs of a map.
  [[nodiscard]] auto begin() const { return Get().begin(); }
  [[nodiscard]] auto end() const { return Get().end(); }
  T& operator[](const std::string& name) { return Edit()[name]; }
  void clear() { m_entries.reset(); }

 private:
  static inline const Entries kNone{};

  std::shared_ptr<Entries> m_entries;
};

}  // namespace tumbler

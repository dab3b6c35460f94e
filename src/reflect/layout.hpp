#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "label_map.hpp"
#include "scene_source.hpp"
#include "value_path.hpp"

namespace tumbler::detail {

inline constexpr std::size_t kNoEntity = static_cast<std::size_t>(-1);

class Layout;

/// The run of a layout's entities that is a copy of a prefab.
struct Instance {
  const Layout* prefab = nullptr;
  std::size_t first = 0;
};

/// The entities of a scene or a prefab with every prefab in it expanded: their order, names and parents.
/// All of it is known before any component is read, which is what lets a reference point forward.
class Layout {
 public:
  struct Entry {
    Subject subject;  ///< Where it is written; for a copy from a prefab, where the instance is.
    std::optional<std::string_view> name;
    bool inheritsName = false;
    std::size_t parent = kNoEntity;  ///< By `children` or `parent`.
  };

  /// An entity as written. It either makes entry `index` or overrides a child that `instance` brought.
  struct Step {
    Subject subject;
    std::size_t index = 0;
    Instance instance;
  };

  /// Up to two entities that answer to a label: the second makes a reference ambiguous.
  struct Match {
    std::size_t first = kNoEntity;
    std::size_t second = kNoEntity;
  };

  std::vector<Entry> entries;
  std::vector<Step> steps;
  std::vector<StagedEntity> entities;  ///< One an entry, once the steps have been carried out.
  LabelMap<Match> ids;

  // These index the entries on first use, so the entries must be complete.
  [[nodiscard]] Match FindName(std::string_view name, bool inherited) const;
  [[nodiscard]] Match FindChild(std::size_t parent, std::string_view name) const;

 private:
  mutable std::array<std::optional<LabelMap<Match>>, 2> m_names;
  mutable std::optional<std::map<std::pair<std::size_t, std::string_view>, Match>> m_children;
};

/// What a reference can name from one place in a file.
struct NameScope {
  const Layout& own;
  const Layout& scene;  ///< The same as `own`, outside prefabs.
  Instance instance;
  const World* running = nullptr;  ///< If set, its entities are named in place of the layouts'.

  /// A stand-in, or null for JSON's null. Fails if the name is unknown or ambiguous.
  [[nodiscard]] EntityID Resolve(const Subject& subject, const JsonNode& node, const ValuePath& path) const;
};

}  // namespace tumbler::detail

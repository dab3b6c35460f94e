#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "layout.hpp"

namespace tumbler::detail {

/// Lays out a scene and its prefabs. It first measures the expansion without building it, so that a small
/// file that would expand past the limits is refused at once.
class ScenePlan {
 public:
  /// What something comes to once its prefabs are expanded.
  struct Extent {
    std::size_t entities = 0;
    std::size_t bytes = 0;
    std::size_t prefabDepth = 0;
  };

  struct PrefabPlan {
    Subject subject;                   ///< The definition, or the first use of one of the worlds'.
    const Prefab* existing = nullptr;  ///< Set if it comes from a world and not from the files.
    std::optional<Extent> extent;
    Layout layout;
  };

  /// A prefab that the files do not define is looked for in `worlds`, in order.
  ScenePlan(const SceneSource& source, const Schema& schema, std::span<const World* const> worlds,
            const SceneLimits& limits);

  [[nodiscard]] Layout& GetScene() { return m_scene; }
  /// Each after the prefabs that it uses.
  [[nodiscard]] const std::vector<PrefabPlan*>& GetPrefabs() const { return m_order; }

 private:
  void CollectPrefabs(const SceneFile& file);
  Extent Measure(const Subject& subject);
  Extent MeasureUse(const Subject& subject, const JsonNode& name);
  Extent MeasurePrefab(PrefabPlan& plan);
  [[nodiscard]] const PrefabPlan* FindTree(const Subject& subject);
  [[nodiscard]] std::size_t MeasureComponents(const Subject& subject, const JsonNode& components) const;
  PrefabPlan& FindPrefab(const Subject& subject, const JsonNode& name);
  void CheckKey(const Subject& subject, const JsonNode& member) const;
  void Accumulate(Extent& total, const Extent& part, const Subject& subject) const;

  void Import(PrefabPlan& plan) const;
  void Place(Layout& layout, const Subject& subject, std::size_t parent);
  void AddStep(Layout& layout, const Layout::Step& step);
  void PlaceChild(Layout& layout, const Subject& subject, const Layout::Step& parent);

  const Schema& m_schema;
  std::span<const World* const> m_worlds;
  const SceneLimits& m_limits;
  std::map<std::string_view, PrefabPlan> m_prefabs;
  std::map<std::pair<const TreeKey*, std::filesystem::path>, PrefabPlan> m_trees;
  std::vector<PrefabPlan*> m_order;
  std::vector<std::string_view> m_measuring;
  Extent m_prefabTotal;
  Layout m_scene;
};

}  // namespace tumbler::detail

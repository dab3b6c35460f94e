#pragma once

#include <map>
#include <span>

#include <tumbler/animation/pose.hpp>
#include <tumbler/assets/asset_library.hpp>

namespace tumbler::detail {

/// A model's nodes, ready for posing. A bone's descendants follow it, up to its `end`.
class Skeleton {
 public:
  explicit Skeleton(const Model& model);

  [[nodiscard]] const Model& GetModel() const { return *m_model; }
  [[nodiscard]] std::size_t GetCount() const { return m_ends.size(); }
  [[nodiscard]] std::optional<std::size_t> GetParent(std::size_t bone) const {
    return m_model->nodes[bone].parent;
  }
  [[nodiscard]] std::size_t GetEnd(std::size_t bone) const { return m_ends[bone]; }
  [[nodiscard]] bool IsAtOrBelow(std::size_t bone, std::size_t top) const {
    return bone >= top && bone < m_ends[top];
  }
  /// With each bone relative to its parent.
  [[nodiscard]] const PoseComponent& GetLocalRest() const { return m_localRest; }
  [[nodiscard]] const std::vector<BonePose>& GetRest() const { return m_rest; }

  // These throw Error if there is no such name.
  [[nodiscard]] std::size_t GetBone(std::string_view name) const;
  /// The places among the morph weights of every target with the name.
  [[nodiscard]] const std::vector<std::size_t>& GetMorphs(std::string_view name) const;

 private:
  const Model* m_model;
  std::vector<std::size_t> m_ends;
  PoseComponent m_localRest;
  std::vector<BonePose> m_rest;
  std::map<std::string_view, std::vector<std::size_t>> m_morphs;
};

[[noreturn]] void FailUnknown(std::string_view kind, std::string_view name,
                              std::span<const std::string_view> known);

/// Throws Error, with the nearest name, if the map has no such key.
template <class Map>
const typename Map::mapped_type& GetNamed(const Map& map, const typename Map::key_type& name,
                                          std::string_view kind) {
  if (const auto found = map.find(name); found != map.end()) return found->second;
  std::vector<std::string_view> known;
  known.reserve(map.size());
  for (const auto& entry : map) known.emplace_back(entry.first);
  FailUnknown(kind, name, known);
}

}  // namespace tumbler::detail

#pragma once

#include <memory>

#include "limb_plan.hpp"
#include "sampled_clip.hpp"

namespace tumbler::detail {

/// A skeleton with the clips that it can play.
class Rig : public Skeleton {
 public:
  Rig(const AssetLibrary& library, int meshIndex, std::span<const std::string> clipFiles);

  /// Throws Error if there is none.
  [[nodiscard]] const SampledClip& GetClip(const std::string& name) const {
    return GetNamed(m_clips, name, "clip");
  }
  /// They are fitted at the first call, so it is not for tasks.
  [[nodiscard]] std::span<const BoneShape> GetShapes() const {
    if (m_shapes.empty()) m_shapes = FitShapes(*this);
    return m_shapes;
  }
  /// The height of the model's lowest point at rest.
  [[nodiscard]] float GetSoleHeight() const { return m_soleHeight; }
  /// Why any of the clip files could not be used.
  [[nodiscard]] std::span<const std::string> GetFaults() const { return m_faults; }

 private:
  void AddClips(const std::string& file, const Model& source);

  std::map<std::string, SampledClip> m_clips;
  std::vector<std::string> m_faults;
  float m_soleHeight = 0.0f;
  mutable std::vector<BoneShape> m_shapes;
};

/// Builds each rig once.
class RigCache {
 public:
  /// That of the entity's model. It is good until the world has another AssetLibrary. Throws Error if there
  /// is no model, or it cannot be read.
  const Rig& Get(const World& world, EntityID entity, const std::vector<std::string>& clipFiles = {});

 private:
  struct Entry {
    std::vector<std::string> clipFiles;
    std::unique_ptr<Rig> rig;
  };

  std::optional<AssetLibrary> m_library;
  std::map<int, std::vector<Entry>> m_entries;
};

}  // namespace tumbler::detail

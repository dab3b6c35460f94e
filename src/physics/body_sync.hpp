#pragma once

#include <vector>

#include "stage.hpp"

namespace tumbler::detail {

/// Brings bodies into line with their components. Nothing here is simulated state: with all of it
/// forgotten, the next Read would look at every entity and come to the same.
class BodySync {
 public:
  explicit BodySync(const ISpace& space) : m_finder(space.GetWatches(), ChangeFinder::Use::Simulation) {}

  /// Makes, changes and removes bodies to match the components. Kinematic bodies are given `seconds` to reach
  /// their Transforms, or jump there if that is 0. Forces are multiplied by `forceScale`.
  void Read(const Stage& stage, float seconds, float forceScale);
  /// Moves every body by -`offset`, as the Transforms have been.
  static void Shift(const Stage& stage, const glm::dvec3& offset);

  /// After the last step that Read allowed for.
  void EndSteering(const Stage& stage);

  [[nodiscard]] BlueprintCache& GetBlueprints() { return m_blueprints; }
  /// The slots that the next Read must look at, whether or not their components have changed.
  [[nodiscard]] SlotSet& GetSuspects() { return m_changed; }
  [[nodiscard]] ChangeFinder& GetFinder() { return m_finder; }

 private:
  struct Newcomer {
    EntityID entity;
    std::shared_ptr<Blueprint> blueprint;
    std::vector<EntityID> colliders;
  };

  struct Survivor {
    EntityID entity;
    bool isNew = false;  ///< Its JPH::Body is.
  };

  void FindOwners(const Stage& stage);
  void Review(const Stage& stage, std::size_t slot);
  std::shared_ptr<Blueprint> Describe(const Stage& stage, EntityID entity, const BodyRecord* record);
  void Remove(const Stage& stage, BodyRecord& record);
  void AddNewcomers(const Stage& stage);
  void ReadPose(const Stage& stage, BodyRecord& record, float seconds);
  void ReadMotion(const Stage& stage, BodyRecord& record, bool isNew, float forceScale);
  void Disturb(const BodyRecord& record);
  void WakeDisturbed(const Stage& stage);

  ChangeFinder m_finder;
  BlueprintCache m_blueprints;
  SlotSet m_changed;
  SlotSet m_owners;
  std::vector<Newcomer> m_newcomers;
  std::vector<Survivor> m_survivors;
  /// Terrains that have changed, with the fields that they had.
  std::vector<std::pair<EntityID, std::shared_ptr<const HeightField>>> m_reshaped;
  std::vector<JPH::AABox> m_disturbances;
  std::vector<EntityID> m_steered;
  Recipe m_recipe;
  std::string m_bytes;
  std::vector<EntityID> m_colliders;
};

}  // namespace tumbler::detail

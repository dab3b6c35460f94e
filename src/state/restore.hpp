#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tumbler/state/simulation_state.hpp>

#include "snapshot_data.hpp"

namespace tumbler::detail {

enum class Overwrite {
  Everything,
  /// Leaves a value whose saved fields are already right, and so its transient ones as they are.
  WhatDiffers,
};

/// Puts a snapshot back into a world in place. Its members are only there to be reused.
class Restorer {
 public:
  void Restore(const SnapshotData& data, const SimulationState& state, Overwrite overwrite);

 private:
  void MatchPoolsAndSets(const SnapshotData& data, Store& store);
  /// Returns whether any destructor ran.
  bool RemoveSurplus(const EntityImage& entities, const Schema& schema, Store& store, Pool& pool);
  void RestoreEntities(const EntityImage& image, Store& store);
  void RestoreResources(const SnapshotData& data, const Schema& schema, World& world, Overwrite overwrite);
  void RestoreQueues(const SnapshotData& data, const Schema& schema, World& world);
  void RestoreReaders(const QueueImage& image, EventQueue& queue);
  void RestoreSystems(const SnapshotData& data, SystemManager& systems);

  /// The first image of that name not yet taken, or null, so that namesakes pair up in order.
  template <class Image>
  const Image* TakeNamed(const std::vector<Image>& images, std::string_view name);

  std::vector<const PoolImage*> m_imageOfPool;
  std::vector<SetID> m_sets;
  std::vector<Part> m_parts;
  std::vector<WordBits> m_words;
  std::vector<bool> m_isTaken;
};

/// Counts every pending event as seen by the frame systems, after a jump in time.
void SkipFrameEvents(World& world, Level* level);

}  // namespace tumbler::detail

#pragma once

#include <vector>

#include "fast_bodies.hpp"
#include "stage.hpp"

namespace tumbler::detail {

/// Writes what a step has done to the bodies that were awake into their components.
class BodyWriter {
 public:
  /// Call it just before each of the engine's steps, and Write just after.
  void NoteAwake(const Stage& stage);
  /// `finder` is told, so that it does not take these writes for the user's.
  void Write(const Stage& stage, ChangeFinder& finder);

  [[nodiscard]] const FastBodies& GetFastBodies() const { return m_fast; }

 private:
  template <class RigidBody>
  void WriteAs(const Stage& stage, ChangeFinder& finder);

  std::vector<JPH::BodyID> m_awake;
  FastBodies m_fast;
};

}  // namespace tumbler::detail

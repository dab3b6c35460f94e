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
  /// The awake bodies among 64 slots.
  struct Word {
    std::size_t index = 0;
    Mask slots = 0;
    BodyRecord* const* records = nullptr;  ///< In m_records.
  };

  /// Groups the awake bodies by where their components lie, whatever order they woke in.
  void Arrange(BodyTable& bodies);
  template <class RigidBody>
  void WriteAs(const Stage& stage, ChangeFinder& finder);

  std::vector<JPH::BodyID> m_awake;
  // Those that the words were last made for, and the table's serial then.
  std::vector<JPH::BodyID> m_arranged;
  std::uint64_t m_arrangedAt = 0;
  std::vector<Mask> m_slotsByWord;  ///< All zero between steps.
  std::vector<Word> m_words;
  std::vector<BodyRecord*> m_records;
  FastBodies m_fast;
};

}  // namespace tumbler::detail

#pragma once

#include <unordered_map>

#include "frame.hpp"
#include "pose_tracker.hpp"

namespace tumbler::detail {

/// Lays out each Text3DComponent when it changes, and places it each frame.
class SceneText {
 public:
  void Update(const World& world, const FrameMoment& moment, const AssetLibrary& library, FontSystem& fonts,
              Device& device);

  [[nodiscard]] std::span<const PlacedText> Get() const { return m_placed; }

 private:
  struct Entry {
    std::string text;
    std::string font;
    TextStyle style;  ///< With the default font, whichever was used.
    TextLayout layout;
    std::uint64_t frame = 0;
  };

  PoseTracker m_poses{&TypeOf<Text3DComponent>()};
  SlotSet m_ignored;
  std::unordered_map<EntityID, Entry> m_entries;
  std::vector<PlacedText> m_placed;
  std::uint64_t m_frame = 0;
};

}  // namespace tumbler::detail

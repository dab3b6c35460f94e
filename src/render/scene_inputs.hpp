#pragma once

#include <optional>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/render/texture_system.hpp>

#include "device.hpp"
#include "pose_tracker.hpp"

namespace tumbler::detail {

/// A flat image that a component names.
struct Picture {
  SDL_GPUTexture* texture = nullptr;  ///< Null unless there is one and it is ready.
  bool isLoading = false;
  bool isBroken = false;
  /// Tells apart the images that have been at one address.
  std::pair<TextureID, std::uint32_t> version{};
};

struct Placement {
  BonePose pose{};
  std::uint32_t mask = 0;
};

/// What landscapes and effects are gathered from, for one frame.
class SceneInputs {
 public:
  SceneInputs(const World& givenWorld, const AssetLibrary& givenLibrary, Device& givenDevice,
              TextureSystem& textures, PoseTracker& poses)
      : world(givenWorld), library(givenLibrary), device(givenDevice), m_textures(textures), m_poses(poses) {}

  /// Nothing if it is parked, dead, or has a pose that is not finite.
  [[nodiscard]] std::optional<Placement> Place(EntityID entity) const;
  /// One that cannot be used is reported.
  Picture FindPicture(const std::string& name, ColorSpace space = ColorSpace::Srgb);
  void Report(EntityID entity, std::string_view cause) const;

  /// Calls work(entity, component, placement) for those that are drawn. An Error is reported with the
  /// entity's name.
  template <class T, class Work>
  void ForEach(Work work) const {
    world.GetEntitiesWith<T>().each([&](EntityID entity, const T& component) {
      try {
        if (const std::optional<Placement> placement = Place(entity)) work(entity, component, *placement);
      } catch (const Error& error) {
        Report(entity, error.what());
      }
    });
  }

  const World& world;
  const AssetLibrary& library;
  Device& device;

 private:
  TextureSystem& m_textures;
  PoseTracker& m_poses;
  std::pair<std::string, ColorSpace> m_lastAsked{};  ///< Neighbours mostly share a picture.
  Picture m_lastFound{};
};

}  // namespace tumbler::detail

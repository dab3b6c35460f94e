#pragma once

#include <tumbler/render/graphics_engine.hpp>
#include <tumbler/render/sprite_systems.hpp>

#include "../device.hpp"
#include "../geometry.hpp"

namespace tumbler::detail {

/// What the flat views of a frame show.
class FlatScene {
 public:
  FlatScene(Device& device, TextureSystem& textures) : m_device(device), m_textures(textures) {}

  /// With no `moment`, nothing is interpolated and tiles are animated by the frames' times.
  void Update(World& world, const AssetLibrary& library, const FrameMoment* moment, float seconds);
  /// Fills the list. The counts of quads are added to the stats.
  void Collect(const World& world, const RenderView& view, SpriteList& list, FrameStats& stats);
  /// Null unless the run has a picture.
  [[nodiscard]] SDL_GPUTexture* GetTexture(const SpriteList::Run& run) const;
  /// What a view of the whole is to show. It is empty while pictures are loading.
  [[nodiscard]] Bounds Measure(const World& world);

  Sprite2DRenderSystem sprites;
  TilemapRenderSystem tilemaps;

 private:
  SpriteList::Picture FindPicture(const std::string& path);

  Device& m_device;
  TextureSystem& m_textures;
  const AssetLibrary* m_library = nullptr;
  std::map<std::string, SpriteList::Picture> m_pictures;  ///< Of this frame.
};

}  // namespace tumbler::detail

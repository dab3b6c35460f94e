#include "flat_scene.hpp"

#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/parallax.hpp>
#include <tumbler/appearance/tilemap.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/transform.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "sprite_shape.hpp"

namespace tumbler::detail {

void FlatScene::Update(World& world, const AssetLibrary& library, const FrameMoment* moment, float seconds) {
  m_library = &library;
  m_pictures.clear();
  if (moment != nullptr) sprites.SetMoment(*moment);
  if (moment != nullptr) tilemaps.SetMoment(*moment);
  if (sprites.IsEnabled()) sprites.Update(world, seconds);
  if (tilemaps.IsEnabled()) tilemaps.Update(world, seconds);
}

void FlatScene::Collect(const World& world, const RenderView& view, SpriteList& list, FrameStats& stats) {
  const SpriteList::Host host{[this](const std::string& path) { return FindPicture(path); },
                              [&](EntityID entity, std::string_view cause) {
                                m_device.Report(NameForError(world, entity).append(": ").append(cause));
                              }};
  const auto* origin = world.TryGetResource<WorldOrigin>();
  list.Start(view, host, origin != nullptr ? origin->totalOffset : glm::dvec3(0.0));

  const auto* canvas = world.TryGetResource<Canvas2D>();
  const glm::vec2 size(view.GetGridSize());
  list.Add({std::numeric_limits<int>::min(), std::numeric_limits<int>::min(),
            std::numeric_limits<float>::lowest()},
           {},
           {.paint = SpriteList::Paint::Plain,
            .right = {size.x, 0.0f},
            .down = {0.0f, size.y},
            .color = {(canvas != nullptr ? *canvas : Canvas2D{}).backgroundColor, 1.0f}});
  if (tilemaps.IsEnabled()) stats.drawnTiles += tilemaps.Collect(world, list);
  if (sprites.IsEnabled()) stats.drawnSprites += sprites.Collect(world, list);
  list.Finish();
}

SDL_GPUTexture* FlatScene::GetTexture(const SpriteList::Run& run) const {
  return run.picture.state == SpriteList::Picture::State::Ready
             ? m_textures.Use(TextureID{run.picture.texture})
             : nullptr;
}

SpriteList::Picture FlatScene::FindPicture(const std::string& path) {
  using State = SpriteList::Picture::State;
  const auto [found, isNew] = m_pictures.try_emplace(path);
  if (!isNew || path.empty()) return found->second;
  // Flat views blend the numbers that the file has, as painting programs do.
  const TextureID id = m_textures.Load(*m_library, path, ColorSpace::Linear);
  const TextureState state = m_textures.GetState(id);
  if (state != TextureState::Ready)
    return found->second = {state == TextureState::Failed ? State::Missing : State::Loading};
  if (m_textures.GetKind(id) == Image::Kind::Flat)
    return found->second = {State::Ready, m_textures.GetSize(id), static_cast<std::uint32_t>(id)};
  m_device.Report(path + " is not a flat image");
  return found->second = {State::Missing};
}

Bounds FlatScene::Measure(const World& world) {
  Bounds all;
  bool isLoading = false;
  const auto add = [&](EntityID entity, glm::vec2 one, glm::vec2 other) {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    const Bounds box{{glm::min(one, other), 0.0f}, {glm::max(one, other), 0.0f}};
    all.Add(pose != nullptr ? box.Place(glm::transpose(pose->GetWorldMatrix())) : box);
  };
  const auto measure = [&](const std::string& path) {
    const SpriteList::Picture picture = FindPicture(path);
    isLoading = isLoading || picture.state == SpriteList::Picture::State::Loading;
    return picture.size;
  };

  world.GetEntitiesWith<TilemapComponent>().each([&](EntityID entity, const TilemapComponent& map) {
    // Any more of a large map would be too small to make out.
    constexpr std::size_t kMostCells = 256;
    const glm::dvec2 scale(map.pixelsPerUnit, -map.pixelsPerUnit);
    for (std::size_t y = 0; y < std::min(map.tiles.size(), kMostCells); ++y) {
      for (std::size_t x = 0; x < std::min(map.tiles[y].size(), kMostCells); ++x) {
        if (map.tiles[y][x] == 0) continue;
        const glm::dvec2 corner = map.grid.GetCorner(map.firstCell + glm::ivec2(x, y));
        add(entity, corner / scale, (corner + glm::dvec2(map.grid.cellSize)) / scale);
      }
    }
  });
  world.GetEntitiesWith<SpriteRenderer>().each([&](EntityID entity, const SpriteRenderer& sprite) {
    const SpriteShape shape(sprite, measure(sprite.texturePath));
    add(entity, shape.topLeft, shape.topLeft + glm::vec2(shape.size.x, -shape.size.y));
  });
  const bool hasForeground = !all.IsEmpty();
  world.GetEntitiesWith<ParallaxBackground>().each([&](EntityID entity,
                                                       const ParallaxBackground& background) {
    for (const ParallaxLayer& layer : background.layers) {
      const glm::vec2 half = 0.5f * glm::max(measure(layer.texturePath) / background.pixelsPerUnit, 1e-3f);
      if (!hasForeground) add(entity, layer.offset - half, layer.offset + half);
    }
  });
  return isLoading ? Bounds{} : all;
}

}  // namespace tumbler::detail

#include "register.hpp"

#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/map_object.hpp>
#include <tumbler/appearance/parallax.hpp>
#include <tumbler/appearance/sprite_animator.hpp>
#include <tumbler/appearance/tilemap.hpp>

#include "appearance/shared/tile_survey.hpp"
#include "tiled_scene.hpp"

namespace tumbler::detail {
namespace {

constexpr double kLargestTile = 16'384;

void DescribeSprites(Schema& schema) {
  using T = SpriteRenderer;
  schema.AddEnum<SpriteFilter>("SpriteFilter")
      .Value("Nearest", SpriteFilter::Nearest)
      .Value("Linear", SpriteFilter::Linear);
  schema.AddComponent<T>("SpriteRenderer")
      .Field("texturePath", &T::texturePath)
      .Asset("texture")
      .Field("color", &T::color)
      .AtLeast(0)
      .Field("sourceRect", &T::sourceRect)
      .AtLeast(0)
      .Field("pivot", &T::pivot)
      .Field("pixelsPerUnit", &T::pixelsPerUnit)
      .Above(0)
      .Field("sortingLayer", &T::sortingLayer)
      .Field("orderInLayer", &T::orderInLayer)
      .Field("flipX", &T::flipX)
      .Field("flipY", &T::flipY)
      .Field("filter", &T::filter)
      .Field("trim", &T::trim)
      .AtLeast(0)
      .Field("scrollSpeed", &T::scrollSpeed)
      .Field("transparentColor", &T::transparentColor)
      .Range(0, 255);
  using Slices = NineSliceSprite;
  schema.AddComponent<Slices>("NineSliceSprite")
      .Field("borderLeft", &Slices::borderLeft)
      .AtLeast(0)
      .Field("borderRight", &Slices::borderRight)
      .AtLeast(0)
      .Field("borderTop", &Slices::borderTop)
      .AtLeast(0)
      .Field("borderBottom", &Slices::borderBottom)
      .AtLeast(0)
      .Field("size", &Slices::size)
      .AtLeast(0)
      .Field("fillCenter", &Slices::fillCenter);
}

void DescribeFlipBooks(Schema& schema, const AssetLibrary& library) {
  schema.AddAssetKind(
      "sprite sheet",
      {.isMounted = [library](const std::string& file) { return library.IsMounted(file); },
       .check = [library](const std::string& file) { static_cast<void>(library.GetSpriteSheet(file)); }});
  using Frame = SpriteAnimationFrame;
  schema.AddStruct<Frame>("SpriteAnimationFrame")
      .Field("rect", &Frame::rect)
      .AtLeast(0)
      .Field("duration", &Frame::duration)
      .Above(0)
      .Field("trim", &Frame::trim)
      .AtLeast(0)
      .Field("texturePath", &Frame::texturePath)
      .Asset("texture");
  using Clip = SpriteAnimationClip;
  schema.AddStruct<Clip>("SpriteAnimationClip")
      .Field("name", &Clip::name)
      .Field("frames", &Clip::frames)
      .Field("loop", &Clip::loop);
  using T = SpriteAnimator;
  schema.AddComponent<T>("SpriteAnimator")
      .Field("clips", &T::clips)
      .Field("sheet", &T::sheet)
      .Asset("sprite sheet")
      .Field("clip", &T::clip)
      .Field("speed", &T::speed)
      .AtLeast(0)
      .Field("playing", &T::playing)
      .Field("frameIndex", &T::frameIndex)
      .AtLeast(0)
      .Field("frameTime", &T::frameTime)
      .AtLeast(0)
      .Field("isFinished", &T::isFinished)
      .Field("startedClip", &T::startedClip);
}

void DescribeFlatCameras(Schema& schema) {
  using T = Camera2D;
  schema.AddComponent<T>("Camera2D")
      .Field("orthoSize", &T::orthoSize)
      .Above(0)
      .Field("zoom", &T::zoom)
      .Above(0)
      .Field("followTarget", &T::followTarget)
      .Field("deadZone", &T::deadZone)
      .AtLeast(0)
      .Field("followSmoothing", &T::followSmoothing)
      .Range(0, 1)
      .Field("shake", &T::shake)
      .AtLeast(0)
      .Field("shakeFade", &T::shakeFade)
      .AtLeast(0)
      .Field("limits", &T::limits)
      .Field("isActive", &T::isActive)
      .Field("viewport", &T::viewport)
      .Range(0, 1)
      .Field("pointerPlayer", &T::pointerPlayer)
      .AtLeast(-1);
  using Pixels = PixelPerfectComponent;
  schema.AddComponent<Pixels>("PixelPerfectComponent")
      .Field("referenceWidth", &Pixels::referenceWidth)
      .AtLeast(1)
      .Field("referenceHeight", &Pixels::referenceHeight)
      .AtLeast(1)
      .Field("pixelsPerUnit", &Pixels::pixelsPerUnit)
      .Above(0)
      .Field("upscaleToFill", &Pixels::upscaleToFill)
      .Field("cropToFit", &Pixels::cropToFit);
  schema.AddResource<Canvas2D>("Canvas2D")
      .Field("backgroundColor", &Canvas2D::backgroundColor)
      .Range(0, 1)
      .Field("sortByY", &Canvas2D::sortByY);
}

void DescribeParallax(Schema& schema) {
  using Layer = ParallaxLayer;
  schema.AddStruct<Layer>("ParallaxLayer")
      .Field("texturePath", &Layer::texturePath)
      .Asset("texture")
      .Field("scrollSpeed", &Layer::scrollSpeed)
      .Field("tileX", &Layer::tileX)
      .Field("tileY", &Layer::tileY)
      .Field("tint", &Layer::tint)
      .AtLeast(0)
      .Field("sortOrder", &Layer::sortOrder)
      .Field("offset", &Layer::offset)
      .Field("transparentColor", &Layer::transparentColor)
      .Range(0, 255);
  using T = ParallaxBackground;
  schema.AddComponent<T>("ParallaxBackground")
      .Field("layers", &T::layers)
      .Field("autoScrollSpeed", &T::autoScrollSpeed)
      .Field("pixelsPerUnit", &T::pixelsPerUnit)
      .Above(0)
      .Field("sortingLayer", &T::sortingLayer)
      .Field("filter", &T::filter)
      .Field("scrolled", &T::scrolled);
}

void DescribeTilesets(Schema& schema) {
  schema.AddStruct<TileFrame>("TileFrame")
      .Field("tile", &TileFrame::tile)
      .Field("duration", &TileFrame::duration)
      .AtLeast(0);
  schema.AddStruct<TileInfo>("TileInfo")
      .Field("id", &TileInfo::id)
      .Field("solid", &TileInfo::solid)
      .Field("shapes", &TileInfo::shapes)
      .Range(-kLargestTile, kLargestTile)
      .Field("frames", &TileInfo::frames)
      .Field("texturePath", &TileInfo::texturePath)
      .Asset("texture")
      .Field("sourceRect", &TileInfo::sourceRect)
      .Range(0, kLargestTile);
  using T = TilesetInfo;
  schema.AddEnum<T::Fit>("TilesetFit")
      .Value("None", T::Fit::None)
      .Value("Stretch", T::Fit::Stretch)
      .Value("KeepAspect", T::Fit::KeepAspect);
  schema.AddStruct<T>("TilesetInfo")
      .Field("texturePath", &T::texturePath)
      .Asset("texture")
      .Field("tileWidth", &T::tileWidth)
      .Range(1, kLargestTile)
      .Field("tileHeight", &T::tileHeight)
      .Range(1, kLargestTile)
      .Field("columns", &T::columns)
      .Range(0, kLargestTile)
      .Field("rows", &T::rows)
      .Range(0, kLargestTile)
      .Field("spacing", &T::spacing)
      .Range(0, kLargestTile)
      .Field("margin", &T::margin)
      .Range(0, kLargestTile)
      .Field("firstGID", &T::firstGID)
      .Range(1, kTileNumberBits)
      .Field("offset", &T::offset)
      .Range(-kLargestTile, kLargestTile)
      .Field("fit", &T::fit)
      .Field("transparentColor", &T::transparentColor)
      .Range(0, 255)
      .Field("tiles", &T::tiles);
}

void DescribeTilemaps(Schema& schema) {
  using Layout = TileGrid::Layout;
  schema.AddEnum<Layout>("TileGridLayout")
      .Value("Orthogonal", Layout::Orthogonal)
      .Value("Isometric", Layout::Isometric)
      .Value("Staggered", Layout::Staggered)
      .Value("Hexagonal", Layout::Hexagonal);
  schema.AddEnum<TileGrid::Axis>("TileGridAxis").Value("X", TileGrid::Axis::X).Value("Y", TileGrid::Axis::Y);
  schema.AddStruct<TileGrid>("TileGrid")
      .Field("layout", &TileGrid::layout)
      .Field("cellSize", &TileGrid::cellSize)
      .Range(1, kLargestTile)
      .Field("staggerAxis", &TileGrid::staggerAxis)
      .Field("staggerEven", &TileGrid::staggerEven)
      .Field("hexSide", &TileGrid::hexSide)
      .Range(0, kLargestTile);
  using T = TilemapComponent;
  schema.AddEnum<T::RenderOrder>("TilemapRenderOrder")
      .Value("RightDown", T::RenderOrder::RightDown)
      .Value("RightUp", T::RenderOrder::RightUp)
      .Value("LeftDown", T::RenderOrder::LeftDown)
      .Value("LeftUp", T::RenderOrder::LeftUp);
  schema.AddEnum<T::Solid>("TilemapSolid")
      .Value("Flagged", T::Solid::Flagged)
      .Value("All", T::Solid::All)
      .Value("None", T::Solid::None);
  schema.AddComponent<T>("TilemapComponent")
      .Field("tilesets", &T::tilesets)
      .Field("tiles", &T::tiles)
      .Field("firstCell", &T::firstCell)
      .Range(-T::kMaxCell, T::kMaxCell)
      .Field("grid", &T::grid)
      .Field("pixelsPerUnit", &T::pixelsPerUnit)
      .Above(0)
      .Field("color", &T::color)
      .AtLeast(0)
      .Field("sortingLayer", &T::sortingLayer)
      .Field("orderInLayer", &T::orderInLayer)
      .Field("renderOrder", &T::renderOrder)
      .Field("filter", &T::filter)
      .Field("scrollSpeed", &T::scrollSpeed)
      .Field("isVisible", &T::isVisible)
      .Field("solid", &T::solid)
      .Field("friction", &T::friction)
      .Range(0, 1000)
      .Field("layer", &T::layer)
      .Range(0, 31)
      .Field("layerMask", &T::layerMask)
      .Validate(FindTilemapFault);
}

void DescribeMapObjects(Schema& schema) {
  using T = MapObjectComponent;
  schema.AddEnum<T::Shape>("MapObjectShape")
      .Value("Rectangle", T::Shape::Rectangle)
      .Value("Ellipse", T::Shape::Ellipse)
      .Value("Point", T::Shape::Point)
      .Value("Polygon", T::Shape::Polygon)
      .Value("Polyline", T::Shape::Polyline)
      .Value("Tile", T::Shape::Tile)
      .Value("Text", T::Shape::Text);
  schema.AddComponent<T>("MapObjectComponent")
      .Field("shape", &T::shape)
      .Field("size", &T::size)
      .Field("points", &T::points);
  using Properties = MapPropertiesComponent;
  schema.AddComponent<Properties>("MapPropertiesComponent")
      .Field("numbers", &Properties::numbers)
      .Field("texts", &Properties::texts)
      .Field("objects", &Properties::objects);
}

}  // namespace

void RegisterFlatTypes(Schema& schema, const AssetLibrary& library, SystemManager& systems) {
  DescribeSprites(schema);
  DescribeFlipBooks(schema, library);
  DescribeFlatCameras(schema);
  DescribeParallax(schema);
  DescribeTilesets(schema);
  DescribeTilemaps(schema);
  DescribeMapObjects(schema);
  schema.AddSceneFormat(MakeTiledFormat(library));
  systems.In(Phase::Late).AddSystem<SpriteAnimatorSystem>();
  systems.In(Phase::Late).AddSystem<ParallaxSystem>();
  systems.In(Phase::Late).AddSystem<Camera2DFollowSystem>();
}

}  // namespace tumbler::detail

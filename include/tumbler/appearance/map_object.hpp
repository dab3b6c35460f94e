#pragma once

#include <map>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// The shape of an object of a Tiled map, for a game's own use.
struct MapObjectComponent {
  enum class Shape { Rectangle, Ellipse, Point, Polygon, Polyline, Tile, Text };

  Shape shape = Shape::Rectangle;
  glm::vec2 size{0.0f};             ///< Metres, centred on the entity.
  std::vector<glm::vec2> points{};  ///< Metres from the entity, before its rotation.
};

/// The custom properties of a Tiled map, layer or object, for a game's own use.
struct MapPropertiesComponent {
  std::map<std::string, double> numbers{};  ///< True and false are 1 and 0.
  std::map<std::string, std::string> texts{};
  std::map<std::string, EntityID> objects{};
};

}  // namespace tumbler

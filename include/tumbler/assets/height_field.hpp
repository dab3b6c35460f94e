#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace tumbler {

/// A square of samples from 0 to 65,535, as a file holds them: in rows from -Z, each from -X.
struct Heightmap {
  static constexpr int kMaxResolution = 4097;

  int resolution = 0;  ///< Samples a side, from 2.
  std::vector<std::uint16_t> samples{};

  /// Throws Error if the resolution is out of range or does not fit the samples.
  void Verify() const;
};

/// Reads a PNG of 8 or 16 bits, or else RAW samples: bytes or little-endian pairs of them, whichever makes a
/// square. Throws Error with the cause.
[[nodiscard]] Heightmap DecodeHeightmap(std::string_view bytes);

/// One change to a terrain's heights.
struct TerrainEdit {
  enum class Type {
    Raise,    ///< By `height`, which may be negative.
    Flatten,  ///< To `height` above the terrain's position.
  };

  Type type = Type::Raise;
  glm::vec2 center{0.0f};  ///< X and Z, from the terrain's position.
  float radius = 10.0f;    ///< It applies in full within this.
  float falloff = 5.0f;    ///< Metres beyond that over which it fades out.
  float height = 1.0f;

  friend bool operator==(const TerrainEdit&, const TerrainEdit&) = default;
};

/// The ground that is drawn, stood on and walked over, centred on the origin. Each cell is two triangles,
/// which meet along the diagonal from its -X, -Z corner.
class HeightField {
 public:
  /// A sample of 65,535 is `heightScale` high. The edits are made in order.
  HeightField(const Heightmap& map, float size, float heightScale, std::span<const TerrainEdit> edits);

  [[nodiscard]] int GetResolution() const { return m_resolution; }
  [[nodiscard]] float GetSize() const { return m_size; }
  /// Metres between samples.
  [[nodiscard]] float GetSpacing() const { return m_size / static_cast<float>(m_resolution - 1); }
  /// In metres, in the heightmap's order.
  [[nodiscard]] std::span<const float> GetHeights() const { return m_heights; }
  [[nodiscard]] float GetLowest() const { return m_lowest; }
  [[nodiscard]] float GetHighest() const { return m_highest; }
  /// Of the size and heights. It is the same in every process.
  [[nodiscard]] std::uint64_t GetHash() const { return m_hash; }

  // A point is X and Z. One that is outside counts as the nearest on the edge.
  [[nodiscard]] bool Contains(glm::vec2 point) const;
  [[nodiscard]] float GetHeight(glm::vec2 point) const;
  /// Of the triangle there.
  [[nodiscard]] glm::vec3 GetNormal(glm::vec2 point) const;

 private:
  int m_resolution;
  float m_size;
  std::vector<float> m_heights;
  float m_lowest = 0.0f;
  float m_highest = 0.0f;
  std::uint64_t m_hash = 0;
};

}  // namespace tumbler

#include <algorithm>
#include <charconv>
#include <span>

#include <glm/common.hpp>

#include <tumbler/ecs/error.hpp>

#include "packing.hpp"
#include "reader.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail {
namespace {

constexpr int kFurthestTiledCell = 1'000'000;

std::vector<TileID> ParseCellList(std::string_view text) {
  constexpr std::string_view kGaps = ", \t\r\n";
  std::vector<TileID> cells;
  for (std::size_t at = text.find_first_not_of(kGaps); at != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find_first_of(kGaps, at) - at);
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), cells.emplace_back());
    if (failure != std::errc() || end != word.data() + word.size())
      Fail({"is corrupt: ", Quote(word), " is not a tile id"});
    at = text.find_first_not_of(kGaps, at + word.size());
  }
  return cells;
}

std::vector<TileID> UnpackCells(std::string_view text, int compression, std::size_t count) {
  std::string bytes = DecodeBase64Text(text);
  if (compression != 0) bytes = (compression == 3 ? UnpackZstd : Inflate)(bytes, count * sizeof(TileID));
  std::vector<TileID> cells(bytes.size() / sizeof(TileID));
  for (std::size_t i = 0; i < cells.size() * sizeof(TileID); ++i)
    cells[i / sizeof(TileID)] |= TileID{static_cast<unsigned char>(bytes[i])} << (i % sizeof(TileID) * 8);
  return cells;
}

/// `piece` is the data itself, or one of its chunks.
std::vector<TileID> DecodeCells(const TiledElement& data, const TiledElement& piece, std::size_t count,
                                const std::string& layer) {
  const int encoding = data.GetChoice("encoding", {"", "csv", "base64"});
  const int compression = data.GetChoice("compression", {"", "zlib", "gzip", "zstd"});
  std::vector<TileID> cells;
  cells.reserve(piece.children.size());
  for (const TiledElement& tile : piece.children) cells.push_back(tile.GetID("gid"));
  try {
    if (encoding != 0)
      cells = encoding == 1 ? ParseCellList(piece.text) : UnpackCells(piece.text, compression, count);
    if (cells.size() != count) {
      Fail({cells.size() < count ? "is short" : "is too long", ": it has ", std::to_string(cells.size()),
            " of ", std::to_string(count), " tiles"});
    }
  } catch (const Error& error) {
    piece.Fail({"the data of layer ", Quote(layer), " ", error.what()});
  }
  return cells;
}

}  // namespace

void TiledReader::CountCells(const TiledElement& element, std::size_t count) {
  m_cellCount += count;
  if (m_cellCount > TiledMap::kMaxCells)
    element.Fail({"the layers expand past the limit of ", std::to_string(TiledMap::kMaxCells), " cells"});
}

void TiledReader::ReadCells(const TiledElement& element, TiledLayer& layer) {
  const TiledElement* data = element.FindChild("data");
  if (data == nullptr) element.Fail({"layer ", Quote(layer.name), " has no data"});
  // The size is on the first of each pair, and the tiles in the second.
  std::vector<std::pair<const TiledElement*, const TiledElement*>> pieces;
  for (const TiledElement& child : data->children) {
    if (child.name == "chunk") pieces.emplace_back(&child, &child);
  }
  if (pieces.empty() && !m_isInfinite) pieces.emplace_back(&element, data);

  const auto getFirstCell = [](const TiledElement& piece) {
    return glm::ivec2(piece.GetInt("x", -kFurthestTiledCell, kFurthestTiledCell, 0),
                      piece.GetInt("y", -kFurthestTiledCell, kFurthestTiledCell, 0));
  };
  if (!pieces.empty()) layer.firstCell = getFirstCell(*pieces[0].second);
  for (const auto& [box, piece] : pieces) layer.firstCell = glm::min(layer.firstCell, getFirstCell(*piece));

  for (const auto& [box, piece] : pieces) {
    const auto width = static_cast<std::size_t>(box->GetInt("width", 0, kFurthestTiledCell));
    const auto height = static_cast<std::size_t>(box->GetInt("height", 0, kFurthestTiledCell));
    const glm::uvec2 start(getFirstCell(*piece) - layer.firstCell);
    CountCells(*piece, width * height + std::max(start.y + height, layer.rows.size()) - layer.rows.size());
    const std::vector<TileID> cells = DecodeCells(*data, *piece, width * height, layer.name);
    layer.rows.resize(std::max(start.y + height, layer.rows.size()));
    for (std::size_t y = 0; y < height; ++y) {
      std::span<const TileID> line = std::span(cells).subspan(y * width, width);
      while (!line.empty() && line.back() == 0) line = line.first(line.size() - 1);
      if (line.empty()) continue;
      std::vector<TileID>& row = layer.rows[start.y + y];
      CountCells(*piece, start.x - std::min<std::size_t>(start.x, row.size()));
      row.resize(std::max(start.x + line.size(), row.size()));
      std::ranges::copy(line, row.begin() + start.x);
    }
  }
  RequireKnownTiles(*data, layer);
}

void TiledReader::RequireKnownTiles(const TiledElement& data, const TiledLayer& layer) const {
  glm::ivec2 cell = layer.firstCell;
  for (const std::vector<TileID>& row : layer.rows) {
    cell.x = layer.firstCell.x;
    for (const TileID tile : row) {
      if ((tile & kTileNumberBits) != 0 && !m_catalog.Find(tile)) {
        data.Fail({"layer ", Quote(layer.name), " has tile id ", std::to_string(tile & kTileNumberBits),
                   " at (", std::to_string(cell.x), ", ", std::to_string(cell.y),
                   "), which is out of its tilesets' range"});
      }
      ++cell.x;
    }
    ++cell.y;
  }
}

}  // namespace tumbler::detail

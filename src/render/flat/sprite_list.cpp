#include <tumbler/render/sprite_list.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include <glm/glm.hpp>

namespace tumbler {
namespace {

/// Extends the run with the next one, unless they need different textures.
bool JoinRuns(SpriteList::Run& run, const SpriteList::Run& next) {
  constexpr auto kReady = SpriteList::Picture::State::Ready;
  if (next.picture.state == kReady) {
    if (run.picture.state == kReady && run.picture.texture != next.picture.texture) return false;
    run.picture = next.picture;
  }
  run.count += next.count;
  return true;
}

/// An order as unsigned numbers that compare alike, the least significant first.
struct SortKey {
  std::array<std::uint32_t, 3> words;
  std::uint32_t index;
};

SortKey MakeSortKey(const SpriteList::Order& order, std::size_t index) {
  constexpr std::uint32_t kSign = 0x80000000;
  const auto depth = std::bit_cast<std::uint32_t>(order.depth + 0.0f);  // The sum turns -0 into 0.
  return {{(depth & kSign) != 0 ? ~depth : depth | kSign, static_cast<std::uint32_t>(order.inLayer) ^ kSign,
           static_cast<std::uint32_t>(order.layer) ^ kSign},
          static_cast<std::uint32_t>(index)};
}

/// Equal keys stay in order. A byte that is the same in all, as most are, costs nothing.
void SortByRadix(std::vector<SortKey>& keys) {
  std::vector<SortKey> sorted(keys.size());
  for (std::size_t word = 0; word < keys[0].words.size(); ++word) {
    std::uint32_t varying = 0;
    for (const SortKey& key : keys) varying |= key.words[word] ^ keys[0].words[word];
    for (unsigned shift = 0; shift < 32; shift += 8) {
      if ((varying >> shift & 255) == 0) continue;
      std::array<std::size_t, 256> places{};
      for (const SortKey& key : keys) ++places[key.words[word] >> shift & 255];
      std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
      for (const SortKey& key : keys) sorted[places[key.words[word] >> shift & 255]++] = key;
      keys.swap(sorted);
    }
  }
}

}  // namespace

void SpriteList::Start(const RenderView& view, const Host& host, glm::dvec2 shift) {
  m_view = view;
  m_host = &host;
  m_size = view.GetGridSize();
  const double scale = static_cast<double>(view.pixelsPerMetre) / std::max(view.pixelScale, 1U);
  m_world = {0.5 * glm::dvec2(m_size), scale * glm::dvec2(view.axes[0].x, -view.axes[1].x),
             scale * glm::dvec2(view.axes[0].y, -view.axes[1].y)};
  m_unshiftedEye = glm::dvec2(view.position) + shift;
  m_quads.clear();
  m_groups.clear();
  m_runs.clear();
}

SpriteList::Frame SpriteList::Place(glm::vec2 position, const glm::mat2& axes, glm::vec2 scrollSpeed) const {
  const glm::dvec2 carried = (1.0 - glm::dvec2(scrollSpeed)) * m_unshiftedEye;
  return {m_world.Apply(glm::dvec2(position) + carried - glm::dvec2(m_view.position)), m_world.Turn(axes[0]),
          m_world.Turn(axes[1])};
}

bool SpriteList::FindSeen(const Frame& frame, glm::dvec2& least, glm::dvec2& most) const {
  const glm::dmat2 back = glm::inverse(glm::dmat2(frame.x, frame.y));
  const glm::dvec2 half = 0.5 * glm::dvec2(m_size);
  const glm::dvec2 middle = back * (half - frame.origin);
  const glm::dvec2 reach = glm::abs(back[0]) * half.x + glm::abs(back[1]) * half.y;
  least = middle - reach;
  most = middle + reach;
  return std::isfinite(least.x + least.y + most.x + most.y);
}

SpriteList::Quad SpriteList::Style(const Picture& picture, SpriteFilter filter, const ColorKey& key,
                                   const glm::vec4& color) {
  Quad quad{
      .key = key ? static_cast<float>((key->r & 255) << 16 | (key->g & 255) << 8 | (key->b & 255)) : -1.0f,
      .paint = filter == SpriteFilter::Linear ? Paint::Linear : Paint::Nearest,
      .color = color};
  if (picture.state == Picture::State::None) quad.paint = Paint::Plain;
  if (picture.state == Picture::State::Missing) quad.paint = Paint::Missing;
  if (picture.state == Picture::State::Loading) quad.color.a = 0.0f;
  return quad;
}

bool SpriteList::Add(const Order& order, const Picture& picture, Quad quad) {
  const glm::vec2 reach = 0.5f * (glm::abs(quad.right) + glm::abs(quad.down));
  const glm::vec2 gap =
      glm::abs(quad.corner + 0.5f * (quad.right + quad.down - m_size)) - reach - 0.5f * m_size;
  if (!(gap.x < 0.0f && gap.y < 0.0f && quad.color.a > 0.0f && std::isfinite(reach.x + reach.y)))
    return false;
  // A corner that is half way is not to waver with the rounding of what led to it.
  constexpr float kRoundsUp = 0.51f;
  if (m_view.pixelScale != 0) quad.corner = glm::floor(quad.corner + kRoundsUp);

  const Run run{static_cast<std::uint32_t>(m_quads.size()), 1, picture};
  if (m_groups.empty() || m_groups.back().order != order || !JoinRuns(m_groups.back().run, run))
    m_groups.push_back({order, run});
  m_quads.push_back(quad);
  return true;
}

void SpriteList::Finish() {
  const auto addRun = [this](const Run& run) {
    if (m_runs.empty() || !JoinRuns(m_runs.back(), run)) m_runs.push_back(run);
  };
  if (std::ranges::is_sorted(m_groups, {}, &Group::order)) {
    for (const Group& group : m_groups) addRun(group.run);
    return m_groups.clear();
  }

  std::vector<SortKey> keys;
  keys.reserve(m_groups.size());
  for (const Group& group : m_groups) keys.push_back(MakeSortKey(group.order, keys.size()));
  SortByRadix(keys);
  m_spare.swap(m_quads);
  m_quads.clear();
  for (const SortKey& key : keys) {
    Run run = m_groups[key.index].run;
    const auto first = m_spare.begin() + std::exchange(run.first, static_cast<std::uint32_t>(m_quads.size()));
    m_quads.insert(m_quads.end(), first, first + run.count);
    addRun(run);
  }
  m_groups.clear();
}

}  // namespace tumbler

#include "state/shared/write_watch.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "write_marks.hpp"

namespace tumbler::detail {
namespace {

/// One question covers cells up to this far apart. The system steps over every mapping between them.
constexpr std::uintptr_t kWidestGap = std::uintptr_t{16} << 20;

AddressRange GetRange(PageCells cells) {
  const auto first = reinterpret_cast<std::uintptr_t>(cells.first);
  return {first, first + kPageWords * cells.wordSize};
}

Mask FindWordsWithin(PageCells cells, AddressRange range) {
  const AddressRange all = GetRange(cells);
  const auto getOffset = [all](std::uintptr_t address) {
    return std::clamp(address, all.begin, all.end) - all.begin;
  };
  const auto getWordsBelow = [](std::size_t word) { return word == kPageWords ? kAll : Bit(word) - 1; };
  return getWordsBelow(getOffset(range.end) / cells.wordSize) &
         ~getWordsBelow((getOffset(range.begin) + cells.wordSize - 1) / cells.wordSize);
}

}  // namespace

WriteWatch::~WriteWatch() {
  for (const Watched& watched : m_watched) ReleaseWriteMarks(GetRange(watched.cells));
}

WriteWatch::Place WriteWatch::FindPlace(PageCells cells) {
  return std::ranges::lower_bound(m_watched, cells.first, std::less(),
                                  [](const Watched& watched) { return watched.cells.first; });
}

bool WriteWatch::Start(PageCells cells) {
  auto place = FindPlace(cells);
  if (place == m_watched.end() || place->cells != cells) {
    if (!ClaimWriteMarks(GetRange(cells))) return false;
    place = m_watched.insert(place, {cells});
  }
  *place = {cells};
  if (ClearWriteMarks(GetRange(cells))) return true;
  // Some may have been cleared.
  ReleaseWriteMarks(GetRange(cells));
  m_watched.erase(place);
  return false;
}

void WriteWatch::Poll() {
  for (const Watched& watched : m_watched) {
    if (!watched.isWanted) ReleaseWriteMarks(GetRange(watched.cells));
  }
  std::erase_if(m_watched, std::not_fn(&Watched::isWanted));
  for (Watched& watched : m_watched) watched = {.cells = watched.cells, .isWanted = false};

  for (auto first = m_watched.begin(); first != m_watched.end();) {
    auto last = std::adjacent_find(first, m_watched.end(), [](const Watched& low, const Watched& high) {
      return GetRange(high.cells).begin > GetRange(low.cells).end + kWidestGap;
    });
    if (last != m_watched.end()) ++last;
    PollNeighbours(std::exchange(first, last), last);
  }
}

void WriteWatch::PollNeighbours(Place first, Place last) {
  const AddressRange all{GetRange(first->cells).begin, GetRange(std::prev(last)->cells).end};
  ForEachUnmarked(all, [&first, last](AddressRange unmarked) {
    while (first != last && GetRange(first->cells).end <= unmarked.begin) ++first;
    for (auto place = first; place != last && GetRange(place->cells).begin < unmarked.end; ++place)
      place->unwritten |= FindWordsWithin(place->cells, unmarked);
  });
}

Mask WriteWatch::FindUnwritten(PageCells cells) {
  const auto place = FindPlace(cells);
  if (place == m_watched.end() || place->cells != cells) return 0;
  place->isWanted = true;
  return place->unwritten;
}

}  // namespace tumbler::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <tumbler/ecs/detail/page.hpp>

namespace tumbler::detail {

/// The cells of one of a pool's pages: kPageWords words, side by side.
struct PageCells {
  const std::byte* first = nullptr;
  std::size_t wordSize = 0;  ///< In bytes.

  bool operator==(const PageCells&) const = default;
};

/// Learns from the operating system which memory has not been written, so that it need not be read. Linux can
/// tell from 6.7 on. Wherever the answer is unknown, as on other systems, memory counts as written.
///
/// The first write to each 4 KB that is watched costs a page fault, of about a microsecond.
class WriteWatch {
 public:
  WriteWatch() = default;
  WriteWatch(const WriteWatch&) = delete;
  WriteWatch& operator=(const WriteWatch&) = delete;
  ~WriteWatch();

  /// Counts writes to the cells from now, also if they were watched already. It fails if another WriteWatch
  /// has some of that memory, since the system keeps one mark for all who ask.
  bool Start(PageCells cells);

  /// Asks the system. It first lets go of the cells that FindUnwritten was not given since the last call, so
  /// they may be freed at any time.
  void Poll();

  /// Words that nothing wrote between Start and the last Poll. A write counts for all of the system's page.
  [[nodiscard]] Mask FindUnwritten(PageCells cells);

 private:
  struct Watched {
    PageCells cells;
    Mask unwritten = 0;
    bool isWanted = true;
  };

  using Place = std::vector<Watched>::iterator;

  [[nodiscard]] Place FindPlace(PageCells cells);
  void PollNeighbours(Place first, Place last);

  std::vector<Watched> m_watched;  ///< By address.
};

}  // namespace tumbler::detail

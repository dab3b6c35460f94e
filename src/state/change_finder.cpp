#include "state/shared/change_finder.hpp"

#include <algorithm>

#include "fingerprint.hpp"

namespace tumbler::detail {
namespace {

/// One write to a Driven word has all its slots reported, so a word becomes that only after this long with
/// none.
constexpr int kScansToTrust = 32;

/// Reading fewer bytes of a page than this costs about as much as watching it.
constexpr std::size_t kBytesWorthWatching = std::size_t{24} * 1024;
/// Spreads the cost of starting, and of the faults if all is then written, over several scans.
constexpr std::size_t kMostStartsAScan = 16;
/// Patience doubles with each start, so memory that keeps being written is seldom watched.
constexpr int kMostPatience = 1024;

/// Hashes the words of a page, and meanwhile asks for those that come some way after. The processor's own
/// prefetching starts again every 4 KB, and cannot know where the next page lies.
class WordHasher {
 public:
  WordHasher(const std::byte* cells, const std::byte* nextCells, std::size_t wordSize, bool looksAhead)
      : m_cells(cells),
        m_nextCells(nextCells),
        m_wordSize(wordSize),
        m_lead(looksAhead && wordSize != 0 ? kBytesAhead / wordSize + 1 : 0) {}

  std::uint64_t operator()(std::size_t word) const {
    const std::size_t coming = word + m_lead;
    return Fingerprint(m_cells + word * m_wordSize, m_wordSize,
                       (coming < kPageWords ? m_cells : m_nextCells) + coming % kPageWords * m_wordSize);
  }

 private:
  static constexpr std::size_t kBytesAhead = 8192;

  const std::byte* m_cells;
  const std::byte* m_nextCells;
  std::size_t m_wordSize;
  std::size_t m_lead;  ///< In words.
};

}  // namespace

void SlotSet::Sort() {
  if (!std::ranges::is_sorted(m_slots)) std::ranges::sort(m_slots);
}

void SlotSet::Clear() {
  for (const std::uint32_t slot : m_slots) m_isIn[slot] = 0;
  m_slots.clear();
}

ChangeFinder::ChangeFinder(std::span<const Watch> watches, Use use) : m_use(use) {
  for (const Watch& watch : watches) m_records.push_back({watch});
}

void ChangeFinder::Forget() {
  for (Record& record : m_records) record.pages.clear();
  m_generations.pages.clear();
}

void ChangeFinder::Scan(const World& world, SlotSet& changed) {
  const Store& store = StoreOf(world);
  const bool hasSameEntities =
      m_use == Use::Presentation && m_store == &store && m_revision == store.GetRevision();
  m_store = &store;
  m_revision = store.GetRevision();
  m_pageCount = std::max(m_pageCount, store.GetEntities().GetPageCount());
  for (Record& record : m_records) record.pool = store.FindPool(*record.watch.type);
  m_writes.Poll();
  m_startsLeft = m_use == Use::Presentation ? kMostStartsAScan : 0;

  m_pagesToScan.clear();
  for (std::size_t page = 0; page < m_pageCount; ++page) {
    if (!hasSameEntities || !IsUntouched(page)) m_pagesToScan.push_back(page);
  }
  constexpr std::size_t kPagesAhead = 2;
  for (std::size_t i = 0; i < m_pagesToScan.size(); ++i) {
    if (i + kPagesAhead < m_pagesToScan.size()) {
      for (const Record& record : m_records) Expect(record, m_pagesToScan[i + kPagesAhead]);
    }
    ScanPage(store, m_pagesToScan[i], hasSameEntities, changed);
  }
}

bool ChangeFinder::IsUntouched(std::size_t page) {
  bool isAnyWatched = false;
  for (const Record& record : m_records) {
    if (record.watch.size == 0 || page >= record.pages.size() || record.pages[page] == nullptr) continue;
    const Source& source = record.sources[page];
    if (record.pool == nullptr || record.pool->FindPage(page) != source.page ||
        m_writes.FindUnwritten(source.cells) != kAll)
      return false;
    isAnyWatched = true;
  }
  return isAnyWatched;
}

void ChangeFinder::ScanPage(const Store& store, std::size_t page, bool hasSameEntities, SlotSet& changed) {
  Presence interest;
  Presence now;
  bool hasChanged = false;
  for (Record& record : m_records) {
    FindPresence(record, page, interest, now);
    if (record.watch.scope == Watch::Scope::Defining && now.summary != 0) {
      interest.summary |= now.summary;
      for (std::size_t word = 0; word < kPageWords; ++word) interest.words[word] |= now.words[word];
    }
    hasChanged |= Compare(record, page, now, now.summary != 0 ? FindCells(record, page) : nullptr, changed);
  }
  if (hasSameEntities && !hasChanged) return;
  const std::uint32_t* generations =
      interest.summary != 0 ? store.GetEntities().GetGenerations() + page * kPageSlots : nullptr;
  Compare(m_generations, page, interest, reinterpret_cast<const std::byte*>(generations), changed);
}

TUMBLER_INLINE void ChangeFinder::Expect(const Record& record, std::size_t page) {
  if (record.pool == nullptr || page >= record.pages.size() || record.pages[page] == nullptr) return;
  const Page* found = record.pool->FindPage(page);
  if (found == nullptr) return;
  Prefetch(found, sizeof(Page));
  Prefetch(record.pages[page].get(),
           record.watch.size != 0 ? offsetof(PageRecord, slotHashes) : sizeof(Presence));
  if (m_use != Use::Presentation) return;
  const PageCells cells{FindCells(record, page), kWordSlots * record.watch.size};
  const Mask unwritten = m_writes.FindUnwritten(cells);
  for (Mask words = unwritten != 0 ? ~unwritten : 0; words != 0; words &= words - 1)
    Prefetch(cells.first + LowestBit(words) * cells.wordSize, cells.wordSize);
}

TUMBLER_INLINE void ChangeFinder::FindPresence(const Record& record, std::size_t page,
                                               const Presence& interest, Presence& now) {
  const bool isNarrowed = record.watch.scope == Watch::Scope::OfInterest;
  const bool mayHaveAny = record.pool != nullptr && (!isNarrowed || interest.summary != 0);
  const Page* found = mayHaveAny ? record.pool->FindPage(page) : nullptr;
  now.summary = found == nullptr ? 0 : found->summary & (isNarrowed ? interest.summary : kAll);
  if (now.summary == 0) return;
  const Mask anyway = isNarrowed ? 0 : kAll;
  for (std::size_t word = 0; word < kPageWords; ++word)
    now.words[word] = found->words[word] & (interest.words[word] | anyway);
}

void ChangeFinder::Accept(std::size_t watch, std::size_t word, Mask slots) {
  const Record& record = m_records[watch];
  PageRecord& page = *record.pages[word / kPageWords];
  const std::size_t inPage = word % kPageWords;
  const std::byte* cells = FindCells(record, word / kPageWords);
  if (slots == kAll && cells != nullptr && page.calmScans[inPage] == kScansToTrust) {
    const std::size_t wordSize = kWordSlots * record.watch.size;
    page.hashes[inPage] = Fingerprint(cells + inPage * wordSize, wordSize, cells + (inPage + 1) * wordSize);
    page.activity[inPage] = Activity::Driven;
    return;
  }
  StopDriving(page, inPage);
  page.activity[inPage] = Activity::Busy;
  Rehash(record, word, slots, cells);
}

void ChangeFinder::StopDriving(PageRecord& page, std::size_t word) {
  if (page.activity[word] != Activity::Driven) return;
  page.activity[word] = Activity::Busy;
  std::fill_n(&page.slotHashes[word * kWordSlots], kWordSlots, 0);
}

const std::byte* ChangeFinder::FindCells(const Record& record, std::size_t page) {
  const Watch& watch = record.watch;
  const bool isDense = watch.type->storage == Storage::Page && watch.size == watch.type->size;
  return isDense ? record.pool->FindPage(page)->cells : nullptr;
}

Mask ChangeFinder::Rehash(const Record& record, std::size_t word, Mask slots, const std::byte* cells) {
  const std::size_t size = record.watch.size;
  const std::size_t first = word % kPageWords * kWordSlots;
  std::uint64_t* hashes = &record.pages[word / kPageWords]->slotHashes[first];
  if (cells != nullptr) return UpdateFingerprints(cells + first * size, size, slots, hashes);
  Mask changed = 0;
  for (; slots != 0; slots &= slots - 1) {
    const std::size_t offset = LowestBit(slots);
    const auto* bytes = static_cast<const std::byte*>(record.pool->At(word * kWordSlots + offset));
    changed |= UpdateFingerprints(bytes, size, 1, hashes + offset) << offset;
  }
  return changed;
}

bool ChangeFinder::Compare(Record& record, std::size_t page, const Presence& now, const std::byte* cells,
                           SlotSet& changed) {
  if (page >= record.pages.size() || record.pages[page] == nullptr) {
    if (now.summary == 0) return false;
    record.pages.resize(std::max(record.pages.size(), page + 1));
    record.sources.resize(record.pages.size());
    record.pages[page] = std::make_unique<PageRecord>();
  }
  // The generations are in no pool, and move.
  const PageCells watched{record.pool != nullptr ? cells : nullptr, kWordSlots * record.watch.size};
  record.sources[page] = {watched.first != nullptr ? record.pool->FindPage(page) : nullptr, watched};
  const Mask unwritten = m_writes.FindUnwritten(watched);
  const Mask differing = CompareWords(record, page, now, cells, unwritten, changed);
  if (watched.first != nullptr)
    WatchIfQuiet(*record.pages[page], watched, now.summary & ~unwritten & ~differing);
  return differing != 0;
}

void ChangeFinder::WatchIfQuiet(PageRecord& page, PageCells cells, Mask readInVain) {
  if (m_startsLeft == 0) return;
  if (CountBits(readInVain) * cells.wordSize < kBytesWorthWatching) {
    page.vainScans = 0;
  } else if (++page.vainScans == page.patience) {
    m_writes.Start(cells);
    --m_startsLeft;
    page.vainScans = 0;
    page.patience = static_cast<std::uint16_t>(std::min(2 * page.patience, kMostPatience));
  }
}

Mask ChangeFinder::CompareWords(const Record& record, std::size_t page, const Presence& now,
                                const std::byte* cells, Mask unwritten, SlotSet& changed) {
  PageRecord& seen = *record.pages[page];
  const std::size_t wordSize = kWordSlots * record.watch.size;
  const bool hasNext =
      cells != nullptr && record.pool != nullptr && record.pool->FindPage(page + 1) != nullptr;
  const WordHasher hash(cells, hasNext ? FindCells(record, page + 1) : cells, wordSize, unwritten == 0);
  const Mask known = now.summary == 0 || now != seen.presence ? 0 : wordSize == 0 ? kAll : unwritten;
  Mask changedWords = 0;

  for (Mask words = (now.summary | seen.presence.summary) & ~known; words != 0; words &= words - 1) {
    const std::size_t word = LowestBit(words);
    const Mask has = (now.summary & Bit(word)) != 0 ? now.words[word] : 0;
    Mask differing = has ^ std::exchange(seen.presence.words[word], has);
    if (differing == 0 && (unwritten & Bit(word)) != 0) continue;
    if (wordSize != 0) {
      const bool isWhole = differing == 0 && has == kAll && cells != nullptr;
      Activity& activity = seen.activity[word];
      if (isWhole && activity >= Activity::Hashed && hash(word) == seen.hashes[word]) continue;
      StopDriving(seen, word);
      differing |= Rehash(record, page * kPageWords + word, has, cells);
      const bool isQuiet = isWhole && differing == 0;
      activity = !isQuiet ? Activity::Busy : activity == Activity::Busy ? Activity::Quiet : Activity::Hashed;
      if (activity == Activity::Hashed) seen.hashes[word] = hash(word);
      seen.calmScans[word] =
          static_cast<std::uint8_t>(isQuiet ? std::min(seen.calmScans[word] + 1, kScansToTrust) : 0);
    }
    if (differing != 0) changedWords |= Bit(word);
    for (; differing != 0; differing &= differing - 1)
      changed.Add(page * kPageSlots + word * kWordSlots + LowestBit(differing));
  }
  seen.presence.summary = now.summary;
  return changedWords;
}

}  // namespace tumbler::detail

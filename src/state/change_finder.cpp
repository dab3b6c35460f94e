#include <tumbler/state/detail/change_finder.hpp>

#include <algorithm>

#include "fingerprint.hpp"

namespace tumbler::detail {

void SlotSet::Sort() {
  if (!std::ranges::is_sorted(m_slots)) std::ranges::sort(m_slots);
}

void SlotSet::Clear() {
  for (const std::uint32_t slot : m_slots) m_isIn[slot] = 0;
  m_slots.clear();
}

ChangeFinder::ChangeFinder(std::span<const Watch> watches) {
  for (const Watch& watch : watches) m_copies.push_back({watch});
}

void ChangeFinder::Forget() {
  for (Copy& copy : m_copies) copy.pages.clear();
  m_generations.pages.clear();
}

void ChangeFinder::Scan(const World& world, SlotSet& changed) {
  const Store& store = StoreOf(world);
  m_pageCount = std::max(m_pageCount, store.GetEntities().GetPageCount());
  for (Copy& copy : m_copies) copy.pool = store.FindPool(*copy.watch.type);

  for (std::size_t page = 0; page < m_pageCount; ++page) {
    Presence interest;
    Presence now;
    for (Copy& copy : m_copies) {
      const Watch& watch = copy.watch;
      const Page* found = copy.pool != nullptr ? copy.pool->FindPage(page) : nullptr;
      const bool isNarrowed = watch.scope == Watch::Scope::OfInterest;
      now.summary = found == nullptr ? 0 : found->summary & (isNarrowed ? interest.summary : kAll);
      for (Mask words = now.summary; words != 0; words &= words - 1) {
        const std::size_t word = LowestBit(words);
        now.words[word] = found->words[word] & (isNarrowed ? interest.words[word] : kAll);
        if (watch.scope == Watch::Scope::Defining) interest.words[word] |= now.words[word];
      }
      if (watch.scope == Watch::Scope::Defining) interest.summary |= now.summary;
      const bool isDense =
          found != nullptr && watch.type->storage == Storage::Page && watch.size == watch.type->size;
      Compare(copy, page, now, isDense ? found->cells : nullptr, changed);
    }
    const std::uint32_t* generations =
        interest.summary != 0 ? store.GetEntities().GetGenerations() + page * kPageSlots : nullptr;
    Compare(m_generations, page, interest, generations, changed);
  }
}

bool ChangeFinder::IsSame(PageCopy& seen, std::size_t word, const std::byte* bytes, std::size_t size) {
  const Activity activity = seen.activity[word].load(std::memory_order_relaxed);
  if (activity == Activity::Hashed) return Fingerprint(bytes, size) == seen.hashes[word];
  if (std::memcmp(bytes, &seen.cells[word * size], size) != 0) return false;
  if (activity == Activity::Quiet) seen.hashes[word] = Fingerprint(bytes, size);
  seen.activity[word].store(activity == Activity::Quiet ? Activity::Hashed : Activity::Quiet,
                            std::memory_order_relaxed);
  return true;
}

void ChangeFinder::Compare(Copy& copy, std::size_t page, const Presence& now, const void* cells,
                           SlotSet& changed) {
  const std::size_t size = copy.watch.size;
  if (page >= copy.pages.size() || copy.pages[page] == nullptr) {
    if (now.summary == 0) return;
    copy.pages.resize(std::max(copy.pages.size(), page + 1));
    copy.pages[page] = std::make_unique<PageCopy>();
    copy.pages[page]->cells = std::make_unique_for_overwrite<std::byte[]>(kPageSlots * size);
  }
  PageCopy& seen = *copy.pages[page];
  const auto* bytes = static_cast<const std::byte*>(cells);

  for (Mask words = now.summary | seen.presence.summary; words != 0; words &= words - 1) {
    const std::size_t word = LowestBit(words);
    const Mask has = (now.summary & Bit(word)) != 0 ? now.words[word] : 0;
    const Mask had = std::exchange(seen.presence.words[word], has);
    const std::size_t first = word * kWordSlots;
    if (has == had && (size == 0 || (has == kAll && bytes != nullptr &&
                                     IsSame(seen, word, bytes + first * size, kWordSlots * size))))
      continue;
    seen.activity[word].store(Activity::Busy, std::memory_order_relaxed);

    for (Mask bits = has | had; bits != 0; bits &= bits - 1) {
      const std::size_t offset = first + LowestBit(bits);
      const std::size_t slot = page * kPageSlots + offset;
      const bool isKept = (has & had & Bit(offset)) != 0;
      if ((has & Bit(offset)) != 0 && size != 0) {
        const void* value = bytes != nullptr ? bytes + offset * size : copy.pool->At(slot);
        if (isKept && std::memcmp(value, &seen.cells[offset * size], size) == 0) continue;
        std::memcpy(&seen.cells[offset * size], value, size);
      } else if (isKept) {
        continue;
      }
      changed.Add(slot);
    }
  }
  seen.presence.summary = now.summary;
}

}  // namespace tumbler::detail

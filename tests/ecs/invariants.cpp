#include "invariants.hpp"

#include <map>

namespace tumbler::test {
namespace {

using namespace detail;

std::string FindFaultInEntities(const Store& store) {
  const EntityAllocator& entities = store.GetEntities();
  std::map<SetID, std::size_t> lowestOpen;
  std::size_t count = 0;
  for (std::size_t index = 0; index < entities.GetPageCount() * kPageWords; ++index) {
    const EntityAllocator::Word& word = entities.GetWord(index);
    const Mask occupied = entities.GetOccupiedWords(index / kPageWords);
    if ((word.alive != 0) != ((occupied & Bit(index)) != 0)) return "a page's summary is wrong";
    if (word.runWords == 0 && (word.alive | word.free) != 0) return "an unowned word is in use";
    if (word.runWords == 0) continue;
    if (index % word.runWords == 0 && (occupied >> index % 64 & LowBits(word.runWords)) == 0)
      return "an empty run is owned";
    for (std::size_t bit = 0; bit < kWordSlots; ++bit) {
      const std::uint32_t generation = entities.GetGenerations()[index * kWordSlots + bit];
      const bool isFree = generation % 2 == 0 && generation != EntityAllocator::kRetired;
      if ((generation % 2 == 1) != ((word.alive & Bit(bit)) != 0)) return "an alive bit is wrong";
      if (isFree != ((word.free & Bit(bit)) != 0)) return "a free bit is wrong";
    }
    if (word.free != 0) lowestOpen.try_emplace(word.set, index);
    count += CountBits(word.alive);
  }
  for (std::size_t number = 0; number < store.GetSets().GetCount(); ++number) {
    const auto set = static_cast<SetID>(number);
    const std::size_t expected = lowestOpen.contains(set) ? lowestOpen[set] : EntityAllocator::kNoWord;
    if (entities.PeekWord(set) != expected) return "a set does not know its lowest free slot";
  }
  return count == entities.GetCount() ? "" : "the entity count is wrong";
}

std::string FindFaultInPool(const Pool& pool, const EntityAllocator& entities) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < pool.GetPageCount() * kPageWords; ++index) {
    const Page* page = pool.FindPage(index / kPageWords);
    if (page == nullptr) continue;
    const Mask bits = page->words[index % kPageWords];
    if ((bits != 0) != ((page->summary & Bit(index)) != 0)) return "a pool's summary is wrong";
    if (bits == 0) continue;
    if ((bits & ~entities.GetWord(index).alive) != 0) return "a dead entity has a component";
    if ((entities.GetWord(index).pools & Bit(pool.GetIndex())) == 0) return "a word does not know of a pool";
    count += CountBits(bits);
  }
  return count == pool.GetCount() ? "" : "a pool's count is wrong";
}

}  // namespace

std::string FindFault(const Store& store) {
  std::string fault = FindFaultInEntities(store);
  for (const auto& pool : store.GetPools()) fault += FindFaultInPool(*pool, store.GetEntities());
  return fault;
}

}  // namespace tumbler::test

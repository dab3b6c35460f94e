#include <tumbler/state/freeze_system.hpp>

#include <algorithm>

#include "errors.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::QuoteName;

const FrozenBlock* FindBlock(std::span<const FrozenBlock> blocks, std::string_view tag) {
  const auto found = std::ranges::find(blocks, tag, &FrozenBlock::tag);
  return found == blocks.end() ? nullptr : &*found;
}

}  // namespace

void FreezeSystem::Register(Subsystem subsystem) {
  if (subsystem.tag.empty()) Fail({"FreezeSystem: a subsystem needs a tag"});
  if (Find(subsystem.tag) != nullptr)
    Fail({"FreezeSystem: the tag ", QuoteName(subsystem.tag), " is already registered"});
  if (!subsystem.save || !subsystem.restore)
    Fail({"FreezeSystem: the subsystem ", QuoteName(subsystem.tag), " needs both save and restore"});
  const auto place = std::ranges::upper_bound(m_subsystems, subsystem.tag, {}, &Subsystem::tag);
  m_subsystems.insert(place, std::move(subsystem));
}

bool FreezeSystem::Unregister(std::string_view tag) {
  return std::erase_if(m_subsystems, [tag](const Subsystem& subsystem) { return subsystem.tag == tag; }) != 0;
}

const Subsystem* FreezeSystem::Find(std::string_view tag) const {
  const auto found = std::ranges::find(m_subsystems, tag, &Subsystem::tag);
  return found == m_subsystems.end() ? nullptr : &*found;
}

void FreezeSystem::Freeze(std::vector<FrozenBlock>& blocks) const {
  blocks.resize(m_subsystems.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    blocks[i].tag = m_subsystems[i].tag;
    blocks[i].version = m_subsystems[i].version;
    blocks[i].bytes.clear();
    ByteWriter out(blocks[i].bytes);
    m_subsystems[i].save(out);
  }
}

void FreezeSystem::Check(std::span<const FrozenBlock> blocks) const {
  for (const FrozenBlock& block : blocks) {
    const Subsystem* subsystem = Find(block.tag);
    if (subsystem == nullptr)
      Fail({"there is a block tagged ", QuoteName(block.tag), ", but no such subsystem is registered"});
    if (FindBlock(blocks, block.tag) != &block) Fail({"there are two blocks tagged ", QuoteName(block.tag)});
    if (block.version != subsystem->version && !subsystem->rebuild) {
      Fail({"the block tagged ", QuoteName(block.tag), " has version ", std::to_string(block.version),
            ", but its subsystem has version ", std::to_string(subsystem->version), " and cannot rebuild"});
    }
  }
  for (const Subsystem& subsystem : m_subsystems) {
    if (!subsystem.rebuild && FindBlock(blocks, subsystem.tag) == nullptr)
      Fail({"there is no block tagged ", QuoteName(subsystem.tag), ", and its subsystem cannot rebuild"});
  }
}

void FreezeSystem::Thaw(std::span<const FrozenBlock> blocks) const {
  Check(blocks);
  for (const Subsystem& subsystem : m_subsystems) {
    const FrozenBlock* block = FindBlock(blocks, subsystem.tag);
    try {
      if (block == nullptr || block->version != subsystem.version) {
        subsystem.rebuild();
        continue;
      }
      ByteReader in(block->bytes);
      subsystem.restore(in);
      in.ExpectEnd();
    } catch (const Error& error) {
      Fail({"the subsystem ", QuoteName(subsystem.tag), ": ", error.what()});
    }
  }
}

}  // namespace tumbler

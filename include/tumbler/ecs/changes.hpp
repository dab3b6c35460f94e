#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "tumbler/ecs/world.hpp"

namespace tumbler {

/// The net changes to T, one an entity, in slot order. A system that takes this is reactive. A T that came
/// and went between two runs is left out.
template <class T>
class Changes : public std::span<const Change> {
 public:
  Changes() = default;
  Changes(std::span<const Change> changes, bool isFromScratch)
      : std::span<const Change>(changes), m_isFromScratch(isFromScratch) {}

  /// True on a reader's first run, and for a frame system after a restore or a load. Every T there is then
  /// counts as added, and whatever the reader remembers of others is out of date.
  [[nodiscard]] bool IsFromScratch() const { return m_isFromScratch; }

 private:
  bool m_isFromScratch = false;
};

namespace detail {

/// Reduces a history of changes to its net effect.
class ChangeFolder {
 public:
  void Clear() { m_history.clear(); }
  void Add(Change change) { m_history.push_back({change, m_history.size()}); }

  /// A template only so that a program which tracks no changes compiles no sort.
  template <class = void>
  std::span<const Change> Fold() {
    std::sort(m_history.begin(), m_history.end(), [](const Step& a, const Step& b) {
      return a.change.entity != b.change.entity ? a.change.entity < b.change.entity : a.order < b.order;
    });
    m_net.clear();
    for (std::size_t first = 0, last = 0; first < m_history.size(); first = ++last) {
      const EntityID entity = m_history[first].change.entity;
      while (last + 1 < m_history.size() && m_history[last + 1].change.entity == entity) ++last;
      const bool wasThere = m_history[first].change.kind != Change::Kind::Added;
      const bool isThere = m_history[last].change.kind != Change::Kind::Removed;
      if (isThere) {
        m_net.push_back({entity, wasThere ? Change::Kind::Patched : Change::Kind::Added});
      } else if (wasThere) {
        m_net.push_back({entity, Change::Kind::Removed});
      }
    }
    return m_net;
  }

 private:
  struct Step {
    Change change;
    std::size_t order;
  };

  std::vector<Step> m_history;
  std::vector<Change> m_net;
};

}  // namespace detail

/// Gives a class system its Changes. Tracking of T starts with the first Read in a world; until then it costs
/// nothing.
template <class T>
class ChangeReader {
 public:
  explicit ChangeReader(ReaderID reader) : m_reader(std::move(reader)) {}

  /// Good until the next Read.
  Changes<T> Read(World& world) {
    detail::EventQueue& queue = ChangesOf(world, TypeOf<T>());
    const bool isFirst = queue.FindCursor(m_reader) == nullptr;
    const EventReader<Change> history(queue, queue.Take(m_reader, {}));
    m_folder.Clear();
    if (isFirst) {
      for (const EntityID entity : world.GetEntitiesWith<const T>())
        m_folder.Add({entity, Change::Kind::Added});
    } else {
      for (const Change& change : history) m_folder.Add(change);
    }
    return {m_folder.Fold(), isFirst};
  }

  /// Keeps this reader's place after the world was given to it anew, as by a load.
  void Prepare(World& world) {
    if (detail::EventQueue* queue = EventsOf(world).FindChanges(TypeOf<T>())) queue->FindCursor(m_reader);
  }

 private:
  ReaderID m_reader;
  detail::ChangeFolder m_folder;
};

}  // namespace tumbler

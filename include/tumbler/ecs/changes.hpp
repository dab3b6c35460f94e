#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "tumbler/ecs/world.hpp"

namespace tumbler {

/// What has become of one entity's component since a reader last looked.
struct Change {
  enum class Kind { Added, Patched, Removed };

  EntityID entity;  ///< May be dead, if the kind is Removed.
  Kind kind = Kind::Added;

  friend bool operator==(const Change&, const Change&) = default;
};

/// The net changes to T, one an entity, in slot order. A system that takes this is reactive. On its first
/// run every T there is counts as added; a T that came and went between two runs is left out.
template <class T>
class Changes : public std::span<const Change> {
 public:
  using std::span<const Change>::span;
};

namespace detail {

/// Changes travel as events, so that they wait for each reader and are cloned with the world.
template <class T>
struct ChangeEvent {
  Change change;
};

/// Reduces a history of changes to its net effect.
class ChangeFolder {
 public:
  void Clear() { m_history.clear(); }
  void Add(Change change) { m_history.push_back({change, m_history.size()}); }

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
    if (EventsOf(world).Find(TypeOf<Event>()) == nullptr) Track(world);
    const bool isFirst = EventsOf(world).Get(TypeOf<Event>()).FindCursor(m_reader) == nullptr;
    const EventReader<Event> events = world.ReadEvents<Event>(m_reader);
    m_folder.Clear();
    if (isFirst) {
      for (const EntityID entity : world.GetEntitiesWith<const T>())
        m_folder.Add({entity, Change::Kind::Added});
    } else {
      for (const Event& event : events) m_folder.Add(event.change);
    }
    const std::span<const Change> net = m_folder.Fold();
    return {net.data(), net.size()};
  }

  /// Keeps this reader's place after the world was given to it anew, as by a load.
  void Prepare(World& world) {
    if (detail::EventQueue* queue = EventsOf(world).Find(TypeOf<Event>())) queue->FindCursor(m_reader);
  }

 private:
  using Event = detail::ChangeEvent<std::remove_const_t<T>>;

  static void Track(World& world) {
    const auto report = [](Change::Kind kind) {
      return [kind](World& changed, EntityID entity) { changed.Send(Event{{entity, kind}}); };
    };
    world.OnAdd<T>(report(Change::Kind::Added));
    world.OnPatch<T>(report(Change::Kind::Patched));
    world.OnRemove<T>(report(Change::Kind::Removed));
  }

  ReaderID m_reader;
  detail::ChangeFolder m_folder;
};

}  // namespace tumbler

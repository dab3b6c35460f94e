#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "tumbler/ecs/detail/pool.hpp"
#include "tumbler/ecs/entity_id.hpp"

namespace tumbler {

/// Names an observer, for RemoveObserver.
enum class ObserverID : std::uint64_t {};

namespace detail {

class Store;

/// A world's observers in the order they were registered, which is the order they are called in. They may be
/// added and removed from inside a call.
class ObserverList {
 public:
  using Callback = std::function<void(Store&, EntityID)>;

  struct Observer {
    ObserverID id;
    Moment moment;
    bool isActive;
    Pool* pool;
    Box<Callback> callback;
  };

  explicit ObserverList(Memory* memory) : m_observers(memory) {}

  bool IsEmpty() const { return m_observers.empty(); }
  bool IsCalling() const { return m_holds != 0; }
  std::size_t GetCount() const { return m_observers.size(); }
  const Observer& operator[](std::size_t index) const { return m_observers[index]; }

  ObserverID Add(Moment moment, Pool& pool, Callback callback) {
    const auto id = static_cast<ObserverID>(m_lastID + 1);
    m_observers.Push({id, moment, true, &pool, Box<Callback>(m_observers.GetMemory(), std::move(callback))});
    pool.SetObserved(moment, true);
    ++m_lastID;
    return id;
  }

  bool Remove(ObserverID id) {
    for (Observer& observer : m_observers) {
      if (observer.id != id || !observer.isActive) continue;
      observer.isActive = false;
      observer.pool->SetObserved(observer.moment, false);
      for (const Observer& other : m_observers) {
        if (other.isActive) other.pool->SetObserved(other.moment, true);
      }
      if (m_holds == 0) Sweep();
      return true;
    }
    return false;
  }

  /// Keeps every observer in its place, removed or not, for as long as the result lives.
  [[nodiscard]] auto Hold() {
    ++m_holds;
    return OnExit([this] { --m_holds; });
  }

  void CopyFrom(const ObserverList& other, const Array<Box<Pool>>& pools) {
    for (const Observer& observer : other.m_observers) {
      if (!observer.isActive) continue;
      Add(observer.moment, *pools[observer.pool->GetIndex()], *observer.callback);
      m_observers.Back().id = observer.id;
    }
    m_lastID = other.m_lastID;
  }

 private:
  void Sweep() {
    std::size_t kept = 0;
    for (Observer& observer : m_observers) {
      if (observer.isActive) std::swap(observer, m_observers[kept++]);
    }
    m_observers.Truncate(kept);
  }

  Array<Observer> m_observers;
  std::uint64_t m_lastID = 0;
  std::size_t m_holds = 0;
};

}  // namespace detail
}  // namespace tumbler

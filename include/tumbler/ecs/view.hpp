#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/view_iterator.hpp"

namespace tumbler {

template <class Directory, class Terms, class Excluded = detail::TypeList<>>
class View;

/// The entities that have some components and lack others, in slot order. It is one pointer, always up to
/// date, and good for as long as its world stays where it is.
///
/// A loop may change the world in any way. Each entity is tested when its turn comes, none is visited twice,
/// and those created meanwhile are left out.
template <class Directory, class... Terms, class... Excluded>
class View<Directory, detail::TypeList<Terms...>, detail::TypeList<Excluded...>> {
  using Window = detail::Window<Directory, detail::TypeList<Terms...>, detail::TypeList<Excluded...>>;
  using Indices = std::index_sequence_for<Terms...>;

  struct EntityReader {
    using Element = EntityID;
    TUMBLER_INLINE static Element Read(const Window&, std::size_t, EntityID entity) { return entity; }
  };

  struct RowReader {
    using Element = std::tuple<EntityID, typename detail::Term<Terms>::Argument...>;
    TUMBLER_INLINE static Element Read(const Window& window, std::size_t offset, EntityID entity) {
      return Read(window, offset, entity, Indices());
    }
    template <std::size_t... Is>
    TUMBLER_INLINE static Element Read([[maybe_unused]] const Window& window,
                                       [[maybe_unused]] std::size_t offset, EntityID entity,
                                       std::index_sequence<Is...>) {
      return Element(entity, window.template Fetch<Is, Terms>(offset)...);
    }
  };

 public:
  using Iterator = detail::ViewIterator<Window, EntityReader>;

  /// A range of tuples: the entity, then its components.
  class Rows {
   public:
    explicit Rows(const detail::Store& store) : m_store(&store) {}
    TUMBLER_INLINE auto begin() const { return detail::ViewIterator<Window, RowReader>(*m_store); }
    TUMBLER_INLINE auto end() const { return detail::ViewIterator<Window, RowReader>(); }

   private:
    const detail::Store* m_store;
  };

  explicit View(const detail::Store& store) : m_store(&store) {}

  /// This view, less the entities that have any of `Ts`.
  template <class... Ts>
  [[nodiscard]] auto Without() const {
    return View<Directory, detail::TypeList<Terms...>, detail::TypeList<Excluded..., Ts...>>(*m_store);
  }

  /// Calls fn(components...) or fn(entity, components...) for each match. This is the fastest form.
  template <class Fn>
  TUMBLER_INLINE void each(Fn fn) const {
    constexpr bool kWithEntity =
        std::is_invocable_v<Fn&, EntityID, typename detail::Term<Terms>::Argument...>;
    if constexpr (kWithEntity) {
      detail::WalkAll<Window>(*m_store, Caller<Fn, true>{std::move(fn)});
    } else if constexpr (std::is_invocable_v<Fn&, typename detail::Term<Terms>::Argument...>) {
      detail::WalkAll<Window>(*m_store, Caller<Fn, false>{std::move(fn)});
    } else {
      static_assert(
          kWithEntity,
          "tumbler: the callback must take the view's components in the view's order, with or without "
          "an EntityID first: T& for T, const T& for const T, and T* for Optional<T>");
    }
  }

  [[nodiscard]] Rows each() const { return Rows(*m_store); }
  TUMBLER_INLINE Iterator begin() const { return Iterator(*m_store); }
  TUMBLER_INLINE Iterator end() const { return Iterator(); }

  /// The number of matches, found 64 slots at a time.
  [[nodiscard]] std::size_t Count() const {
    std::size_t count = 0;
    detail::ForEachMatchingWord<Window>(
        *m_store, [&](std::size_t, detail::Mask mask) { count += detail::CountBits(mask); });
    return count;
  }

  /// The match in the lowest slot, or a null id.
  [[nodiscard]] EntityID First() const {
    if (Window::IsPlainlyEmpty(*m_store)) return {};
    const Iterator first = begin();
    return first == end() ? EntityID() : *first;
  }

  [[nodiscard]] bool IsEmpty() const { return First().IsNull(); }

  [[nodiscard]] bool Contains(EntityID entity) const {
    return m_store->GetEntities().IsAlive(entity) &&
           ((!detail::Term<Terms>::kIsRequired || Has<typename detail::Term<Terms>::Component>(entity)) &&
            ...) &&
           (!Has<Excluded>(entity) && ...);
  }

 private:
  template <class Fn, bool WithEntity>
  struct Caller {
    Fn fn;

    TUMBLER_INLINE void operator()(const Window& window, std::size_t offset, EntityID entity) {
      Call(window, offset, entity, Indices());
    }

    template <std::size_t... Is>
    TUMBLER_INLINE void Call([[maybe_unused]] const Window& window, [[maybe_unused]] std::size_t offset,
                             [[maybe_unused]] EntityID entity, std::index_sequence<Is...>) {
      if constexpr (WithEntity) {
        fn(entity, window.template Fetch<Is, Terms>(offset)...);
      } else {
        fn(window.template Fetch<Is, Terms>(offset)...);
      }
    }
  };

  template <class T>
  bool Has(EntityID entity) const {
    return m_store->Find(entity, Directory::template Find<T>(*m_store)) != nullptr;
  }

  const detail::Store* m_store;
};

}  // namespace tumbler

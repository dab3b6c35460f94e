#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/arena.hpp"
#include "tumbler/ecs/world.hpp"

namespace tumbler {

/// Changes to make to a world later, in the order they were asked for. A system's commands are applied when
/// it ends. One whose entity has died by its turn is dropped and counted.
class Commands {
 public:
  Commands() = default;
  Commands(Commands&& other) noexcept { Swap(other); }
  Commands& operator=(Commands&& other) noexcept {
    Commands(std::move(other)).Swap(*this);
    return *this;
  }
  ~Commands() { Clear(); }

  template <class... Ts>
  void Spawn(Ts&&... components) {
    Run([... values = std::forward<Ts>(components)](World& world) mutable {
      world.Spawn(std::move(values)...);
    });
  }

  template <class... Ts>
  void Instantiate(std::string_view name, Ts&&... overrides) {
    char* copy = static_cast<char*>(m_arena.Allocate(name.size(), 1));
    name.copy(copy, name.size());
    Run([kept = std::string_view(copy, name.size()), ... values = std::forward<Ts>(overrides)](
            World& world) mutable { world.Instantiate(kept, std::move(values)...); });
  }

  void DestroyEntity(EntityID entity) {
    Push(entity, true, [entity](World& world) { world.DestroyEntity(entity); });
  }

  template <class T, class... Args>
  void AddComponent(EntityID entity, Args&&... args) {
    Put<T, false>(entity, std::forward<Args>(args)...);
  }
  template <class T>
  void AddComponent(EntityID entity, T&& component) {
    Put<std::remove_cvref_t<T>, false>(entity, std::forward<T>(component));
  }

  template <class T, class... Args>
  void SetComponent(EntityID entity, Args&&... args) {
    Put<T, true>(entity, std::forward<Args>(args)...);
  }
  template <class T>
  void SetComponent(EntityID entity, T&& component) {
    Put<std::remove_cvref_t<T>, true>(entity, std::forward<T>(component));
  }

  template <class T>
  void RemoveComponent(EntityID entity) {
    Push(entity, true, [entity](World& world) { world.RemoveComponent<T>(entity); });
  }

  /// Calls fn(World&) in its turn: for when a new entity's id is needed.
  template <class Fn>
  void Run(Fn fn) {
    static_assert(std::is_invocable_v<Fn&, World&>,
                  "tumbler: Commands::Run needs a function that takes World&");
    if constexpr (std::is_invocable_v<Fn&, World&>) Push(EntityID(), false, std::move(fn));
  }

  /// Carries out the commands, with any that they add, and returns how many were dropped. If one throws,
  /// those after it are discarded.
  std::size_t Apply(World& world) {
    if (m_isApplying) return 0;
    m_isApplying = true;
    const detail::OnExit end([this] {
      m_isApplying = false;
      Clear();
    });
    std::size_t dropped = 0;
    while (Command* command = Pop()) {
      const detail::OnExit destroy([command] { command->destroy(*command); });
      if (command->hasTarget && !world.IsAlive(command->target)) {
        ++dropped;
      } else {
        command->run(*command, world);
      }
    }
    return dropped;
  }

  /// Discards the commands, destroying what they carry.
  void Clear() {
    while (Command* command = Pop()) command->destroy(*command);
    if (!m_isApplying) m_arena.Reset();
  }

  [[nodiscard]] bool IsEmpty() const { return m_first == nullptr; }

 private:
  struct Command {
    void (*run)(Command&, World&);
    void (*destroy)(Command&);
    Command* next;
    EntityID target;
    bool hasTarget;
  };

  template <class Fn>
  struct CommandOf : Command {
    Fn fn;
  };

  template <class Fn>
  void Push(EntityID target, bool hasTarget, Fn&& fn) {
    using Typed = CommandOf<std::remove_cvref_t<Fn>>;
    const Command header{[](Command& self, World& world) { static_cast<Typed&>(self).fn(world); },
                         [](Command& self) { static_cast<Typed&>(self).~Typed(); }, nullptr, target,
                         hasTarget};
    Command* command =
        ::new (m_arena.Allocate(sizeof(Typed), alignof(Typed))) Typed{header, std::forward<Fn>(fn)};
    (m_first == nullptr ? m_first : m_last->next) = command;
    m_last = command;
  }

  Command* Pop() { return m_first == nullptr ? nullptr : std::exchange(m_first, m_first->next); }

  /// A type that can move is built now, while what the arguments point at is alive. Otherwise the arguments
  /// wait.
  template <class T, bool Replace, class... Args>
  void Put(EntityID entity, Args&&... args) {
    if constexpr (std::is_move_constructible_v<T>) {
      Defer<T, Replace>(entity, detail::Make<T>(std::forward<Args>(args)...));
    } else {
      Defer<T, Replace>(entity, std::forward<Args>(args)...);
    }
  }

  template <class T, bool Replace, class... Args>
  void Defer(EntityID entity, Args&&... args) {
    Push(entity, true, [entity, ... values = std::forward<Args>(args)](World& world) mutable {
      if constexpr (Replace) {
        world.SetComponent<T>(entity, std::move(values)...);
      } else {
        world.AddComponent<T>(entity, std::move(values)...);
      }
    });
  }

  void Swap(Commands& other) noexcept {
    std::swap(m_arena, other.m_arena);
    std::swap(m_first, other.m_first);
    std::swap(m_last, other.m_last);
  }

  detail::Arena m_arena;
  Command* m_first = nullptr;
  Command* m_last = nullptr;
  bool m_isApplying = false;
};

}  // namespace tumbler

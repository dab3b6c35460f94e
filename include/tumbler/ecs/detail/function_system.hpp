#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "tumbler/ecs/detail/signature.hpp"

namespace tumbler::detail {

template <class Fn, class Params = typename SignatureOfCallable<Fn>::Parameters>
class FunctionSystem;

/// Runs a function for each entity that its parameters match, or once if they name no entity.
template <class Fn, class... Params>
class FunctionSystem<Fn, TypeList<Params...>> : public SplitSystem {
 public:
  FunctionSystem(std::string name, Fn fn, [[maybe_unused]] Cadence cadence)
      : m_name(std::move(name)), m_fn(std::move(fn)), m_parameters(MakeReader<Params>(m_name, cadence)...) {}

  const char* GetName() const override { return m_name.c_str(); }
  std::span<const Access> GetAccess() const override { return kAccess; }
  bool TakesCommands() const override { return kTakesCommands; }
  std::size_t GetDroppedCommandCount() const override { return m_dropped; }

  void Prepare(World& world) override {
    ForEachParameter([&](auto& parameter) { parameter.Prepare(world); });
  }

  void Update(World& world, float deltaTime) override {
    const OnExit discard([this] { FunctionSystem::Discard(); });
    BeginTasks(world, deltaTime, 1);
    if constexpr (!Signature::kIsPerEntity) {
      Run(0, 0, 0, Indices());
    } else if (!Query::IsPlainlyEmpty(StoreOf(world))) {
      const OpenLoop loop(&StoreOf(world));
      Run(0, 0, StoreOf(world).GetEntities().GetSlotCount(), Indices());
    }
    FunctionSystem::End(world);
  }

  std::size_t Begin(World& world, float deltaTime, std::size_t limit) override {
    m_bounds.assign(1, 0);
    if constexpr (Signature::kIsPerEntity) {
      CutIntoTasks(StoreOf(world), limit);
    } else {
      m_bounds.push_back(0);
    }
    BeginTasks(world, deltaTime, m_bounds.size() - 1);
    return m_bounds.size() - 1;
  }

  void RunTask(std::size_t task) override { Run(task, m_bounds[task], m_bounds[task + 1], Indices()); }

  void End(World& world) override {
    ForEachParameter([&](auto& parameter) { parameter.End(world); });
    if constexpr (kTakesCommands) {
      for (Buffer& buffer : m_buffers) m_dropped += buffer.commands.Apply(world);
    }
  }

  void Discard() override {
    ForEachParameter([](auto& parameter) { parameter.Discard(); });
    if constexpr (kTakesCommands) {
      for (Buffer& buffer : m_buffers) buffer.commands.Clear();
    }
  }

 private:
  using Signature = SignatureOfCallable<Fn>;
  using Indices = std::index_sequence_for<Params...>;
  using Query = Window<OpenDirectory, Concat<typename Parameter<Params>::Terms...>,
                       Concat<typename Parameter<Params>::Excluded...>>;

  static constexpr bool kTakesCommands = Signature::template kHas<Role::Commands>;
  static constexpr Access kAccess[] = {Parameter<Params>::GetAccess()..., Access{}};

  struct alignas(kCacheLine) Buffer {
    Commands commands;
  };

  /// Each parameter is a reader of its own.
  template <class>
  static ReaderID MakeReader(const std::string& name, Cadence cadence) {
    return ReaderID(name, cadence);
  }

  /// Which of the query's terms the parameter at `index` is.
  static constexpr std::size_t TermIndex(std::size_t index) {
    constexpr Role kRoles[] = {Parameter<Params>::kRole..., Role::Other};
    std::size_t term = 0;
    for (std::size_t i = 0; i < index; ++i) term += kRoles[i] == Role::Component ? 1 : 0;
    return term;
  }

  /// The loop's body. It holds its arguments by value, for the reason given at CopyOrReference.
  template <class... Bound>
  struct Body {
    CopyOrReference<Fn, !Signature::kIsMutable> fn;
    std::tuple<Bound...> bound;

    TUMBLER_INLINE void operator()(const Query& window, std::size_t offset, EntityID entity) {
      Call(window, offset, entity, Indices());
    }

    template <std::size_t... Is>
    TUMBLER_INLINE void Call([[maybe_unused]] const Query& window, [[maybe_unused]] std::size_t offset,
                             [[maybe_unused]] EntityID& entity, std::index_sequence<Is...>) {
      fn(Argument<Is, Parameter<Params>>(window, offset, entity)...);
    }

    template <std::size_t Index, class P>
    TUMBLER_INLINE decltype(auto) Argument([[maybe_unused]] const Query& window,
                                           [[maybe_unused]] std::size_t offset,
                                           [[maybe_unused]] EntityID& entity) {
      if constexpr (P::kRole == Role::Component) {
        return window.template Fetch<TermIndex(Index), typename P::Term>(offset);
      } else if constexpr (P::kRole == Role::Entity) {
        return entity;
      } else {
        return std::get<Index>(bound);
      }
    }
  };

  template <class Visitor>
  void ForEachParameter(const Visitor& visit) {
    std::apply([&](auto&... parameters) { (visit(parameters), ...); }, m_parameters);
  }

  void BeginTasks(World& world, float deltaTime, std::size_t tasks) {
    m_world = &world;
    m_deltaTime = deltaTime;
    if (kTakesCommands && m_buffers.size() < tasks) m_buffers.resize(tasks);
    ForEachParameter([&](auto& parameter) { parameter.Begin(world, tasks, m_name); });
  }

  /// Gives each task an equal share of the words that may match, wherever in slot space they lie.
  void CutIntoTasks(const Store& store, std::size_t limit) {
    const std::size_t to = store.GetEntities().GetSlotCount();
    const auto forEachPage = [&](const auto& visit) {
      Query window;
      for (std::size_t from = 0; from < to; from = window.GetFirstSlot() + kPageSlots) {
        const Mask words = window.Seek(store, from, to);
        if (words == 0) return;
        visit(window.GetFirstSlot(), words);
      }
    };
    std::size_t total = 0;
    forEachPage([&](std::size_t, Mask words) { total += CountBits(words); });
    if (total == 0) return;

    const std::size_t share = (total + limit - 1) / limit;
    std::size_t room = share;
    forEachPage([&](std::size_t first, Mask words) {
      for (; CountBits(words) > room; room = share) {
        for (; room != 0; --room) words &= words - 1;
        m_bounds.push_back(first + LowestBit(words) * kWordSlots);
      }
      room -= CountBits(words);
    });
    m_bounds.push_back(to);
  }

  template <std::size_t... Is>
  void Run(std::size_t task, [[maybe_unused]] std::size_t from, [[maybe_unused]] std::size_t to,
           std::index_sequence<Is...>) {
    [[maybe_unused]] const TaskContext context{m_world, m_deltaTime, task,
                                               kTakesCommands ? &m_buffers[task].commands : nullptr};
    Body<decltype(std::get<Is>(m_parameters).Bind(context))...> body{
        m_fn, {std::get<Is>(m_parameters).Bind(context)...}};
    if constexpr (Signature::kIsPerEntity) {
      const Store& store = StoreOf(*m_world);
      WalkApart<Query>(store, from, to, store.GetBirths().GetLatest(), std::move(body));
    } else {
      body(Query(), 0, EntityID());
    }
  }

  std::string m_name;
  Fn m_fn;
  std::tuple<Parameter<Params>...> m_parameters;
  std::vector<Buffer> m_buffers;
  std::vector<std::size_t> m_bounds;  ///< Task i has the slots from bound i up to bound i + 1.
  World* m_world = nullptr;
  float m_deltaTime = 0.0f;
  std::size_t m_dropped = 0;
};

}  // namespace tumbler::detail

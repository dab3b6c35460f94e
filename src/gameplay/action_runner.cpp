#include "action_runner.hpp"

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/gameplay/errors.hpp>

#include "hooks.hpp"
#include "timing.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

using Steps = std::vector<WaitingActions::Step>;

constexpr int kDeepestActions = 32;
constexpr std::size_t kMostWaitingLists = 100'000;

void PushSteps(Steps& steps, std::span<const Action> actions, const Scope& scope) {
  for (std::size_t i = actions.size(); i-- > 0;) steps.push_back({actions[i], scope});
}

bool IsLaterList(const WaitingActions::List& a, const WaitingActions::List& b) {
  return a.dueAt != b.dueAt ? a.dueAt > b.dueAt : a.order > b.order;
}

void Postpone(World& world, double seconds, Steps steps) {
  auto& waiting = GetOrAddResource<WaitingActions>(world);
  if (waiting.lists.size() >= kMostWaitingLists)
    Fail({"more than ", std::to_string(kMostWaitingLists), " lists of actions are waiting"});
  // Never within this tick, or a list that starts itself after a wait would have no end.
  const double dueAt = waiting.clock + std::max(seconds, 1e-4);
  waiting.lists.push_back({dueAt, waiting.nextOrder++, std::move(steps)});
  std::ranges::push_heap(waiting.lists, IsLaterList);
}

/// Returns the seconds to wait.
double RunStep(World& world, const WaitingActions::Step& step, Steps& rest) {
  const ActionBehavior* behavior = step.action.GetBehavior();
  if (behavior == nullptr) return 0.0;
  double wait = 0.0;
  bool endsList = false;
  const std::size_t first = rest.size();
  for (const Scope& scope : step.action.target.Resolve(world, step.scope)) {
    ActionContext context{world, scope};
    behavior->run(step.action.GetData(), context);
    if (!std::isfinite(context.wait)) Fail({"the time to wait is not finite"});
    wait = std::max(wait, context.wait);
    endsList = endsList || context.endsList;
    if (context.next == nullptr) continue;
    for (const Action& action : *context.next) rest.push_back({action, scope});
  }
  std::reverse(rest.begin() + static_cast<std::ptrdiff_t>(first), rest.end());
  if (endsList) rest.clear();
  return wait;
}

void RunSteps(World& world, Steps steps) {
  auto& hooks = GetOrAddResource<GameplayHooks>(world);
  ++hooks.depth;
  const OnExit leave([&hooks] { hooks.isUnwinding = --hooks.depth != 0 && hooks.isUnwinding; });
  while (!steps.empty() && !hooks.isUnwinding) {
    const WaitingActions::Step step = std::move(steps.back());
    steps.pop_back();
    const bool isSound = TryGameplay(world, step.action.origin, {}, [&] {
      hooks.isUnwinding = hooks.depth > kDeepestActions;
      if (hooks.isUnwinding) Fail({"actions set each other off for ever, and were stopped here"});
      const double wait = RunStep(world, step, steps);
      if (wait > 0.0 && !steps.empty()) Postpone(world, wait, std::exchange(steps, {}));
    });
    if (!isSound) return;
  }
}

}  // namespace

void ResumeActions(World& world, float deltaTime) {
  auto* waiting = world.TryGetResource<WaitingActions>();
  if (waiting == nullptr) return;
  waiting->clock += deltaTime;
  for (; waiting != nullptr; waiting = world.TryGetResource<WaitingActions>()) {
    if (waiting->lists.empty() || !IsDue(waiting->lists.front().dueAt - waiting->clock)) return;
    std::ranges::pop_heap(waiting->lists, IsLaterList);
    Steps steps = std::move(waiting->lists.back().steps);
    waiting->lists.pop_back();
    RunSteps(world, std::move(steps));
  }
}

}  // namespace detail::gameplay

void RunActions(World& world, std::span<const Action> actions, const Scope& scope) {
  if (actions.empty()) return;
  // A copy, since an action may destroy whatever holds the list.
  detail::gameplay::Steps steps;
  steps.reserve(actions.size());
  detail::gameplay::PushSteps(steps, actions, scope);
  detail::gameplay::RunSteps(world, std::move(steps));
}

}  // namespace tumbler

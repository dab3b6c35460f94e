#include "action_runner.hpp"

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/definitions.hpp>

#include "gameplay/shared/reporting.hpp"
#include "hooks.hpp"
#include "timing.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

using Steps = std::vector<WaitingActions::Step>;

/// Not null, and never alive, since its generation is even.
constexpr EntityID kGone{0, 2};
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
  for (WaitingActions::Step& step : steps) step.hasSubject = !step.scope.subject.IsNull();
  // Never within this tick, or a list that starts itself after a wait would have no end.
  const double dueAt = waiting.clock + std::max(seconds, 1e-4);
  waiting.lists.push_back({dueAt, waiting.nextOrder++, std::move(steps)});
  std::ranges::push_heap(waiting.lists, IsLaterList);
}

struct StepOutcome {
  double wait = 0.0;
  bool endsList = false;
};

StepOutcome RunStep(World& world, const WaitingActions::Step& step, Steps& rest) {
  const ActionBehavior* behavior = step.action.GetBehavior();
  if (behavior == nullptr) return {};
  const std::vector<Scope> scopes = step.action.target.Resolve(world, step.scope);
  StepOutcome outcome{.endsList = !scopes.empty() || behavior->mayEndList};
  const std::size_t first = rest.size();
  for (const Scope& scope : scopes) {
    ActionContext context{world, scope};
    behavior->run(step.action.GetData(), context);
    if (!std::isfinite(context.wait)) Fail({"the time to wait is not finite"});
    outcome = {std::max(outcome.wait, context.wait), outcome.endsList && context.endsList};
    if (context.next == nullptr) continue;
    for (const Action& action : *context.next) rest.push_back({action, scope});
  }
  std::reverse(rest.begin() + static_cast<std::ptrdiff_t>(first), rest.end());
  return outcome;
}

bool RunSteps(World& world, Steps steps) {
  auto& hooks = GetOrAddResource<GameplayHooks>(world);
  ++hooks.depth;
  const OnExit leave([&hooks] { hooks.isUnwinding = --hooks.depth != 0 && hooks.isUnwinding; });
  while (!steps.empty() && !hooks.isUnwinding) {
    const WaitingActions::Step step = std::move(steps.back());
    steps.pop_back();
    StepOutcome outcome;
    const bool isSound = TryGameplay(world, step.action.origin, {}, [&] {
      hooks.isUnwinding = hooks.depth > kDeepestActions;
      if (hooks.isUnwinding) Fail({"actions set each other off for ever, and were stopped here"});
      outcome = RunStep(world, step, steps);
      if (!outcome.endsList && outcome.wait > 0.0 && !steps.empty())
        Postpone(world, outcome.wait, std::exchange(steps, {}));
    });
    if (!isSound || outcome.endsList) return false;
  }
  return !hooks.isUnwinding;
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
    for (WaitingActions::Step& step : steps) {
      if (step.hasSubject && !step.scope.subject) step.scope.subject = kGone;
    }
    RunSteps(world, std::move(steps));
  }
}

}  // namespace detail::gameplay

bool RunActions(World& world, std::span<const Action> actions, const Scope& scope) {
  if (actions.empty()) return true;
  // A copy, since an action may destroy whatever holds the list.
  detail::gameplay::Steps steps;
  steps.reserve(actions.size());
  detail::gameplay::PushSteps(steps, actions, scope);
  return detail::gameplay::RunSteps(world, std::move(steps));
}

}  // namespace tumbler

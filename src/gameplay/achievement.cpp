#include <tumbler/gameplay/achievement.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include "describe.hpp"

namespace tumbler {
namespace {

using AchievementRecord = AchievementRecords::Record;

constexpr double kMostProgress = 1e15;

/// Every type is a list of tiers.
std::vector<Achievement::Tier> ListTiers(const Achievement& achievement) {
  if (achievement.type == Achievement::Type::Tiered && !achievement.tiers.empty()) return achievement.tiers;
  const double target = achievement.type == Achievement::Type::Binary ? 1.0 : achievement.target;
  return {{target, achievement.points, achievement.reward}};
}

void DescribeAchievementRecords(Schema& schema) {
  schema.AddStruct<AchievementRecord>("AchievementRecord")
      .Field("progress", &AchievementRecord::progress)
      .Range(0, kMostProgress)
      .Field("unlocked", &AchievementRecord::unlocked)
      .AtLeast(0);
  schema.AddResource<AchievementRecords>("AchievementRecords").Field("byName", &AchievementRecords::byName);
}

std::string CheckAchievement(const Achievement& achievement) {
  if ((achievement.type == Achievement::Type::Tiered) == achievement.tiers.empty())
    return R"(a Tiered achievement needs "tiers", and no other has them)";
  if (!achievement.tiers.empty() && !achievement.reward.empty())
    return R"(give the "reward" to one of its tiers)";
  const bool isRising = std::ranges::adjacent_find(achievement.tiers, std::greater_equal(),
                                                   &Achievement::Tier::target) == achievement.tiers.end();
  return isRising ? "" : "each tier's target must be above the one before";
}

}  // namespace

void AchievementSystem::AddProgress(World& world, const std::string& achievement, double amount,
                                    EntityID entity) {
  const auto kind = GetDefinition<Achievement>(world, achievement);
  if (!(amount >= 0.0) || !std::isfinite(amount))
    detail::Fail({"the progress of \"", achievement, "\" must be a finite number, 0 or more"});
  if (amount == 0.0) return;
  const std::vector<Achievement::Tier> tiers = ListTiers(*kind);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reward may destroy the argument's holder.
  const std::string name = achievement;
  const auto getRecord = [&]() -> auto& {
    return detail::GetOrAddResource<AchievementRecords>(world).byName[name];
  };

  const double most = kind->type == Achievement::Type::Cumulative ? kMostProgress : tiers.back().target;
  double& progress = getRecord().progress;
  progress = kind->type == Achievement::Type::Binary ? most : std::min(progress + amount, most);
  for (;;) {
    AchievementRecord& record = getRecord();
    if (record.unlocked < 0 || record.unlocked >= std::ssize(tiers)) return;
    const Achievement::Tier& tier = tiers[static_cast<std::size_t>(record.unlocked)];
    // Ten tenths make a whole.
    if (record.progress < tier.target - 1e-9) return;
    world.Send(AchievementUnlocked{name, record.unlocked++, tier.points, entity});
    RunActions(world, tier.reward, {entity});
  }
}

AchievementStatus AchievementSystem::GetStatus(const World& world, const std::string& achievement) {
  const auto kind = GetDefinition<Achievement>(world, achievement);
  AchievementStatus status{kind->title.empty() ? achievement : kind->title};
  if (const auto* records = world.TryGetResource<AchievementRecords>()) {
    const auto found = records->byName.find(achievement);
    if (found != records->byName.end()) {
      status.progress = found->second.progress;
      status.unlocked = found->second.unlocked;
    }
  }
  int tier = 0;
  for (const Achievement::Tier& next : ListTiers(*kind)) {
    status.target = next.target;
    if (tier++ >= status.unlocked) break;
    status.points += next.points;
  }
  return status;
}

std::vector<AchievementStatus> AchievementSystem::List(const World& world) {
  std::vector<AchievementStatus> list;
  for (const auto& [name, achievement] : GetDefinitions<Achievement>(world)) {
    AchievementStatus status = GetStatus(world, name);
    if (achievement.type != Achievement::Type::Hidden || status.unlocked > 0)
      list.push_back(std::move(status));
  }
  return list;
}

void AchievementSystem::SaveProfile(const World& world, const std::filesystem::path& path) {
  Schema schema;
  DescribeAchievementRecords(schema);
  World profile;
  const auto* records = world.TryGetResource<AchievementRecords>();
  profile.SetResource(records != nullptr ? *records : AchievementRecords());
  DumpScene(profile, schema, path);
}

void AchievementSystem::LoadProfile(World& world, const std::filesystem::path& path) {
  Schema schema;
  DescribeAchievementRecords(schema);
  World profile;
  LoadScene(profile, schema, path);
  for (const auto& [name, saved] : detail::GetOrAddResource<AchievementRecords>(profile).byName) {
    AchievementRecord& record = detail::GetOrAddResource<AchievementRecords>(world).byName[name];
    record = {std::max(record.progress, saved.progress), std::max(record.unlocked, saved.unlocked)};
  }
}

bool conditions::Unlocked::Test(const World& world, const Scope& /*scope*/) const {
  return AchievementSystem::GetStatus(world, achievement).unlocked >= tiers;
}

void actions::Progress::Run(ActionContext& context) const {
  AchievementSystem::AddProgress(context.world, achievement, amount, context.scope.subject);
}

void detail::gameplay::DescribeAchievements(Schema& schema) {
  using Type = Achievement::Type;
  using Tier = Achievement::Tier;
  constexpr int kMostPoints = 100'000;
  schema.AddEnum<Type>("AchievementType")
      .Value("Binary", Type::Binary)
      .Value("Progressive", Type::Progressive)
      .Value("Tiered", Type::Tiered)
      .Value("Hidden", Type::Hidden)
      .Value("Cumulative", Type::Cumulative);
  const auto describeTier = []<class T>(TypeBuilder<T> type) {
    return type.Field("target", &T::target)
        .Range(1e-6, kMostProgress)
        .Field("points", &T::points)
        .Range(0, kMostPoints)
        .Field("reward", &T::reward);
  };
  describeTier(schema.AddStruct<Tier>("AchievementTier").Shorthand());
  describeTier(AddDefinitions<Achievement>(schema, "Achievement", "achievements")
                   .Field("type", &Achievement::type)
                   .Field("title", &Achievement::title))
      .Field("tiers", &Achievement::tiers)
      .Validate(CheckAchievement);
  DescribeAchievementRecords(schema);
  schema.AddEvent<AchievementUnlocked>("AchievementUnlocked")
      .Field("achievement", &AchievementUnlocked::achievement)
      .Field("tier", &AchievementUnlocked::tier)
      .Field("points", &AchievementUnlocked::points)
      .Field("entity", &AchievementUnlocked::entity);

  using actions::Progress;
  using conditions::Unlocked;
  WithName(AddCondition<Unlocked>(schema, "Unlocked").Describe("The achievement is unlocked."), "achievement",
           &Unlocked::achievement, Achievement::kKind)
      .Field("tiers", &Unlocked::tiers)
      .AtLeast(1);
  WithName(AddAction<Progress>(schema, "Progress").Describe("Adds to an achievement's progress."),
           "achievement", &Progress::achievement, Achievement::kKind)
      .Field("amount", &Progress::amount)
      .Range(0, kMostProgress);
  AddTrigger<triggers::Achieved>(schema, "Achieved")
      .Describe("The subject has unlocked this achievement, or any.")
      .Field("achievement", &triggers::Achieved::achievement)
      .Asset(Achievement::kKind);
}

}  // namespace tumbler

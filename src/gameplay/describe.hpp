#pragma once

// Each part of the module describes its own types, conditions, actions and triggers.

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::gameplay {

/// The most of anything that is counted, and the longest time in seconds.
inline constexpr int kMostCount = 1'000'000'000;
inline constexpr double kLongest = 1e9;

inline constexpr const char* kIsOwnText = "The subject's variable, and not the game's.";

/// First, since the others add to it.
void DescribeVocabulary(Schema& schema);

void DescribeConditions(Schema& schema);
void DescribeFlowActions(Schema& schema);
void DescribeWorldActions(Schema& schema);
void DescribeWeatherRules(Schema& schema);
void DescribeHealth(Schema& schema);
void DescribePlayers(Schema& schema);
void DescribeRules(Schema& schema);
void DescribeInventory(Schema& schema);
void DescribeLoot(Schema& schema);
void DescribeCrafting(Schema& schema);
void DescribeQuests(Schema& schema);
void DescribeAchievements(Schema& schema);
void DescribeInteraction(Schema& schema);
void DescribeDialogue(Schema& schema);
void DescribeCinematics(Schema& schema);

/// Describes a field that names an asset or a definition of some kind, and that a scene must give.
template <class T>
TypeBuilder<T> WithName(TypeBuilder<T> type, const std::string& key, std::string T::* member,
                        const char* kind) {
  return type.Field(key, member).Asset(kind).Validate([key, member](const T& value) {
    return (value.*member).empty() ? std::string("it must name its ").append(key) : std::string();
  });
}

template <class T>
void NoteOrigin(T& value, const std::string& origin) {
  value.origin = origin;
}

}  // namespace tumbler::detail::gameplay

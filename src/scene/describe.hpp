#pragma once

#include <memory>

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// Registers the module's types. If `tweenTargets` is not null, scenes' tweens are checked against it.
void DescribeSceneTypes(Schema& schema, const Schema* tweenTargets);

/// A schema of this module's types, for a system that was given none.
[[nodiscard]] std::shared_ptr<const Schema> MakeSceneSchema();

}  // namespace tumbler::detail

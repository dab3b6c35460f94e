#pragma once

#include "rig.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler::detail {

/// Sets `Parent::local` for the moving nodes of posed models, and for every BoneAttachment.
void PlaceFollowers(World& world, RigCache& rigs, ErrorLog& errors);

/// Where an attachment belongs within its parent. Throws Error if it has no model for a parent, or no such
/// bone.
[[nodiscard]] Transform PlaceAttachment(const World& world, RigCache& rigs, EntityID entity,
                                        const BoneAttachment& attachment);

/// The entity's Transform, or the origin if it has none.
[[nodiscard]] BonePose GetFrame(const World& world, EntityID entity);

}  // namespace tumbler::detail

#pragma once

#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/render/render_view.hpp>

namespace tumbler::detail {

/// Null if the camera of this view can be used.
[[nodiscard]] const char* FindFlatFault(const World& world, EntityID entity, const Camera2D& camera);

/// Makes a flat view of one that has its entity, pose, corner and size. `seconds` times the shake.
void FlattenView(const World& world, const Camera2D& camera, double seconds, RenderView& view);

}  // namespace tumbler::detail

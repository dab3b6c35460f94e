#pragma once

namespace tumbler {

/// Marks an entity, usually a player, that areas load around and that the world's origin stays near.
/// It needs a Transform. The focus is simulated, unlike a camera, so every peer and replay agrees on it.
struct FocusComponent {};

}  // namespace tumbler

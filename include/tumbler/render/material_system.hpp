#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include <tumbler/render/texture_system.hpp>

namespace tumbler {

class World;

namespace detail {
struct MaterialBinding;
class Shader;
}  // namespace detail

/// SPIR-V, as the CMake function tumbler_shaders embeds it.
using ShaderCode = std::span<const std::uint32_t>;

/// Makes each Material ready to draw, once for all the meshes that share it. It looks at the material every
/// frame, so an edit shows at once. One that is unknown, or names a map or shader that cannot be used, is
/// reported once and drawn as magenta checks.
class MaterialSystem {
 public:
  /// A GraphicsEngine makes its own.
  MaterialSystem(std::shared_ptr<detail::Device> device, TextureSystem& textures);
  MaterialSystem(const MaterialSystem&) = delete;
  MaterialSystem& operator=(const MaterialSystem&) = delete;
  ~MaterialSystem();

  /// Adds or replaces a fragment shader that includes material.glsl, for materials to name as their `shader`.
  /// Throws Error if the code is not SPIR-V.
  void AddShader(const std::string& name, ShaderCode code);

  /// Whether the material with this index was last drawn as the placeholder.
  [[nodiscard]] bool IsBroken(int index) const;

 private:
  friend class GraphicsEngine;
  friend class RenderSystem;
  struct Entry;

  void StartFrame() { ++m_frame; }
  const detail::MaterialBinding& Prepare(const World& world, const AssetLibrary& library, int index);
  bool Bind(Entry& entry, const AssetLibrary& library, int index);

  std::shared_ptr<detail::Device> m_device;
  TextureSystem* m_textures;
  std::map<int, std::unique_ptr<Entry>> m_entries;
  std::map<std::string, std::unique_ptr<detail::Shader>> m_shaders;
  std::uint64_t m_frame = 0;
};

}  // namespace tumbler

#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/render/debug_lines.hpp>
#include <tumbler/render/material_system.hpp>
#include <tumbler/render/texture_system.hpp>
#include <tumbler/ui/draw_list.hpp>

namespace tumbler {

class IRenderPass;
class GameWindow;

namespace detail {
struct RenderFrame;
}

struct GraphicsOptions {
  GameWindow* window = nullptr;  ///< It must outlive the engine. With none, frames go only to a texture.
  glm::uvec2 size{1280, 720};    ///< Without a window.
  int samples = 4;               ///< For anti-aliasing: 1, 2, 4 or 8 a pixel, or fewer if the GPU cannot.
  bool validates = false;        ///< Turns on Vulkan's validation layers, if they are installed.
};

/// When a pass draws. The first three come once for each view that is not flat.
enum class RenderStage {
  Opaque,       ///< Into the scene, after its terrain, opaque meshes and sky.
  Transparent,  ///< Into the scene, after all the rest of it.
  PostProcess,  ///< From the picture so far into another, in linear light.
  Overlay,      ///< Over the finished picture of all views, in sRGB.
};

/// What the last frame took.
struct FrameStats {
  struct Pass {
    std::string_view name;
    std::size_t drawCalls = 0;
  };

  std::vector<Pass> passes{};  ///< Those that drew. Each shadow map is one.
  std::size_t uploadedInstances = 0;
  std::size_t visibleLights = 0;   ///< Summed over the views.
  std::size_t drawnParticles = 0;  ///< The same. Rain and snow do not count.
  std::size_t drawnSprites = 0;    ///< The same, in quads.
  std::size_t drawnTiles = 0;      ///< The same.
  double cpuSeconds = 0.0;         ///< Until the frame was ready to hand to the GPU.

  [[nodiscard]] std::size_t GetDrawCalls() const;
};

/// The GPU, and the passes that draw on it. A RenderSystem gives it a world to draw. It belongs to one
/// thread.
class GraphicsEngine {
 public:
  /// Throws Error, saying what to install, if there is no Vulkan device.
  explicit GraphicsEngine(const GraphicsOptions& options = {});
  GraphicsEngine(const GraphicsEngine&) = delete;
  GraphicsEngine& operator=(const GraphicsEngine&) = delete;
  ~GraphicsEngine();

  [[nodiscard]] std::string GetDeviceName() const;
  /// Called once for each distinct problem with what is drawn, in place of printing it to stderr.
  void SetErrorHandler(std::function<void(const std::string& message)> handler);

  /// In pixels. With a window, it is the window's.
  [[nodiscard]] glm::uvec2 GetSize() const;
  /// Without a window. Throws Error unless both sides are from 1 to Image::kMaxSide.
  void SetSize(glm::uvec2 size);
  /// The window's scale, or 1.
  [[nodiscard]] float GetScale() const;

  TextureSystem& GetTextures();
  MaterialSystem& GetMaterials();
  FontSystem& GetFonts();
  // These are drawn by the next frame, and then emptied. The overlay is in pixels from the top left.
  DrawList& GetOverlay();
  DebugLines& GetDebugLines();

  /// Multiplies the finished picture, overlay included, in linear light. The identity costs nothing.
  void SetColorFilter(const glm::mat3& filter);

  /// Runs a fragment shader that includes post_effect.glsl over each view, before tone mapping. It is given
  /// what `parameters` returns for each frame. Throws Error if the code is not SPIR-V.
  void AddPostEffect(std::string name, ShaderCode code, std::function<glm::vec4()> parameters = {});
  /// It runs after the stage's other passes. IRenderPass is in native.hpp.
  void AddPass(RenderStage stage, std::unique_ptr<IRenderPass> pass);
  /// Removes the first pass or effect of that name that was added. False if there is none.
  bool RemovePass(std::string_view name);

  [[nodiscard]] const FrameStats& GetStats() const;

  // These wait for the GPU.

  void Finish();
  /// The last frame, as sRGB. Throws Error if none has been drawn.
  [[nodiscard]] Image ReadPixels();
  /// How many triangles of terrain and opaque meshes passed culling for the last view drawn.
  [[nodiscard]] std::size_t CountTriangles();

 private:
  friend class RenderSystem;
  struct State;

  [[nodiscard]] const std::shared_ptr<detail::Device>& GetDevice() const;
  /// `fill` brings the world's side of the frame up to date.
  void DrawFrame(const std::function<detail::RenderFrame()>& fill);

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler

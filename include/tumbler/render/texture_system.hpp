#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <glm/vec2.hpp>

#include <tumbler/assets/image.hpp>

struct SDL_GPUTexture;

namespace tumbler {

namespace detail {
class Device;
}

/// Good for as long as its TextureSystem, whether or not the texture is on the GPU.
enum class TextureID : std::uint32_t {};

enum class TextureState { Unloaded, Loading, Ready, Failed };

/// Keeps images on the GPU, with mip levels, within a budget. To make room it evicts those that have gone
/// unused the longest, and reads them again when they are next wanted. If one frame's textures do not fit,
/// the later ones lose their finest levels until there is room. A last level is kept even if it passes the
/// budget.
class TextureSystem {
 public:
  static constexpr std::size_t kDefaultBudget = std::size_t{512} << 20;

  /// Starts a job on another thread, as JobSystem::Submit does.
  using JobStarter = std::function<void(std::function<void()> job)>;

  /// A GraphicsEngine makes its own.
  explicit TextureSystem(std::shared_ptr<detail::Device> device);
  TextureSystem(const TextureSystem&) = delete;
  TextureSystem& operator=(const TextureSystem&) = delete;
  ~TextureSystem();

  /// Starts to read a file, or one of a model's images, unless it is there already. A failure is reported to
  /// the engine's error handler, once.
  TextureID Load(const AssetLibrary& library, const std::string& name, ColorSpace space = ColorSpace::Srgb);
  /// The same for the cube that MakeCubeImage makes of the files.
  TextureID LoadCube(const AssetLibrary& library, std::span<const std::string> names);
  /// From now on, `name` stands for this image and not for a file. Throws Error if it fails Image::Verify.
  void Add(const std::string& name, Image image);

  [[nodiscard]] TextureState GetState(TextureID texture) const;
  [[nodiscard]] Image::Kind GetKind(TextureID texture) const;
  /// Of its image, in pixels, once it has been ready.
  [[nodiscard]] glm::uvec2 GetSize(TextureID texture) const;
  /// Rises each time that the texture is uploaded.
  [[nodiscard]] std::uint32_t GetRevision(TextureID texture) const;
  /// Counts as a use, and starts to read it if it was evicted. Null unless it is ready. Good for this frame.
  SDL_GPUTexture* Use(TextureID texture);

  /// A pinned texture is never evicted.
  void SetPinned(TextureID texture, bool isPinned);
  void SetBudget(std::size_t bytes);
  [[nodiscard]] std::size_t GetResidentBytes() const;

  /// With one, files are decoded in the background. Without, Load returns when the texture is ready.
  void SetJobStarter(JobStarter starter);
  /// Waits for what is being decoded, and uploads it.
  void FinishLoading();
  /// Reads again each file that has changed on disk. If that fails, it is reported and the old texture stays.
  void ReloadChanged();

 private:
  friend class GraphicsEngine;
  class Cache;

  /// Uploads what has been decoded.
  void StartFrame();

  std::unique_ptr<Cache> m_cache;
};

}  // namespace tumbler

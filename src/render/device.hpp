#pragma once

#include <SDL3/SDL_gpu.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/assets/image.hpp>
#include <tumbler/ecs/error.hpp>

#include "video.hpp"

namespace tumbler::detail {

/// Each object keeps the device alive, so that an engine and its systems may die in any order.
struct Releaser {
  std::shared_ptr<SDL_GPUDevice> device;

  void operator()(SDL_GPUBuffer* object) const { SDL_ReleaseGPUBuffer(device.get(), object); }
  void operator()(SDL_GPUComputePipeline* object) const {
    SDL_ReleaseGPUComputePipeline(device.get(), object);
  }
  void operator()(SDL_GPUFence* object) const { SDL_ReleaseGPUFence(device.get(), object); }
  void operator()(SDL_GPUGraphicsPipeline* object) const {
    SDL_ReleaseGPUGraphicsPipeline(device.get(), object);
  }
  void operator()(SDL_GPUSampler* object) const { SDL_ReleaseGPUSampler(device.get(), object); }
  void operator()(SDL_GPUShader* object) const { SDL_ReleaseGPUShader(device.get(), object); }
  void operator()(SDL_GPUTexture* object) const { SDL_ReleaseGPUTexture(device.get(), object); }
  void operator()(SDL_GPUTransferBuffer* object) const { SDL_ReleaseGPUTransferBuffer(device.get(), object); }
};

template <class T>
using Owned = std::unique_ptr<T, Releaser>;

using CopyPass = std::unique_ptr<SDL_GPUCopyPass, decltype(&SDL_EndGPUCopyPass)>;
using RenderPass = std::unique_ptr<SDL_GPURenderPass, decltype(&SDL_EndGPURenderPass)>;

inline constexpr SDL_GPUTextureFormat kHdrFormat = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT;
inline constexpr SDL_GPUTextureFormat kOutputFormat = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM;
inline constexpr SDL_GPUTextureFormat kDepthFormat = SDL_GPU_TEXTUREFORMAT_D32_FLOAT;

enum class Sampling { Smooth, Sharp, Plain, Shadow };

/// The GPU, the commands being recorded for it, and the problems that have been reported.
class Device {
 public:
  explicit Device(bool validates);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] SDL_GPUDevice* Get() const { return m_device.get(); }
  [[nodiscard]] std::string GetName() const;

  /// Throws Error, naming `what`, if SDL gave null.
  template <class T>
  Owned<T> Own(T* object, std::string_view what) const {
    if (object == nullptr) FailWithSdl(std::string("the GPU could not make ").append(what));
    return Owned<T>(object, Releaser{m_device});
  }

  /// Starts a command buffer if none is open.
  SDL_GPUCommandBuffer* GetCommands();
  /// Sends off the open command buffer, if there is one.
  void Submit();
  /// Waits until what was last submitted is done.
  void Wait();
  [[nodiscard]] CopyPass BeginCopy() { return {SDL_BeginGPUCopyPass(GetCommands()), SDL_EndGPUCopyPass}; }
  /// Either may be null.
  [[nodiscard]] RenderPass BeginRender(const SDL_GPUColorTargetInfo* color,
                                       const SDL_GPUDepthStencilTargetInfo* depth = nullptr);

  /// One that can be drawn into, and sampled if it has one sample.
  [[nodiscard]] Owned<SDL_GPUTexture> MakeTarget(glm::uvec2 size, SDL_GPUTextureFormat format,
                                                 SDL_GPUSampleCount samples = SDL_GPU_SAMPLECOUNT_1) const;
  /// Uploads at once, so it may be called inside a pass. Throws Error if the GPU lacks the format.
  [[nodiscard]] Owned<SDL_GPUTexture> MakeTexture(const Image& image, ColorSpace space,
                                                  std::size_t firstLevel = 0) const;
  [[nodiscard]] Owned<SDL_GPUTransferBuffer> MakeTransfer(SDL_GPUTransferBufferUsage usage,
                                                          std::size_t bytes) const;
  /// Gives `fill` the buffer's memory. Commands recorded earlier keep what it held before.
  void Map(SDL_GPUTransferBuffer* buffer, const std::function<void(std::uint8_t*)>& fill) const;
  /// Has `copy` fill a transfer buffer, and waits for its bytes.
  [[nodiscard]] std::vector<std::uint8_t> Download(
      std::size_t bytes, const std::function<void(SDL_GPUCopyPass*, SDL_GPUTransferBuffer*)>& copy);

  SDL_GPUSampler* GetSampler(Sampling sampling,
                             SDL_GPUSamplerAddressMode wrap = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE);
  /// One white texel, for a map that is not there.
  SDL_GPUTexture* GetWhite(Image::Kind kind);

  void SetErrorHandler(std::function<void(const std::string&)> handler) {
    m_errorHandler = std::move(handler);
  }
  /// Passes on a message that has not been passed on before.
  void Report(const std::string& message);
  /// Reports any Error that `work` throws.
  template <class Work>
  void Try(Work work) {
    try {
      work();
    } catch (const Error& error) {
      Report(error.what());
    }
  }
  /// Lets the message be reported again.
  void Forgive(const std::string& message) { m_reported.erase(message); }

 private:
  std::shared_ptr<SDL_GPUDevice> m_device;
  SDL_GPUCommandBuffer* m_commands = nullptr;
  Owned<SDL_GPUFence> m_lastSubmitted;
  std::map<std::pair<Sampling, SDL_GPUSamplerAddressMode>, Owned<SDL_GPUSampler>> m_samplers;
  std::map<Image::Kind, Owned<SDL_GPUTexture>> m_whites;
  std::function<void(const std::string&)> m_errorHandler;
  std::set<std::string> m_reported;
};

/// For the counts that SDL takes.
inline std::uint32_t ToU32(std::size_t count) { return static_cast<std::uint32_t>(count); }

void SetViewport(SDL_GPURenderPass* pass, glm::uvec2 corner, glm::uvec2 size);

}  // namespace tumbler::detail

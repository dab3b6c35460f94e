#include "device.hpp"

#include <SDL3/SDL_log.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace tumbler::detail {
namespace {

SDL_GPUTextureFormat GetGpuFormat(Image::Format format, ColorSpace space) {
  // In the order of Image::Format: as sRGB where there is such a form, and as linear.
  constexpr SDL_GPUTextureFormat kFormats[][2] = {
      {SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM_SRGB, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM},
      {kHdrFormat, kHdrFormat},
      {SDL_GPU_TEXTUREFORMAT_R8_UNORM, SDL_GPU_TEXTUREFORMAT_R8_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC1_RGBA_UNORM_SRGB, SDL_GPU_TEXTUREFORMAT_BC1_RGBA_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC2_RGBA_UNORM_SRGB, SDL_GPU_TEXTUREFORMAT_BC2_RGBA_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM_SRGB, SDL_GPU_TEXTUREFORMAT_BC3_RGBA_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC4_R_UNORM, SDL_GPU_TEXTUREFORMAT_BC4_R_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC5_RG_UNORM, SDL_GPU_TEXTUREFORMAT_BC5_RG_UNORM},
      {SDL_GPU_TEXTUREFORMAT_BC6H_RGB_UFLOAT, SDL_GPU_TEXTUREFORMAT_BC6H_RGB_UFLOAT},
      {SDL_GPU_TEXTUREFORMAT_BC7_RGBA_UNORM_SRGB, SDL_GPU_TEXTUREFORMAT_BC7_RGBA_UNORM}};
  return kFormats[static_cast<std::size_t>(format)][space == ColorSpace::Srgb ? 0 : 1];
}

SDL_GPUTextureType GetGpuType(Image::Kind kind) {
  constexpr SDL_GPUTextureType kTypes[] = {SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTURETYPE_CUBE,
                                           SDL_GPU_TEXTURETYPE_2D_ARRAY, SDL_GPU_TEXTURETYPE_3D};
  return kTypes[static_cast<std::size_t>(kind)];
}

SDL_GPUCommandBuffer* StartCommands(SDL_GPUDevice* device) {
  SDL_GPUCommandBuffer* commands = SDL_AcquireGPUCommandBuffer(device);
  if (commands == nullptr) FailWithSdl("the GPU takes no more commands");
  return commands;
}

}  // namespace

Device::Device(bool validates) {
  auto video = std::make_shared<Video>(Video::Need::Nothing);
  // Or SDL would remark that the driver has no surfaces for offscreen windows, which are not used.
  const SDL_LogPriority priority = SDL_GetLogPriority(SDL_LOG_CATEGORY_APPLICATION);
  SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, SDL_LOG_PRIORITY_WARN);
  SDL_GPUDevice* device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, validates, "vulkan");
  SDL_SetLogPriority(SDL_LOG_CATEGORY_APPLICATION, priority);
  if (device == nullptr) {
    Fail(
        {"there is no Vulkan device to draw with. Install your GPU's Vulkan driver, or Mesa's, which can "
         "also "
         "draw in software: on Debian, libvulkan1 and mesa-vulkan-drivers"});
  }
  m_device.reset(device, [video](SDL_GPUDevice* old) { SDL_DestroyGPUDevice(old); });
}

Device::~Device() {
  if (m_commands != nullptr) SDL_SubmitGPUCommandBuffer(m_commands);
  SDL_WaitForGPUIdle(Get());
}

std::string Device::GetName() const {
  return SDL_GetStringProperty(SDL_GetGPUDeviceProperties(Get()), SDL_PROP_GPU_DEVICE_NAME_STRING, "");
}

SDL_GPUCommandBuffer* Device::GetCommands() {
  if (m_commands == nullptr) m_commands = StartCommands(Get());
  return m_commands;
}

void Device::Submit() {
  if (m_commands == nullptr) return;
  m_lastSubmitted =
      Own(SDL_SubmitGPUCommandBufferAndAcquireFence(std::exchange(m_commands, nullptr)), "a frame");
}

void Device::Wait() {
  SDL_GPUFence* fence = m_lastSubmitted.get();
  if (fence != nullptr && !SDL_WaitForGPUFences(Get(), true, &fence, 1)) FailWithSdl("the GPU has stopped");
  m_lastSubmitted.reset();
}

RenderPass Device::BeginRender(const SDL_GPUColorTargetInfo* color,
                               const SDL_GPUDepthStencilTargetInfo* depth) {
  return {SDL_BeginGPURenderPass(GetCommands(), color, color != nullptr ? 1 : 0, depth),
          SDL_EndGPURenderPass};
}

Owned<SDL_GPUTexture> Device::MakeTarget(glm::uvec2 size, SDL_GPUTextureFormat format,
                                         SDL_GPUSampleCount samples) const {
  SDL_GPUTextureUsageFlags usage =
      format == kDepthFormat ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
  if (samples == SDL_GPU_SAMPLECOUNT_1) usage |= SDL_GPU_TEXTUREUSAGE_SAMPLER;
  const SDL_GPUTextureCreateInfo info{SDL_GPU_TEXTURETYPE_2D, format, usage, size.x, size.y, 1, 1, samples};
  return Own(SDL_CreateGPUTexture(Get(), &info), "a picture of that size");
}

Owned<SDL_GPUTexture> Device::MakeTexture(const Image& image, ColorSpace space,
                                          std::size_t firstLevel) const {
  const std::span levels = std::span(image.levels).subspan(firstLevel);
  const SDL_GPUTextureCreateInfo info{GetGpuType(image.kind),       GetGpuFormat(image.format, space),
                                      SDL_GPU_TEXTUREUSAGE_SAMPLER, image.GetWidth(firstLevel),
                                      image.GetHeight(firstLevel),  image.GetDepth(firstLevel),
                                      ToU32(levels.size())};
  if (!SDL_GPUTextureSupportsFormat(Get(), info.format, info.type, info.usage))
    Fail({"this GPU cannot read its format"});
  Owned<SDL_GPUTexture> texture = Own(SDL_CreateGPUTexture(Get(), &info), "a texture");

  std::size_t bytes = 0;
  for (const auto& level : levels) bytes += level.size();
  const Owned<SDL_GPUTransferBuffer> transfer = MakeTransfer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, bytes);
  Map(transfer.get(), [&](std::uint8_t* to) {
    for (const auto& level : levels) to = std::ranges::copy(level, to).out;
  });

  SDL_GPUCommandBuffer* commands = StartCommands(Get());
  SDL_GPUCopyPass* pass = SDL_BeginGPUCopyPass(commands);
  SDL_GPUTextureTransferInfo from{transfer.get()};
  const bool isVolume = image.kind == Image::Kind::Volume;
  for (std::size_t level = firstLevel; level < image.levels.size(); ++level) {
    SDL_GPUTextureRegion to{.texture = texture.get(),
                            .mip_level = ToU32(level - firstLevel),
                            .w = image.GetWidth(level),
                            .h = image.GetHeight(level),
                            .d = isVolume ? image.GetDepth(level) : 1};
    for (; to.layer < (isVolume ? 1 : image.depth); ++to.layer) {
      SDL_UploadToGPUTexture(pass, &from, &to, false);
      from.offset += ToU32(image.GetLayerBytes(level) * to.d);
    }
  }
  SDL_EndGPUCopyPass(pass);
  if (!SDL_SubmitGPUCommandBuffer(commands)) FailWithSdl("the GPU could not take a texture");
  return texture;
}

Owned<SDL_GPUTransferBuffer> Device::MakeTransfer(SDL_GPUTransferBufferUsage usage, std::size_t bytes) const {
  if (bytes > INT32_MAX) Fail({"the GPU cannot take over 2 GiB at once"});
  const SDL_GPUTransferBufferCreateInfo info{usage, ToU32(bytes)};
  return Own(SDL_CreateGPUTransferBuffer(Get(), &info), "a transfer buffer");
}

void Device::Map(SDL_GPUTransferBuffer* buffer, const std::function<void(std::uint8_t*)>& fill) const {
  void* memory = SDL_MapGPUTransferBuffer(Get(), buffer, true);
  if (memory == nullptr) FailWithSdl("the GPU could not map a buffer");
  fill(static_cast<std::uint8_t*>(memory));
  SDL_UnmapGPUTransferBuffer(Get(), buffer);
}

std::vector<std::uint8_t> Device::Download(
    std::size_t bytes, const std::function<void(SDL_GPUCopyPass*, SDL_GPUTransferBuffer*)>& copy) {
  const Owned<SDL_GPUTransferBuffer> transfer = MakeTransfer(SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, bytes);
  copy(BeginCopy().get(), transfer.get());
  Submit();
  SDL_WaitForGPUIdle(Get());
  std::vector<std::uint8_t> result;
  Map(transfer.get(), [&](const std::uint8_t* from) { result.assign(from, from + bytes); });
  return result;
}

SDL_GPUSampler* Device::GetSampler(Sampling sampling, SDL_GPUSamplerAddressMode wrap) {
  Owned<SDL_GPUSampler>& sampler = m_samplers[{sampling, wrap}];
  if (sampler != nullptr) return sampler.get();
  // Mesa's software driver can take minutes over the anisotropic filter of one sliver of a triangle.
  const SDL_GPUSamplerCreateInfo info{
      .min_filter = SDL_GPU_FILTER_LINEAR,
      .mag_filter = sampling == Sampling::Sharp ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR,
      .mipmap_mode =
          sampling == Sampling::Shadow ? SDL_GPU_SAMPLERMIPMAPMODE_NEAREST : SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
      .address_mode_u = wrap,
      .address_mode_v = wrap,
      .address_mode_w = wrap,
      .max_anisotropy = 8.0f,
      .compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
      .max_lod = 1000.0f,
      .enable_anisotropy = sampling == Sampling::Smooth && !GetName().starts_with("llvmpipe"),
      .enable_compare = sampling == Sampling::Shadow};
  sampler = Own(SDL_CreateGPUSampler(Get(), &info), "a sampler");
  return sampler.get();
}

SDL_GPUTexture* Device::GetWhite(Image::Kind kind) {
  Owned<SDL_GPUTexture>& white = m_whites[kind];
  if (white != nullptr) return white.get();
  Image image{.width = 1, .height = 1, .kind = kind, .depth = kind == Image::Kind::Cube ? 6U : 1U};
  image.levels.emplace_back(std::size_t{4} * image.depth, std::uint8_t{255});
  white = MakeTexture(image, ColorSpace::Linear);
  return white.get();
}

void Device::Report(const std::string& message) {
  if (!m_reported.insert(message).second) return;
  if (m_errorHandler) return m_errorHandler(message);
  std::fprintf(stderr, "%s\n", message.c_str());
}

void SetViewport(SDL_GPURenderPass* pass, glm::uvec2 corner, glm::uvec2 size) {
  const glm::vec2 from(corner);
  const glm::vec2 extent(size);
  const SDL_GPUViewport viewport{from.x, from.y, extent.x, extent.y, 0.0f, 1.0f};
  SDL_SetGPUViewport(pass, &viewport);
}

}  // namespace tumbler::detail

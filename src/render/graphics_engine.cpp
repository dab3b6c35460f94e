#include <tumbler/render/graphics_engine.hpp>

#include <chrono>
#include <cstring>

#include <tumbler/ecs/detail/on_exit.hpp>
#include <tumbler/ecs/error.hpp>
#include <tumbler/render/game_window.hpp>

#include "pass_runner.hpp"

namespace tumbler {

using detail::Fail;

struct GraphicsEngine::State {
  explicit State(const GraphicsOptions& options)
      : window(options.window),
        device(std::make_shared<detail::Device>(options.validates)),
        passes(*device, stats, {fonts, lines, overlay, textures}, options.samples) {}

  void ClaimWindow() const {
    if (!SDL_ClaimWindowForGPUDevice(device->Get(), window->GetNative()))
      detail::FailWithSdl("the GPU cannot draw in the window");
    if (window->WaitsForDisplay()) return;
    for (const auto mode : {SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_IMMEDIATE}) {
      if (SDL_WindowSupportsGPUPresentMode(device->Get(), window->GetNative(), mode) &&
          SDL_SetGPUSwapchainParameters(device->Get(), window->GetNative(), SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
                                        mode))
        return;
    }
  }

  void Present() const {
    SDL_GPUBlitInfo blit{.source = {.texture = output.get(), .w = outputSize.x, .h = outputSize.y},
                         .load_op = SDL_GPU_LOADOP_DONT_CARE};
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(device->GetCommands(), window->GetNative(),
                                               &blit.destination.texture, &blit.destination.w,
                                               &blit.destination.h))
      detail::FailWithSdl("the window cannot be drawn");
    if (blit.destination.texture != nullptr) SDL_BlitGPUTexture(device->GetCommands(), &blit);
  }

  GameWindow* window;
  std::shared_ptr<detail::Device> device;
  TextureSystem textures{device};
  MaterialSystem materials{device, textures};
  FontSystem fonts;
  DebugLines lines;
  DrawList overlay;
  FrameStats stats;
  detail::PassRunner passes;
  glm::uvec2 size{1};
  detail::Owned<SDL_GPUTexture> output;
  glm::uvec2 outputSize{0};
};

std::size_t FrameStats::GetDrawCalls() const {
  std::size_t calls = 0;
  for (const Pass& pass : passes) calls += pass.drawCalls;
  return calls;
}

GraphicsEngine::GraphicsEngine(const GraphicsOptions& options) : m_state(std::make_unique<State>(options)) {
  options.window != nullptr ? m_state->ClaimWindow() : SetSize(options.size);
}

GraphicsEngine::~GraphicsEngine() {
  if (m_state->window != nullptr)
    SDL_ReleaseWindowFromGPUDevice(m_state->device->Get(), m_state->window->GetNative());
}

std::string GraphicsEngine::GetDeviceName() const { return m_state->device->GetName(); }

void GraphicsEngine::SetErrorHandler(std::function<void(const std::string&)> handler) {
  m_state->device->SetErrorHandler(std::move(handler));
}

glm::uvec2 GraphicsEngine::GetSize() const {
  return m_state->window != nullptr ? glm::clamp(m_state->window->GetPixelSize(), 1U, Image::kMaxSide)
                                    : m_state->size;
}

void GraphicsEngine::SetSize(glm::uvec2 size) {
  if (size != glm::clamp(size, 1U, Image::kMaxSide)) {
    Fail({"GraphicsEngine: each side of the picture must be from 1 to ", std::to_string(Image::kMaxSide),
          ", not ", std::to_string(size.x), " by ", std::to_string(size.y)});
  }
  m_state->size = size;
}

float GraphicsEngine::GetScale() const {
  return m_state->window != nullptr ? m_state->window->GetScale() : 1.0f;
}

TextureSystem& GraphicsEngine::GetTextures() { return m_state->textures; }

MaterialSystem& GraphicsEngine::GetMaterials() { return m_state->materials; }

FontSystem& GraphicsEngine::GetFonts() { return m_state->fonts; }

DrawList& GraphicsEngine::GetOverlay() { return m_state->overlay; }

DebugLines& GraphicsEngine::GetDebugLines() { return m_state->lines; }

void GraphicsEngine::SetColorFilter(const glm::mat3& filter) { m_state->passes.SetColorFilter(filter); }

void GraphicsEngine::AddPostEffect(std::string name, ShaderCode code, std::function<glm::vec4()> parameters) {
  AddPass(RenderStage::PostProcess, detail::MakePostEffect(m_state->passes.GetResources(), std::move(name),
                                                           code, std::move(parameters)));
}

void GraphicsEngine::AddPass(RenderStage stage, std::unique_ptr<IRenderPass> pass) {
  if (pass == nullptr) Fail({"AddPass: the pass is null"});
  m_state->passes.Add(stage, std::move(pass));
}

bool GraphicsEngine::RemovePass(std::string_view name) { return m_state->passes.Remove(name); }

const FrameStats& GraphicsEngine::GetStats() const { return m_state->stats; }

void GraphicsEngine::Finish() { m_state->device->Wait(); }

Image GraphicsEngine::ReadPixels() {
  if (m_state->output == nullptr) Fail({"ReadPixels: no frame has been drawn"});
  Image image{m_state->outputSize.x, m_state->outputSize.y};
  const auto copy = [&](SDL_GPUCopyPass* pass, SDL_GPUTransferBuffer* buffer) {
    const SDL_GPUTextureRegion from{
        .texture = m_state->output.get(), .w = image.width, .h = image.height, .d = 1};
    const SDL_GPUTextureTransferInfo to{buffer};
    SDL_DownloadFromGPUTexture(pass, &from, &to);
  };
  image.levels.push_back(m_state->device->Download(image.GetLayerBytes(0), copy));
  return image;
}

std::size_t GraphicsEngine::CountTriangles() {
  const detail::PassResources& resources = m_state->passes.GetResources();
  std::vector<SDL_GPUIndexedIndirectDrawCommand> commands(resources.commandsPerFrustum);
  const std::size_t size = std::span(commands).size_bytes();
  if (size == 0) return resources.terrainTriangles;
  const auto copy = [&](SDL_GPUCopyPass* pass, SDL_GPUTransferBuffer* buffer) {
    const SDL_GPUBufferRegion from{resources.commands.Get(), 0, detail::ToU32(size)};
    const SDL_GPUTransferBufferLocation to{buffer, 0};
    SDL_DownloadFromGPUBuffer(pass, &from, &to);
  };
  std::memcpy(commands.data(), m_state->device->Download(size, copy).data(), size);
  std::size_t triangles = resources.terrainTriangles;
  for (const auto& command : commands)
    triangles += std::size_t{command.num_indices} / 3 * command.num_instances;
  return triangles;
}

const std::shared_ptr<detail::Device>& GraphicsEngine::GetDevice() const { return m_state->device; }

void GraphicsEngine::DrawFrame(const std::function<detail::RenderFrame()>& fill) {
  using Clock = std::chrono::steady_clock;
  State& state = *m_state;
  const Clock::time_point start = Clock::now();
  const detail::OnExit empty([&state] {
    state.lines.Clear();
    state.overlay.Clear();
  });
  state.textures.StartFrame();
  state.materials.StartFrame();
  detail::RenderFrame frame = fill();

  state.stats.passes.clear();
  state.stats.visibleLights = 0;
  state.stats.drawnParticles = 0;
  state.stats.drawnSprites = 0;
  state.stats.drawnTiles = 0;
  state.stats.uploadedInstances = frame.uploadedInstances;
  const bool isSeen = state.window == nullptr || !state.window->IsMinimized();
  if (isSeen && state.outputSize != GetSize()) {
    state.output = state.device->MakeTarget(GetSize(), detail::kOutputFormat);
    state.outputSize = GetSize();
  }
  if (isSeen) state.passes.Run(frame, state.output.get(), state.outputSize);

  state.stats.cpuSeconds = std::chrono::duration<double>(Clock::now() - start).count();

  // The CPU runs at most one frame ahead.
  state.device->Wait();
  if (isSeen && state.window != nullptr) state.Present();
  state.device->Submit();
}

}  // namespace tumbler

#include "passes.hpp"

namespace tumbler::detail {
namespace {

class PostEffect final : public IRenderPass {
 public:
  PostEffect(PassResources& resources, std::string name, ShaderCode code,
             std::function<glm::vec4()> parameters)
      : m_resources(resources),
        m_name(std::move(name)),
        m_shader(code, {1, 0, 2}),
        m_parameters(std::move(parameters)) {}

  [[nodiscard]] const char* GetName() const override { return m_name.c_str(); }

  std::size_t Draw(const RenderContext& context, SDL_GPURenderPass* pass) override {
    m_shader.Bind(m_resources.device, pass, TargetFormat::Of(context), {});
    SDL_BindGPUFragmentSamplers(pass, 0, &context.picture, 1);
    PushFragmentUniforms(context.commands, 0, m_resources.view);
    PushFragmentUniforms(context.commands, 1, m_parameters ? m_parameters() : glm::vec4(0.0f));
    DrawScreen(pass);
    return 1;
  }

 private:
  PassResources& m_resources;
  std::string m_name;
  Shader m_shader;
  std::function<glm::vec4()> m_parameters;
};

}  // namespace

PassPointer MakePostEffect(PassResources& resources, std::string name, ShaderCode code,
                           std::function<glm::vec4()> parameters) {
  return std::make_unique<PostEffect>(resources, std::move(name), code, std::move(parameters));
}

}  // namespace tumbler::detail

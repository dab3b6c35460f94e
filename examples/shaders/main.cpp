// A material shader and a pass of one's own.
//
//   own_shaders run examples/shaders/scene.json

#include <tumbler/cli.hpp>
#include <tumbler/render.hpp>

#include "shaders.hpp"

int main(int argc, char** argv) {
  return tumbler::Main(argc, argv, {}, [](tumbler::Game& /*game*/, tumbler::RenderSystem& render) {
    tumbler::GraphicsEngine& engine = render.GetEngine();
    engine.GetMaterials().AddShader("ripples", shaders::kRipplesFrag);
    engine.AddPostEffect("Vignette", shaders::kVignetteFrag, [] { return glm::vec4(0.8f); });
  });
}

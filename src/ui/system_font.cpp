#include <tumbler/assets/virtual_file_system.hpp>
#include <tumbler/ecs/error.hpp>
#include <tumbler/reflect/file.hpp>

#include "font.hpp"

namespace tumbler::detail {

std::string ReadSystemFont() {
  for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                           "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                           "/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/truetype/DejaVuSans.ttf",
                           "/System/Library/Fonts/Helvetica.ttc", "C:/Windows/Fonts/segoeui.ttf"}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored))
      return ReadFile(path, VirtualFileSystem::kMaxFileBytes);
  }
  Fail({"there is no default font; install DejaVu Sans (fonts-dejavu-core on Debian), or name a font file"});
}

}  // namespace tumbler::detail

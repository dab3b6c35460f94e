#pragma once

#include <string_view>

namespace tumbler::detail {

/// Throws Error with what failed and SDL's reason.
[[noreturn]] void FailWithSdl(std::string_view what);

/// Keeps SDL's video running, which the whole process shares.
class Video {
 public:
  enum class Need { Display, Nothing };

  /// Throws Error if there is no display and one is needed.
  explicit Video(Need need);
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video();
};

}  // namespace tumbler::detail

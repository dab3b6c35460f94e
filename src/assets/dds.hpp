#pragma once

#include <tumbler/assets/image.hpp>

namespace tumbler::detail {

inline constexpr std::string_view kDdsMagic = "DDS ";

[[nodiscard]] Image DecodeDds(std::string_view bytes);

/// Image::Verify, for an image that has no levels yet.
void VerifyShape(const Image& image);

}  // namespace tumbler::detail

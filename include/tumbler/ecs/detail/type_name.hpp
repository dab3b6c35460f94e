#pragma once

#include <cstdint>
#include <string_view>

namespace tumbler::detail {

template <class T>
constexpr const char* SignatureOf() {
#if defined(__GNUC__) || defined(__clang__)
  return __PRETTY_FUNCTION__;
#else
  return __FUNCSIG__;
#endif
}

/// Cuts the type out of SignatureOf's text, by where a known type sits in it.
constexpr std::string_view NameIn(std::string_view signature) {
  constexpr std::string_view kKnown = "double";
  constexpr std::string_view kSample = SignatureOf<double>();
  return signature.substr(kSample.find(kKnown), signature.size() - kSample.size() + kKnown.size());
}

/// FNV-1a.
constexpr std::uint64_t HashName(std::string_view name) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
  return hash ^ (hash >> 32);
}

/// Whether a name belongs to one source file, so that the same name elsewhere is another type.
inline bool IsFileLocalName(std::string_view name) {
  for (const char* sign :
       {"{anonymous}", "(anonymous ", "`anonymous", "<unnamed", "(unnamed ", "<lambda", "(lambda "}) {
    if (name.find(sign) != std::string_view::npos) return true;
  }
  return false;
}

}  // namespace tumbler::detail

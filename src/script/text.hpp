#pragma once

// AngelScript aligns its stack and objects to four bytes only, which is too little for a std::string, a
// pointer or a double. So a script's string is a pointer to one, and all three are moved by memcpy.

#include <cstring>
#include <string>
#include <utility>

namespace tumbler::detail::script {

template <class T>
[[nodiscard]] T LoadUnaligned(const void* at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof(T));
  return value;
}

template <class T>
void StoreUnaligned(void* at, const T& value) {
  std::memcpy(at, static_cast<const void*>(&value), sizeof(T));
}

/// The text of the script's string at an address.
[[nodiscard]] inline std::string& TextAt(const void* at) { return *LoadUnaligned<std::string*>(at); }

inline void ConstructText(void* at, std::string text) {
  StoreUnaligned(at, new std::string(std::move(text)));
}
inline void DestroyText(void* at) { delete &TextAt(at); }

}  // namespace tumbler::detail::script

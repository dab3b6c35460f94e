#pragma once

// AngelScript aligns its stack and objects to four bytes only, which is too little for a std::string, a
// pointer or a double. So a script's string is a pointer to one, and all three are moved by memcpy.

#include <cstring>
#include <string>
#include <utility>

#include <tumbler/ecs/error.hpp>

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

/// The text of the script's string at an address. Throws Error for a member that is yet to be constructed.
[[nodiscard]] inline std::string& TextAt(const void* at) {
  std::string* text = at != nullptr ? LoadUnaligned<std::string*>(at) : nullptr;
  if (text == nullptr) Fail({"a string is used before it has a value; declare it earlier"});
  return *text;
}

inline void ConstructText(void* at, std::string text) {
  StoreUnaligned(at, new std::string(std::move(text)));
}
inline void DestroyText(void* at) { delete LoadUnaligned<std::string*>(at); }

}  // namespace tumbler::detail::script

#include "packing.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {
namespace {

[[noreturn]] void FailAsTooLarge(std::size_t maxBytes) {
  Fail({"expands past the limit of ", std::to_string(maxBytes), " bytes"});
}

}  // namespace

std::string DecodeBase64Text(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::string_view kSkipped = " \t\r\n=";
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char letter : text) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) {
      if (kSkipped.find(letter) == std::string_view::npos) Fail({"is corrupt: it is not base64"});
      continue;
    }
    bits = (bits & 0xFF) << 6 | static_cast<std::uint32_t>(digit);
    count += 6;
    if (count >= 8) bytes.push_back(static_cast<char>(bits >> (count -= 8) & 0xFF));
  }
  return bytes;
}

std::string Inflate(std::string_view bytes, std::size_t maxBytes) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(std::min<std::size_t>(bytes.size(), std::numeric_limits<uInt>::max()));
  if (inflateInit2(&stream, kEitherHeader) != Z_OK) Fail({"cannot be unpacked"});
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);

  std::string out;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    constexpr std::size_t kFirstSize = 4096;
    out.resize(std::min(2 * out.size() + kFirstSize, maxBytes + 1));
    stream.next_out = reinterpret_cast<Bytef*>(out.data() + stream.total_out);
    stream.avail_out = static_cast<uInt>(out.size() - stream.total_out);
    status = inflate(&stream, Z_NO_FLUSH);
    if (stream.total_out > maxBytes) FailAsTooLarge(maxBytes);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      Fail({"is corrupt: ", stream.msg != nullptr ? stream.msg : "it cannot be unpacked"});
    if (status != Z_STREAM_END && stream.avail_out != 0) Fail({"is cut short"});
  }
  out.resize(stream.total_out);
  return out;
}

std::string UnpackZstd(std::string_view bytes, std::size_t maxBytes) {
  std::string out(maxBytes, '\0');
  const std::size_t size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) FailAsTooLarge(maxBytes);
  if (ZSTD_isError(size) != 0) Fail({"is corrupt: ", ZSTD_getErrorName(size)});
  out.resize(size);
  return out;
}

}  // namespace tumbler::detail

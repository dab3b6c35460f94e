#include <tumbler/assets/sprite_sheet.hpp>

#include <algorithm>
#include <charconv>
#include <span>

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/json_document.hpp"
#include "reflect/shared/location.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler {
namespace {

using detail::JsonNode;
using detail::JsonType;

class AsepriteReader {
 public:
  explicit AsepriteReader(const std::string& path) : m_path(path) {}

  SpriteSheet Read(const JsonNode& root) {
    const JsonNode& meta = Get(root, "meta");
    std::string image(Get(meta, "image").GetText());
    std::ranges::replace(image, '\\', '/');
    // Older versions write where the picture was on the artist's machine.
    if (image.starts_with('/') || image.find(':') != std::string::npos) image.erase(0, image.rfind('/') + 1);
    image = PathToUtf8((PathFromUtf8(m_path).parent_path() / PathFromUtf8(image)).lexically_normal());

    const JsonNode& frames = Get(root, "frames");
    for (const JsonNode& frame : frames) m_frames.emplace_back(ReadFrame(frame)).texturePath = image;
    if (m_frames.empty()) detail::FailAt(m_path, frames.line, "the sheet has no frames");

    SpriteSheet sheet;
    if (const JsonNode* tags = meta.Find("frameTags")) {
      for (const JsonNode& tag : *tags) sheet.clips.push_back(ReadTag(tag));
    }
    if (sheet.clips.empty()) sheet.clips.push_back({"default", m_frames});
    return sheet;
  }

 private:
  static constexpr std::size_t kMaxClipFrames = 1'000'000;

  [[nodiscard]] const JsonNode& Get(const JsonNode& object, std::string_view key) const {
    const JsonNode* member = object.type == JsonType::Object ? object.Find(key) : nullptr;
    if (member == nullptr)
      detail::FailAt(m_path, object.line, "a sprite sheet from Aseprite has " + detail::Quote(key) + " here");
    return *member;
  }

  [[nodiscard]] std::size_t GetWhole(const JsonNode& object, std::string_view key,
                                     std::size_t most = 1'000'000) const {
    const JsonNode& node = Get(object, key);
    const std::string_view text = node.GetText();
    std::size_t number = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size() || number > most) {
      detail::FailAt(m_path, node.line,
                     detail::Quote(key) + " must be a whole number from 0 to " + std::to_string(most) +
                         ", not " + node.Describe());
    }
    return number;
  }

  [[nodiscard]] SpriteAnimationFrame ReadFrame(const JsonNode& node) const {
    const JsonNode& rect = Get(node, "frame");
    SpriteAnimationFrame frame{
        {GetWhole(rect, "x"), GetWhole(rect, "y"), GetWhole(rect, "w"), GetWhole(rect, "h")}};
    if (node.Find("duration") != nullptr)
      frame.duration = static_cast<float>(std::max<std::size_t>(GetWhole(node, "duration"), 1)) / 1000.0f;
    if (const JsonNode* rotated = node.Find("rotated"); rotated != nullptr && rotated->GetText() == "true")
      detail::FailAt(m_path, rotated->line, "the frame is rotated; export the sheet without rotation");
    if (const JsonNode* trimmed = node.Find("trimmed"); trimmed != nullptr && trimmed->GetText() == "true") {
      const JsonNode& start = Get(node, "spriteSourceSize");
      const JsonNode& whole = Get(node, "sourceSize");
      frame.trim = {GetWhole(start, "x"), GetWhole(start, "y"), GetWhole(whole, "w"), GetWhole(whole, "h")};
    }
    return frame;
  }

  SpriteAnimationClip ReadTag(const JsonNode& tag) {
    const std::size_t last = GetWhole(tag, "to", m_frames.size() - 1);
    const std::size_t first = GetWhole(tag, "from", last);
    const std::size_t repeats = tag.Find("repeat") != nullptr ? GetWhole(tag, "repeat") : 0;
    const std::string_view way =
        tag.Find("direction") != nullptr ? Get(tag, "direction").GetText() : "forward";
    if (way != "forward" && way != "reverse" && way != "pingpong" && way != "pingpong_reverse")
      detail::FailAt(m_path, tag.line, "the direction cannot be " + detail::Quote(way));

    // There and back is two passes, which share the frame where they turn.
    const bool turns = way.starts_with("pingpong") && first != last;
    const std::size_t passes = repeats != 0 ? repeats : turns ? 2 : 1;
    m_clipFrames += passes * (last - first + 1);
    if (m_clipFrames > kMaxClipFrames)
      detail::FailAt(m_path, tag.line, "the tags expand past a million frames");
    SpriteAnimationClip clip{std::string(Get(tag, "name").GetText()), {}, repeats == 0};
    for (std::size_t pass = 0; pass < passes; ++pass) {
      const bool isBackward = way.ends_with("reverse") != (turns && pass % 2 == 1);
      for (std::size_t i = turns && pass != 0 ? 1 : 0; i <= last - first; ++i)
        clip.frames.push_back(m_frames[isBackward ? last - i : first + i]);
    }
    if (turns && clip.loop) clip.frames.pop_back();
    return clip;
  }

  const std::string& m_path;
  std::vector<SpriteAnimationFrame> m_frames;
  std::size_t m_clipFrames = 0;
};

}  // namespace

SpriteSheet ReadSpriteSheet(std::string_view bytes, const std::string& path) {
  const detail::JsonDocument document(std::string(bytes), path, SceneLimits{}, 0);
  return AsepriteReader(path).Read(document.GetRoot());
}

}  // namespace tumbler

#include <tumbler/render/texture_system.hpp>

#include <algorithm>
#include <deque>
#include <future>
#include <optional>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/file.hpp>

#include "device.hpp"
#include "reflect/shared/file_stamp.hpp"

namespace tumbler {

using detail::FileStamp;
using detail::GetFileStamp;

namespace {

struct TextureKey {
  std::vector<std::string> names;
  ColorSpace space = ColorSpace::Srgb;
  bool isCube = false;

  friend auto operator<=>(const TextureKey&, const TextureKey&) = default;
};

std::vector<FileStamp> StampFiles(const TextureKey& key) {
  std::vector<FileStamp> stamps;
  stamps.reserve(key.names.size());
  for (const std::string& name : key.names) stamps.push_back(GetFileStamp(PathFromUtf8(name)));
  return stamps;
}

/// From any thread. `added` has the image of each name that is not a file's, and null for the rest.
Image Decode(const AssetLibrary& library, const TextureKey& key,
             std::span<const std::shared_ptr<Image>> added) {
  std::vector<Image> sources;
  sources.reserve(added.size());
  for (std::size_t i = 0; i < added.size(); ++i)
    sources.push_back(added[i] != nullptr ? *added[i] : ReadImage(library, key.names[i]));
  try {
    Image image = key.isCube ? MakeCubeImage(sources) : std::move(sources[0]);
    AddMipLevels(image, key.space);
    return image;
  } catch (const Error& error) {
    detail::Fail({key.names.empty() ? "a cubemap" : key.names[0], ": ", error.what()});
  }
}

}  // namespace

class TextureSystem::Cache {
 public:
  struct Entry {
    TextureKey key;
    AssetLibrary library;
    std::vector<FileStamp> stamps{};  ///< From just before it was last read.
    std::future<Image> decoding{};
    detail::Owned<SDL_GPUTexture> texture{};
    Image::Kind kind = Image::Kind::Flat;
    glm::uvec2 size{0};
    std::size_t bytes = 0;
    std::size_t omittedBytes = 0;  ///< Of the levels for which there was no room.
    std::uint64_t lastUse = 0;
    std::uint32_t revision = 0;
    std::string failure{};
    bool isPinned = false;

    [[nodiscard]] TextureState GetState() const {
      if (texture != nullptr) return TextureState::Ready;
      if (decoding.valid()) return TextureState::Loading;
      return failure.empty() ? TextureState::Unloaded : TextureState::Failed;
    }
  };

  explicit Cache(std::shared_ptr<detail::Device> device) : m_device(std::move(device)) {}

  Entry& Get(TextureID id) {
    const auto index = static_cast<std::size_t>(id);
    if (index >= entries.size()) detail::Fail({"TextureSystem: there is no texture ", std::to_string(index)});
    return entries[index];
  }

  TextureID Load(const AssetLibrary& library, TextureKey key) {
    const auto [found, isNew] = m_ids.try_emplace(key, static_cast<TextureID>(entries.size()));
    if (isNew) entries.push_back({std::move(key), library});
    Use(Get(found->second));
    return found->second;
  }

  SDL_GPUTexture* Use(Entry& entry) {
    entry.lastUse = frame;
    if (entry.GetState() == TextureState::Unloaded) Read(entry);
    return entry.texture.get();
  }

  void Read(Entry& entry) {
    std::vector<std::shared_ptr<Image>> images;
    images.reserve(entry.key.names.size());
    for (const std::string& name : entry.key.names)
      images.push_back(added.contains(name) ? added[name] : nullptr);
    entry.stamps = StampFiles(entry.key);
    auto job = std::make_shared<std::packaged_task<Image()>>(
        [library = entry.library, key = entry.key, images] { return Decode(library, key, images); });
    entry.decoding = job->get_future();
    if (starter) return starter([job] { (*job)(); });
    (*job)();
    Finish(entry);
  }

  void Finish(Entry& entry) {
    try {
      Upload(entry, entry.decoding.get());
      m_device->Forgive(std::exchange(entry.failure, {}));
    } catch (const Error& error) {
      entry.failure = error.what();
      m_device->Report(entry.failure);
    }
  }

  /// Evicts what this frame has not used, until `wanted` more bytes fit or there is none of that left.
  void MakeRoom(std::size_t wanted) {
    while (resident + wanted > budget) {
      Entry* stalest = nullptr;
      for (Entry& entry : entries) {
        const bool canGo = entry.texture != nullptr && !entry.isPinned && !IsInUse(entry);
        if (canGo && (stalest == nullptr || entry.lastUse < stalest->lastUse)) stalest = &entry;
      }
      if (stalest == nullptr) return;
      Drop(*stalest);
    }
  }

  /// Reads again one texture in use whose finest levels were left out, if they now fit.
  void RegainDetail() {
    for (Entry& entry : entries) {
      if (entry.decoding.valid()) return;
      if (entry.omittedBytes == 0 || !IsInUse(entry) || !entry.failure.empty()) continue;
      MakeRoom(entry.omittedBytes);
      if (resident + entry.omittedBytes <= budget) return Read(entry);
    }
  }

  std::deque<Entry> entries;
  std::map<std::string, std::shared_ptr<Image>> added;
  JobStarter starter;
  std::size_t budget = kDefaultBudget;
  std::size_t resident = 0;
  std::uint64_t frame = 0;
  std::vector<detail::Owned<SDL_GPUTexture>> dropped;  ///< This frame's commands may yet name them.

 private:
  /// The last frame counts too, since this one may not have got to it yet.
  [[nodiscard]] bool IsInUse(const Entry& entry) const { return entry.lastUse + 1 >= frame; }

  void Drop(Entry& entry) {
    resident -= std::exchange(entry.bytes, 0);
    dropped.push_back(std::move(entry.texture));
  }

  /// The old texture goes only once the new one is there.
  void Upload(Entry& entry, const Image& image) {
    std::size_t whole = 0;
    for (const auto& level : image.levels) whole += level.size();
    MakeRoom(whole - std::min(whole, entry.bytes));
    std::size_t bytes = whole;
    std::size_t first = 0;
    while (resident - entry.bytes + bytes > budget && first + 1 < image.levels.size())
      bytes -= image.levels[first++].size();

    detail::Owned<SDL_GPUTexture> texture;
    try {
      texture = m_device->MakeTexture(image, entry.key.space, first);
    } catch (const Error& error) {
      detail::Fail({entry.key.names[0], ": ", error.what()});
    }
    Drop(entry);
    entry.texture = std::move(texture);
    entry.kind = image.kind;
    entry.size = {image.width, image.height};
    entry.bytes = bytes;
    entry.omittedBytes = whole - bytes;
    resident += bytes;
    ++entry.revision;
    if (first != 0 || resident > budget)
      m_device->Report("the textures in use pass their budget, so some are drawn with less detail");
  }

  std::shared_ptr<detail::Device> m_device;
  std::map<TextureKey, TextureID> m_ids;
};

TextureSystem::TextureSystem(std::shared_ptr<detail::Device> device)
    : m_cache(std::make_unique<Cache>(std::move(device))) {}

TextureSystem::~TextureSystem() = default;

TextureID TextureSystem::Load(const AssetLibrary& library, const std::string& name, ColorSpace space) {
  return m_cache->Load(library, {{name}, space});
}

TextureID TextureSystem::LoadCube(const AssetLibrary& library, std::span<const std::string> names) {
  return m_cache->Load(library, {{names.begin(), names.end()}, ColorSpace::Srgb, true});
}

void TextureSystem::Add(const std::string& name, Image image) {
  try {
    image.Verify();
  } catch (const Error& error) {
    detail::Fail({"TextureSystem::Add \"", name, "\": ", error.what()});
  }
  m_cache->added[name] = std::make_shared<Image>(std::move(image));
  for (Cache::Entry& entry : m_cache->entries) {
    if (entry.GetState() != TextureState::Unloaded && std::ranges::count(entry.key.names, name) != 0)
      m_cache->Read(entry);
  }
}

TextureState TextureSystem::GetState(TextureID texture) const { return m_cache->Get(texture).GetState(); }

Image::Kind TextureSystem::GetKind(TextureID texture) const { return m_cache->Get(texture).kind; }

glm::uvec2 TextureSystem::GetSize(TextureID texture) const { return m_cache->Get(texture).size; }

std::uint32_t TextureSystem::GetRevision(TextureID texture) const { return m_cache->Get(texture).revision; }

SDL_GPUTexture* TextureSystem::Use(TextureID texture) { return m_cache->Use(m_cache->Get(texture)); }

void TextureSystem::SetPinned(TextureID texture, bool isPinned) { m_cache->Get(texture).isPinned = isPinned; }

void TextureSystem::SetBudget(std::size_t bytes) {
  m_cache->budget = bytes;
  m_cache->MakeRoom(0);
}

std::size_t TextureSystem::GetResidentBytes() const { return m_cache->resident; }

void TextureSystem::SetJobStarter(JobStarter starter) { m_cache->starter = std::move(starter); }

void TextureSystem::FinishLoading() {
  for (Cache::Entry& entry : m_cache->entries) {
    if (entry.decoding.valid()) m_cache->Finish(entry);
  }
}

void TextureSystem::ReloadChanged() {
  for (Cache::Entry& entry : m_cache->entries) {
    if (entry.GetState() != TextureState::Unloaded && !entry.decoding.valid() &&
        entry.stamps != StampFiles(entry.key))
      m_cache->Read(entry);
  }
}

void TextureSystem::StartFrame() {
  ++m_cache->frame;
  for (Cache::Entry& entry : m_cache->entries) {
    if (entry.decoding.valid() &&
        entry.decoding.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
      m_cache->Finish(entry);
  }
  m_cache->MakeRoom(0);
  m_cache->RegainDetail();
  m_cache->dropped.clear();
}

}  // namespace tumbler

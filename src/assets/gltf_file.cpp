#include <algorithm>
#include <array>
#include <cstring>

#include <tumbler/reflect/file.hpp>

#include "gltf.hpp"

namespace tumbler::detail {
namespace {

/// Given to tinygltf as the model's folder, to tell its tries there from its tries in the working folder.
constexpr std::string_view kFolderMark = "<model>/";
constexpr std::string_view kBinaryMagic = "glTF";
constexpr std::size_t kBinaryHeaderBytes = 20;
constexpr int kMaxNesting = 128;

/// A file that requires any other would look wrong or have no triangles.
constexpr std::array<std::string_view, 5> kHarmlessExtensions = {
    "KHR_materials_unlit", "KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual",
    "KHR_materials_emissive_strength"};

struct Neighbours {
  std::filesystem::path folder;
  const FileReader* read = nullptr;
  std::string bytes{};  ///< Of the file that was last found.
};

bool FindNeighbour(const std::string& name, void* user) {
  if (!name.starts_with(kFolderMark)) return false;
  auto& neighbours = *static_cast<Neighbours*>(user);
  std::string relative = name.substr(kFolderMark.size());
  std::ranges::replace(relative, '\\', '/');
  try {
    neighbours.bytes =
        (*neighbours.read)(PathToUtf8((neighbours.folder / PathFromUtf8(relative)).lexically_normal()));
  } catch (const Error&) {
    return false;
  }
  return true;
}

bool ReadNeighbour(std::vector<unsigned char>* out, std::string* /*error*/, const std::string& /*name*/,
                   void* user) {
  const std::string& bytes = static_cast<Neighbours*>(user)->bytes;
  out->assign(bytes.begin(), bytes.end());
  return true;
}

/// The default would hand the name to the shell's word expansion.
std::string KeepName(const std::string& name, void* /*user*/) { return name; }

bool KeepImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
               int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  // The range of a buffer view has not been checked yet.
  if (image->bufferView < 0 && size > 0) image->image.assign(bytes, bytes + size);
  return true;
}

std::string_view GetJson(std::string_view bytes) {
  if (!bytes.starts_with(kBinaryMagic)) return bytes;
  if (bytes.size() < kBinaryHeaderBytes) Fail({"it is cut short"});
  std::array<std::uint32_t, 4> header{};
  std::memcpy(header.data(), bytes.data(), sizeof(header));
  if (header[1] != 2) Fail({"it is glTF ", std::to_string(header[1]), "; only glTF 2 is supported"});
  if (header[2] > bytes.size()) Fail({"it is cut short"});
  return bytes.substr(kBinaryHeaderBytes, header[3]);
}

/// tinygltf follows nested values by recursion.
void CheckNesting(std::string_view json) {
  int depth = 0;
  bool isInString = false;
  for (std::size_t i = 0; i < json.size() && depth >= 0; ++i) {
    if (json[i] == '"') isInString = !isInString;
    if (isInString) {
      if (json[i] == '\\') ++i;
    } else if (json[i] == '[' || json[i] == '{') {
      if (++depth > kMaxNesting)
        Fail({"its values are nested past the limit of ", std::to_string(kMaxNesting)});
    } else if (json[i] == ']' || json[i] == '}') {
      --depth;
    }
  }
}

void CheckSupported(const tinygltf::Model& file) {
  if (!file.asset.version.empty() && !file.asset.version.starts_with("2."))
    Fail({"it is glTF ", file.asset.version, "; only glTF 2 is supported"});
  for (const std::string& name : file.extensionsRequired) {
    if (std::ranges::find(kHarmlessExtensions, name) == kHarmlessExtensions.end())
      Fail({"it requires the extension ", name, ", which is not supported; export it without that"});
  }
}

}  // namespace

tinygltf::Model ParseGltf(const std::string& path, std::string bytes, const FileReader& read) {
  CheckNesting(GetJson(bytes));
  if (bytes.empty()) Fail({"it is empty"});
  if (bytes.size() > INT32_MAX) Fail({"it is longer than 2 GiB"});
  const auto size = static_cast<unsigned>(bytes.size());
  bytes.append(8, '\0');  // tinygltf lets a GLB's last chunk run over the end by the length of its header.

  Neighbours neighbours{PathFromUtf8(path).parent_path(), &read};
  tinygltf::TinyGLTF parser;
  tinygltf::FsCallbacks callbacks{};
  callbacks.FileExists = FindNeighbour;
  callbacks.ExpandFilePath = KeepName;
  callbacks.ReadWholeFile = ReadNeighbour;
  callbacks.user_data = &neighbours;
  parser.SetFsCallbacks(callbacks);
  parser.SetImageLoader(KeepImage, nullptr);

  tinygltf::Model file;
  std::string error;
  std::string warning;
  const std::string folder(kFolderMark);
  bool isParsed = false;
  try {
    isParsed =
        bytes.starts_with(kBinaryMagic)
            ? parser.LoadBinaryFromMemory(&file, &error, &warning,
                                          reinterpret_cast<const unsigned char*>(bytes.data()), size, folder)
            : parser.LoadASCIIFromString(&file, &error, &warning, bytes.data(), size, folder);
  } catch (const std::logic_error&) {
    error = "a buffer or an image has no bytes";
  }
  CheckSupported(file);
  if (!isParsed) Fail({error.empty() ? "it is not glTF 2" : error.substr(0, error.find('\n'))});
  return file;
}

std::string_view GetViewBytes(const tinygltf::Model& file, int view) {
  const tinygltf::BufferView& range = GetItem(file.bufferViews, view, "buffer view");
  const std::vector<unsigned char>& data = GetItem(file.buffers, range.buffer, "buffer").data;
  if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset)
    Fail({"buffer view ", std::to_string(view), " ends past its buffer"});
  return {reinterpret_cast<const char*>(data.data()) + range.byteOffset, range.byteLength};
}

}  // namespace tumbler::detail

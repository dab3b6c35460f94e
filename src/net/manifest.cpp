#include "manifest.hpp"

#include <xxhash.h>

#include <algorithm>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/script/script_system.hpp>

#include "reflect/shared/named_assets.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail::net {
namespace {

namespace fs = std::filesystem;

std::uint64_t HashBytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

/// A struct or enum inside another goes by its name, since it is listed too.
void WriteShape(ByteWriter& out, const ValueType& type) {
  out.WriteText(type.name);
  if (type.kind == ValueKind::Struct || type.kind == ValueKind::Enum) return;
  out.WriteNumber(static_cast<std::uint64_t>(type.kind));
  out.WriteNumber(type.kind <= ValueKind::Float ? type.size : type.count);
  if (type.element != nullptr) WriteShape(out, *type.element);
}

std::uint64_t HashType(const ValueType& type) {
  std::string bytes;
  ByteWriter out(bytes);
  out.WriteNumber(type.version);
  out.WriteNumber(static_cast<std::uint64_t>(type.role));
  for (const bool flag : {type.transient, type.replicated, type.hostOnly}) out.Write(flag);
  for (const FieldInfo& field : type.fields) {
    out.WriteText(field.name);
    for (const bool flag : {field.transient, field.isLocal, field.assetKind.empty()}) out.Write(flag);
    out.Write(field.precision);
    WriteShape(out, *field.type);
  }
  for (const auto& [name, bits] : type.enumerators) {
    out.WriteText(name);
    out.WriteNumber(bits);
  }
  return HashBytes(bytes);
}

/// Line ends do not count, since a checkout may change them.
std::uint64_t HashFile(const World& world, const fs::path& path) {
  const auto* library = world.TryGetResource<AssetLibrary>();
  const std::string name = PathToUtf8(path.lexically_normal());
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) && (library == nullptr || !library->IsMounted(name))) return 0;
  try {
    std::string bytes = library != nullptr ? library->ReadBytes(name) : ReadFile(path, kMaxServerMessage);
    std::erase(bytes, '\r');
    return HashBytes(bytes) | 1;
  } catch (const Error&) {
    return 0;
  }
}

Manifest DescribeProgram(const Endpoint& end, NetworkMode mode, const fs::path& root) {
  Manifest manifest{mode, end.state.GetSimulationVersion(), end.level.GetStep()};
  manifest.root = PathToUtf8(root);
  for (const TypeRole role : {TypeRole::Value, TypeRole::Component, TypeRole::Resource, TypeRole::Event}) {
    for (const ValueType* type : end.schema.GetTypes(role)) manifest.types[type->name] = HashType(*type);
  }
  std::uint64_t place = 0;
  end.level.GetSystems().ForEachSystem([&](const ISystem& system) {
    if (mode == NetworkMode::Rollback) manifest.systems[system.GetName()] = ++place;
  });
  return manifest;
}

/// The working folder, with ever more of the server's path after it, and last the server's path itself.
fs::path FindRoot(const Manifest& server) {
  const fs::path theirs = PathFromUtf8(server.root);
  const std::vector<fs::path> parts(theirs.begin(), theirs.end());
  std::error_code ignored;
  fs::path best = fs::current_path(ignored);
  std::ptrdiff_t most = 0;
  for (std::size_t first = parts.size() + 1; first-- > 0;) {
    fs::path root = fs::current_path(ignored);
    for (std::size_t i = first; i < parts.size(); ++i) root /= parts[i];
    const std::ptrdiff_t found = std::ranges::count_if(
        server.files, [&](const auto& file) { return fs::exists(root / PathFromUtf8(file.first), ignored); });
    if (found > most) best = root;
    most = std::max(most, found);
  }
  return best;
}

void WriteAgreed(ByteWriter& out, const Manifest& manifest) {
  out.WriteNumber(static_cast<std::uint64_t>(manifest.mode));
  out.WriteText(manifest.simulationVersion);
  out.Write(manifest.step);
  for (const Manifest::Hashes* list : {&manifest.types, &manifest.systems, &manifest.files}) {
    out.WriteNumber(list->size());
    for (const auto& [name, hash] : *list) {
      out.WriteText(name);
      out.Write(hash);
    }
  }
}

void CompareHashes(const Manifest::Hashes& ours, const Manifest::Hashes& theirs, const std::string& kind,
                   std::vector<std::string>& faults) {
  const auto get = [](const Manifest::Hashes& list, const std::string& name) {
    return list.contains(name) ? list.at(name) : 0;
  };
  Manifest::Hashes all = ours;
  all.insert(theirs.begin(), theirs.end());
  std::vector<std::string> changed;
  for (const auto& [name, unused] : all) {
    const std::uint64_t own = get(ours, name);
    if (own == get(theirs, name)) continue;
    const std::string subject = "the " + kind + " " + Quote(name);
    if (own == 0) faults.push_back("the client lacks " + subject);
    if (get(theirs, name) == 0) faults.push_back("the server lacks " + subject);
    if (own != 0 && get(theirs, name) != 0)
      changed.push_back(subject + (kind == "system" ? " runs in another place" : " differs"));
  }
  faults.insert(faults.end(), changed.begin(), changed.end());
}

}  // namespace

Manifest Manifest::OfServer(const Endpoint& server, NetworkMode mode) {
  const fs::path& root = server.state.GetAssetRoot();
  Manifest manifest = DescribeProgram(server, mode, root);
  std::map<std::string, std::string> assets = ListNamedAssets(server.world, server.schema);
  if (server.level.GetSystems().GetSystem("ScriptSystem") != nullptr) {
    static_cast<void>(CheckScripts(server.world));
    for (std::string& file : ListScriptFiles(server.world)) assets.emplace(std::move(file), "script");
  }
  for (const auto& [name, kind] : assets) {
    const fs::path path = PathFromUtf8(SplitAssetName(name).file);
    if (!path.is_absolute()) continue;
    const auto [entry, isNew] = manifest.files.try_emplace(PathToUtf8(path.lexically_proximate(root)));
    if (isNew) entry->second = HashFile(server.world, path);
  }
  return manifest;
}

Manifest Manifest::OfClient(const Endpoint& client, const Manifest& server) {
  const fs::path root = client.state.GetAssetRoot().empty() ? FindRoot(server) : client.state.GetAssetRoot();
  Manifest manifest = DescribeProgram(client, server.mode, root);
  for (const auto& [name, hash] : server.files)
    manifest.files[name] = HashFile(client.world, root / PathFromUtf8(name));
  return manifest;
}

void Manifest::Write(ByteWriter& out) const {
  WriteAgreed(out, *this);
  out.WriteText(root);
}

Manifest Manifest::Read(ByteReader& in) {
  Manifest manifest{static_cast<NetworkMode>(in.ReadNumber(1)), ReadWords(in), in.Read<double>()};
  for (Hashes* list : {&manifest.types, &manifest.systems, &manifest.files}) {
    for (std::size_t left = in.ReadCount(); left > 0; --left) {
      const std::string name = ReadWords(in);
      (*list)[name] = in.Read<std::uint64_t>();
    }
  }
  manifest.root = ReadWords(in);
  return manifest;
}

std::uint64_t Manifest::GetDigest() const {
  std::string bytes;
  ByteWriter out(bytes);
  WriteAgreed(out, *this);
  return HashBytes(bytes);
}

std::string Manifest::Describe(const Manifest& server) const {
  std::vector<std::string> faults;
  if (simulationVersion != server.simulationVersion) {
    faults.push_back("the client has simulation version " + Quote(simulationVersion) + ", and the server " +
                     Quote(server.simulationVersion));
  }
  if (step != server.step)
    faults.push_back("the client's tick is " + std::to_string(step) + " s, and the server's " +
                     std::to_string(server.step));
  CompareHashes(types, server.types, "type", faults);
  CompareHashes(systems, server.systems, "system", faults);
  CompareHashes(files, server.files, "file", faults);

  constexpr std::size_t kMostListed = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(faults.size(), kMostListed); ++i)
    text.append(i == 0 ? "" : "; ").append(faults[i]);
  if (faults.size() > kMostListed) text += "; and " + std::to_string(faults.size() - kMostListed) + " more";
  return text;
}

}  // namespace tumbler::detail::net

#include "reflect/shared/value_json.hpp"

#include <charconv>

#include "value_reader.hpp"
#include "value_writer.hpp"

namespace tumbler::detail {

EntityID ParseEntityID(std::string_view text) {
  const auto parse = [](std::string_view digits, std::uint32_t& number) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size();
  };
  const std::size_t mark = text.find('v');
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
  const bool isID = mark != std::string_view::npos && parse(text.substr(0, mark), slot) &&
                    parse(text.substr(mark + 1), generation) && generation % 2 == 1;
  return isID ? EntityID(slot, generation) : EntityID();
}

std::string WriteValueJson(const Schema& schema, const ValueType& type, const void* value) {
  std::string json;
  std::string id;
  const std::filesystem::path noFolder;
  const auto label = [&id](EntityID entity) { return entity ? &(id = entity.ToString()) : nullptr; };
  ValueWriter(json, schema, noFolder, label).Write(type, value, ValuePath::Root(type.name));
  return json;
}

void ReadValueJson(const World& world, const Schema& schema, const ValueType& type, void* value,
                   std::string_view json) {
  const FilePath path("edit");
  const SceneLimits limits;
  const SceneFile file(path, std::string(json), limits, 0);
  const SceneSource nothing(path, "{}", schema, limits);
  const World* const worlds[] = {&world};
  AssetFinder assets(schema, nothing, worlds, Placeholders::Refused);
  const Layout noEntities;
  const NameScope names{noEntities, noEntities, {}, &world};
  const Subject subject{&file};
  ValueReader(subject, names, assets).Read(file.document.GetRoot(), type, value, ValuePath::Root(type.name));
}

}  // namespace tumbler::detail

#include "world_views.hpp"

#include <algorithm>

#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "reflect/shared/text.hpp"
#include "reflect/shared/value_json.hpp"
#include "state/shared/entity_at.hpp"

namespace tumbler::detail::inspect {
namespace {

constexpr std::size_t kSlotsInPage = 100'000;
constexpr std::size_t kMostShownValues = 2000;

bool HasPart(std::string_view text, std::string_view part) {
  const auto fold = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : +letter;
  };
  return !std::ranges::search(text, part, {}, fold, fold).empty();
}

std::string_view GetEntityName(const World& world, EntityID entity) {
  const auto* label = world.TryGetComponent<NameComponent>(entity);
  return label != nullptr ? std::string_view(label->name) : std::string_view();
}

Json Summarise(const World& world, EntityID entity) {
  const auto* children = world.TryGetComponent<Children>(entity);
  return {{"id", entity.ToString()},
          {"name", GetEntityName(world, entity)},
          {"tag", GetTag(world, entity)},
          {"children", children != nullptr ? children->entities.size() : 0}};
}

/// Counts down, and stops at zero.
void CountValues(const ValueType& type, const void* value, std::size_t& left) {
  if (left == 0) return;
  left -= std::min(left, type.kind == ValueKind::String ? 1 + LoadText(type, value).size() / 32 : 1);
  for (const FieldInfo& field : type.fields) {
    if (!field.isAlternative || field.type->sequence.size(field.In(value)) != 0)
      CountValues(*field.type, field.In(value), left);
  }
  if (type.kind == ValueKind::Map)
    type.map.each(value,
                  [&](const std::string&, const void* held) { CountValues(*type.element, held, left); });
  if (type.kind < ValueKind::Array || type.kind == ValueKind::Map) return;
  const bool isArray = type.kind == ValueKind::Array;
  const auto* first = static_cast<const std::byte*>(isArray ? value : type.sequence.data(value));
  for (std::size_t i = 0, count = isArray ? type.count : type.sequence.size(value); i < count && left != 0;
       ++i)
    CountValues(*type.element, first + i * type.element->size, left);
}

/// Each is written alone, so that one which is too large or not finite does not hide the rest.
Json DescribeField(const Schema& schema, const ValueType& owner, const FieldInfo& field, const void* object) {
  Json json{{"name", field.name}};
  if (!field.description.empty()) json["description"] = field.description;
  if (field.type->kind == ValueKind::Entity) json["isEntity"] = true;
  for (const Enumerator& enumerator : field.type->enumerators) json["choices"].push_back(enumerator.name);
  std::size_t left = kMostShownValues;
  CountValues(*field.type, field.In(object), left);
  ValueType alone;
  alone.name = owner.name;
  alone.fields.emplace_back(field).transient = false;
  try {
    if (left == 0) Fail({"it has more than ", std::to_string(kMostShownValues), " values"});
    json["value"] = Json::parse(WriteValueJson(schema, alone, object)).value(field.name, Json());
  } catch (const Error& error) {
    json["problem"] = error.what();
  }
  return json;
}

Json DescribeValue(const Schema& schema, const ValueType& type, const void* value) {
  Json fields = Json::array();
  for (const FieldInfo& field : type.fields) fields.push_back(DescribeField(schema, type, field, value));
  return {{"name", type.name}, {"fields", std::move(fields)}};
}

}  // namespace

Json ListEntities(const World& world, const Schema& schema, const EntityQuery& query) {
  const TypeInfo* component = nullptr;
  for (const ValueType* type : schema.GetTypes(TypeRole::Component)) {
    if (EqualIgnoringCase(type->name, query.search)) component = type->info;
  }
  const EntityID id = ParseEntityID(query.search);
  const auto isWanted = [&](EntityID entity) {
    if (query.search.empty()) return query.parent || !world.HasComponent<Parent>(entity);
    return entity == id || HasPart(GetEntityName(world, entity), query.search) ||
           HasPart(GetTag(world, entity), query.search) ||
           (component != nullptr && world.TryGetComponent(entity, *component) != nullptr);
  };

  const auto* children = world.TryGetComponent<Children>(query.parent);
  const std::size_t count = !query.parent         ? StoreOf(world).GetEntities().GetSlotCount()
                            : children != nullptr ? children->entities.size()
                                                  : 0;
  Json found = Json::array();
  std::size_t next = query.from;
  for (; next < count && next - query.from < kSlotsInPage; ++next) {
    const EntityID entity = children != nullptr ? children->entities[next] : FindEntityAt(world, next);
    if (!entity || !isWanted(entity)) continue;
    if (found.size() == query.limit) break;
    found.push_back(Summarise(world, entity));
  }
  return {{"entities", std::move(found)}, {"next", next < count ? Json(next) : Json()}};
}

Json DescribeEntity(const World& world, const Schema& schema, EntityID entity) {
  if (!world.IsAlive(entity)) Fail({"entity ", entity.ToString(), " is not alive"});
  Json json = Summarise(world, entity);
  json["components"] = json["undescribed"] = Json::array();
  for (const ValueType* type : schema.GetTypes(TypeRole::Component)) {
    if (const void* value = world.TryGetComponent(entity, *type->info))
      json["components"].push_back(DescribeValue(schema, *type, value));
  }
  for (const TypeInfo* type : world.GetComponentTypes()) {
    if (schema.Find(*type) == nullptr && world.TryGetComponent(entity, *type) != nullptr)
      json["undescribed"].push_back(type->name);
  }
  return json;
}

Json DescribeResources(const World& world, const Schema& schema) {
  Json resources = Json::array();
  for (const ValueType* type : schema.GetTypes(TypeRole::Resource)) {
    if (const void* value = world.TryGetResource(*type->info))
      resources.push_back(DescribeValue(schema, *type, value));
  }
  return {{"resources", std::move(resources)}};
}

Json ListTypes(const Schema& schema) {
  Json json{{"components", Json::array()}, {"resources", Json::array()}};
  for (const ValueType* type : schema.GetTypes(TypeRole::Component)) json["components"].push_back(type->name);
  for (const ValueType* type : schema.GetTypes(TypeRole::Resource)) json["resources"].push_back(type->name);
  return json;
}

Json ListSystems(const Level& level) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  Json systems = Json::array();
  for (const SystemManager* manager : {&level.GetSystems(), &level.GetFrameSystems()}) {
    for (const SystemTiming& timing : manager->GetTimings()) {
      systems.push_back({{"name", timing.name},
                         {"phase", ToString(timing.phase)},
                         {"isTickSystem", manager == &level.GetSystems()},
                         {"isEnabled", timing.isEnabled},
                         {"runs", timing.runs},
                         {"lastMs", Milliseconds(timing.last).count()},
                         {"meanMs", Milliseconds(timing.total).count() /
                                        static_cast<double>(std::max<std::uint64_t>(timing.runs, 1))}});
    }
  }
  return {{"systems", std::move(systems)}};
}

}  // namespace tumbler::detail::inspect

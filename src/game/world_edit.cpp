#include <tumbler/game/world_edit.hpp>

#include <tumbler/input/command.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "reflect/shared/suggest.hpp"
#include "reflect/shared/text.hpp"
#include "reflect/shared/value_json.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler {
namespace {

using detail::Fail;
using detail::Quote;
using EditKind = WorldEdit::Kind;

constexpr const char* kEditSystem = "WorldEditSystem";

/// An edit that has been checked.
struct ReadyEdit {
  const ValueType* type = nullptr;
  AnyValue value{};
  ISystem* system = nullptr;
};

const ValueType& FindEditedType(const Schema& schema, const std::string& name, TypeRole role) {
  const ValueType* type = schema.Find(name);
  if (type == nullptr || type->role != role) {
    std::vector<std::string_view> known;
    for (const ValueType* other : schema.GetTypes(role)) known.emplace_back(other->name);
    Fail({"there is no ", role == TypeRole::Component ? "component " : "resource ", Quote(name),
          detail::SuggestName(name, known)});
  }
  if (*type->info == TypeOf<Children>()) Fail({"Children is kept by the hierarchy; change a child's Parent"});
  return *type;
}

AnyValue ReadEdited(const World& world, const Schema& schema, const ValueType& type, const void* present,
                    const std::string& json) {
  if (type.info->assign == nullptr) Fail({type.name, " cannot be edited, since it cannot be copied"});
  AnyValue value = type.make();
  if (present != nullptr) type.info->assign(value.GetData(), present);
  detail::ReadValueJson(world, schema, type, value.GetData(), json);
  return value;
}

void RefuseCycle(const World& world, EntityID child, const Parent* parent) {
  for (; parent != nullptr; parent = world.TryGetComponent<Parent>(parent->entity)) {
    if (parent->entity == child) Fail({"that Parent would make a cycle"});
  }
}

ReadyEdit PrepareEdit(const Level& level, const Schema& schema, const WorldEdit& edit) {
  const World& world = level.GetWorld();
  if (edit.kind == EditKind::EnableSystem || edit.kind == EditKind::DisableSystem) {
    ISystem* system = level.GetSystems().GetSystem(edit.name);
    if (system == nullptr) Fail({"there is no tick system ", Quote(edit.name)});
    if (edit.kind == EditKind::DisableSystem &&
        (edit.name == kEditSystem || edit.name == "InputActionSystem"))
      Fail({"without ", edit.name, ", no edit could switch it on again"});
    return {.system = system};
  }
  if (edit.kind == EditKind::SetResource) {
    const ValueType& type = FindEditedType(schema, edit.name, TypeRole::Resource);
    return {&type, ReadEdited(world, schema, type, world.TryGetResource(*type.info), edit.json)};
  }
  if (!world.IsAlive(edit.entity)) Fail({"entity ", edit.entity.ToString(), " is not alive"});
  if (edit.kind == EditKind::DestroyEntity) return {};
  ReadyEdit ready{&FindEditedType(schema, edit.name, TypeRole::Component)};
  if (edit.kind == EditKind::RemoveComponent) return ready;
  ready.value = ReadEdited(world, schema, *ready.type, world.TryGetComponent(edit.entity, *ready.type->info),
                           edit.json);
  RefuseCycle(world, edit.entity, ready.value.TryGet<Parent>());
  return ready;
}

}  // namespace

void CheckWorldEdit(const Level& level, const Schema& schema, const WorldEdit& edit) {
  PrepareEdit(level, schema, edit);
}

void ApplyWorldEdit(Level& level, const Schema& schema, const WorldEdit& edit) {
  ReadyEdit ready = PrepareEdit(level, schema, edit);
  World& world = level.GetWorld();
  if (ready.system != nullptr) return ready.system->SetEnabled(edit.kind == EditKind::EnableSystem);
  if (ready.type == nullptr) return void(world.DestroyEntity(edit.entity));

  const TypeInfo& info = *ready.type->info;
  detail::Store& store = StoreOf(world);
  const bool isResource = edit.kind == EditKind::SetResource;
  void* present = isResource ? world.TryGetResource(info) : world.TryGetComponent(edit.entity, info);
  if (edit.kind == EditKind::RemoveComponent) {
    if (present != nullptr) store.Remove(edit.entity, store.GetPool(info));
  } else if (present != nullptr) {
    info.assign(present, ready.value.GetData());
  } else if (isResource) {
    world.SetResource(std::move(ready.value));
  } else {
    store.Add("WorldEdit", edit.entity, store.GetPool(info), [&](void* at) { ready.value.CopyTo(at); });
  }
}

void RegisterWorldEdits(Schema& schema, Level& level) {
  schema.AddEnum<EditKind>("WorldEditKind", {{"SetComponent", EditKind::SetComponent},
                                             {"RemoveComponent", EditKind::RemoveComponent},
                                             {"DestroyEntity", EditKind::DestroyEntity},
                                             {"SetResource", EditKind::SetResource},
                                             {"EnableSystem", EditKind::EnableSystem},
                                             {"DisableSystem", EditKind::DisableSystem}});
  AddCommand<WorldEdit>(schema, "WorldEdit")
      .HostOnly()
      .Field("kind", &WorldEdit::kind)
      .Field("entity", &WorldEdit::entity)
      .Field("name", &WorldEdit::name)
      .Field("json", &WorldEdit::json);
  const auto applyAll = [&level, &schema](EventReader<PlayerCommand<WorldEdit>> edits) {
    for (const PlayerCommand<WorldEdit>& edit : edits) {
      try {
        ApplyWorldEdit(level, schema, edit.command);
      } catch (const Error& error) {
        const EntityError dropped{edit.command.entity, std::string("an edit was dropped: ") + error.what()};
        if (!level.IsResimulating()) detail::ReportErrors({&dropped, 1}, {});
      }
    }
  };
  level.GetSystems().In(Phase::Input).AddSystem(kEditSystem, applyAll);
}

}  // namespace tumbler

#include "blueprint.hpp"

#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "checks.hpp"
#include "recorder.hpp"
#include "terrain.hpp"
#include "tiles.hpp"

namespace tumbler::detail {
namespace {

bool IsFromMesh(const PartRecipe& part) {
  return part.shape == PartShape::Mesh || part.shape == PartShape::ConvexHull;
}

void CheckBody(const BodyRecipe& body) {
  RequireRange(static_cast<int>(body.type), 0, static_cast<int>(BodyType::Dynamic), "type");
  RequireRange(body.mass, kSmallestMass, kLargest, "mass");
  RequireRange(body.friction, 0.0f, 1000.0f, "friction");
  RequireRange(body.restitution, 0.0f, 1.0f, "restitution");
  RequireRange(body.linearDamping, 0.0f, kLargest, "the linear damping");
  RequireRange(body.angularDamping, 0.0f, kLargest, "the angular damping");
  RequireRange(body.gravityScale, -1000.0f, 1000.0f, "gravityScale");
  RequireRange(static_cast<float>(body.layer), 0.0f, 31.0f, "layer");
  for (int axis = 0; axis < 3; ++axis)
    RequireRange(body.centerOffset[axis], -1000.0f, 1000.0f, "centerOfMassOffset");
}

void CheckScale(const glm::vec3& scale) {
  for (int axis = 0; axis < 3; ++axis)
    RequireRange(std::abs(scale[axis]), kSmallestSize, kLargestSize, "the mesh's scale");
}

JPH::MassProperties FindMass(const Recipe& recipe, const JPH::Shape& shape) {
  JPH::MassProperties mass;
  if (recipe.body.type == BodyType::Dynamic && !recipe.parts.empty()) {
    mass = shape.GetMassProperties();
  } else {
    mass.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1.0f);
  }
  mass.ScaleToMass(recipe.body.mass);
  mass.Translate(ToJolt(recipe.body.centerOffset));
  // A circle stands for a disc, which is harder to spin than the ball that Jolt sees.
  if (recipe.body.Has(BodyTrait::Planar) && recipe.parts.size() == 1 &&
      recipe.parts[0].shape == PartShape::Sphere)
    mass.mInertia = mass.mInertia.PreScaled(JPH::Vec3::sReplicate(1.25f));
  if (!std::isfinite(mass.mInertia.GetDiagonal3().LengthSq()))
    Fail({"it is too large and heavy to be simulated"});
  return mass;
}

}  // namespace

void Recipe::Clear() {
  body = {};
  cloth = {};
  terrain = {};
  edits.clear();
  parts.clear();
  points.clear();
  pins.clear();
  meshIndices.clear();
}

void Recipe::Encode(std::string& bytes) const {
  bytes.clear();
  ByteWriter out(bytes);
  WritePlain(out, body);
  WriteList(out, parts);
  if (body.Has(BodyTrait::Planar)) WriteList(out, points);
  if (body.Has(BodyTrait::Terrain)) {
    WritePlain(out, terrain);
    WriteList(out, edits);
  }
  if (!body.Has(BodyTrait::Cloth)) return;
  WritePlain(out, cloth);
  WriteList(out, pins);
}

void Recipe::Decode(std::string_view bytes) {
  Clear();
  ByteReader in(bytes);
  body = ReadPlain<BodyRecipe>(in);
  ReadList(in, parts);
  if (body.Has(BodyTrait::Planar)) ReadList(in, points);
  if (body.Has(BodyTrait::Terrain)) {
    terrain = ReadPlain<TerrainRecipe>(in);
    ReadList(in, edits);
    if (body.traits != static_cast<std::uint32_t>(BodyTrait::Terrain) || body.type != BodyType::Static)
      Fail({"a terrain is damaged"});
  }
  if (body.Has(BodyTrait::Cloth)) {
    cloth = ReadPlain<ClothRecipe>(in);
    ReadList(in, pins);
    if (parts.size() != 1 || !IsFromMesh(parts[0]) || body.type != BodyType::Dynamic)
      Fail({"a cloth is damaged"});
  }
  std::size_t pointCount = 0;
  for (const PartRecipe& part : parts) pointCount += part.pointCount;
  if (pointCount != points.size()) Fail({"a polygon is damaged"});
  in.ExpectEnd();
}

std::size_t Blueprint::GetPart(const JPH::SubShapeID& id) const {
  if (compound == nullptr) return 0;
  JPH::SubShapeID rest;
  return compound->GetSubShape(compound->GetSubShapeIndexFromID(id, rest)).mUserData;
}

std::shared_ptr<Blueprint> BlueprintCache::Get(const Recipe& recipe, const std::string& bytes,
                                               const World& world) {
  if (const auto found = m_blueprints.find(bytes); found != m_blueprints.end()) return found->second;
  const auto* library = world.TryGetResource<AssetLibrary>();
  std::vector<const Mesh*> meshes(recipe.parts.size());
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (!IsFromMesh(recipe.parts[i])) continue;
    if (library == nullptr) return nullptr;
    const std::optional<int> index =
        i < recipe.meshIndices.size() ? recipe.meshIndices[i] : library->FindShape(recipe.parts[i].meshHash);
    if (!index) return nullptr;
    meshes[i] = &library->GetMesh(*index);
  }

  auto blueprint = std::make_shared<Blueprint>();
  blueprint->bytes = bytes;
  blueprint->recipe = recipe;
  try {
    if (recipe.body.Has(BodyTrait::Terrain)) {
      blueprint->field = FindTerrainField(world, recipe);
      if (blueprint->field == nullptr) return nullptr;
    }
    if (blueprint->field != nullptr ||
        (!recipe.parts.empty() && recipe.parts[0].shape == PartShape::TileOutline)) {
      PruneLarge();
      m_large.insert(m_large.begin(), blueprint);
    }
    Build(*blueprint, meshes);
  } catch (const Error& error) {
    blueprint->failure = error.what();
  }
  Prune();
  m_blueprints.emplace(blueprint->bytes, blueprint);
  return blueprint;
}

void BlueprintCache::Build(Blueprint& blueprint, std::span<const Mesh* const> meshes) {
  const Recipe& recipe = blueprint.recipe;
  CheckBody(recipe.body);
  if (recipe.body.Has(BodyTrait::Cloth)) {
    CheckScale(recipe.parts[0].size);
    blueprint.cloth = MakeClothModel(recipe, *meshes[0]);
    return;
  }
  if (recipe.body.Has(BodyTrait::Terrain)) {
    blueprint.shape = MakeTerrainShape(*blueprint.field);
    blueprint.mass = FindMass(recipe, *blueprint.shape);
    return;
  }

  blueprint.reportsTouches = recipe.body.Has(BodyTrait::Trigger);
  JPH::StaticCompoundShapeSettings compound;
  std::span<const glm::vec2> points = recipe.points;
  for (std::size_t i = 0; i < recipe.parts.size(); ++i) {
    const PartRecipe& part = recipe.parts[i];
    blueprint.failedPart = i;
    for (int axis = 0; axis < 3; ++axis)
      RequireRange(part.position[axis], -kLargestSize, kLargestSize, "the collider's offset");
    RequireRange(glm::length(part.rotation), 0.9f, 1.1f, "the collider's rotation");
    const JPH::ShapeRefC shape = BuildPart(recipe.body, part, meshes[i], points.first(part.pointCount));
    compound.AddShape(ToJolt(part.position), ToJolt(part.rotation), shape, static_cast<JPH::uint32>(i));
    points = points.subspan(part.pointCount);
    blueprint.reportsTouches = blueprint.reportsTouches || part.reportsContacts != 0;
  }
  blueprint.failedPart.reset();

  // Of a single part, Jolt makes the plainest shape that will do.
  blueprint.shape = recipe.parts.empty() ? JPH::ShapeRefC(new JPH::EmptyShape()) : CreateShape(compound);
  if (recipe.parts.size() > 1)
    blueprint.compound = static_cast<const JPH::CompoundShape*>(blueprint.shape.GetPtr());
  if (recipe.body.type == BodyType::Dynamic && recipe.body.Has(BodyTrait::Continuous) &&
      !recipe.body.Has(BodyTrait::Trigger) && !recipe.parts.empty())
    blueprint.safeTravel = 0.75f * std::max(blueprint.shape->GetInnerRadius(), kSmallestSize);
  blueprint.mass = FindMass(recipe, *blueprint.shape);
  if (recipe.body.centerOffset != glm::vec3(0.0f))
    blueprint.shape = new JPH::OffsetCenterOfMassShape(blueprint.shape, ToJolt(recipe.body.centerOffset));
  blueprint.isCentred = blueprint.shape->GetCenterOfMass() == JPH::Vec3::sZero();
}

JPH::ShapeRefC BlueprintCache::BuildPart(const BodyRecipe& body, const PartRecipe& part, const Mesh* mesh,
                                         std::span<const glm::vec2> points) {
  const bool isPlanar = body.Has(BodyTrait::Planar);
  if (isPlanar ? IsFromMesh(part) || part.shape > PartShape::TileBlocks : part.shape > PartShape::ConvexHull)
    Fail({"shapeType is unknown"});
  if (body.type == BodyType::Dynamic && part.shape == PartShape::Mesh)
    Fail(
        {"a dynamic body cannot have a Mesh collider, which may be concave; use ConvexHull, or children with "
         "simpler colliders"});
  if (body.type == BodyType::Dynamic && part.shape >= PartShape::Edge)
    Fail({"a dynamic body cannot have an Edge collider; use Polygon"});
  if (part.shape >= PartShape::TileOutline) return MakeTileShape(part.shape, points);
  if (isPlanar) return MakePlanarShape(part, points);
  if (!IsFromMesh(part)) return MakePrimitive(part.shape, part.size);

  CheckScale(part.size);
  const std::pair key(part.meshHash, part.shape);
  auto found = m_meshShapes.find(key);
  if (found == m_meshShapes.end()) found = m_meshShapes.emplace(key, MakeMeshShape(part.shape, *mesh)).first;
  if (part.size == glm::vec3(1.0f)) return found->second;
  return new JPH::ScaledShape(found->second, ToJolt(part.size));
}

void BlueprintCache::Prune() {
  // Not at once, since a rewind or the next spawn is likely to want them again.
  constexpr std::size_t kSpare = 256;
  if (m_blueprints.size() < m_pruneAt) return;
  std::erase_if(m_blueprints, [](const auto& entry) { return entry.second.use_count() == 1; });
  std::erase_if(m_meshShapes, [](const auto& entry) { return entry.second->GetRefCount() == 1; });
  m_pruneAt = 2 * m_blueprints.size() + kSpare;
}

/// Each edit leaves megabytes behind, so only as many are spared as a short rewind needs.
void BlueprintCache::PruneLarge() {
  constexpr std::size_t kSpareSamples = 4'000'000;
  constexpr std::size_t kLeastCounted = 100'000;
  std::size_t samples = 0;
  for (const std::weak_ptr<Blueprint>& known : m_large) {
    if (known.use_count() != 1) continue;
    const std::shared_ptr<Blueprint> spare = known.lock();
    if (samples > kSpareSamples) m_blueprints.erase(spare->bytes);
    constexpr std::size_t kSamplesLikeAPoint = 16;
    samples += std::max(spare->field != nullptr ? spare->field->GetHeights().size()
                                                : kSamplesLikeAPoint * spare->recipe.points.size(),
                        kLeastCounted);
  }
  std::erase_if(m_large, [](const std::weak_ptr<Blueprint>& known) { return known.expired(); });
}

}  // namespace tumbler::detail

#include "cloth.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include <tumbler/physics/soft_body.hpp>

#include "checks.hpp"

namespace tumbler::detail {
namespace {

/// Half the density of air, times the drag coefficient of a flat plate.
constexpr float kPressurePerSpeedSquared = 0.7f;
/// Flutter, which the mesh is too coarse to show, drags cloth along with a wind that blows edge-on.
constexpr float kEdgeOnShare = 0.15f;

/// Particles are relative to the body's position, and the body is never turned.
JPH::Array<JPH::SoftBodyVertex>& GetParticles(const BodyRecord& record) {
  return static_cast<JPH::SoftBodyMotionProperties*>(record.body->GetMotionProperties())->GetVertices();
}

template <class Visit>
void ForEachCloth(const Stage& stage, Visit visit) {
  stage.world.GetEntitiesWith<SoftBodyComponent>().each([&](EntityID entity, SoftBodyComponent& cloth) {
    BodyRecord* record = stage.bodies.Find(entity);
    if (record != nullptr && record->Is(BodyTrait::Cloth)) visit(cloth, *record);
  });
}

}  // namespace

void SeedCloth(const World& world, BodyRecord& record) {
  const std::vector<glm::vec3>& vertices = world.GetComponent<SoftBodyComponent>(record.entity).vertices;
  const std::vector<std::uint32_t>& particleOfVertex = record.blueprint->cloth.particleOfVertex;
  const auto isSound = [](const glm::vec3& vertex) { return glm::length(vertex) < kLargestSize; };
  if (vertices.size() != particleOfVertex.size() || !std::ranges::all_of(vertices, isSound)) return;
  const JPH::Quat rotation = ToJolt(record.seen.pose.GetQuaternion());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    JPH::SoftBodyVertex& particle = GetParticles(record)[particleOfVertex[i]];
    if (particle.mInvMass > 0.0f)
      particle.mPosition = particle.mPreviousPosition =
          rotation * ToJolt(vertices[i] * record.seen.pose.scale);
  }
}

void ClothDriver::Drive(const Stage& stage) {
  if (stage.world.GetEntitiesWith<SoftBodyComponent>().IsEmpty()) return;
  m_contacts.Begin(stage.engine, stage.bodies);
  m_wind.Gather(stage.world, WindTarget::Cloth);
  ForEachCloth(stage, [&](const SoftBodyComponent& cloth, BodyRecord& record) {
    m_contacts.Add(record, stage.seconds);
    if (Blow(record, cloth.windInfluence, stage.seconds)) stage.bodies.Wake(record);
    const Blueprint& blueprint = *record.blueprint;
    const EnginePose pose = ToEngine(record.seen.pose, record.GetRecipe());
    const JPH::Vec3 offset = pose.position - record.body->GetPosition();
    for (const std::uint32_t pin : blueprint.recipe.pins) {
      const std::uint32_t index = blueprint.cloth.particleOfVertex[pin];
      const JPH::Vec3 target =
          offset + pose.rotation * JPH::Vec3(blueprint.cloth.settings->mVertices[index].mPosition);
      JPH::SoftBodyVertex& particle = GetParticles(record)[index];
      particle.mVelocity = (target - particle.mPosition) / stage.seconds;
    }
  });
}

bool ClothDriver::Blow(BodyRecord& record, float influence, float seconds) {
  if (influence == 0.0f || m_wind.IsCalm()) return false;
  JPH::Array<JPH::SoftBodyVertex>& particles = GetParticles(record);
  m_areas.assign(particles.size(), glm::vec3(0.0f));
  for (const JPH::SoftBodySharedSettings::Face& face : record.blueprint->cloth.settings->mFaces) {
    const JPH::Vec3 first = particles[face.mVertex[0]].mPosition;
    const glm::vec3 third = ToGlm((particles[face.mVertex[1]].mPosition - first)
                                      .Cross(particles[face.mVertex[2]].mPosition - first)) /
                            6.0f;
    for (const std::uint32_t corner : face.mVertex) m_areas[corner] += third;
  }

  bool isBlown = false;
  const JPH::Vec3 origin = record.body->GetPosition();
  for (std::size_t i = 0; i < particles.size(); ++i) {
    JPH::SoftBodyVertex& particle = particles[i];
    const glm::vec3 wind = influence * m_wind.Sample(ToGlm(origin + particle.mPosition));
    const float area = glm::length(m_areas[i]);
    if (wind == glm::vec3(0.0f) || !(glm::length(wind) < kLargestSize) || area == 0.0f) continue;
    isBlown = true;
    const glm::vec3 flow = wind - ToGlm(particle.mVelocity);
    const glm::vec3 across = m_areas[i] * (glm::dot(flow, m_areas[i]) / (area * area));
    // Implicit, so that light cloth reaches the speed of the wind and does not pass it.
    const float grip = kPressurePerSpeedSquared * area * glm::length(flow) * particle.mInvMass * seconds;
    const float slip = kEdgeOnShare * grip;
    particle.mVelocity += ToJolt(across * (grip / (1.0f + grip)) + (flow - across) * (slip / (1.0f + slip)));
  }
  return isBlown;
}

void ClothDriver::Write(const Stage& stage) {
  ForEachCloth(stage, [](SoftBodyComponent& cloth, BodyRecord& record) {
    record.isFrozenStale = true;
    const EnginePose pose = ToEngine(record.seen.pose, record.GetRecipe());
    const JPH::Vec3 offset = record.body->GetPosition() - pose.position;
    const JPH::Mat44 toOwn = JPH::Mat44::sRotation(pose.rotation.Conjugated())
                                 .PostScaled(ToJolt(record.seen.pose.scale).Reciprocal());
    cloth.vertices.clear();
    for (const std::uint32_t index : record.blueprint->cloth.particleOfVertex)
      cloth.vertices.push_back(ToGlm(toOwn.Multiply3x3(offset + GetParticles(record)[index].mPosition)));
  });
}

}  // namespace tumbler::detail

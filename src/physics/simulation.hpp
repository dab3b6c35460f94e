#pragma once

#include "body_sync.hpp"
#include "body_writer.hpp"
#include "cloth.hpp"
#include "links.hpp"
#include "pair_finder.hpp"
#include "queries.hpp"
#include "ray_grid.hpp"
#include "touches.hpp"

namespace tumbler::detail {

/// One space: an engine, and the order in which everything happens to it.
class Simulation {
 public:
  Simulation(PhysicsSpace space, const PhysicsLimits& limits);

  struct Steps {
    int count = 0;  ///< With none, the components are only read.
    float seconds = 0.0f;
    float forceScale = 1.0f;
  };

  /// Returns the errors that are new.
  std::vector<EntityError> Run(World& world, const Steps& steps, IExecutor* executor);

  /// If so, it is in the very state of a new one, and a snapshot need not tell the two apart.
  [[nodiscard]] bool IsEmpty() const;
  /// Whether Run would do nothing for a world with none of this space's components.
  [[nodiscard]] bool IsIdle() const { return IsEmpty() && m_errors.GetErrors().empty(); }
  /// Empties it. The next Run makes everything anew from the components.
  void Clear();
  void Save(ByteWriter& out);
  /// False if it names a mesh that is no longer to be had. After that, or an Error, call Clear.
  bool Restore(ByteReader& in, const World& world);

  [[nodiscard]] Query MakeQuery(const World& world, const QueryFilter& filter) const;
  /// For a user, who may from then on move its bodies at any time.
  Engine& ExposeEngine();
  [[nodiscard]] BodyTable& GetBodies() { return m_bodies; }
  [[nodiscard]] const BodyTable& GetBodies() const { return m_bodies; }
  [[nodiscard]] const ErrorLog& GetErrors() const { return m_errors; }
  /// Null unless the entity's body moved in the last step.
  [[nodiscard]] const BodyRecord* FindMoved(EntityID entity) const;

 private:
  void Read(const Stage& stage, const Steps& steps);
  void ReadGravity(const Stage& stage);
  void Step(const Stage& stage);
  EntityID FindMostCrowded();

  const ISpace& m_space;
  Engine m_engine;
  BodyTable m_bodies{m_engine};
  Links m_joints{m_engine, 0, kJointLayoutBytes};
  Links m_vehicles{m_engine, 1, kVehicleLayoutBytes};
  Touches m_touches;
  glm::dvec3 m_origin{0.0};  ///< The WorldOrigin::totalOffset that the engine's coordinates go by.

  // Not simulated state.
  BodySync m_sync;
  BodyWriter m_writer;
  RayGrid m_grid{m_space.IsPlanar()};
  PairFinder m_pairs{m_space.IsPlanar()};
  ClothDriver m_cloth;
  ErrorLog m_errors{"physics", ErrorLog::Repeat::AfterMending};
  EntityID m_crowded;  ///< Blamed for as long as there is no room for the contacts.
  std::uint64_t m_stepNumber = 1;
  std::uint64_t m_readingNumber = 0;
};

}  // namespace tumbler::detail

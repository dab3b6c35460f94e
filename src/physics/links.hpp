#pragma once

#include <map>
#include <string>

#include "stage.hpp"

namespace tumbler::detail {

/// Jolt's constraints for one kind of component. Each is a function of its recipe and its bodies, so it is
/// made anew when those change, and a snapshot needs only its recipe and what Jolt has learned while solving
/// it.
class Links {
 public:
  using Builder = FunctionRef<JPH::Ref<JPH::Constraint>()>;

  /// `rank` is 0 or 1, and orders the kinds of link on one entity. A link keeps its state through a change of
  /// recipe if the first `layoutBytes` are the same.
  Links(Engine& engine, std::uint32_t rank, std::size_t layoutBytes)
      : m_engine(engine), m_rank(rank), m_layoutBytes(layoutBytes) {}
  Links(const Links&) = delete;
  Links& operator=(const Links&) = delete;
  ~Links() { Clear(); }

  /// The entity's constraint, which `build` makes if need be. `other` is null for the world.
  JPH::Constraint& Keep(const Stage& stage, EntityID entity, std::string_view recipe, BodyRecord& own,
                        BodyRecord* other, Builder build);
  /// Removes those that have not been kept since it was last called.
  void Sweep(const Stage& stage);
  /// Null if there is none. Good between Sweep and the end of the step.
  [[nodiscard]] JPH::Constraint* Find(EntityID entity) const;

  [[nodiscard]] bool IsEmpty() const { return m_links.empty(); }
  void Clear();
  void Save(ByteWriter& out);
  /// The states wait until each link is next kept, since its bodies may have been made anew.
  void Restore(ByteReader& in, const BodyTable& table);

 private:
  struct Link {
    std::array<EntityID, 2> bodies{};
    std::string recipe;
    std::string waitingState;  ///< Empty unless it is newer than the constraint's.
    JPH::Ref<JPH::Constraint> constraint;
    std::array<std::uint64_t, 2> serials{};
    bool isKept = false;
  };

  std::string_view GetState(const Link& link);
  void EraseUnkept(FunctionRef<void(const Link&)> beforeErasing);
  void Detach(Link& link);
  static void WakeBodies(const Stage& stage, const Link& link);

  Engine& m_engine;
  std::uint32_t m_rank;
  std::size_t m_layoutBytes;
  std::map<EntityID, Link> m_links;
};

/// The type.
inline constexpr std::size_t kJointLayoutBytes = 4;
/// The type, and the numbers of wheels and gears.
inline constexpr std::size_t kVehicleLayoutBytes = 12;

void ReadJoints(const Stage& stage, Links& joints);
/// After a step.
void BreakJoints(const Stage& stage, Links& joints);

void ReadVehicles(const Stage& stage, Links& vehicles);
void WriteVehicles(const Stage& stage, const Links& vehicles);

}  // namespace tumbler::detail

#include <tumbler/ai.hpp>

#include "goals.hpp"
#include "tree_library.hpp"

namespace tumbler {
namespace {

using detail::ai::kFarthest;
using detail::ai::kFastest;
using detail::ai::kFastestPace;
using detail::ai::kMost;

constexpr const char* kSetByAI = "Written by dumps. Leave it out.";

void DescribeAgents(Schema& schema) {
  using State = AIComponent::State;
  using Config = AIComponent::Config;
  using Board = BlackboardComponent;
  schema.AddEnum<State>("AIState")
      .Value("Idle", State::Idle)
      .Value("Patrolling", State::Patrolling)
      .Value("Alert", State::Alert)
      .Value("Combat", State::Combat)
      .Value("Fleeing", State::Fleeing)
      .Value("Dead", State::Dead);
  schema.AddStruct<Config>("AIConfig")
      .Field("reactionTime", &Config::reactionTime)
      .Range(0, kMost)
      .Describe("Seconds before the first attack, and between attacks.")
      .Field("accuracy", &Config::accuracy)
      .Range(0, 1)
      .Field("damage", &Config::damage)
      .Range(0, kMost)
      .Field("fieldOfView", &Config::fieldOfView)
      .Range(0, 360)
      .Describe("Degrees from side to side.")
      .Field("hearingRange", &Config::hearingRange)
      .Range(0, kFarthest)
      .Field("memoryDuration", &Config::memoryDuration)
      .Range(0, kMost)
      .Field("sightMask", &Config::sightMask)
      .Describe("A bit for each layer of colliders that blocks its view.");
  schema.AddComponent<AIComponent>("AIComponent")
      .Field("behaviorTreeName", &AIComponent::behaviorTreeName)
      .Describe("If empty, it attacks, chases, investigates and patrols.")
      .Field("detectionRadius", &AIComponent::detectionRadius)
      .Range(0, kFarthest)
      .Field("attackRange", &AIComponent::attackRange)
      .Range(0, kFarthest)
      .Field("moveSpeed", &AIComponent::moveSpeed)
      .Range(0, kFastest)
      .Field("targetTag", &AIComponent::targetTag)
      .Field("state", &AIComponent::state)
      .Field("config", &AIComponent::config)
      .Field("waypoints", &AIComponent::waypoints)
      .Describe("In the world, for Patrol nodes.");
  schema.AddComponent<Board>("BlackboardComponent")
      .Field("target", &Board::target)
      .Field("seesTarget", &Board::seesTarget)
      .Field("targetPosition", &Board::targetPosition)
      .Field("targetAge", &Board::targetAge)
      .Field("noise", &Board::noise)
      .Field("noiseAge", &Board::noiseAge)
      .Field("post", &Board::post)
      .Field("numbers", &Board::numbers)
      .Field("points", &Board::points)
      .Field("entities", &Board::entities)
      .Field("origin", &Board::origin)
      .Describe(kSetByAI);
  schema.AddResource<AISettings>("AISettings")
      .Field("maxLooksPerTick", &AISettings::maxLooksPerTick)
      .Field("maxPathsPerTick", &AISettings::maxPathsPerTick)
      .Field("maxSearchesPerTick", &AISettings::maxSearchesPerTick);
  schema.AddEvent<Noise>("Noise")
      .Field("position", &Noise::position)
      .Field("loudness", &Noise::loudness)
      .Field("source", &Noise::source);
  schema.AddEvent<AttackEvent>("AttackEvent")
      .Field("attacker", &AttackEvent::attacker)
      .Field("target", &AttackEvent::target)
      .Field("isHit", &AttackEvent::isHit);
  schema.AddEvent<AIStateChanged>("AIStateChanged")
      .Field("entity", &AIStateChanged::entity)
      .Field("from", &AIStateChanged::from)
      .Field("to", &AIStateChanged::to);
}

void DescribeTrees(Schema& schema) {
  using Type = BehaviorNode::Type;
  using State = BehaviorStateComponent;
  using TreeMap = std::map<std::string, BehaviorNode>;
  schema.AddEnum<Type>("BehaviorNodeType")
      .Value("Selector", Type::Selector)
      .Value("Sequence", Type::Sequence)
      .Value("Parallel", Type::Parallel)
      .Value("Invert", Type::Invert)
      .Value("Succeed", Type::Succeed)
      .Value("Repeat", Type::Repeat)
      .Value("Cooldown", Type::Cooldown)
      .Value("Timeout", Type::Timeout)
      .Value("Subtree", Type::Subtree)
      .Value("SeesTarget", Type::SeesTarget)
      .Value("HasTarget", Type::HasTarget)
      .Value("HeardNoise", Type::HeardNoise)
      .Value("InRange", Type::InRange)
      .Value("HealthBelow", Type::HealthBelow)
      .Value("InCover", Type::InCover)
      .Value("HasKey", Type::HasKey)
      .Value("KeyAbove", Type::KeyAbove)
      .Value("KeyBelow", Type::KeyBelow)
      .Value("KeyEquals", Type::KeyEquals)
      .Value("Condition", Type::Condition)
      .Value("Chance", Type::Chance)
      .Value("Wait", Type::Wait)
      .Value("Patrol", Type::Patrol)
      .Value("Wander", Type::Wander)
      .Value("Investigate", Type::Investigate)
      .Value("Chase", Type::Chase)
      .Value("Attack", Type::Attack)
      .Value("Flee", Type::Flee)
      .Value("TakeCover", Type::TakeCover)
      .Value("TakePosition", Type::TakePosition)
      .Value("MoveTo", Type::MoveTo)
      .Value("GoHome", Type::GoHome)
      .Value("SetKey", Type::SetKey)
      .Value("ClearKey", Type::ClearKey)
      .Value("Action", Type::Action);
  schema.AddStruct<BehaviorNode>("BehaviorNode")
      .Field("type", &BehaviorNode::type)
      .Field("name", &BehaviorNode::name)
      .Describe("Of the tree for Subtree, or of your own Condition or Action.")
      .Field("key", &BehaviorNode::key)
      .Describe("On the blackboard.")
      .Field("value", &BehaviorNode::value)
      .Field("distance", &BehaviorNode::distance)
      .Range(0, kFarthest)
      .Field("duration", &BehaviorNode::duration)
      .Range(0, kMost)
      .Field("pace", &BehaviorNode::pace)
      .Range(0, kFastestPace)
      .Describe("A multiple of moveSpeed.")
      .Field("kind", &BehaviorNode::kind)
      .Describe("Of tactical point, for TakePosition.")
      .Field("children", &BehaviorNode::children)
      .Validate(detail::ai::FindFault);
  schema.AddResource<BehaviorTrees>("BehaviorTrees")
      .Describe("Written by dumps. The top-level key \"behaviorTrees\" adds to it.")
      .Field("byName", &BehaviorTrees::byName);
  schema.AddSceneKey<TreeMap>("behaviorTrees", [](World& world, TreeMap& defined) {
    auto* trees = world.TryGetResource<BehaviorTrees>();
    if (trees == nullptr) trees = &world.SetResource<BehaviorTrees>();
    for (auto& [name, root] : defined) trees->byName[name] = std::move(root);
  });
  schema.AddStruct<State::Node>("BehaviorNodeState")
      .Field("resumesAt", &State::Node::resumesAt)
      .Field("readyAt", &State::Node::readyAt)
      .Field("elapsed", &State::Node::elapsed)
      .Field("step", &State::Node::step);
  schema.AddComponent<State>("BehaviorStateComponent")
      .Describe(kSetByAI)
      .Field("treeDigest", &State::treeDigest)
      .Field("nodes", &State::nodes)
      .Field("ticks", &State::ticks)
      .Field("clock", &State::clock)
      .Field("attacksAt", &State::attacksAt)
      .Field("searchesAt", &State::searchesAt)
      .Field("movingNode", &State::movingNode)
      .Field("ticksSinceLook", &State::ticksSinceLook)
      .Field("ticksAwaitingSearch", &State::ticksAwaitingSearch)
      .Field("reportedState", &State::reportedState)
      .Field("hasDiedOfWounds", &State::hasDiedOfWounds)
      .Field("random", &State::random);
}

std::string CheckRegion(const NavRegionComponent& region) {
  try {
    static_cast<void>(detail::ai::TileGrid(region));
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

void DescribeNavigation(Schema& schema, const World& world) {
  using Region = NavRegionComponent;
  using Obstacle = NavObstacleComponent;
  using Link = NavLinkComponent;
  using Bake = NavBakeComponent;
  schema.AddComponent<Region>("NavRegionComponent")
      .Field("extents", &Region::extents)
      .Range(0.1, 1e4)
      .Field("agentRadius", &Region::agentRadius)
      .AtLeast(0)
      .Field("agentHeight", &Region::agentHeight)
      .Range(0.1, 100)
      .Field("maxSlope", &Region::maxSlope)
      .Range(0, 85)
      .Field("maxClimb", &Region::maxClimb)
      .Range(0, 100)
      .Field("cellSize", &Region::cellSize)
      .Range(0.02, 10)
      .Field("autoRebuild", &Region::autoRebuild)
      .Field("coverSpacing", &Region::coverSpacing)
      .Range(0, 100)
      .Describe("Metres between the cover points derived from its walls, or 0 for none.")
      .Validate(CheckRegion);
  schema.AddEnum<Obstacle::Shape>("NavObstacleShape")
      .Value("Box", Obstacle::Shape::Box)
      .Value("Cylinder", Obstacle::Shape::Cylinder);
  schema.AddComponent<Obstacle>("NavObstacleComponent")
      .Field("shape", &Obstacle::shape)
      .Field("size", &Obstacle::size)
      .Range(0, kFarthest)
      .Describe("In full. A cylinder takes x as its diameter.")
      .Field("carveOnMove", &Obstacle::carveOnMove);
  schema.AddEnum<Link::Type>("NavLinkType")
      .Value("Walk", Link::Type::Walk)
      .Value("Jump", Link::Type::Jump)
      .Value("Drop", Link::Type::Drop)
      .Value("Climb", Link::Type::Climb)
      .Value("Teleport", Link::Type::Teleport);
  schema.AddComponent<Link>("NavLinkComponent")
      .Field("endOffset", &Link::endOffset)
      .Field("type", &Link::type)
      .Field("cost", &Link::cost)
      .Range(0, kFarthest)
      .Describe("Times its length. A teleport counts as a metre long.")
      .Field("bidirectional", &Link::bidirectional);
  schema.AddEnum<NavSolid::Shape>("NavSolidShape")
      .Value("Box", NavSolid::Shape::Box)
      .Value("Sphere", NavSolid::Shape::Sphere)
      .Value("Capsule", NavSolid::Shape::Capsule)
      .Value("Mesh", NavSolid::Shape::Mesh)
      .Value("ConvexHull", NavSolid::Shape::ConvexHull)
      .Value("Cylinder", NavSolid::Shape::Cylinder);
  schema.AddStruct<NavSolid>("NavSolid")
      .Field("entity", &NavSolid::entity)
      .Field("shape", &NavSolid::shape)
      .Field("position", &NavSolid::position)
      .Field("rotation", &NavSolid::rotation)
      .Field("size", &NavSolid::size)
      .AssetIndex("mesh", &NavSolid::meshIndex, "mesh", world.GetResource<AssetLibrary>().GetMeshNames());
  schema.AddStruct<NavTerrain>("NavTerrain")
      .Field("entity", &NavTerrain::entity)
      .Field("position", &NavTerrain::position)
      .Field("heightmap", &NavTerrain::heightmap)
      .Asset("heightmap")
      .Field("resolution", &NavTerrain::resolution)
      .Field("size", &NavTerrain::size)
      .Field("heightScale", &NavTerrain::heightScale)
      .Field("edits", &NavTerrain::edits);
  schema.AddComponent<Bake>("NavBakeComponent")
      .Describe(kSetByAI)
      .Field("settings", &Bake::settings)
      .Field("colliders", &Bake::colliders)
      .Field("obstacles", &Bake::obstacles)
      .Field("waters", &Bake::waters)
      .Field("terrains", &Bake::terrains)
      .Field("digest", &Bake::digest)
      .Field("isCoverStale", &Bake::isCoverStale);
  schema.AddEnum<NavPath::Status>("NavPathStatus")
      .Value("Complete", NavPath::Status::Complete)
      .Value("Unreachable", NavPath::Status::Unreachable)
      .Value("Truncated", NavPath::Status::Truncated)
      .Value("OffMesh", NavPath::Status::OffMesh);
  schema.AddStruct<NavPath::Corner>("NavCorner")
      .Field("position", &NavPath::Corner::position)
      .Field("link", &NavPath::Corner::link);
  schema.AddStruct<NavPath>("NavPath").Field("status", &NavPath::status).Field("corners", &NavPath::corners);
}

void DescribeMovement(Schema& schema) {
  using Walker = MovementComponent;
  using Route = MovementComponent::Route;
  const auto slot = [](MovementSlot which) {
    return [which](Walker& walker) -> std::optional<Movement>& { return walker[which]; };
  };
  schema.AddEnum<MovementSlot>("MovementSlot")
      .Value("Default", MovementSlot::Default)
      .Value("Motion", MovementSlot::Motion)
      .Value("Active", MovementSlot::Active)
      .Value("Controlled", MovementSlot::Controlled);
  schema.AddEnum<MovementResult>("MovementResult")
      .Value("Arrived", MovementResult::Arrived)
      .Value("Expired", MovementResult::Expired)
      .Value("Unreachable", MovementResult::Unreachable)
      .Value("Blocked", MovementResult::Blocked)
      .Value("TargetLost", MovementResult::TargetLost);
  schema.AddEnum<Movement::Type>("MovementType")
      .Value("Point", Movement::Type::Point)
      .Value("Home", Movement::Type::Home)
      .Value("Patrol", Movement::Type::Patrol)
      .Value("Spline", Movement::Type::Spline)
      .Value("Wander", Movement::Type::Wander)
      .Value("Chase", Movement::Type::Chase)
      .Value("Follow", Movement::Type::Follow)
      .Value("Flee", Movement::Type::Flee)
      .Value("Charge", Movement::Type::Charge)
      .Value("Hold", Movement::Type::Hold);
  schema.AddStruct<Movement>("Movement")
      .Field("type", &Movement::type)
      .Field("target", &Movement::target)
      .Field("point", &Movement::point)
      .Field("points", &Movement::points)
      .Field("offset", &Movement::offset)
      .Field("distance", &Movement::distance)
      .Range(0, kFarthest)
      .Field("duration", &Movement::duration)
      .Range(0, kMost)
      .Field("pace", &Movement::pace)
      .Range(0, kFastestPace)
      .Field("pause", &Movement::pause)
      .Range(0, kMost)
      .Field("loopMode", &Movement::loopMode)
      .Field("isBestEffort", &Movement::isBestEffort)
      .Field("nextPoint", &Movement::nextPoint)
      .Field("isReversed", &Movement::isReversed)
      .Field("elapsed", &Movement::elapsed)
      .Field("pauseLeft", &Movement::pauseLeft)
      .Field("stop", &Movement::stop);
  schema.AddStruct<Route>("MovementRoute")
      .Field("path", &Route::path)
      .Field("nextCorner", &Route::nextCorner)
      .Field("goal", &Route::goal)
      .Field("meshDigest", &Route::meshDigest)
      .Field("ticksWaited", &Route::ticksWaited)
      .Field("crossed", &Route::crossed)
      .Field("checkpoint", &Route::checkpoint)
      .Field("secondsStill", &Route::secondsStill)
      .Field("stalls", &Route::stalls)
      .Field("isJostled", &Route::isJostled);
  schema.AddComponent<Walker>("MovementComponent")
      .Describe("Of default, motion, active and controlled, the last that is filled steers.")
      .Field("default", slot(MovementSlot::Default))
      .Field("motion", slot(MovementSlot::Motion))
      .Field("active", slot(MovementSlot::Active))
      .Field("controlled", slot(MovementSlot::Controlled))
      .Field("speed", &Walker::speed)
      .Range(0, kFastest)
      .Field("acceleration", &Walker::acceleration)
      .Range(0.01, kMost)
      .Field("turnSpeed", &Walker::turnSpeed)
      .Range(0, kMost)
      .Field("radius", &Walker::radius)
      .Range(0, 100)
      .Field("baseOffset", &Walker::baseOffset)
      .Range(-100, 100)
      .Field("home", &Walker::home)
      .Field("velocity", &Walker::velocity)
      .Field("lastResult", &Walker::lastResult)
      .Field("route", &Walker::route)
      .Describe(kSetByAI)
      .Field("random", &Walker::random)
      .Field("origin", &Walker::origin)
      .Describe(kSetByAI);
  schema.AddEvent<MovementEnded>("MovementEnded")
      .Field("entity", &MovementEnded::entity)
      .Field("slot", &MovementEnded::slot)
      .Field("type", &MovementEnded::type)
      .Field("result", &MovementEnded::result);
}

void DescribeTactics(Schema& schema) {
  using Cover = CoverPointComponent;
  using Point = TacticalPointComponent;
  using Formation = FormationComponent;
  schema.AddEnum<Cover::Height>("CoverHeight")
      .Value("Low", Cover::Height::Low)
      .Value("High", Cover::Height::High);
  schema.AddComponent<Cover>("CoverPointComponent")
      .Field("height", &Cover::height)
      .Field("width", &Cover::width)
      .Range(0, 1000)
      .Field("coverNormal", &Cover::coverNormal)
      .Describe("Out of the wall, turned with the entity.")
      .Field("canLeanLeft", &Cover::canLeanLeft)
      .Field("canLeanRight", &Cover::canLeanRight)
      .Field("canFireOver", &Cover::canFireOver)
      .Field("maxOccupants", &Cover::maxOccupants)
      .Range(0, 64)
      .Field("occupants", &Cover::occupants)
      .Field("region", &Cover::region)
      .Describe(kSetByAI);
  schema.AddEnum<Point::Type>("TacticalPointType")
      .Value("Cover", Point::Type::Cover)
      .Value("Vantage", Point::Type::Vantage)
      .Value("Ambush", Point::Type::Ambush)
      .Value("Flank", Point::Type::Flank)
      .Value("Retreat", Point::Type::Retreat)
      .Value("Rally", Point::Type::Rally);
  schema.AddComponent<Point>("TacticalPointComponent")
      .Field("type", &Point::type)
      .Field("qualityScore", &Point::qualityScore)
      .Range(0, 1)
      .Field("occupant", &Point::occupant);
  schema.AddEnum<Formation::Shape>("FormationShape")
      .Value("Line", Formation::Shape::Line)
      .Value("Wedge", Formation::Shape::Wedge)
      .Value("Column", Formation::Shape::Column)
      .Value("Circle", Formation::Shape::Circle)
      .Value("Spread", Formation::Shape::Spread);
  schema.AddComponent<Formation>("FormationComponent")
      .Field("shape", &Formation::shape)
      .Field("leader", &Formation::leader)
      .Describe("If null, this entity.")
      .Field("spacing", &Formation::spacing)
      .Range(0, 1000)
      .Field("catchUpPace", &Formation::catchUpPace)
      .Range(0, kFastestPace)
      .Field("members", &Formation::members);
}

}  // namespace

void DescribeAIModule(Schema& schema, const World& world) {
  DescribeAgents(schema);
  DescribeTrees(schema);
  DescribeNavigation(schema, world);
  DescribeMovement(schema);
  DescribeTactics(schema);
  schema.MarkTransient<detail::ai::AIHooks>();
  schema.MarkTransient<detail::ai::NavCache>();
}

void RegisterAIModule(Schema& schema, World& world, SystemManager& systems) {
  DescribeAIModule(schema, world);
  // Now, so that queries between a load and the first tick keep what they bake.
  world.SetResource<detail::ai::NavCache>();
  systems.In(Phase::AI).AddSystem<AIUpdateSystem>();
  systems.In(Phase::AI).AddSystem<AgentAnimationSystem>();
}

}  // namespace tumbler

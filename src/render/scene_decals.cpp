#include "scene_decals.hpp"

#include <tumbler/appearance/decal.hpp>

namespace tumbler::detail {

void SceneDecals::Update(SceneInputs& inputs) {
  m_decals.clear();
  for (std::size_t i = 0; i < m_pictures.size(); ++i)
    m_wasUsed[i] = std::exchange(m_pictures[i].texture, nullptr) != nullptr;
  inputs.ForEach<DecalComponent>([&](EntityID entity, const DecalComponent& decal,
                                     const Placement& placement) {
    const BonePose& pose = placement.pose;
    DrawnDecal drawn{.toOwn = glm::transpose(MakeViewMatrix(pose.position, glm::mat3_cast(pose.rotation))),
                     .color = {glm::vec3(decal.color), std::min(decal.color.a, 1.0f) * decal.GetOpacity()},
                     .extents = 0.5f * glm::abs(decal.size * pose.scale),
                     .isLit = decal.receiveLighting ? 1U : 0U};
    if (decal.isExpired || !(drawn.color.a > 0.0f) || !IsFinite(drawn.extents) || !std::isfinite(decal.age) ||
        glm::any(glm::equal(drawn.extents, glm::vec3(0.0f))))
      return;
    const Picture picture = inputs.FindPicture(decal.texturePath);
    if (picture.isLoading) return;
    if (picture.isBroken) drawn.picture = DrawnDecal::kPlaceholder;
    if (picture.texture != nullptr) drawn.picture = FindPlace(picture);
    m_decals.push_back({drawn, pose.position, placement.mask, decal.sortOrder, decal.age, entity});
  });
  std::ranges::sort(m_decals, [](const PlacedDecal& a, const PlacedDecal& b) {
    return std::tie(a.sortOrder, b.age, a.entity) < std::tie(b.sortOrder, a.age, b.entity);
  });
}

std::int32_t SceneDecals::FindPlace(const Picture& picture) {
  auto place = static_cast<std::size_t>(std::ranges::find(m_pictures, picture.version, &Picture::version) -
                                        m_pictures.begin());
  for (std::size_t i = 0; place == m_pictures.size() && i < m_pictures.size(); ++i) {
    if (m_pictures[i].texture == nullptr && !m_wasUsed[i]) place = i;
  }
  if (place == kMaxPictures)
    Fail({"decals may use at most ", std::to_string(kMaxPictures), " pictures at once"});
  m_pictures.resize(std::max(m_pictures.size(), place + 1));
  m_wasUsed.resize(m_pictures.size());
  m_pictures[place] = picture;
  return static_cast<std::int32_t>(place);
}

}  // namespace tumbler::detail

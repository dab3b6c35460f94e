#include "scene_draft.hpp"

#include <algorithm>
#include <utility>

namespace tumbler::detail {

SceneDraft& SceneDraft::operator[](std::string_view key) {
  m_json.clear();
  const auto found = std::ranges::find(m_children, key, &SceneDraft::m_key);
  return found != m_children.end() ? *found : m_children.emplace_back(m_line, key);
}

SceneDraft& SceneDraft::Append() {
  m_json.clear();
  m_isArray = true;
  return m_children.emplace_back(m_line);
}

SceneDraft& SceneDraft::SetLine(std::uint32_t line) {
  m_line = line;
  return *this;
}

void SceneDraft::SetJson(std::string json) {
  m_json = std::move(json);
  m_children.clear();
  m_isArray = false;
}

void SceneDraft::MoveTo(ImportedScene& scene) {
  if (scene.lines.empty()) scene.lines.push_back(m_line);
  if (!m_json.empty()) {
    scene.text += std::exchange(m_json, {});
    return;
  }
  scene.text += m_isArray ? '[' : '{';
  for (; !m_children.empty(); m_children.pop_front()) {
    SceneDraft& child = m_children.front();
    scene.text += '\n';
    scene.lines.push_back(child.m_line);
    if (!m_isArray) AppendQuoted(scene.text, child.m_key);
    if (!m_isArray) scene.text += ':';
    child.MoveTo(scene);
    if (m_children.size() > 1) scene.text += ',';
  }
  scene.text += m_isArray ? ']' : '}';
}

}  // namespace tumbler::detail

#pragma once

#include <string>
#include <string_view>

namespace tumbler::test {

/// A glTF file in which the node "Arm", at (1, 0, 0) and twice the size, holds "Hand", one up from it, whose
/// mesh is a green triangle with corners at the origin, X and Y. `from` is replaced by `to` in its text.
inline std::string MakeTriangleModel(std::string_view from = {}, std::string_view to = {}) {
  std::string text = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Arm", "translation": [1, 0, 0], "scale": [2, 2, 2], "children": [1]},
              {"name": "Hand", "translation": [0, 1, 0], "mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "roughnessFactor": 0.25}, "alphaMode": "MASK", "doubleSided": true}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace tumbler::test

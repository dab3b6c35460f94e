#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <tumbler/scene/math.hpp>

#include "binder.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

template <class V>
std::string FormatVector(const V& vector) {
  std::string text;
  for (int i = 0; i < V::length(); ++i) text.append(i == 0 ? "(" : ", ").append(FormatNumber(vector[i]));
  return text.append(")");
}

/// For the operators that scripts use most, which cannot fail and so need no guard.
template <class V, class Right, class Operation>
void Operate(Generic* call) {
  const V& left = *static_cast<const V*>(call->GetObject());
  if constexpr (std::is_same_v<Right, float>) {
    Return(*call, Operation()(left, call->GetArgFloat(0)));
  } else {
    Return(*call, Operation()(left, *static_cast<const V*>(call->GetArgAddress(0))));
  }
}

template <class V>
Binder BindVector(Engine& engine, const std::string& name) {
  engine.typeIds.vectors[V::length() - 2] =
      engine->RegisterObjectType(name.c_str(), sizeof(V), asOBJ_VALUE | asOBJ_POD | asOBJ_APP_CLASS);
  for (int i = 0; i < V::length(); ++i) {
    engine->RegisterObjectProperty(name.c_str(), std::string("float ").append(1, "xyzw"[i]).c_str(),
                                   i * static_cast<int>(sizeof(float)));
  }
  const Binder type(engine, name, name);
  type.Behavior(asBEHAVE_CONSTRUCT, "void f()", [](Engine&, V& self) { self = V(0.0f); });
  type.Behavior(asBEHAVE_CONSTRUCT, "void f(const $ &in)", [](Engine&, V& self, const V& b) { self = b; });
  type.Behavior(asBEHAVE_CONSTRUCT, "void f(float) explicit",
                [](Engine&, V& self, float all) { self = V(all); });
  type.Method("bool opEquals(const $ &in) const", [](Engine&, const V& a, const V& b) { return a == b; });
  type.Method("$ opNeg() const", [](Engine&, const V& a) { return -a; });
  type.AddMethod("$ opAdd(const $ &in) const", Operate<V, V, std::plus<>>, nullptr);
  type.AddMethod("$ opSub(const $ &in) const", Operate<V, V, std::minus<>>, nullptr);
  type.AddMethod("$ opMul(const $ &in) const", Operate<V, V, std::multiplies<>>, nullptr);
  type.AddMethod("$ opMul(float) const", Operate<V, float, std::multiplies<>>, nullptr);
  type.AddMethod("$ opMul_r(float) const", Operate<V, float, std::multiplies<>>, nullptr);
  type.AddMethod("$ opDiv(float) const", Operate<V, float, std::divides<>>, nullptr);
  type.Method("$ &opAddAssign(const $ &in)", [](Engine&, V& a, const V& b) -> V& { return a += b; });
  type.Method("$ &opSubAssign(const $ &in)", [](Engine&, V& a, const V& b) -> V& { return a -= b; });
  type.Method("$ &opMulAssign(float)", [](Engine&, V& a, float b) -> V& { return a *= b; });
  type.Method("$ &opDivAssign(float)", [](Engine&, V& a, float b) -> V& { return a /= b; });

  type.Function("float Length(const $ &in)", [](Engine&, const V& a) { return glm::length(a); });
  type.Function("float Distance(const $ &in, const $ &in)",
                [](Engine&, const V& a, const V& b) { return glm::distance(a, b); });
  type.Function("float Dot(const $ &in, const $ &in)",
                [](Engine&, const V& a, const V& b) { return glm::dot(a, b); });
  type.Function("$ Normalize(const $ &in)", [](Engine&, const V& a) {
    const float length = glm::length(a);
    return length > 0.0f ? a / length : V(0.0f);
  });
  type.Function("$ Lerp(const $ &in, const $ &in, float)",
                [](Engine&, const V& a, const V& b, float part) { return a + (b - a) * part; });
  type.Function("$ MoveTowards(const $ &in, const $ &in, float)",
                [](Engine&, const V& from, const V& to, float step) {
                  const float distance = glm::distance(from, to);
                  return distance <= step || distance == 0.0f ? to : from + (to - from) * (step / distance);
                });
  BindJoining<const V&, FormatVector<V>>(engine, std::string("const ").append(name).append(" &in"));
  return type;
}

}  // namespace

void BindMaths(Engine& engine) {
  using glm::vec2;
  using glm::vec3;
  using glm::vec4;
  BindVector<vec2>(engine, "vec2")
      .Behavior(asBEHAVE_CONSTRUCT, "void f(float, float)",
                [](Engine&, vec2& self, float x, float y) { self = {x, y}; });
  BindVector<vec3>(engine, "vec3")
      .Behavior(asBEHAVE_CONSTRUCT, "void f(float, float, float)",
                [](Engine&, vec3& self, float x, float y, float z) { self = {x, y, z}; });
  BindVector<vec4>(engine, "vec4")
      .Behavior(asBEHAVE_CONSTRUCT, "void f(float, float, float, float)",
                [](Engine&, vec4& self, float x, float y, float z, float w) { self = {x, y, z, w}; });

  const Binder global(engine);
  global.Function("vec3 Cross(const vec3 &in, const vec3 &in)",
                  [](Engine&, const vec3& a, const vec3& b) { return glm::cross(a, b); });
  global.Function("float Sin(float)", [](Engine&, float x) { return Sin(x); });
  global.Function("float Cos(float)", [](Engine&, float x) { return Cos(x); });
  global.Function("float Tan(float)", [](Engine&, float x) { return Tan(x); });
  global.Function("float Asin(float)", [](Engine&, float x) { return Asin(x); });
  global.Function("float Acos(float)", [](Engine&, float x) { return Acos(x); });
  global.Function("float Atan2(float, float)", [](Engine&, float y, float x) { return Atan2(y, x); });
  global.Function("float Exp(float)", [](Engine&, float x) { return Exp(x); });
  global.Function("float Log(float)", [](Engine&, float x) { return Log(x); });
  global.Function("float Pow(float, float)", [](Engine&, float x, float y) { return Pow(x, y); });

  // IEEE 754 fixes the results of these. A double holds any int or float, so one of each serves all.
  global.Function("double Sqrt(double)", [](Engine&, double x) { return std::sqrt(x); });
  global.Function("double Abs(double)", [](Engine&, double x) { return std::abs(x); });
  global.Function("double Floor(double)", [](Engine&, double x) { return std::floor(x); });
  global.Function("double Ceil(double)", [](Engine&, double x) { return std::ceil(x); });
  global.Function("double Round(double)", [](Engine&, double x) { return std::round(x); });
  global.Function("double Min(double, double)", [](Engine&, double a, double b) { return std::min(a, b); });
  global.Function("double Max(double, double)", [](Engine&, double a, double b) { return std::max(a, b); });
  global.Function("double Clamp(double, double, double)", [](Engine&, double x, double low, double high) {
    return std::min(std::max(x, low), high);
  });
  global.Function("double Lerp(double, double, double)",
                  [](Engine&, double a, double b, double part) { return a + (b - a) * part; });
}

}  // namespace tumbler::detail::script

#pragma once

// Everything is registered by AngelScript's generic convention, which needs no assembly for the platform and
// lets an Error become a script's exception before it reaches the library.

#include <exception>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "engine.hpp"
#include "values.hpp"

namespace tumbler::detail::script {

using Generic = asIScriptGeneric;
using RawFunction = void (*)(const Hook& hook, Generic& call);

template <RawFunction Function>
void Guarded(Generic* call) {
  const Hook& hook = *static_cast<const Hook*>(call->GetAuxiliary());
  try {
    Function(hook, *call);
  } catch (const std::exception& error) {
    hook.engine->Raise(error.what());
  }
}

template <class T>
void Return(Generic& call, T value) {
  if constexpr (std::is_same_v<T, std::string>) {
    ConstructText(call.GetAddressOfReturnLocation(), std::move(value));
  } else {
    StoreUnaligned(call.GetAddressOfReturnLocation(), value);
  }
}

/// An argument that was declared as NameParameter says, or null for a container.
inline const void* GetArgument(Generic& call, asUINT index, const ValueType& type) {
  if (IsContainer(type)) return nullptr;
  return IsPrimitive(type) ? call.GetAddressOfArg(index) : call.GetArgAddress(index);
}

/// Calls a lambda. Its parameters are the Engine, then a method's object, then the script's arguments, of
/// which a C++ reference stands for `&in`. One that returns a reference returns its object.
template <class Lambda, bool IsMethod, class Operator = decltype(&Lambda::operator())>
struct Thunk;

template <class Lambda, bool IsMethod, class Result, class... Parameters>
struct Thunk<Lambda, IsMethod, Result (Lambda::*)(Engine&, Parameters...) const> {
  template <class T, asUINT Index>
  static T Fetch(Generic& call) {
    constexpr asUINT kArgument = IsMethod ? Index - 1 : Index;
    if constexpr (std::is_reference_v<T>) {
      void* at = IsMethod && Index == 0 ? call.GetObject() : call.GetArgAddress(kArgument);
      if constexpr (std::is_same_v<std::remove_cvref_t<T>, std::string>) {
        return TextAt(at);
      } else {
        return *static_cast<std::remove_reference_t<T>*>(at);
      }
    } else {
      return LoadUnaligned<T>(call.GetAddressOfArg(kArgument));
    }
  }

  template <asUINT... Indices>
  static Result Apply(Engine& engine, Generic& call, std::integer_sequence<asUINT, Indices...> /*indices*/) {
    static_cast<void>(call);
    return Lambda()(engine, Fetch<Parameters, Indices>(call)...);
  }

  static void Run(const Hook& hook, Generic& call) {
    constexpr auto kIndices = std::make_integer_sequence<asUINT, sizeof...(Parameters)>();
    if constexpr (std::is_void_v<Result>) {
      Apply(*hook.engine, call, kIndices);
    } else if constexpr (std::is_reference_v<Result>) {
      Apply(*hook.engine, call, kIndices);
      Return(call, call.GetObject());
    } else {
      Return(call, Apply(*hook.engine, call, kIndices));
    }
  }
};

/// Registers global functions or, given a type's name, its methods. In a declaration, `$` stands for `word`.
class Binder {
 public:
  explicit Binder(Engine& engine, std::string type = {}, std::string word = {})
      : m_engine(engine), m_type(std::move(type)), m_word(std::move(word)), m_hook(engine.MakeHook()) {}

  template <class Lambda>
  void Function(std::string_view declaration, Lambda /*lambda*/) const {
    AddFunction(declaration, Guarded<Thunk<Lambda, false>::Run>, m_hook);
  }
  template <class Lambda>
  void Method(std::string_view declaration, Lambda /*lambda*/) const {
    AddMethod(declaration, Guarded<Thunk<Lambda, true>::Run>, m_hook);
  }
  template <class Lambda>
  void Behavior(asEBehaviours behavior, std::string_view declaration, Lambda /*lambda*/) const {
    AddBehavior(behavior, declaration, Guarded<Thunk<Lambda, true>::Run>, m_hook);
  }
  template <class Lambda>
  void Factory(asEBehaviours behavior, std::string_view declaration, Lambda /*lambda*/) const {
    AddBehavior(behavior, declaration, Guarded<Thunk<Lambda, false>::Run>, m_hook);
  }

  void AddFunction(std::string_view declaration, asGENFUNC_t function, void* hook) const {
    m_engine->RegisterGlobalFunction(Expand(declaration).c_str(), asFunctionPtr(function), asCALL_GENERIC,
                                     hook);
  }
  void AddMethod(std::string_view declaration, asGENFUNC_t function, void* hook) const {
    m_engine->RegisterObjectMethod(m_type.c_str(), Expand(declaration).c_str(), asFunctionPtr(function),
                                   asCALL_GENERIC, hook);
  }
  void AddBehavior(asEBehaviours behavior, std::string_view declaration, asGENFUNC_t function,
                   void* hook) const {
    m_engine->RegisterObjectBehaviour(m_type.c_str(), behavior, Expand(declaration).c_str(),
                                      asFunctionPtr(function), asCALL_GENERIC, hook);
  }

 private:
  [[nodiscard]] TUMBLER_NOINLINE std::string Expand(std::string_view declaration) const {
    std::string text;
    for (const char c : declaration) c == '$' && !m_word.empty() ? text += m_word : text += c;
    return text;
  }

  Engine& m_engine;
  std::string m_type;
  std::string m_word;
  void* m_hook;
};

/// Registers `"text" + value`, `value + "text"` and `text += value` for a type, given its parameter.
template <class T, std::string (*Format)(T)>
void BindJoining(Engine& engine, const std::string& parameter) {
  const Binder text(engine, "string", parameter);
  text.Method("string opAdd($) const", [](Engine& in, const std::string& left, T right) {
    in.Allocate(left.size());
    return left + Format(right);
  });
  text.Method("string opAdd_r($) const", [](Engine& in, const std::string& right, T left) {
    in.Allocate(right.size());
    return Format(left).append(right);
  });
  text.Method("string &opAddAssign($)", [](Engine& in, std::string& left, T right) -> std::string& {
    const std::string added = Format(right);
    in.Allocate(added.size());
    return left += added;
  });
}

}  // namespace tumbler::detail::script

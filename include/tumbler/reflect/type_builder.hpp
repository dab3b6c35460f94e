#pragma once

#include <tumbler/reflect/detail/type_table.hpp>

#include <initializer_list>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace tumbler {

namespace detail {

// The parts of TypeBuilder that do not depend on the C++ type. Each throws Error on misuse.
void AddField(ValueType& owner, std::string name, const ValueType& type, const void* object,
              const void* member);
void SetFieldRange(ValueType& owner, NumberRange range);
void SetFieldAsset(ValueType& owner, std::string kind);
void SetReplicated(ValueType& owner, std::initializer_list<std::string_view> onlyFields);
void SetFieldPrecision(ValueType& owner, std::string_view field, double step);
void AddEnumerator(ValueType& owner, std::string name, std::uint64_t bits);

}  // namespace detail

/// Describes a struct. Range, AtLeast, Above, Asset and Describe apply to the field before them.
///
///     schema.AddComponent<Gun>("Gun")
///         .Field("player", &Gun::player).Range(0, 3)
///         .Field("cooldown", &Gun::cooldown).Describe("Seconds until it can fire.");
template <class T>
class TypeBuilder {
 public:
  TypeBuilder(detail::TypeTable& table, ValueType& type)
      : m_table(&table), m_type(&type), m_sample(std::make_shared<T>()) {}

  /// `member` is a pointer to a data member, or a function from `T&` to a reference to a part of it.
  template <class Member>
  TypeBuilder& Field(std::string name, Member member) {
    using Reference = std::invoke_result_t<Member, T&>;
    using Value = std::remove_reference_t<Reference>;
    static_assert(std::is_lvalue_reference_v<Reference> && !std::is_const_v<Value>,
                  "A field must be a writable member, such as &Gun::cooldown");
    const void* address = std::addressof(std::invoke(member, *m_sample));
    detail::AddField(*m_type, std::move(name), m_table->Describe<Value>(), m_sample.get(), address);
    return *this;
  }

  /// An asset that the component holds as an index into `names`. Files and hashes hold its name.
  TypeBuilder& AssetIndex(std::string name, int T::* member, std::string kind,
                          std::shared_ptr<INameTable> names) {
    const ValueType& type = m_table->DescribeIndex(std::move(names));
    detail::AddField(*m_type, std::move(name), type, m_sample.get(), &(*m_sample.*member));
    return Asset(std::move(kind));
  }

  /// A field that a scene may set but that is never written out.
  template <class Member>
  TypeBuilder& TransientField(std::string name, Member member) {
    Field(std::move(name), member);
    m_type->fields.back().transient = true;
    return *this;
  }

  /// Both ends are included.
  TypeBuilder& Range(double min, double max) { return Limit({min, max, false}); }
  TypeBuilder& AtLeast(double min) { return Limit({min, kUnbounded, false}); }
  TypeBuilder& Above(double min) { return Limit({min, kUnbounded, true}); }

  /// The field names a file, or is empty. A scene gives the path relative to itself; once loaded it is
  /// absolute. The kinds are "file", "scene", and those given to Schema::AddAssetKind. With the kind
  /// "prefab", or another that goes by name, the field holds that name.
  TypeBuilder& Asset(std::string kind = "file") {
    detail::SetFieldAsset(*m_type, std::move(kind));
    return *this;
  }

  /// A sentence for editors. Before the first field, it describes the type.
  TypeBuilder& Describe(std::string text) {
    (m_type->fields.empty() ? m_type->description : m_type->fields.back().description) = std::move(text);
    return *this;
  }

  /// Starts at 1. Raise it when the meaning or layout of the fields changes.
  TypeBuilder& Version(std::uint32_t version) {
    m_type->version = version;
    return *this;
  }

  /// The whole type is never written out.
  TypeBuilder& Transient() {
    m_type->transient = true;
    return *this;
  }

  /// A server sends this component, resource or event to its clients: all of it, or only those named of the
  /// fields so far.
  TypeBuilder& Replicated(std::initializer_list<std::string_view> onlyFields = {}) {
    detail::SetReplicated(*m_type, onlyFields);
    return *this;
  }

  /// That field's floats are replicated as multiples of `step`, which takes fewer bytes.
  TypeBuilder& Precision(std::string_view field, double step) {
    detail::SetFieldPrecision(*m_type, field, step);
    return *this;
  }

  /// For a command: neither a network client nor a script may send it.
  TypeBuilder& HostOnly() {
    m_type->hostOnly = true;
    return *this;
  }

  /// A check across fields, which returns what is wrong or an empty string. While a scene loads, an EntityID
  /// can only be tested for null or compared with another.
  TypeBuilder& Validate(std::function<std::string(const T&)> check) {
    m_type->validate = [check = std::move(check)](const void* value) {
      return check(*static_cast<const T*>(value));
    };
    return *this;
  }

  /// Lets a scene write the first field's value in place of the whole object: `"ore"` for `{"item": "ore"}`.
  TypeBuilder& Shorthand() {
    m_type->hasShorthand = true;
    return *this;
  }

  /// Called when a scene has filled a value, before Validate, with the "file:line" where it stands.
  TypeBuilder& OnRead(void (*finish)(T& value, const std::string& origin)) {
    m_type->onRead = [finish](void* value, const std::string& origin) {
      finish(*static_cast<T*>(value), origin);
    };
    return *this;
  }

 private:
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  TypeBuilder& Limit(NumberRange range) {
    detail::SetFieldRange(*m_type, range);
    return *this;
  }

  detail::TypeTable* m_table;
  ValueType* m_type;
  std::shared_ptr<T> m_sample;  // Offsets are measured on a live object, which works for any layout.
};

/// Names an enum's values: `schema.AddEnum<Mode>("Mode").Value("Once", Mode::Once)`.
template <class E>
class EnumBuilder {
 public:
  explicit EnumBuilder(ValueType& type) : m_type(&type) {}

  /// Files may use any letter case, so names must differ by more than case.
  EnumBuilder& Value(std::string name, E value) {
    detail::AddEnumerator(*m_type, std::move(name), LoadInteger(*m_type, &value));
    return *this;
  }

  /// Starts at 1. Raise it when a value is renamed or removed.
  EnumBuilder& Version(std::uint32_t version) {
    m_type->version = version;
    return *this;
  }

 private:
  ValueType* m_type;
};

}  // namespace tumbler

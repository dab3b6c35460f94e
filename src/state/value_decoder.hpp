#pragma once

#include <cstddef>
#include <string_view>

#include "reading.hpp"
#include "saved_layout.hpp"

namespace tumbler::detail {

/// Reads the values that were written under one layout: straight into place if the type is as it was, and
/// otherwise by way of SavedValue and the migrations.
class ValueDecoder {
 public:
  /// Throws Error if the layout is damaged, or has a type that is unknown or from a newer version.
  ValueDecoder(std::string_view layout, Reading& reading);

  /// The struct that values are read into; null if the program has dropped it or made it transient.
  [[nodiscard]] const ValueType* GetType() const { return m_type; }

  /// Whether Read overwrites every byte, so that the objects need not be constructed first.
  [[nodiscard]] bool IsOverwriting() const;

  /// Reads into `count` neighbouring objects that hold their defaults. With no type, skips as many values.
  /// Throws Error if the bytes are damaged or, naming the field, if a value no longer fits.
  void Read(ByteReader& in, void* values, std::size_t count);

  /// One value, or nothing if there is no type.
  [[nodiscard]] AnyValue ReadOne(ByteReader& in);

 private:
  void ReadDirect(ByteReader& in, const ValuePlan& plan, void* values, std::size_t count, int depth);
  void ReadStep(ByteReader& in, const ValuePlan::Step& step, void* at, int depth);

  Reading* m_reading;
  SavedLayout m_layout;
  const ValueType* m_type = nullptr;
  const ValuePlan* m_unchanged = nullptr;
};

}  // namespace tumbler::detail

#include <tumbler/state/value_codec.hpp>

#include "coverage.hpp"
#include "value_decoder.hpp"

namespace tumbler {

std::string EncodeValue(const Schema& schema, const TypeInfo& type, const void* value) {
  const ValueType* described = detail::FindDescription(schema, type);
  if (described == nullptr) detail::Fail({type.name, " cannot be written: it is not in the Schema"});
  detail::ValuePlans plans(schema);
  const detail::ValuePlan& plan = plans.Get(*described);
  std::string bytes;
  ByteWriter out(bytes);
  out.WriteText(detail::EncodeLayout(*described));
  detail::WriteValues(out, plan, value, 1, detail::ValueForm::File);
  return bytes;
}

AnyValue DecodeValue(const Schema& schema, std::string_view bytes, const Migrations& migrations) {
  constexpr std::uint64_t kSizeLimit = std::uint64_t{256} << 20;
  detail::Reading reading(schema, migrations, kSizeLimit);
  ByteReader in(bytes);
  AnyValue value = detail::ValueDecoder(in.ReadText(), reading).ReadOne(in);
  in.ExpectEnd();
  return value;
}

}  // namespace tumbler

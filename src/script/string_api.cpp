#include <algorithm>

#include "binder.hpp"
#include "values.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kBytesInStep = 64;

std::string FormatSigned(std::int64_t number) { return std::to_string(number); }
std::string FormatUnsigned(std::uint64_t number) { return std::to_string(number); }
std::string FormatFlag(bool flag) { return flag ? "true" : "false"; }

}  // namespace

void BindStrings(Engine& engine) {
  using std::string;
  const Binder text(engine, "string");
  text.Behavior(asBEHAVE_CONSTRUCT, "void f()", [](Engine&, std::byte& at) { ConstructText(&at, {}); });
  text.Behavior(asBEHAVE_CONSTRUCT, "void f(const string &in)",
                [](Engine& in, std::byte& at, const string& other) {
                  in.Allocate(other.size());
                  ConstructText(&at, other);
                });
  text.Behavior(asBEHAVE_DESTRUCT, "void f()", [](Engine&, std::byte& at) { DestroyText(&at); });
  text.Method("string &opAssign(const string &in)",
              [](Engine& in, string& self, const string& other) -> string& {
                in.Allocate(other.size());
                return self = other;
              });
  text.Method("string &opAddAssign(const string &in)",
              [](Engine& in, string& self, const string& other) -> string& {
                in.Allocate(other.size());
                return self += other;
              });
  text.Method("string opAdd(const string &in) const",
              [](Engine& in, const string& self, const string& other) {
                in.Allocate(self.size() + other.size());
                return self + other;
              });
  text.Method("int opCmp(const string &in) const", [](Engine& in, const string& self, const string& other) {
    in.Spend(std::min(self.size(), other.size()) / kBytesInStep);
    return std::clamp(self.compare(other), -1, 1);
  });
  text.Method("int length() const",
              [](Engine&, const string& self) { return static_cast<int>(self.size()); });
  text.Method("bool isEmpty() const", [](Engine&, const string& self) { return self.empty(); });
  text.Method("string substr(int start, int count = -1) const",
              [](Engine& in, const string& self, int start, int count) {
                const std::size_t first = std::min(static_cast<std::size_t>(std::max(start, 0)), self.size());
                string part = self.substr(first, count < 0 ? string::npos : static_cast<std::size_t>(count));
                in.Allocate(part.size());
                return part;
              });
  text.Method("int findFirst(const string &in, int start = 0) const",
              [](Engine& in, const string& self, const string& wanted, int start) {
                in.Spend(self.size() * (1 + wanted.size() / kBytesInStep) / kBytesInStep);
                const std::size_t at = self.find(wanted, static_cast<std::size_t>(std::max(start, 0)));
                return at == string::npos ? -1 : static_cast<int>(at);
              });
  BindJoining<double, FormatNumber>(engine, "double");
  BindJoining<std::int64_t, FormatSigned>(engine, "int64");
  BindJoining<std::uint64_t, FormatUnsigned>(engine, "uint64");
  BindJoining<bool, FormatFlag>(engine, "bool");

  text.Function("void Throw(const string &in)", [](Engine&, const string& cause) { Fail({cause}); });
}

}  // namespace tumbler::detail::script

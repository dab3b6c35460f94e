#pragma once

#include <memory>
#include <string>
#include <utility>

namespace tumbler {

namespace detail {
class EventQueue;
}

/// Whether something runs in step with the simulation or with the display.
enum class Cadence { Tick, Frame };

/// Identifies one reader of events. Its place in each queue is kept by the world, so that the place is
/// cloned and rewound with everything else. Events wait for a reader for as long as its ReaderID lives.
class ReaderID {
 public:
  explicit ReaderID(std::string name, Cadence cadence = Cadence::Tick)
      : m_name(std::make_shared<const std::string>(std::move(name))), m_cadence(cadence) {}

  const std::string& GetName() const { return *m_name; }
  Cadence GetCadence() const { return m_cadence; }

 private:
  friend detail::EventQueue;
  std::shared_ptr<const std::string> m_name;
  Cadence m_cadence;
};

}  // namespace tumbler

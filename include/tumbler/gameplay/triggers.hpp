#pragma once

// The triggers that belong to no one system. An empty name stands for any.

#include <optional>
#include <string>
#include <string_view>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/entity_filter.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/physics/events.hpp>
#include <tumbler/scene/trigger.hpp>

namespace tumbler::triggers {

/// "Signal" in files.
struct OnSignal {
  using Event = Signal;
  std::string name{};

  [[nodiscard]] std::string_view GetKey() const { return name; }
  [[nodiscard]] static std::string_view GetKey(const Signal& signal) { return signal.name; }
  [[nodiscard]] static std::optional<Scope> Match(const Signal& signal) {
    return Scope{signal.subject, signal.other};
  }
};

/// About whoever crossed, with the TriggerVolumeComponent's entity as the other party.
template <TriggerEvent::Type kType>
struct Crossing {
  using Event = TriggerEvent;
  std::string name{};  ///< The volume's onEnterEvent or onExitEvent.
  EntityFilter volume{};

  [[nodiscard]] std::string_view GetKey() const { return name; }
  [[nodiscard]] static std::string_view GetKey(const TriggerEvent& event) { return event.name; }
  [[nodiscard]] std::optional<Scope> Match(const TriggerEvent& event) const {
    if (event.type != kType || !volume.Accepts(event.trigger)) return std::nullopt;
    return Scope{event.entity, event.trigger};
  }
};
using Enter = Crossing<TriggerEvent::Type::Enter>;
using Exit = Crossing<TriggerEvent::Type::Exit>;

/// About whatever has begun to touch `body`, which is the other party. One of them must report contacts.
struct Touch {
  using Event = ContactEvent;
  EntityFilter body{};  ///< A scene must name it. With any, the subject is the one with the lower id.
  float minSpeed = 0.0f;

  [[nodiscard]] std::optional<Scope> Match(const ContactEvent& event) const {
    if (event.type != TouchPhase::Enter || event.speed < minSpeed) return std::nullopt;
    if (body.Accepts(event.b)) return Scope{event.a, event.b};
    return body.Accepts(event.a) ? std::optional(Scope{event.b, event.a}) : std::nullopt;
  }
};

/// About a body that has entered the trigger collider `collider`, which is the other party.
struct Overlap {
  using Event = OverlapEvent;
  EntityFilter collider{};

  [[nodiscard]] std::optional<Scope> Match(const OverlapEvent& event) const {
    if (event.type != TouchPhase::Enter || !collider.Accepts(event.trigger)) return std::nullopt;
    return Scope{event.entity, event.trigger};
  }
};

}  // namespace tumbler::triggers

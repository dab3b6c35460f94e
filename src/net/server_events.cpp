#include "server_events.hpp"

#include <algorithm>

#include "protocol.hpp"

namespace tumbler::detail::net {
namespace {

std::string JoinTexts(const ValueType& type, const void* event) {
  std::string texts = type.name;
  for (const FieldInfo& field : type.fields) {
    if (field.type->kind == ValueKind::String)
      texts.append("\n").append(LoadText(*field.type, field.In(event)));
  }
  return texts;
}

}  // namespace

void ServerEvents::Read(ByteReader& in) {
  for (std::size_t left = in.ReadCount(); left > 0; --left) {
    Cells event = ReadDelta(in, {});
    if (event.size() < 2 || event[0] >= m_codec.GetEventTypes().size()) Fail({"an event is malformed"});
    m_waiting.push_back(std::move(event));
  }
}

void ServerEvents::NoteOwn(std::uint64_t tick) {
  for (const ValueType* type : m_codec.GetEventTypes())
    ForEachNewEvent(m_world, *type, tick,
                    [&](const void* event) { m_own.emplace_back(tick, JoinTexts(*type, event)); });
  while (!m_own.empty() && m_own.front().first + kMaxLead < tick) m_own.pop_front();
}

void ServerEvents::SendUpTo(std::uint64_t serverTick, const EntityMapper& toLocal) {
  for (; !m_waiting.empty() && m_waiting.front()[1] <= serverTick; m_waiting.pop_front()) {
    const ValueType& type = *m_codec.GetEventTypes()[m_waiting.front()[0]];
    AnyValue event = type.make();
    m_codec.GetCells().Read(type, event.GetData(), Fields::Replicated, CellSpan(m_waiting.front()).subspan(2),
                            toLocal);
    const auto own = std::ranges::find(m_own, JoinTexts(type, event.GetData()),
                                       &std::pair<std::uint64_t, std::string>::second);
    if (own != m_own.end()) {
      m_own.erase(own);
    } else {
      EventsOf(m_world).Get(*type.info).Push(0, [&event](void* at) { event.MoveTo(at); });
    }
  }
}

}  // namespace tumbler::detail::net

#include "profile.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "output.hpp"

namespace tumbler::detail {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;
using Microseconds = std::chrono::duration<double, std::micro>;

void AppendRow(std::string& table, const std::string& name, std::size_t nameWidth,
               const std::array<std::string, 5>& cells) {
  constexpr std::size_t kCellWidth = 10;
  table.append(name).append(nameWidth - name.size(), ' ');
  for (const std::string& cell : cells)
    table.append(1 + kCellWidth - std::min(cell.size(), kCellWidth), ' ').append(cell);
  table += '\n';
}

}  // namespace

Profile::Profile(Level& level) : m_level(level) {
  const auto record = [this](const ISystem& system, Clock::time_point start,
                             std::chrono::nanoseconds duration) { Record(system, start, duration); };
  level.GetSystems().SetProfiler(record);
  level.GetFrameSystems().SetProfiler(record);
}

Profile::~Profile() {
  m_level.GetSystems().SetProfiler({});
  m_level.GetFrameSystems().SetProfiler({});
}

void Profile::Record(const ISystem& system, Clock::time_point start, std::chrono::nanoseconds duration) {
  auto entry = m_totals.find(std::string_view(system.GetName()));
  if (entry == m_totals.end()) entry = m_totals.emplace(system.GetName(), Totals()).first;
  Totals& totals = entry->second;
  ++totals.runs;
  totals.total += duration;
  totals.worst = std::max(totals.worst, duration);
  m_isTraceCut = m_spans.size() == kMaxSpans;
  if (!m_isTraceCut) m_spans.push_back({&entry->first, start, duration});
}

std::string Profile::MakeTable() const {
  std::vector<std::pair<std::string, Totals>> rows(m_totals.begin(), m_totals.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.total; });
  const std::string heading = "System";
  std::size_t width = heading.size();
  double allTime = 0;
  for (const auto& [name, totals] : rows) {
    width = std::max(width, name.size());
    allTime += Milliseconds(totals.total).count();
  }

  std::string table;
  AppendRow(table, heading, width, {"Runs", "Total ms", "Mean ms", "Worst ms", "Share"});
  for (const auto& [name, totals] : rows) {
    const double time = Milliseconds(totals.total).count();
    AppendRow(table, name, width,
              {std::to_string(totals.runs), Fixed(time, 3), Fixed(time / static_cast<double>(totals.runs), 4),
               Fixed(Milliseconds(totals.worst).count(), 4),
               Fixed(allTime > 0 ? 100 * time / allTime : 0, 1) + "%"});
  }
  return table;
}

std::string Profile::MakeTrace() const {
  std::string trace = "{\"traceEvents\": [";
  const char* separator = "\n";
  for (const Span& span : m_spans) {
    trace.append(std::exchange(separator, ",\n"))
        .append(R"({"name": )")
        .append(nlohmann::json(*span.name).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
        .append(R"(, "ph": "X", "pid": 1, "tid": 1, "ts": )")
        .append(Fixed(Microseconds(span.start - m_start).count(), 3))
        .append(R"(, "dur": )")
        .append(Fixed(Microseconds(span.duration).count(), 3))
        .append("}");
  }
  return trace + "\n]}\n";
}

}  // namespace tumbler::detail

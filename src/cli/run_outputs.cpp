#include "run_outputs.hpp"

#include <set>

#include "output.hpp"
#include "reflect/shared/streams.hpp"
#include "sound_outputs.hpp"

namespace tumbler::detail {

RunOutputs::RunOutputs(Game& game, const RunOptions& options) : m_game(game), m_options(options) {
  std::set<std::filesystem::path> files;
  for (const auto& output :
       {options.dump, options.trace, options.save, options.record, options.screenshot, options.audioOut}) {
    if (!output) continue;
    if (IsStdout(*output) || IsStream(*output)) {
      m_reports = stderr;
      continue;
    }
    CheckWritable(*output);
    if (!files.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(*output))).second)
      throw Error(PathToUtf8(*output) + ": two outputs would be written to this one file");
  }
  // Encoding is what says so in words.
  if (options.save && !game.GetState().FindUndescribedTypes().empty())
    static_cast<void>(game.GetState().Encode());
  if (options.record) game.GetReplays().StartRecording();
  if (options.audioOut) m_sound = std::make_unique<SoundRecorder>(game, options.headless);
  if (options.trace) m_profile.emplace(game);
}

RunOutputs::~RunOutputs() = default;

void RunOutputs::Report(std::string_view text) const { Print(m_reports, text); }

void RunOutputs::WriteRecording() {
  if (!m_options.record) return;
  const bool wasWhole = m_game.GetReplays().IsRecording();
  const Replay replay = m_game.GetReplays().StopRecording();
  replay.Save(*m_options.record, m_game.GetState().GetSizeLimit());
  if (!wasWhole) {
    Print(stderr, "The recording ends at tick " + std::to_string(replay.GetLastTickCount()) +
                      ", where another state was loaded.\n");
  }
}

void RunOutputs::WriteFiles(const std::function<std::string()>& takeScreenshot) {
  std::optional<Error> failure;
  const auto attempt = [&failure](const auto& write) {
    try {
      write();
    } catch (const Error& error) {
      if (!failure) failure = error;
    }
  };
  attempt([this] { WriteRecording(); });
  if (m_options.save) attempt([this] { m_game.Save(*m_options.save); });
  if (m_options.dump) attempt([this] { WriteDump(); });
  if (m_options.audioOut) attempt([this] { WriteFile(*m_options.audioOut, m_sound->Finish()); });
  if (m_options.screenshot) attempt([&] { WriteFile(*m_options.screenshot, takeScreenshot()); });
  if (failure) throw Error(*failure);
}

void RunOutputs::WriteDump() const {
  if (IsStdout(*m_options.dump)) return Print(stdout, DumpSceneText(m_game.GetWorld(), m_game.GetSchema()));
  DumpScene(m_game.GetWorld(), m_game.GetSchema(), *m_options.dump);
}

void RunOutputs::WriteProfile() const {
  if (!m_profile) return;
  const std::filesystem::path& trace = *m_options.trace;
  Report(m_profile->MakeTable());
  if (IsStdout(trace)) return Print(stdout, m_profile->MakeTrace());
  WriteFile(trace, m_profile->MakeTrace());
  Report((m_profile->IsTraceCut() ? "Trace of the start of the run: " : "Trace: ") + PathToUtf8(trace) +
         "\n");
}

void RunOutputs::WriteHash() const {
  if (m_options.hash || m_options.checkRollback) {
    for (const std::string& type : m_game.GetState().FindUndescribedTypes())
      Print(stderr, type + " is not in the Schema, so hashes and checks leave it out.\n");
  }
  if (m_options.hash) Print(stdout, HashToString(m_game.GetStateHash()) + "\n");
}

}  // namespace tumbler::detail

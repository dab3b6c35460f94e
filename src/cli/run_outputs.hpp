#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string_view>

#include <tumbler/game.hpp>

#include "options.hpp"
#include "profile.hpp"

namespace tumbler::detail {

class SoundRecorder;

/// The files and reports that a run was asked for.
class RunOutputs {
 public:
  /// Throws Error for an output that cannot be written, before the run can be wasted. Starts any recording
  /// and profiling.
  RunOutputs(Game& game, const RunOptions& options);
  ~RunOutputs();

  /// To stdout; or to stderr if an output may be stdout, which must then hold nothing else.
  void Report(std::string_view text) const;

  void WriteRecording();
  /// Writes every file that can be written, and then throws the first Error.
  void WriteFiles(const std::function<std::string()>& takeScreenshot);
  void WriteProfile() const;
  void WriteHash() const;

 private:
  void WriteDump() const;

  Game& m_game;
  const RunOptions& m_options;
  std::FILE* m_reports = stdout;
  std::unique_ptr<SoundRecorder> m_sound;
  std::optional<Profile> m_profile;
};

}  // namespace tumbler::detail

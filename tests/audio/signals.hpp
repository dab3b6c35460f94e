#pragma once

// Sounds to play, and measures of what comes out.

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

#include <tumbler/assets/sound.hpp>

namespace tumbler::test {

inline constexpr int kRate = 48'000;

inline std::size_t ToFrames(double seconds) {
  return static_cast<std::size_t>(std::llround(seconds * kRate));
}

/// `pitchAt` gives the hertz at a time. Its peak is a quarter of full scale, where the limiter does nothing.
template <class Pitch>
Sound MakeTune(double seconds, Pitch pitchAt) {
  Sound sound;
  double phase = 0.0;
  for (std::size_t i = 0; i < ToFrames(seconds); ++i) {
    sound.samples.push_back(static_cast<std::int16_t>(std::lround(0.25 * 32768 * std::sin(phase))));
    phase += 2 * std::numbers::pi * pitchAt(static_cast<double>(i) / kRate) / kRate;
  }
  return sound;
}

inline Sound MakeTone(double hertz, double seconds = 1.0) {
  return MakeTune(seconds, [hertz](double) { return hertz; });
}

/// 400 Hz for the first second, 600 for the next and so on, so that the pitch tells the place.
inline Sound MakeScale(double seconds) {
  return MakeTune(seconds, [](double time) { return 400 + 200 * std::floor(time); });
}

inline Sound MakeStereo(const Sound& left, const Sound& right) {
  Sound sound{{kRate, 2}};
  for (std::size_t i = 0; i < left.samples.size(); ++i)
    sound.samples.insert(sound.samples.end(), {left.samples[i], right.samples[i]});
  return sound;
}

/// One channel, with full scale as 1.
struct Signal {
  [[nodiscard]] Signal Between(double from, double to) const {
    const auto at = [this](double seconds) {
      return samples.begin() + static_cast<std::ptrdiff_t>(std::min(ToFrames(seconds), samples.size()));
    };
    return {{at(from), at(to)}};
  }
  [[nodiscard]] Signal After(double seconds) const { return Between(seconds, 1e6); }

  [[nodiscard]] double GetPeak() const {
    double peak = 0.0;
    for (const double sample : samples) peak = std::max(peak, std::abs(sample));
    return peak;
  }

  /// A click shows as a step larger than the tone's own.
  [[nodiscard]] double GetLargestStep() const {
    double step = 0.0;
    for (std::size_t i = 1; i < samples.size(); ++i)
      step = std::max(step, std::abs(samples[i] - samples[i - 1]));
    return step;
  }

  [[nodiscard]] double GetDecibels() const {
    double energy = 1e-20;
    for (const double sample : samples) energy += sample * sample;
    return 10 * std::log10(energy / static_cast<double>(samples.size()));
  }

  /// From the rising crossings of zero. 0 for silence.
  [[nodiscard]] double GetHertz() const {
    std::vector<double> crossings;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      if (samples[i - 1] < 0 && samples[i] >= 0)
        crossings.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
    }
    if (crossings.size() < 2) return 0.0;
    return static_cast<double>(crossings.size() - 1) * kRate / (crossings.back() - crossings.front());
  }

  /// The amplitude of one frequency.
  [[nodiscard]] double GetPart(double hertz) const {
    std::complex<double> sum;
    for (std::size_t i = 0; i < samples.size(); ++i)
      sum += samples[i] * std::polar(1.0, 2 * std::numbers::pi * hertz * static_cast<double>(i) / kRate);
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
  }

  /// How many times sound follows 10 ms of silence, or the start.
  [[nodiscard]] int CountOnsets() const {
    int onsets = 0;
    std::size_t quiet = kRate;
    for (const double sample : samples) {
      if (std::abs(sample) > 0.003 && quiet >= ToFrames(0.01)) ++onsets;
      quiet = std::abs(sample) > 0.003 ? 0 : quiet + 1;
    }
    return onsets;
  }

  std::vector<double> samples;
};

struct Recording {
  Recording() = default;
  explicit Recording(const Sound& stereo) { Append(stereo); }

  void Append(const Sound& stereo) {
    for (std::size_t i = 0; i < stereo.samples.size(); ++i)
      (i % 2 == 0 ? left : right).samples.push_back(stereo.samples[i] / 32768.0);
  }

  Signal left;
  Signal right;
};

}  // namespace tumbler::test

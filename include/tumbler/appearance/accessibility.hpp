#pragma once

namespace tumbler {

/// A player's settings, as a resource. They are no part of the simulated state.
struct AccessibilitySettings {
  /// The first three move what such an eye cannot tell apart into colours that it can. The last is grey.
  enum class ColorFilter { None, Protanopia, Deuteranopia, Tritanopia, Achromatopsia };
  enum class Hand { Off, Left, Right };

  ColorFilter colorFilter = ColorFilter::None;
  float filterStrength = 1.0f;   ///< From 0 to 1.
  bool simulatesVision = false;  ///< The filter shows what such an eye sees, for checking a game's colours.
  float textScale = 1.0f;
  bool highContrast = false;  ///< Widgets are white on solid black.
  bool subtitles = true;
  float subtitleSeconds = 3.0f;  ///< The least that a subtitle stays.
  bool reducedMotion = false;    ///< Stops cameras from shaking.
  Hand oneHanded = Hand::Off;    ///< Brings the other hand's controls within reach of this one.
  bool screenReader = false;     ///< Menus, the focus and subtitles are given out as text.
};

}  // namespace tumbler

#pragma once

#include <tumbler/audio/audio_engine.hpp>
#include <tumbler/audio/update_system.hpp>

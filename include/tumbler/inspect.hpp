#pragma once

#include <tumbler/inspect/remote_debug_system.hpp>

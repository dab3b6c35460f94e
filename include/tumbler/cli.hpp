#pragma once

#include <tumbler/cli/main.hpp>

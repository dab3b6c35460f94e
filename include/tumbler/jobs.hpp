#pragma once

#include "tumbler/jobs/job_system.hpp"

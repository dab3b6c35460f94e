#pragma once

#include <tumbler/net/client.hpp>
#include <tumbler/net/components.hpp>
#include <tumbler/net/module.hpp>
#include <tumbler/net/server.hpp>
#include <tumbler/net/session.hpp>
#include <tumbler/net/transport.hpp>

// A server's packages: fetched, checked against its manifest, and cached.
#pragma once

#include <functional>
#include <stop_token>

#include "net/address.hpp"
#include "net/link.hpp"

// Waits until all are here, or throws.
Packages fetch_packages(const Address &server, std::stop_token stop,
                        const std::function<void(Fetching)> &on_progress);

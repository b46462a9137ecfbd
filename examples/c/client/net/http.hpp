// Fetching over HTTP, with libcurl.
#pragma once

#include <stop_token>
#include <string>

// A server that says nothing for this long is taken for dead.
constexpr int PATIENCE_SECONDS = 5;

// Waits for the body at a URL. It throws if that fails, is too long, or is told to stop.
std::string fetch(const std::string &url, size_t most_bytes, std::stop_token stop);

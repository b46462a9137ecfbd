// Where a reference server is.
#pragma once

#include <string>

struct Address {
    // Reads HOST, HOST:PORT or a URL, and throws if it is none of those.
    explicit Address(const std::string &text);

    // The URL of a route, such as "api/manifest".
    std::string url(const std::string &route) const;
    // The host and the port, as in a URL.
    std::string authority() const;
    // A name for what is kept about this server.
    std::string file_name() const;

    bool uses_tls;
    std::string host;
    int port;
    // What comes before each route. It starts and ends with a slash.
    std::string path;
};

// Percent-encodes all but letters, digits and "-._~".
std::string url_escaped(const std::string &text);

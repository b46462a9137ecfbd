#include "net/address.hpp"

#include <curl/curl.h>

#include <memory>
#include <stdexcept>

#include "text.hpp"

namespace {

constexpr const char *REFERENCE_SERVER_PORT = "4000";

// Copies and frees a text of curl's.
std::string taken(char *text) {
    const std::unique_ptr<char, void (*)(void *)> owner(text, curl_free);
    return text ? text : "";
}

} // namespace

Address::Address(const std::string &text) {
    const auto refuse = [&](const std::string &cause) {
        throw std::runtime_error("\"" + text + "\" is not the address of a server: " + cause);
    };
    const bool is_url = text.find("://") != text.npos;
    const std::unique_ptr<CURLU, void (*)(CURLU *)> parsed(curl_url(), curl_url_cleanup);
    const std::string whole = is_url ? text : "http://" + text;
    const auto result =
        curl_url_set(parsed.get(), CURLUPART_URL, whole.c_str(), CURLU_NON_SUPPORT_SCHEME);
    if (result != CURLUE_OK) refuse(curl_url_strerror(result));
    const auto part = [&](CURLUPart which) {
        char *value = nullptr;
        curl_url_get(parsed.get(), which, &value, 0);
        return taken(value);
    };

    const std::string scheme = part(CURLUPART_SCHEME);
    uses_tls = scheme == "https" || scheme == "wss";
    if (!uses_tls && scheme != "http" && scheme != "ws") {
        refuse("it must start with http, https, ws or wss");
    }
    host = lower_case(part(CURLUPART_HOST));
    // A URL has an address of IPv6 in brackets.
    if (host.starts_with('[')) host = host.substr(1, host.size() - 2);
    const char *usual_port = !is_url ? REFERENCE_SERVER_PORT : uses_tls ? "443" : "80";
    const std::string given_port = part(CURLUPART_PORT);
    port = std::stoi(given_port.empty() ? usual_port : given_port);
    // People also copy the address of the server's page, or of its socket.
    path = part(CURLUPART_PATH);
    if (path.ends_with("/index.html") || path.ends_with("/ws")) path.erase(path.rfind('/'));
    if (!path.ends_with('/')) path += '/';
}

std::string Address::url(const std::string &route) const {
    return (uses_tls ? "https://" : "http://") + authority() + path + route;
}

std::string Address::authority() const {
    const bool is_ipv6 = host.find(':') != host.npos;
    return (is_ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

std::string Address::file_name() const {
    return url_escaped(host + "_" + std::to_string(port) + path.substr(0, path.size() - 1));
}

std::string url_escaped(const std::string &text) {
    return taken(curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())));
}

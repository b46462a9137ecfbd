#include "net/http.hpp"

#include <curl/curl.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace {

struct Download {
    size_t most_bytes;
    std::stop_token stop;
    std::string body;
};

// To give any other number than that of the bytes ends the transfer.
size_t on_bytes(char *bytes, size_t, size_t count, Download *download) {
    if (count > download->most_bytes - download->body.size()) return 0;
    download->body.append(bytes, count);
    return count;
}

int on_progress(Download *download, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return download->stop.stop_requested();
}

} // namespace

std::string fetch(const std::string &url, size_t most_bytes, std::stop_token stop) {
    Download download{most_bytes, stop, ""};
    char cause[CURL_ERROR_SIZE] = "";
    const std::unique_ptr<CURL, void (*)(CURL *)> request(curl_easy_init(), curl_easy_cleanup);
    CURL *curl = request.get();
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    // Like the socket, it goes straight to the server.
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    // It also trusts the same certificates, which OpenSSL takes from there for the socket.
    if (const char *file = std::getenv("SSL_CERT_FILE"))
        curl_easy_setopt(curl, CURLOPT_CAINFO, file);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, long{PATIENCE_SECONDS});
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, long{PATIENCE_SECONDS});
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &download);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);

    const CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (status != 0 && status != 200) {
        throw std::runtime_error(url + " answered " + std::to_string(status));
    }
    if (result == CURLE_WRITE_ERROR) {
        throw std::runtime_error(url + " is longer than " + std::to_string(most_bytes) + " bytes");
    }
    if (result == CURLE_OPERATION_TIMEDOUT) throw std::runtime_error("the server does not answer");
    if (result != CURLE_OK) throw std::runtime_error(*cause ? cause : curl_easy_strerror(result));
    return std::move(download.body);
}

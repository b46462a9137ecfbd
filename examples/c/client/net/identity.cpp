#include "net/identity.hpp"

#include <openssl/rand.h>

#include <sstream>

#include "files.hpp"
#include "net/hashing.hpp"

std::string kept_token(const Address &server) {
    const fs::path file = data_folder() / "tokens" / server.file_name();
    std::string token;
    // An editor may have changed the end of its line.
    if (fs::exists(file)) std::istringstream(read_file(file)) >> token;
    if (!token.empty()) return token;

    uint8_t secret[32];
    if (RAND_bytes(secret, sizeof secret) != 1) throw std::runtime_error("cannot make a token");
    token = hexadecimal(secret);
    write_file(file, token + "\n");
    return token;
}

std::string made_up_name(const std::string &token) {
    return "Player " + sha256(token).substr(0, 4);
}

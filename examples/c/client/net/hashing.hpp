// SHA-256, written as a manifest has it.
#pragma once

#include <openssl/sha.h>

#include <cstdint>
#include <span>
#include <string>

inline std::string hexadecimal(std::span<const uint8_t> bytes) {
    std::string digits;
    for (const uint8_t byte : bytes) {
        digits += "0123456789abcdef"[byte / 16];
        digits += "0123456789abcdef"[byte % 16];
    }
    return digits;
}

inline std::string sha256(const std::string &bytes) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256(reinterpret_cast<const uint8_t *>(bytes.data()), bytes.size(), digest);
    return hexadecimal(digest);
}

// The way to a server. The game cannot tell one in its own process from one across a network.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "files.hpp"

using Message = std::vector<uint8_t>;

// What a server's packages have for a client, as files on this machine.
struct Packages {
    // Lowest first.
    std::vector<fs::path> resource_packs;
    // By the name of the sound.
    std::map<std::string, fs::path> sounds;
};

// The server's packages are on their way.
struct Fetching {
    std::string file;
    // How much of all of them is here, from 0 to 1.
    float share;
};

// The client can ask to join.
struct Opened {
    Packages packages;
};

struct Closed {
    std::string reason;
};

using LinkEvent = std::variant<Fetching, Opened, Message, Closed>;

class Link {
  public:
    virtual ~Link() = default;

    // Starts a connection, in place of any that there is. `Opened` or `Closed` follows.
    virtual void open() = 0;
    virtual void close() = 0;
    virtual void send(std::span<const uint8_t> message) = 0;
    // Lets a frame's time pass, and gives what has happened.
    virtual std::vector<LinkEvent> poll(double seconds) = 0;
    // Sees to it that what has been sent is kept, before the program ends.
    virtual void finish() = 0;
};

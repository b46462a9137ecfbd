// The game's end of the bridge, in a folder of its own.
#pragma once

#include <filesystem>

#include <voxrt_host.h>

#include "options.hpp"

class Bridge {
  public:
    // The library starts the guest, and again whenever it ends.
    explicit Bridge(const Options &options);
    ~Bridge();
    Bridge(const Bridge &) = delete;
    Bridge &operator=(const Bridge &) = delete;

    vxh_host *host() const { return host_; }

  private:
    // The bridge is in it.
    std::filesystem::path folder_;
    vxh_host *host_ = nullptr;
};

// Throws if a call has failed.
void check(vxh_result result);

// Says whether a call has sent what it was given. It may not have, for want of a guest or of room.
// Any other failure throws.
bool is_sent(vxh_result result);

// One of the library's structs that grow, ready to be passed.
template <typename Struct> Struct sized() {
    Struct value{};
    value.struct_size = sizeof value;
    return value;
}

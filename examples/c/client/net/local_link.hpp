// Playing alone: a server in this process.
#pragma once

#include "api.hpp"
#include "net/link.hpp"
#include "options.hpp"

class LocalLink : public Link {
  public:
    explicit LocalLink(const Options &options);

    void open() override;
    void close() override;
    void send(std::span<const uint8_t> message) override;
    std::vector<LinkEvent> poll(double seconds) override;
    void finish() override;

  private:
    void tick();

    api::Owned<vxr_server> server_;
    api::Owned<vxr_clock> clock_ = api::make<vxr_clock>(vxr_clock_new);
    // The server's id of the connection, or 0.
    uint64_t client_ = 0;
    std::vector<LinkEvent> events_;
};

// Playing on a reference server.
#pragma once

#include <memory>

#include "net/address.hpp"
#include "net/link.hpp"

class RemoteLink : public Link {
  public:
    explicit RemoteLink(Address server);
    ~RemoteLink() override;

    void open() override;
    void close() override;
    void send(std::span<const uint8_t> message) override;
    std::vector<LinkEvent> poll(double seconds) override;
    void finish() override;

  private:
    class Connection;

    Address server_;
    std::unique_ptr<Connection> connection_;
};

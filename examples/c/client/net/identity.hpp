// Who a player is to a server.
#pragma once

#include <string>

#include "net/address.hpp"

// The secret by which a server knows that a name is this player's. It is made on the first visit,
// and kept. Each server has its own, so that none can pass for the player on another.
std::string kept_token(const Address &server);

// The name of a player who has chosen none. It is the same on each visit.
std::string made_up_name(const std::string &token);

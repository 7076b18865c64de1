#include "client/redialer.hpp"

#include "mazewars/base/overloaded.hpp"

namespace mazewars::client {

void Redialer::add_address(const net::Address& address) {
    endpoint_.add_address(current_.id, address);
    if (standby_) {
        endpoint_.add_address(standby_->id, address);
    }
}

std::vector<net::Received> Redialer::poll_messages(Instant now) {
    std::vector<net::Received> messages;
    for (net::Event& event : endpoint_.poll_events()) {
        const bool in_use =
            std::visit([](const auto& any) { return any.id; }, event) == current_.id;
        Connection& connection = in_use ? current_ : standby_.value();
        std::visit(Overloaded{[&](const net::Opened& opened) {
                                  connection.opened = now;
                                  connection.server_key = opened.key;
                                  options_.trusts = net::pinned_to(opened.key);
                              },
                              [&](net::Received& received) {
                                  if (in_use) {
                                      messages.push_back(std::move(received));
                                  }
                              },
                              [&](net::Closed& closed) {
                                  connection.close_reason = std::move(closed.reason);
                                  connection.server_key =
                                      closed.key ? closed.key : connection.server_key;
                              }},
                   event);
    }
    return messages;
}

void Redialer::close(std::uint8_t code, std::string_view text) {
    drop_standby();
    endpoint_.close(current_.id, code, text);
    current_.close_reason = current_.close_reason.value_or(
        net::CloseReason{net::CloseCause::Local, code, std::string(text)});
}

void Redialer::tend_standby() {
    const std::optional<net::ConnectionStats> link = stats();
    if (!link || link->silence < standby_after) {
        drop_standby();
    } else if (!standby_ || (standby_->close_reason &&
                             standby_->close_reason->cause == net::CloseCause::NoAnswer)) {
        standby_ = dial();
    }
}

bool Redialer::forgotten(Instant now) const {
    const auto link = standby_ && standby_->opened ? endpoint_.stats(standby_->id) : std::nullopt;
    return link && now - *standby_->opened >= standby_trial && link->silence < standby_trial / 2;
}

void Redialer::redial() {
    endpoint_.close(current_.id, 0, {});
    if (standby_ && standby_->opened && !standby_->close_reason) {
        current_ = *std::exchange(standby_, std::nullopt);
    } else {
        drop_standby();
        current_ = dial();
    }
}

void Redialer::drop_standby() {
    if (const std::optional<Connection> standby = std::exchange(standby_, std::nullopt)) {
        endpoint_.close(standby->id, 0, {});
    }
}

} // namespace mazewars::client

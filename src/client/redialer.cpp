#include "client/redialer.hpp"

#include <algorithm>
#include <iterator>

namespace mazewars::client {

void Redialer::receive(const net::Datagram& datagram, Instant now) {
    dialer_.receive(datagram, now);
    if (standby_) {
        standby_->receive(datagram, now);
    }
}

void Redialer::flush_standby(Instant now, std::vector<net::Datagram>& out) {
    const bool wanted =
        dialer_.state() == net::DialerState::Open && dialer_.stats().silence >= standby_after;
    const bool unanswered = standby_ && standby_->close_reason() &&
                            standby_->close_reason()->cause == net::CloseCause::NoAnswer;
    if (wanted && (!standby_ || unanswered)) {
        standby_ = dial();
    }
    if (!standby_) {
        return;
    }
    if (!wanted) {
        standby_->close(0, {});
    }
    std::ranges::move(standby_->flush(now), std::back_inserter(out));
    standby_opened_ = standby_->state() == net::DialerState::Open
                          ? std::optional(standby_opened_.value_or(now))
                          : std::nullopt;
    if (!wanted) {
        standby_.reset();
    }
}

bool Redialer::forgotten(Instant now) const {
    return standby_ && standby_opened_ && now - *standby_opened_ >= standby_trial &&
           standby_->stats().silence < standby_trial / 2;
}

void Redialer::redial() {
    dialer_ = standby_ && standby_opened_ ? std::move(*standby_) : dial();
    standby_.reset();
    standby_opened_.reset();
}

net::Dialer Redialer::dial() {
    config_.expected_key = config_.expected_key ? config_.expected_key : dialer_.server_key();
    return {identity_, config_};
}

} // namespace mazewars::client

#include "net/heartbeat.hpp"

namespace mazewars::net {

void Heartbeat::on_ping(const Ping& ping, std::uint64_t packets_received, Instant now) {
    owed_ = {{ping.number, 0, static_cast<std::uint8_t>(packets_received)}, now};
}

std::optional<PathFeedback> Heartbeat::on_pong(const Pong& pong, Instant now) {
    const std::optional<SentPing> ping = std::exchange(pings_.at(pong.number), std::nullopt);
    if (!ping || ping->at <= latest_.sent) {
        return std::nullopt;
    }
    waiting_since_.reset();
    // Negative if packets that were taken for lost had only been overtaken.
    const auto newly_lost =
        static_cast<std::int8_t>(ping->packets_sent - pong.packets_received - latest_.packets_lost);
    return latest_ = {.sent = ping->at,
                      .rtt = rtt_sample(ping->at, now, pong.ack_delay),
                      .packets_sent = ping->packets_sent,
                      .packets_lost = latest_.packets_lost + newly_lost,
                      .bytes_sent = ping->bytes_sent};
}

void Heartbeat::write(PacketWriter& writer, Instant now, Duration interval,
                      std::uint64_t packets_sent, std::int64_t bytes_sent) {
    if (auto owed = std::exchange(owed_, std::nullopt)) {
        owed->pong.ack_delay = to_ack_delay(now - owed->since);
        writer.add(owed->pong);
    }
    if (now >= next_ping(interval)) {
        writer.add(Ping{next_number_});
        pings_.at(next_number_++) = {
            now, static_cast<std::int64_t>(packets_sent + writer.packet_count()), bytes_sent};
        last_ping_ = now;
        waiting_since_ = waiting_since_.value_or(now);
    }
}

} // namespace mazewars::net

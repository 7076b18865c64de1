#include "mazewars/tools/swarm.hpp"

#include "mazewars/base/text.hpp"
#include "mazewars/client/link.hpp"
#include "mazewars/harness/bot_player.hpp"
#include "mazewars/protocol/words.hpp"
#include "mazewars/tools/json_line.hpp"

#include <algorithm>
#include <thread>

namespace mazewars::tools {
namespace {

/// Clients take turns within each step, as separate machines would. Sending all at one instant
/// would flatter the server, which could then read a whole round at each waking.
constexpr std::size_t most_turns_per_step = 16;

/// One client of a swarm, and its tallies.
class SwarmClient {
public:
    SwarmClient(online::GuestSocket socket, client::Joining joining, int number)
        : socket_(std::move(socket)), client_(net::Identity::generate(), std::move(joining)),
          player_(Skill::Normal, static_cast<std::uint64_t>(number)) {}

    [[nodiscard]] bool ended() const { return client_.stage() == client::Stage::Ended; }

    void take_turn() {
        receive_all(socket_, client_);
        const Instant now = read_clock();
        if (client_.me() != nullptr) {
            take_part(now);
        }
        socket_.send(client_.update(now));
    }

    void leave() {
        client_.leave();
        socket_.send(client_.update(read_clock()));
    }

    /// Adds its rates, which the caller turns into means.
    void add_to(SwarmReport& report) const {
        if (client_.me() != nullptr) {
            ++report.connected;
            ++(client_.health().relayed ? report.relayed : report.direct);
        } else {
            // The welcome and the end may have come in one turn.
            ++(joined_ || !client_.room().members.empty() ? report.dropped : report.refused);
            ++report.endings[ending()];
        }
        if (!joined_ || last_.at == joined_->at) {
            return;
        }
        const auto rate = [&](std::uint64_t first, std::uint64_t last) {
            return static_cast<double>(last - first) / in_seconds(last_.at - joined_->at);
        };
        const client::LinkHealth& first = joined_->health;
        const client::LinkHealth& last = last_.health;
        report.shots += last.shots_fired;
        report.hits += hits_;
        report.snapshots_per_s += rate(first.snapshots, last.snapshots);
        report.down_bytes_per_s += rate(first.stats.bytes_received, last.stats.bytes_received);
        report.up_bytes_per_s += rate(first.stats.bytes_sent, last.stats.bytes_sent);
        report.rtt_ms += 1000 * in_seconds(last.stats.round_trip);
    }

private:
    struct Reading {
        Instant at;
        client::LinkHealth health;
    };

    [[nodiscard]] std::string ending() const {
        const std::string text = ended() ? client_.ending()->text : "No answer in time.";
        const bool unanswered = !ended() || online::went_unanswered(client_.ending()->cause);
        return unanswered ? socket_.explain_silence().value_or(text) : text;
    }

    void take_part(Instant now) {
        last_ = {now, client_.health()};
        joined_ = joined_.value_or(last_);
        for (const protocol::RoomEvent& event : client_.take_events()) {
            const Hit* const hit = std::get_if<Hit>(&event);
            hits_ += hit != nullptr && hit->shooter == client_.me()->id ? 1 : 0;
        }
        const bool in_lobby = client_.room().phase == protocol::Phase::Lobby;
        if (in_lobby && !client_.me()->ready && now >= next_ready_) {
            client_.request(protocol::SetReady{true});
            next_ready_ = now + 1s;
        }
        player_.steer(client_, now);
    }

    online::GuestSocket socket_;
    client::Client client_;
    harness::BotPlayer player_;
    std::optional<Reading> joined_;
    Reading last_;
    Instant next_ready_;
    std::uint64_t hits_ = 0;
};

Result<std::vector<SwarmClient>> make_clients(const online::ServerAddress& server,
                                              const net::ConnectOptions& paths,
                                              const SwarmOptions& options) {
    std::vector<SwarmClient> clients;
    for (int number = 1; number <= options.clients; ++number) {
        const auto name = protocol::clean_name(fmt::format("{}{}", options.prefix, number));
        auto socket = name ? online::GuestSocket::open(server) : name.error();
        if (!socket) {
            return fail("cannot make client {}: {}", number, socket.error().message);
        }
        const protocol::Hello hello{
            .name = *name, .role = role_in_turn(number - 1), .password = options.password};
        clients.emplace_back(std::move(*socket), client::Joining{paths, hello}, number);
    }
    return clients;
}

void play(std::vector<SwarmClient>& clients, Duration length,
          const std::function<bool()>& give_up) {
    const auto ended = [](const SwarmClient& member) { return member.ended(); };
    const Instant start = read_clock();
    const std::size_t turns = std::min(clients.size(), most_turns_per_step);
    // Steps that were missed are skipped, like a window's frames.
    for (Step step{};
         read_clock() - start < length && !give_up() && !std::ranges::all_of(clients, ended);
         step = std::max(step + Step(1), std::chrono::round<Step>(read_clock() - start))) {
        for (std::size_t turn = 0; turn < turns; ++turn) {
            std::this_thread::sleep_until(start + step + Duration(1s) * turn / (60 * turns));
            for (std::size_t place = turn; place < clients.size(); place += turns) {
                clients[place].take_turn();
            }
        }
    }
}

} // namespace

Result<SwarmReport> swarm(const online::ServerAddress& server, const SwarmOptions& options,
                          const std::function<bool()>& give_up) {
    const auto first = online::GuestSocket::open(server);
    const auto paths = first ? first->await_options(give_up) : first.error();
    auto clients = paths ? make_clients(server, *paths, options) : paths.error();
    if (!clients) {
        return clients.error();
    }
    play(*clients, options.length, give_up);
    SwarmReport report{.clients = options.clients};
    for (SwarmClient& member : *clients) {
        member.add_to(report);
        member.leave();
    }
    for (double* const sum : {&report.snapshots_per_s, &report.down_bytes_per_s,
                              &report.up_bytes_per_s, &report.rtt_ms}) {
        *sum = std::round(*sum / std::max(report.connected + report.dropped, 1) * 100) / 100;
    }
    return report;
}

std::string swarm_json(const SwarmReport& report) {
    return json_line({{"clients", report.clients},
                      {"connected", report.connected},
                      {"direct", report.direct},
                      {"relayed", report.relayed},
                      {"dropped", report.dropped},
                      {"refused", report.refused},
                      {"shots", report.shots},
                      {"hits", report.hits},
                      {"snapshots_per_s", report.snapshots_per_s},
                      {"down_bytes_per_s", report.down_bytes_per_s},
                      {"up_bytes_per_s", report.up_bytes_per_s},
                      {"rtt_ms", report.rtt_ms},
                      {"endings", report.endings}});
}

std::string swarm_text(const SwarmReport& report) {
    std::string text = fmt::format(
        "{} clients: {} connected, {} dropped, {} refused\n{} shots, {} hits\n"
        "each: {:.1f} snapshots/s, {:.0f} B/s down, {:.0f} B/s up, {:.1f} ms round trip",
        report.clients, report.connected, report.dropped, report.refused, report.shots, report.hits,
        report.snapshots_per_s, report.down_bytes_per_s, report.up_bytes_per_s, report.rtt_ms);
    if (report.relayed > 0) {
        text += fmt::format("\n{} are relayed", report.relayed);
    }
    for (const auto& [ending, count] : report.endings) {
        text += fmt::format("\n{} ended with: {}", count, printable(ending));
    }
    return text;
}

} // namespace mazewars::tools

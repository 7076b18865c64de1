// The order of a tick: messages in, the game, then events and snapshots out.

#include "mazewars/server/server.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/overloaded.hpp"
#include "mazewars/net/status.hpp"
#include "mazewars/protocol/status.hpp"
#include "mazewars/protocol/words.hpp"
#include "server/admin_commands.hpp"
#include "server/chat_commands.hpp"
#include "server/requests.hpp"

#include <sstream>

namespace mazewars::server {

using protocol::DisconnectReason;

static_assert(protocol::max_spectator_snapshot_bytes <= net::max_unreliable_bytes);

class Server::State {
public:
    State(const Config& config, const net::Identity& identity)
        : endpoint(identity, {protocol::protocol_id, max_connections}), game(config),
          access(config), sessions(endpoint, game, access, config.motd), votes(game, sessions),
          replays(endpoint) {
        advertise();
    }

    TickOutput tick(Instant now);
    [[nodiscard]] bool idle() const;

    net::Endpoint endpoint;
    Game game;
    AccessControl access;
    Sessions sessions;
    CallVotes votes;
    ReplaySender replays;
    /// Why the server is stopping, once it is.
    std::optional<std::string> shutdown_reason;
    std::uint64_t malformed = 0;

private:
    /// Enough beyond a full room for a crowd to be told, by the game, why it is refused.
    static constexpr std::size_t max_connections = 512;
    static constexpr Duration ping_interval = 3s;

    void take_in(Instant now);
    void send_ending(MatchReplays recorded);
    void send_out();
    void handle(const net::Received& received, Instant now);
    void handle(Session& session, protocol::ClientMessage message, Instant now);
    void take_console_line(Session& session, std::string text, Instant now);
    Status take_request(Session& session, protocol::Request request, Instant now);
    [[nodiscard]] std::string signature_of(const Session& session) const;
    void measure_pings();
    void send_snapshots(NetworkedMatch& match);
    void advertise();

    std::vector<RemoteLine> remote_lines_;
    bool stopped_ = false;
    /// As the clients were last told.
    bool paused_ = false;
    Instant next_pings_;
    std::uint64_t advertised_ = 0;
    std::optional<Bytes> new_summary_;
};

TickOutput Server::State::tick(Instant now) {
    TickOutput output;
    if (!stopped_) {
        take_in(now);
        MatchOutput played =
            shutdown_reason ? game.cut_short() : game.tick(sessions.awaits_anyone());
        if (played.outcome) {
            send_ending(std::move(played.replays));
        }
        if (access.has_change()) {
            sessions.update_admins();
        }
        send_out();
        output = {.events = sessions.take_published(),
                  .frame = std::move(played.frame),
                  .outcome = played.is_void ? std::nullopt : std::move(played.outcome),
                  .summary = std::exchange(new_summary_, {}),
                  .remote_lines = std::exchange(remote_lines_, {})};
    }
    if (access.take_change()) {
        output.bans = access.bans();
    }
    output.datagrams = endpoint.flush(now);
    return output;
}

void Server::State::take_in(Instant now) {
    for (const net::Event& event : endpoint.poll_events()) {
        std::visit(Overloaded{[&](const net::Opened& opened) { sessions.open(opened, now); },
                              [&](const net::Received& received) { handle(received, now); },
                              [&](const net::Closed& closed) { sessions.closed(closed, now); }},
                   event);
    }
    sessions.admit_waiting(now);
    sessions.dismiss_unloaded();
    sessions.remove_idlers(now);
    votes.tick(now);
    if (now >= next_pings_ && !paused_) {
        next_pings_ = now + ping_interval;
        measure_pings();
    }
}

void Server::State::send_ending(MatchReplays recorded) {
    replays.keep(std::move(recorded));
    sessions.for_each_member([&](const Session& session, PlayerId id) {
        sessions.tell(session, game.accolades_for(id));
        replays.begin(session.connection, protocol::ReplayPiece::Of::Ending);
    });
}

void Server::State::send_out() {
    sessions.publish();
    replays.send_pieces(game.match() != nullptr);
    if (std::exchange(paused_, game.paused()) != game.paused()) {
        sessions.for_each_member([&](const Session& session, PlayerId) {
            sessions.tell(session, protocol::PauseChanged{paused_});
        });
    }
    if (NetworkedMatch* match = game.match(); match != nullptr && !paused_) {
        send_snapshots(*match);
    }
    if (advertised_ != game.revision()) {
        advertise();
    }
    if (shutdown_reason) {
        endpoint.shut_down(static_cast<std::uint8_t>(DisconnectReason::ServerStopped),
                           *shutdown_reason);
        stopped_ = true;
    }
}

bool Server::State::idle() const {
    const bool at_rest = stopped_ || (!shutdown_reason && game.idle() && sessions.empty() &&
                                      advertised_ == game.revision());
    return at_rest && endpoint.idle() && !access.has_change();
}

void Server::State::handle(const net::Received& received, Instant now) {
    Session* session = sessions.find(received.id);
    if (session == nullptr) {
        return;
    }
    if (received.delivery == net::Delivery::Unreliable) {
        if (session->id && game.match() != nullptr &&
            !game.match()->receive(*session->id, received.bytes)) {
            ++malformed;
        }
    } else if (auto message = protocol::decode_client_message(received.bytes)) {
        handle(*session, std::move(*message), now);
    } else {
        ++malformed;
    }
}

void Server::State::handle(Session& session, protocol::ClientMessage message, Instant now) {
    if (auto* hello = std::get_if<protocol::Hello>(&message);
        hello && !session.id && !session.hello) {
        session.hello = std::move(*hello);
        session.since = now;
        return;
    }
    if (auto* line = std::get_if<protocol::ConsoleLine>(&message); line && !session.id) {
        take_console_line(session, std::move(line->text), now);
        return;
    }
    if (!session.id) {
        ++malformed;
        return;
    }
    session.active_at = now;
    const bool host = game.room().member(*session.id)->host;
    const bool is_order = std::holds_alternative<Order>(message);
    if (is_order ? !session.orders.spend(now) : !host && !session.requests.spend(now)) {
        if (session.warnings.spend(now)) {
            sessions.tell(session,
                          protocol::ChatLine{
                              .text = "You are sending too fast, so some of that was ignored."});
        }
        return;
    }
    const net::ConnectionHandle connection = session.connection;
    const Status done = std::visit(
        Overloaded{
            [](const protocol::Hello&) -> Status { return fail("You have joined already."); },
            [](const protocol::ConsoleLine&) -> Status {
                return fail("Type it in the chat, after a slash.");
            },
            [&](const protocol::Request& request) { return take_request(session, request, now); },
            [&](const protocol::AdminCommand& command) -> Status {
                if (!game.room().member(*session.id)->in_charge()) {
                    return fail("Only the host can do that.");
                }
                log::info("{}: {}", signature_of(session), describe(command, game.room()));
                return carry_out(command, game, access, sessions);
            },
            [&](const Order& order) {
                return game.match() != nullptr
                           ? game.match()->simulation().give_order(*session.id, order)
                           : fail("No match is running.");
            }},
        message);
    // An admin may have kicked themselves.
    if (const Session* still = sessions.find(connection); still != nullptr && !done) {
        sessions.tell(*still, protocol::ChatLine{.text = done.error().message});
    }
}

std::string Server::State::signature_of(const Session& session) const {
    return fmt::format("{} ({})", session.id ? game.room().member(*session.id)->name : "Admin",
                       net::fingerprint(session.key));
}

void Server::State::take_console_line(Session& session, std::string text, Instant now) {
    if (!access.is_admin(session.key)) {
        sessions.expel(
            session,
            {DisconnectReason::Kicked, fmt::format("The key {} is not among this server's admins.",
                                                   net::fingerprint(session.key))},
            {});
    } else if (session.requests.spend(now)) {
        remote_lines_.push_back({session.connection, signature_of(session), std::move(text)});
    }
}

Status Server::State::take_request(Session& session, protocol::Request request, Instant now) {
    auto* const say = std::get_if<protocol::Say>(&request);
    if (say != nullptr && say->text.starts_with('/') && !say->text.erase(0, 1).starts_with('/')) {
        const bool in_charge = game.room().member(*session.id)->in_charge();
        if (const auto done = obey_player(say->text, session, in_charge, sessions, votes, now)) {
            return *done;
        }
        remote_lines_.push_back({session.connection, signature_of(session), say->text});
        return {};
    }
    return grant(request, session, game, sessions, replays, now);
}

void Server::State::measure_pings() {
    protocol::PingsMeasured measured;
    sessions.for_each_member([&](const Session& session, PlayerId id) {
        const Duration round_trip =
            endpoint.stats(session.connection).value_or(net::ConnectionStats{}).round_trip;
        const int ms = static_cast<int>(
            std::min<std::int64_t>((round_trip + 500us) / 1ms, protocol::Member::max_ping_ms));
        // Small changes of RTT are not worth broadcasting.
        if (std::abs(ms - game.room().member(id)->ping_ms) > ms / 16) {
            measured.pings.push_back({id, ms});
        }
    });
    if (!measured.pings.empty()) {
        game.announce(std::move(measured));
    }
}

void Server::State::send_snapshots(NetworkedMatch& match) {
    sessions.for_each_member([&](const Session& session, PlayerId id) {
        const auto stats = endpoint.stats(session.connection);
        if (!stats || stats->congested) {
            return;
        }
        if (const auto snapshot = match.snapshot_for(id, stats->round_trip + 2 * stats->jitter)) {
            endpoint.send(session.connection, net::Delivery::Unreliable, *snapshot);
        }
    });
}

void Server::State::advertise() {
    const protocol::Details details = protocol::details_of(game.room());
    new_summary_ = protocol::encode(details.summary);
    endpoint.set_status({*new_summary_, protocol::encode(details), game.room().settings.listed});
    advertised_ = game.revision();
}

Server::Server(const Config& config, const net::Identity& identity)
    : state_(std::make_unique<State>(config, identity)) {}
Server::~Server() = default;
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;

void Server::receive(const net::Datagram& datagram, Instant arrived) {
    state_->endpoint.receive(datagram, arrived);
}

TickOutput Server::tick(Instant now) {
    return state_->tick(now);
}

Status Server::administer(const protocol::AdminCommand& command) {
    return carry_out(command, state_->game, state_->access, state_->sessions);
}

Result<Ban> Server::ban(const BanOrder& order) {
    return ban_player(order, state_->game, state_->access, state_->sessions);
}

Status Server::pause(bool paused) {
    return state_->game.set_admin_pause(paused);
}

Status Server::move_to_team(PlayerId id, Team team) {
    return state_->game.move_to_team(id, team);
}

Status Server::shuffle_teams() {
    return state_->game.shuffle_teams();
}

void Server::lock_teams(bool locked) {
    state_->game.lock_teams(locked);
}

void Server::queue_level(std::optional<Level> level) {
    state_->game.queue_level(std::move(level));
}

Config Server::config() const {
    return {.settings = state_->game.usual_settings(),
            .password = state_->access.password(),
            .admins = state_->access.admins(),
            .motd = state_->sessions.motd(),
            .ready_to_start = state_->game.ready_to_start()};
}

void Server::reconfigure(const Config& config) {
    state_->access.set_password(config.password);
    state_->access.set_admins(config.admins);
    state_->sessions.set_motd(config.motd);
    state_->sessions.update_admins();
    state_->game.set_ready_to_start(config.ready_to_start);
    state_->game.change_usual_settings(config.settings, !config.password.empty());
}

void Server::set_rotation(const Config& config) {
    state_->game.set_rotation(config);
}

std::string Server::rotation() const {
    return state_->game.schedule();
}

std::string Server::fingerprint_of(PlayerId id) const {
    const Session* const session = state_->sessions.find(id);
    return session != nullptr ? net::fingerprint(session->key) : "";
}

void Server::answer(net::ConnectionHandle asker, const Result<std::string>& reply) {
    constexpr int most_chat_lines = 48;
    Sessions& sessions = state_->sessions;
    const Session* const session = sessions.find(asker);
    const std::string& text = reply ? *reply : reply.error().message;
    if (session != nullptr && !session->id) {
        const std::string_view part = truncated(text, protocol::ConsoleReply::max_bytes - 16);
        sessions.tell(*session, protocol::ConsoleReply{
                                    reply.ok(),
                                    fmt::format("{}{}", part, part == text ? "" : "\n(and more)")});
    } else if (session != nullptr) {
        std::istringstream lines(text);
        std::string line;
        for (int count = 1; count <= most_chat_lines && std::getline(lines, line); ++count) {
            sessions.tell(*session, protocol::ChatLine{
                                        .text = count < most_chat_lines ? line : "(and more)"});
        }
    }
}

void Server::say(std::string_view text) {
    log::info("<{}> {}", protocol::ChatLine::official, text);
    state_->game.announce(protocol::ChatLine{std::string(protocol::ChatLine::official),
                                             protocol::clean_line(text, protocol::max_chat_bytes)});
}

void Server::shut_down(std::string_view why) {
    state_->shutdown_reason = why;
}

bool Server::idle() const {
    return state_->idle();
}

const protocol::Room& Server::room() const {
    return state_->game.room();
}

const std::vector<Ban>& Server::bans() const {
    return state_->access.bans();
}

const sim::World* Server::world() const {
    NetworkedMatch* match = state_->game.match();
    return match != nullptr ? &match->simulation().world() : nullptr;
}

std::uint64_t Server::dropped() const {
    return state_->endpoint.dropped() + state_->malformed;
}

net::PacketFilter Server::packet_filter() const {
    return state_->endpoint.packet_filter();
}

} // namespace mazewars::server

// What each message from a client, and each decree, does.

#include "mazewars/server/server.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/base/overloaded.hpp"
#include "mazewars/protocol/status.hpp"
#include "mazewars/protocol/words.hpp"
#include "server/sessions.hpp"

namespace mazewars::server {

using protocol::Farewell;

class Server::State {
public:
    State(const Config& config, const net::Identity& identity)
        : listener(identity, {protocol::protocol_id, max_connections, config.first.transport}),
          game(config), gate(config), sessions(listener, game, gate) {
        advertise();
    }

    TickOutput tick(Instant now);
    Status carry_out(const protocol::Decree& decree);
    [[nodiscard]] bool idle() const;

    net::Listener listener;
    Game game;
    Gate gate;
    Sessions sessions;
    /// Why the server is stopping, once it is.
    std::optional<std::string> last_words;
    std::uint64_t malformed = 0;

private:
    /// Enough beyond a full room for a crowd to be told, by the game, why it is refused.
    static constexpr std::size_t max_connections = 512;
    static constexpr Duration ping_interval = 3s;
    static constexpr Duration advert_interval = 100ms;

    void handle(const net::Received& received, Instant now);
    void handle(Session& session, protocol::ClientMessage message, Instant now);
    Status grant(Session& session, const protocol::Member& member, const protocol::Request& request,
                 Instant now);
    Status say(Session& session, const protocol::Member& member, const protocol::Say& say,
               Instant now);
    Status kick(const protocol::Kick& kick);
    Status mute(const protocol::Mute& mute);
    void measure_pings();
    void send_snapshots(Match& match);
    void advertise();

    bool stopped_ = false;
    Instant next_pings_;
    Instant next_advert_;
    std::uint64_t advertised_ = 0;
};

TickOutput Server::State::tick(Instant now) {
    TickOutput output;
    if (!stopped_) {
        for (const net::ListenerEvent& event : listener.poll_events()) {
            std::visit(Overloaded{[&](const net::Opened& opened) { sessions.open(opened, now); },
                                  [&](const net::Received& received) { handle(received, now); },
                                  [&](const net::Closed& closed) { sessions.closed(closed, now); }},
                       event);
        }
        sessions.admit_waiting(now);
        if (now >= next_pings_) {
            next_pings_ = now + ping_interval;
            measure_pings();
        }
        if (!last_words) {
            game.tick(sessions.absences().awaits_anyone_in(game.room().match_number), output);
        } else if (game.match() != nullptr && game.end_match()) {
            game.tick(false, output);
            output.outcome.reset();
        }
        sessions.publish();
        output.news = sessions.take_published();
        if (Match* match = game.match()) {
            send_snapshots(*match);
        }
        if (advertised_ != game.edition() && now >= next_advert_) {
            next_advert_ = now + advert_interval;
            advertise();
        }
        if (last_words) {
            listener.shut_down(static_cast<std::uint8_t>(Farewell::ServerStopped), *last_words);
            stopped_ = true;
        }
    }
    if (gate.take_change()) {
        output.bans = gate.bans();
    }
    output.datagrams = listener.flush(now);
    return output;
}

bool Server::State::idle() const {
    const bool at_rest = stopped_ || (!last_words && game.idle() && sessions.empty() &&
                                      advertised_ == game.edition());
    return at_rest && listener.idle() && !gate.has_change();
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
    if (!session.id) {
        ++malformed;
        return;
    }
    const protocol::Member member = *game.room().member(*session.id);
    if (!member.host && !session.requests.spend(now)) {
        return;
    }
    const Status done = std::visit(
        Overloaded{
            [](const protocol::Hello&) -> Status { return fail("You have joined already."); },
            [&](const protocol::Request& request) { return grant(session, member, request, now); },
            [&](const protocol::Decree& decree) {
                return member.host ? carry_out(decree) : fail("Only the host can do that.");
            }},
        message);
    if (!done) {
        sessions.publish();
        sessions.tell(session, protocol::ChatLine{.text = done.error().message});
    }
}

Status Server::State::grant(Session& session, const protocol::Member& member,
                            const protocol::Request& request, Instant now) {
    Status done;
    std::visit(
        Overloaded{[&](const protocol::Say& line) { done = say(session, member, line, now); },
                   [&](protocol::ChooseRole choice) { game.choose_role(member.id, choice.role); },
                   [&](protocol::ChooseTeam choice) { game.choose_team(member.id, choice.team); },
                   [&](protocol::SetReady choice) { game.set_ready(member.id, choice.ready); },
                   [&](protocol::SetSpectating choice) {
                       done = game.set_spectating(member.id, choice.spectating);
                   }},
        request);
    return done;
}

Status Server::State::say(Session& session, const protocol::Member& member,
                          const protocol::Say& say, Instant now) {
    const protocol::ChatLine line{.name = member.name,
                                  .text = protocol::clean_line(say.text, protocol::max_chat_bytes),
                                  .id = member.id,
                                  .team = member.team,
                                  .team_only = say.team_only &&
                                               (member.team != Team::None || member.spectator)};
    if (line.text.empty()) {
        return {};
    }
    if (member.muted) {
        return fail("The host has muted you, so that was not sent.");
    }
    if (!session.chat.spend(now)) {
        return fail("You are chatting too fast, so that was not sent.");
    }
    log::info("<{}>{} {}", line.name, line.team_only ? " (team)" : "", line.text);
    if (!line.team_only) {
        game.announce(line);
        return {};
    }
    // Not the room's business, nor a recording's. It must not overtake what was said before it.
    sessions.publish();
    sessions.for_each_member([&](const Session& other, PlayerId id) {
        const protocol::Member& hearer = *game.room().member(id);
        if (hearer.team == member.team && hearer.spectator == member.spectator) {
            sessions.tell(other, line);
        }
    });
    return {};
}

Status Server::State::carry_out(const protocol::Decree& decree) {
    return std::visit(Overloaded{[&](const protocol::ChangeSettings& change) -> Status {
                                     game.change_settings(change.settings, gate.has_password());
                                     return {};
                                 },
                                 [&](const protocol::SetPassword& change) -> Status {
                                     gate.set_password(change.password);
                                     game.change_settings(game.room().settings,
                                                          gate.has_password());
                                     return {};
                                 },
                                 [&](const protocol::ChooseLevel& choice) {
                                     return game.choose_level(choice.level);
                                 },
                                 [&](protocol::StartMatch) { return game.start_match(); },
                                 [&](protocol::EndMatch) { return game.end_match(); },
                                 [&](const protocol::Kick& order) { return kick(order); },
                                 [&](const protocol::Mute& order) { return mute(order); }},
                      decree);
}

Status Server::State::kick(const protocol::Kick& kick) {
    using Kind = protocol::Kick::Ban;
    const protocol::Member* member = game.room().member(kick.id);
    if (member == nullptr || member->host) {
        return fail("{}",
                    member != nullptr ? "The host cannot be kicked." : "That player has gone.");
    }
    const Session* session = sessions.find(kick.id);
    if (session == nullptr) {
        game.dismiss_bot(kick.id);
        return {};
    }
    if (kick.ban == Kind::No) {
        sessions.expel(*session, {Farewell::Kicked, "You were kicked from the server."},
                       "was kicked");
        return {};
    }
    Ban ban{.key = session->key, .name = member->name};
    if (const auto address = listener.address(session->connection);
        address && kick.ban == Kind::ByKeyAndAddress) {
        ban.household = net::household_of(*address);
    }
    if (Status banned = gate.ban(std::move(ban)); !banned) {
        return banned;
    }
    sessions.expel(*session, {Farewell::Banned, "You were banned from the server."}, "was banned");
    return {};
}

Status Server::State::mute(const protocol::Mute& mute) {
    const Session* session = sessions.find(mute.id);
    if (session == nullptr) {
        return fail("Only a person who is here can be muted.");
    }
    sessions.set_muted(*session, mute.muted);
    game.set_muted(mute.id, mute.muted);
    return {};
}

void Server::State::measure_pings() {
    protocol::PingsMeasured measured;
    sessions.for_each_member([&](const Session& session, PlayerId id) {
        const Duration round_trip =
            listener.stats(session.connection).value_or(net::ConnectionStats{}).round_trip;
        const int ms = static_cast<int>(
            std::min<std::int64_t>((round_trip + 500us) / 1ms, protocol::Member::max_ping_ms));
        // Thirty pings that flicker are not worth their bytes.
        if (std::abs(ms - game.room().member(id)->ping_ms) > ms / 16) {
            measured.pings.push_back({id, ms});
        }
    });
    if (!measured.pings.empty()) {
        game.announce(std::move(measured));
    }
}

void Server::State::send_snapshots(Match& match) {
    sessions.for_each_member([&](const Session& session, PlayerId id) {
        if (const auto stats = listener.stats(session.connection)) {
            listener.send(session.connection, net::Delivery::Unreliable,
                          match.snapshot_for(id, stats->round_trip + 2 * stats->jitter));
        }
    });
}

void Server::State::advertise() {
    const protocol::Details details = protocol::details_of(game.room());
    listener.set_status({protocol::encode(details.summary), protocol::encode(details),
                         game.room().settings.listed});
    advertised_ = game.edition();
}

Server::Server(const Config& config, const net::Identity& identity)
    : state_(std::make_unique<State>(config, identity)) {}
Server::~Server() = default;
Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;

void Server::receive(const net::Datagram& datagram, Instant arrived) {
    state_->listener.receive(datagram, arrived);
}

TickOutput Server::tick(Instant now) {
    return state_->tick(now);
}

Status Server::decree(const protocol::Decree& decree) {
    return state_->carry_out(decree);
}

void Server::say(std::string_view text) {
    state_->game.notify(text);
}

Status Server::unban(std::string_view who) {
    return state_->gate.unban(who);
}

void Server::shut_down(std::string_view why) {
    state_->last_words = why;
}

bool Server::idle() const {
    return state_->idle();
}

const protocol::Room& Server::room() const {
    return state_->game.room();
}

const std::vector<Ban>& Server::bans() const {
    return state_->gate.bans();
}

const sim::World* Server::world() const {
    const Match* match = state_->game.match();
    return match != nullptr ? &match->world() : nullptr;
}

std::uint64_t Server::dropped() const {
    return state_->listener.dropped() + state_->malformed;
}

net::Sieve Server::sieve() const {
    return state_->listener.sieve();
}

} // namespace mazewars::server

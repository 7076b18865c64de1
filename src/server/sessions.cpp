#include "server/sessions.hpp"

#include "mazewars/base/log.hpp"
#include "mazewars/protocol/words.hpp"

#include <sstream>

namespace mazewars::server {

using protocol::DisconnectReason;

void Sessions::open(const net::Opened& opened, Instant now) {
    sessions_.emplace(opened.id, Session{.connection = opened.id, .key = opened.key, .since = now});
}

void Sessions::closed(const net::Closed& closed, Instant now) {
    if (const Session* session = find(closed.id)) {
        const bool cut_off = closed.reason.cause != net::CloseCause::Peer;
        now_ = now;
        end(*session, cut_off ? "lost the connection" : "left", cut_off);
    }
}

void Sessions::expel(const Session& session, const Refusal& refusal, std::string_view did) {
    if (!session.id) {
        log::info("Refused {}: {}", net::to_string(address_of(session).value_or(net::Address{})),
                  refusal.text);
    }
    endpoint_.close(session.connection, static_cast<std::uint8_t>(refusal.reason), refusal.text);
    end(session, did, false);
}

void Sessions::expel_key(const net::PublicKey& key, const Refusal& refusal, std::string_view did) {
    std::vector<const Session*> theirs;
    for_each_member([&](const Session& session, PlayerId id) {
        if (session.key == key && !game_.room().member(id)->host) {
            theirs.push_back(&session);
        }
    });
    for (const Session* session : theirs) {
        expel(*session, refusal, did);
    }
    if (refusal.reason == DisconnectReason::Kicked) {
        departures_.bar(key, now_);
    }
}

void Sessions::end(const Session& session, std::string_view did, bool cut_off) {
    if (session.id) {
        const protocol::Standing standing = game_.depart(*session.id);
        if (!did.empty()) {
            game_.notify(fmt::format("{} {}", standing.member.name, did));
        }
        const auto match =
            game_.match() != nullptr ? std::optional(game_.room().match_number) : std::nullopt;
        departures_.add({session.key, standing, match, cut_off, now_, session.address});
    }
    sessions_.erase(net::ConnectionHandle{session.connection});
}

void Sessions::admit_waiting(Instant now) {
    const protocol::Room& room = game_.room();
    now_ = now;
    departures_.expire(now,
                       game_.match() != nullptr ? std::optional(room.match_number) : std::nullopt);
    if (std::ranges::any_of(room.members, std::logical_not{}, &protocol::Member::bot)) {
        last_company_ = now;
    } else if (room.wins.matches > 0 && now - last_company_ > evening_ends_after) {
        game_.reset_wins();
    }
    std::vector<net::ConnectionHandle> waiting;
    for (const auto& [connection, session] : sessions_) {
        if (!session.id) {
            waiting.push_back(connection);
        }
    }
    for (const net::ConnectionHandle connection : waiting) {
        Session& session = sessions_.at(connection);
        if (session.hello && !is_loading(session)) {
            consider(session, protocol::Hello(*session.hello), now);
        } else if (session.hello && now - session.since > loading_timeout) {
            expel(session,
                  {DisconnectReason::LoadingTooSlow,
                   fmt::format("The maze did not arrive within {} seconds: the link is too slow "
                               "for it.",
                               loading_timeout / 1s)},
                  {});
        } else if (!session.hello && now - session.since > hello_timeout) {
            expel(session, {DisconnectReason::Malformed, "The server waited too long for a name."},
                  {});
        }
    }
}

void Sessions::dismiss_unloaded() {
    // Whoever joins after this tick has loaded first.
    if (game_.match() == nullptr || game_.match()->simulation().world().now != Tick(-1)) {
        return;
    }
    std::vector<const Session*> late;
    for_each_member([&](const Session& session, PlayerId) {
        if (is_loading(session)) {
            late.push_back(&session);
        }
    });
    for (const Session* session : late) {
        endpoint_.close(session->connection, static_cast<std::uint8_t>(DisconnectReason::MazeLate),
                        "The match began before its maze had arrived.");
        end(*session, "is still loading the maze", true);
    }
}

void Sessions::send_level(Session& session) {
    if (std::exchange(level_encoded_, game_.level_revision()) != game_.level_revision()) {
        const protocol::Room& room = game_.room();
        level_message_ = protocol::encode(
            protocol::ServerMessage(protocol::LevelChanged{room.level, room.generated}));
    }
    tell(session, protocol::LevelFollows{level_message_.size()});
    endpoint_.send(session.connection, net::Delivery::Reliable, level_message_);
    note_level_sent(session);
}

void Sessions::note_level_sent(Session& session) {
    const auto stats = endpoint_.stats(session.connection).value_or(net::ConnectionStats{});
    session.level_sent = game_.level_revision();
    session.level_ends_at = stats.acknowledged_bytes + stats.backlog_bytes;
}

bool Sessions::is_loading(const Session& session) const {
    const auto stats = endpoint_.stats(session.connection);
    return stats && stats->acknowledged_bytes < session.level_ends_at;
}

void Sessions::consider(Session& session, const protocol::Hello& hello, Instant now) {
    const auto name = protocol::clean_name(hello.name);
    if (!name) {
        expel(session, {DisconnectReason::BadName, name.error().message}, {});
        return;
    }
    if (protocol::look_alike(*name, protocol::ChatLine::official) ||
        (name->starts_with('#') && whole_number(name->substr(1)))) {
        expel(session,
              {DisconnectReason::BadName,
               fmt::format("The name \"{}\" could be taken for the server, or for a player's "
                           "number. Choose another.",
                           *name)},
              {});
        return;
    }
    const Session* old = namesake(*name);
    if (old != nullptr && old->key == session.key) {
        const Duration silence =
            endpoint_.stats(old->connection).value_or(net::ConnectionStats{}).silence;
        if (silence >= takeover_silence) {
            endpoint_.close(old->connection, static_cast<std::uint8_t>(DisconnectReason::Replaced),
                            "You have joined this server from another window.");
            end(*old, {}, true);
        } else if (now - silence <= session.since + takeover_silence / 3) {
            // What it sent before a crash may still be on its way.
            return;
        }
    }
    if (const auto refusal = screen(session, hello, *name, now)) {
        expel(session, *refusal, {});
        return;
    }
    // Once the maze has arrived they are screened again, since much may have changed meanwhile.
    if (session.level_sent != game_.level_revision()) {
        send_level(session);
        return;
    }
    admit(session,
          {.name = *name,
           .role = hello.role,
           .host = access_.is_host(hello),
           .spectator = hello.spectate,
           .admin = access_.is_admin(session.key)},
          hello.badge);
}

std::optional<Refusal> Sessions::screen(const Session& session, const protocol::Hello& hello,
                                        const std::string& name, Instant now) {
    const bool host = access_.is_host(hello);
    const net::Address address = address_of(session).value_or(net::Address{});
    const bool in_charge = host || access_.is_admin(session.key);
    if (auto refusal = in_charge ? std::nullopt : access_.check_bans(session.key, address)) {
        return refusal;
    }
    if (const Duration wait = departures_.barred_for(session.key, now); !in_charge && wait > 0s) {
        return Refusal{DisconnectReason::Kicked,
                       fmt::format("You were kicked, and can come back in {} s.",
                                   std::chrono::ceil<std::chrono::seconds>(wait).count())};
    }
    const Departure* departure = departures_.find(session.key, name);
    if (!in_charge && (departure == nullptr || !departure->cut_off)) {
        if (auto refusal = access_.check_password(hello.password, session.key, address, now)) {
            return refusal;
        }
    }
    Status place = game_.check_place(hello.spectate, in_charge);
    if (!place && (!hello.spectate || game_.room().settings.allow_spectators) &&
        drop_idlest(hello.spectate, now)) {
        place = game_.check_place(hello.spectate, in_charge);
    }
    if (!place) {
        return Refusal{hello.spectate ? DisconnectReason::NoSpectators : DisconnectReason::Full,
                       place.error().message};
    }
    if (namesake(name) != nullptr) {
        return Refusal{DisconnectReason::NameTaken,
                       fmt::format("The name \"{}\" is taken, or is too like one that is. Choose "
                                   "another.",
                                   name)};
    }
    return std::nullopt;
}

Session* Sessions::namesake(const std::string& name) {
    const auto& members = game_.room().members;
    const auto found = std::ranges::find_if(members, [&](const protocol::Member& member) {
        return !member.bot && protocol::look_alike(member.name, name);
    });
    return found == members.end() ? nullptr : find(found->id);
}

void Sessions::admit(Session& session, protocol::Member member, const BadgeWish& wish) {
    std::optional<protocol::Standing> former;
    const char* did = member.spectator ? "is watching" : "joined";
    if (const Departure* departure = departures_.find(session.key, member.name)) {
        if (game_.match() != nullptr && departure->match == game_.room().match_number) {
            const ModeSpec& mode = spec_of(game_.room().match_rules.mode);
            // Leaving and coming back gains nothing that staying would not.
            member.spectator = member.spectator || (departure->standing.member.spectator &&
                                                    (mode.stand_ins || mode.spoiled_by_watching) &&
                                                    game_.check_place(true, true).ok());
            former = member.spectator && mode.stand_ins ? std::nullopt
                                                        : std::optional(departure->standing);
            did = member.spectator ? "is watching" : "is back";
        }
        departures_.forget(*departure);
    }
    member.muted = !member.in_charge() && muted_.contains(session.key);
    const PlayerId id = game_.admit(member, session.key, wish, former);
    game_.notify(fmt::format("{} {}", member.name, did));
    session.address = address_of(session);
    log::info("#{} is {}, with the key {}, at {}", index_of(id), member.name,
              net::fingerprint(session.key),
              net::to_string(session.address.value_or(net::Address{})));

    // The others are sent the change, and the newcomer the whole room with the change applied.
    for (protocol::RoomEvent& event : protocol::catch_up_events(game_.room())) {
        if (!std::holds_alternative<protocol::LevelChanged>(event)) {
            tell(session, std::move(event));
        }
    }
    tell(session, protocol::Welcome{id});
    session.id = id;
    session.hello.reset();
    session.active_at = now_;
    tell_motd(session);
    send_bans(session);
    if (game_.paused()) {
        tell(session, protocol::ChatLine{
                          .text = "An admin has paused the match. You are in it when it goes on"});
    }
}

void Sessions::tell_motd(const Session& session) {
    std::istringstream lines(motd_);
    for (std::string line; std::getline(lines, line);) {
        tell(session, protocol::ChatLine{std::string(protocol::ChatLine::official),
                                         protocol::clean_line(line, protocol::max_chat_bytes)});
    }
}

void Sessions::send_bans(const Session& session) {
    if (!game_.room().member(*session.id)->in_charge()) {
        return;
    }
    protocol::BansListed listed;
    const std::span<const Ban> bans = access_.bans();
    for (const Ban& ban : bans.last(std::min(bans.size(), protocol::BansListed::most))) {
        listed.bans.push_back({ban.name, net::fingerprint(ban.key),
                               ban.source_prefix ? net::ip_text(*ban.source_prefix) : "",
                               ban.terms()});
    }
    tell(session, listed);
}

void Sessions::update_admins() {
    for_each_member([&](const Session& session, PlayerId id) {
        game_.set_admin(id, access_.is_admin(session.key));
        send_bans(session);
    });
}

void Sessions::set_muted(const Session& session, bool muted) {
    if (muted) {
        muted_.insert(session.key);
    } else {
        muted_.erase(session.key);
    }
    game_.set_muted(*session.id, muted);
}

void Sessions::publish() {
    for (protocol::RoomEvent& event : game_.take_events()) {
        const Bytes bytes = protocol::encode(protocol::ServerMessage(event));
        for (auto& [connection, session] : sessions_) {
            if (session.id) {
                endpoint_.send(connection, net::Delivery::Reliable, bytes);
            }
            if (session.id && std::holds_alternative<protocol::LevelChanged>(event)) {
                note_level_sent(session);
            }
        }
        published_.push_back(std::move(event));
    }
}

void Sessions::tell(const Session& session, const protocol::ServerMessage& message) {
    publish();
    endpoint_.send(session.connection, net::Delivery::Reliable, protocol::encode(message));
}

Session* Sessions::find(net::ConnectionHandle connection) {
    const auto found = sessions_.find(connection);
    return found == sessions_.end() ? nullptr : &found->second;
}

Session* Sessions::find(PlayerId id) {
    const auto found =
        std::ranges::find_if(sessions_, [&](const auto& entry) { return entry.second.id == id; });
    return found == sessions_.end() ? nullptr : &found->second;
}

} // namespace mazewars::server

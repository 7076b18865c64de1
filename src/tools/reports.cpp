#include "mazewars/tools/reports.hpp"

#include "mazewars/base/iso_time.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/tools/json_line.hpp"

namespace mazewars::tools {
namespace {

constexpr int outcome_format = 1;

nlohmann::ordered_json standing_json(const protocol::Standing& standing) {
    const protocol::Member& member = standing.member;
    nlohmann::ordered_json json{{"name", member.name},
                                {"role", name_of(member.role)},
                                {"bot", member.bot},
                                {"score", standing.tally.score}};
    if (member.team != Team::None) {
        json["team"] = name_of(member.team);
    }
    return json;
}

nlohmann::ordered_json summary_json(const protocol::Summary& summary, const std::string& address,
                                    Duration ping) {
    return {{"name", summary.name},
            {"version", summary.version},
            {"state", name_of(summary.phase)},
            {"map", summary.map},
            {"people", summary.people},
            {"bots", summary.bots},
            {"max_players", summary.max_players},
            {"password", summary.has_password},
            {"allow_spectators", summary.allow_spectators},
            {"address", address},
            {"ping_ms", ping / 1ms}};
}

constexpr std::string_view cannot_be_joined = ", cannot be joined from this version";

std::string summary_text(const protocol::Summary& summary) {
    return printable(fmt::format("{} (version {}): {}, {}, {} of {} players{}", summary.name,
                                 summary.version, name_of(summary.phase), summary.map,
                                 summary.people + summary.bots, summary.max_players,
                                 summary.has_password ? ", needs a password" : ""));
}

std::string marks_of(const protocol::Member& member) {
    std::string marks;
    const auto mark = [&](bool applies, std::string_view word) {
        if (applies) {
            marks += fmt::format(" ({})", word);
        }
    };
    mark(member.team != Team::None, name_of(member.team));
    mark(member.host, "host");
    mark(member.admin, "admin");
    mark(member.spectator, "watching");
    mark(member.ready && !member.bot, "ready");
    mark(member.muted, "muted");
    return marks;
}

} // namespace

std::string outcome_json(const protocol::Outcome& outcome, const server::MatchFacts& facts) {
    nlohmann::ordered_json json{{"format", outcome_format},
                                {"started_at", iso_time(facts.started_at)},
                                {"replay", to_utf8(facts.replay)},
                                {"map", outcome.map},
                                {"seconds", std::round(in_seconds(outcome.length) * 100) / 100},
                                {"mode", name_of(outcome.mode)},
                                {"ended_by", name_of(outcome.ended_by)},
                                {"draw", outcome.winners.empty()},
                                {"winner", protocol::winner_of(outcome)},
                                {"winners", nlohmann::ordered_json::array()},
                                {"players", nlohmann::ordered_json::array()}};
    std::vector<protocol::Standing> everyone = outcome.players;
    everyone.insert(everyone.end(), outcome.leavers.begin(), outcome.leavers.end());
    for (const protocol::Standing& standing : everyone) {
        const bool left = json["players"].size() >= outcome.players.size();
        const auto entrant =
            std::ranges::find(outcome.entrants, standing.member.solo, &protocol::Entrant::solo);
        auto& player = json["players"].emplace_back(standing_json(standing));
        player["fingerprint"] =
            entrant != outcome.entrants.end() && !standing.member.bot ? entrant->fingerprint : "";
        player["left"] = left;
        player["shots"] = standing.tally.shots;
        player["hits"] = standing.tally.hits;
        player["times_hit"] = standing.tally.times_hit;
        for (const Column& column : spec_of(outcome.mode).columns) {
            player[std::string(column.key)] = column.count_in(standing.tally);
        }
        if (!left && outcome.won(standing.member.side())) {
            json["winners"].push_back(standing.member.name);
        }
    }
    for (const protocol::TeamStanding& team : outcome.teams) {
        json["teams"].push_back({{"name", name_of(team.team)}, {"score", team.tally.score}});
    }
    return json_line(json);
}

std::string server_json(const client::ServerReport& report) {
    nlohmann::ordered_json json = summary_json(report.details.summary, report.address, report.ping);
    json["mode"] = name_of(report.details.mode);
    json["players"] = nlohmann::ordered_json::array();
    for (const protocol::Standing& standing : report.details.players) {
        auto& player = json["players"].emplace_back(standing_json(standing));
        player["team"] = name_of(standing.member.team);
        player["ping_ms"] = standing.member.ping_ms;
        for (const Column& column : spec_of(report.details.mode).columns) {
            if (column.less) {
                player[std::string(column.key)] = column.count_in(standing.tally);
            }
        }
    }
    return json_line(json);
}

std::string server_text(const protocol::Details& details) {
    const std::string heading =
        fmt::format("{}, {}", summary_text(details.summary), name_of(details.mode));
    return details.players.empty() ? heading : heading + '\n' + standings_text(details.players);
}

std::string nearby_json(const std::vector<client::LiveServer>& servers) {
    auto list = nlohmann::ordered_json::array();
    for (const client::LiveServer& server : servers) {
        list.push_back(summary_json(server.summary, to_string(server.address), server.ping));
        list.back()["compatible"] = server.compatible;
    }
    return json_line({{"servers", list}});
}

std::string nearby_text(const std::vector<client::LiveServer>& servers) {
    std::string text;
    for (const client::LiveServer& server : servers) {
        text +=
            fmt::format("{}{:<21}  {:>3} ms  {}{}", text.empty() ? "" : "\n",
                        to_string(server.address), server.ping / 1ms, summary_text(server.summary),
                        server.compatible ? "" : cannot_be_joined);
    }
    return servers.empty() ? "No servers were found." : text;
}

std::string listed_json(const std::vector<client::PublicGame>& games) {
    auto list = nlohmann::ordered_json::array();
    for (const client::PublicGame& game : games) {
        list.push_back(summary_json(game.summary, to_string(game.invite), {}));
        list.back().erase("ping_ms");
        list.back()["compatible"] = game.compatible;
    }
    return json_line({{"servers", list}});
}

std::string listed_text(const std::vector<client::PublicGame>& games) {
    std::string text;
    for (const client::PublicGame& game : games) {
        text += fmt::format("{}{}  {}{}", text.empty() ? "" : "\n", to_string(game.invite),
                            summary_text(game.summary), game.compatible ? "" : cannot_be_joined);
    }
    return games.empty() ? "No games are listed." : text;
}

std::string standings_text(const std::vector<protocol::Standing>& players) {
    // The name comes last, since its width on a terminal cannot be known.
    constexpr std::string_view row = "{:>4}  {:>6}  {:>4}  {:<6}  {}";
    std::string text = fmt::format(row, "#", "score", "ping", "role", "name");
    for (const auto& [member, tally] : players) {
        text += '\n' + fmt::format(row, fmt::format("#{}", index_of(member.id)), tally.score,
                                   member.bot ? "bot" : std::to_string(member.ping_ms),
                                   name_of(member.role), printable(member.name) + marks_of(member));
    }
    return text;
}

} // namespace mazewars::tools

#include "server/chat_commands.hpp"

#include "mazewars/base/text.hpp"

namespace mazewars::server {

std::optional<Status> obey_player(std::string_view line, const Session& asker, bool in_charge,
                                  Sessions& sessions, CallVotes& votes, Instant now) {
    const auto [command, rest] = first_word_and_rest(line);
    const auto answer = [&](const std::string& text) {
        sessions.tell(asker, protocol::ChatLine{.text = text});
    };
    if (command == "vote") {
        return votes.call(asker, rest, now);
    }
    if (command == "yes" || command == "no") {
        return votes.cast(asker, command == "yes");
    }
    if (command == "motd") {
        sessions.tell_motd(asker);
    } else if (command == "key") {
        answer("Your key's fingerprint is " + net::fingerprint(asker.key));
    } else if (command == "help") {
        answer("/vote kick NAME, /vote map NAME, /vote mode NAME, /vote shuffle; then /yes or /no");
        answer("/motd repeats the welcome, /key shows your key, and // begins a line with /");
        if (in_charge) {
            answer("You can give the console's commands too: /commands lists them");
        }
    } else if (in_charge) {
        return std::nullopt;
    } else {
        return fail("There is no command /{}. Type /help, or begin with // to say it.",
                    truncated(command, 32));
    }
    return Status{};
}

} // namespace mazewars::server

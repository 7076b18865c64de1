#pragma once

#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

#include <functional>
#include <set>

namespace mazewars::screens {

/// The server's bans as they are now, the oldest first.
using ListBans = std::function<std::vector<protocol::BanEntry>()>;

/// A dialog of everyone who is banned, the latest first.
class BanList {
public:
    explicit BanList(ListBans list_bans) : list_bans_(std::move(list_bans)) {}

    void open();
    /// Does nothing while it is closed. Yields `Unban`.
    void update(ui::Form& form, Intents& intents);

private:
    void row(ui::Form& form, ui::Rect rect, const protocol::BanEntry& banned, Intents& intents);

    ListBans list_bans_;
    bool open_ = false;
    std::vector<protocol::BanEntry> bans_;
    /// By fingerprint: those that the server still has. The others' rows stay, so that a double
    /// click cannot lift the next ban too.
    std::set<std::string> standing_;
    std::set<std::string> asked_;
};

} // namespace mazewars::screens

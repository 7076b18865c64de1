#pragma once

#include "mazewars/screens/intent.hpp"
#include "mazewars/ui/form.hpp"

#include <functional>
#include <set>

namespace mazewars::screens {

struct Banned {
    std::string name;
    std::string fingerprint;
    /// Empty unless the address is banned too.
    std::string address;
};

/// Asks the player's own server for its bans, the oldest first. It may wait for a tick.
using ListBans = std::function<std::vector<Banned>()>;

/// A dialog of everyone who is banned, the latest first.
class BanList {
public:
    explicit BanList(ListBans list_bans) : list_bans_(std::move(list_bans)) {}

    void open();
    /// Does nothing while it is closed. Yields `LiftBan`.
    void update(ui::Form& form, Intents& intents);

private:
    void row(ui::Form& form, ui::Rect rect, const Banned& banned, Intents& intents);

    ListBans list_bans_;
    bool open_ = false;
    std::vector<Banned> bans_;
    /// By fingerprint. Their rows stay, so that a double click cannot lift the next ban too.
    std::set<std::string> lifted_;
};

} // namespace mazewars::screens

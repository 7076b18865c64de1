#include "mazewars/screens/ban_list.hpp"

#include "mazewars/ui/widgets.hpp"

#include <algorithm>

namespace mazewars::screens {
namespace {

constexpr float ban_row_height = 50;

} // namespace

void BanList::open() {
    open_ = true;
    bans_ = list_bans_();
    std::ranges::reverse(bans_);
    asked_.clear();
}

void BanList::update(ui::Form& form, Intents& intents) {
    if (!open_) {
        return;
    }
    standing_.clear();
    for (const protocol::BanEntry& banned : list_bans_()) {
        standing_.insert(banned.fingerprint);
    }
    const auto count = static_cast<int>(bans_.size());
    const float height = static_cast<float>(std::clamp(count, 1, 7)) * ban_row_height + 116;
    ui::dialog(form, "Bans", {880, height}, [&](ui::Rect room) {
        const ui::Rect close = room.cut_bottom(ui::control_height, 12).cut_right(120);
        if (bans_.empty()) {
            form.list().text(room, "Nobody is banned.",
                             {ui::type::body, ui::colours::muted, ui::Align::Centre});
        }
        ui::scroll_list(form, room, "Banned", count, ban_row_height,
                        [&](int i, ui::Rect rect) { row(form, rect, bans_[i], intents); });
        form.suggest_focus("Close");
        if (ui::button(form, close, "Close") || form.back()) {
            open_ = false;
        }
    });
}

void BanList::row(ui::Form& form, ui::Rect rect, const protocol::BanEntry& banned,
                  Intents& intents) {
    rect = rect.inset(0, 3);
    const bool stands = standing_.contains(banned.fingerprint);
    if (ui::button(form, rect.cut_right(84, ui::gap).centred(84, ui::control_height),
                   stands ? "Lift" : "Lifted",
                   {.enabled = stands && !asked_.contains(banned.fingerprint),
                    .key = banned.fingerprint})) {
        intents.emplace_back(protocol::AdminCommand{protocol::Unban{banned.fingerprint}});
        asked_.insert(banned.fingerprint);
    }
    ui::DrawList& list = form.list();
    const ui::TextStyle aside{ui::type::small, ui::colours::muted};
    ui::Rect top = rect.row(0, 2);
    top.cut_left(list.text(top, banned.name,
                           {ui::type::strong, stands ? ui::colours::text : ui::colours::disabled}),
                 ui::gap);
    list.text(top,
              banned.fingerprint +
                  (banned.address.empty() ? "" : "  and anyone at " + banned.address),
              aside);
    list.text(rect.row(1, 2), banned.terms.empty() ? "until it is lifted" : banned.terms, aside);
}

} // namespace mazewars::screens

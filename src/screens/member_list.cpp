#include "mazewars/screens/member_list.hpp"

#include "mazewars/hud/appearance.hpp"
#include "mazewars/hud/emblems.hpp"
#include "mazewars/ui/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace mazewars::screens {
namespace {

constexpr float action_pitch = 40;

void draw_member(ui::DrawList& list, ui::Rect row, const protocol::Member& member, bool is_me,
                 bool silenced) {
    const ui::TextStyle figures{{ui::Face::Mono, 13}, ui::colours::muted, ui::Align::Right};
    const auto mark = [&](ui::Icon icon, Colour colour) {
        list.icon(row.cut_right(16, 4), icon, colour);
    };
    list.icon(row.cut_left(18, 4).inset(0, 1),
              member.spectator ? ui::icons::eye : hud::card_of(member.role).icon,
              member.spectator ? ui::colours::muted : hud::colour_of(member));
    hud::draw_emblem(list, row.cut_left(14, 6).centre(), 5.5F, hud::emblem_of(member.badge.mark),
                     hud::colour_of(member));
    // The host has no ping to speak of.
    list.text(row.cut_right(member.ping_ms < 100 ? 44.F : 60.F, 4),
              member.bot    ? "bot"
              : member.host ? "host"
                            : fmt::format("{} ms", member.ping_ms),
              figures);
    if (member.admin && !member.host) {
        row.cut_right(list.text(row, "admin", figures), 6);
    } else if (member.ready && !member.bot && !member.host) {
        mark(ui::icons::check, ui::colours::good);
    }
    if (silenced) {
        mark(ui::icons::silenced, ui::colours::danger);
    }
    const Colour ink = is_me                            ? ui::colours::accent
                       : member.bot || member.spectator ? ui::colours::muted
                                                        : ui::colours::text;
    list.text(row, member.name, {{ui::Face::Bold, row.h < 20 ? 15.F : 16.F}, ink});
}

/// Something that can be done about a member.
struct MemberAction {
    std::string_view label;
    std::string_view effect;
    Intent intent;
};

std::vector<MemberAction> actions_on(const protocol::Member& member, bool as_host, bool ignored) {
    using Ban = protocol::Kick::Ban;
    const auto kick = [&](Ban ban) {
        return protocol::AdminCommand{protocol::Kick{member.id, ban}};
    };
    if (member.bot) {
        return {{"Remove", "Takes this bot out of the game.", kick(Ban::No)}};
    }
    std::vector<MemberAction> actions{
        {ignored ? "Show chat" : "Hide chat", "For you alone.", Ignore{member.name, !ignored}}};
    if (!as_host && !member.in_charge()) {
        actions.push_back(
            {"Vote to kick", "Asks the other players.",
             protocol::Request{protocol::Say{fmt::format("/vote kick #{}", index_of(member.id))}}});
    }
    if (as_host) {
        actions.push_back({member.muted ? "Unmute" : "Mute", "For everyone.",
                           protocol::AdminCommand{protocol::Mute{member.id, !member.muted}}});
        actions.push_back({"Kick", "They may come back in a minute.", kick(Ban::No)});
        actions.push_back({"Ban", "They may not, under any name.", kick(Ban::ByKey)});
        actions.push_back(
            {"Ban address", "Nor may anyone at their address.", kick(Ban::ByKeyAndAddress)});
    }
    return actions;
}

} // namespace

void MemberList::show(ui::Form& form, ui::Rect rect, const protocol::Member& me) {
    std::vector<const protocol::Member*> members;
    members.reserve(room_->members.size());
    for (const protocol::Member& member : room_->members) {
        members.push_back(&member);
    }
    std::ranges::sort(members, {}, [](const protocol::Member* m) {
        return std::tuple(m->spectator, m->team, m->bot, m->id);
    });
    const auto count = static_cast<int>(members.size());
    // Rows close up so that thirty fit where they can; past that the list scrolls.
    const float snug = rect.h / static_cast<float>(std::max(count, 1));
    const float row_height = snug < 16.5F ? 24 : std::min(snug, 30.F);
    const std::string_view tooltip = me.in_charge()
                                         ? "Click to remove, mute or ban."
                                         : "Click to hide their chat, or to call a vote.";
    ui::scroll_list(form, rect, "Players", count, row_height, [&](int i, ui::Rect row) {
        const protocol::Member& member = *members[i];
        const bool is_me = member.id == me.id;
        if (!is_me && (me.in_charge() || !member.bot) &&
            ui::list_row(form, row, "Player", {.tooltip = tooltip, .key = member.name}).activated) {
            chosen_ = member;
        }
        draw_member(form.list(), row.inset(6, 0), member, is_me,
                    member.muted || ignores_(member.name));
    });
}

void MemberList::show_dialog(ui::Form& form, const protocol::Member& me, Intents& intents) {
    const protocol::Member* member = chosen_ ? room_->member(chosen_->id) : nullptr;
    if (member == nullptr || member->name != chosen_->name) {
        chosen_.reset();
        return;
    }
    const std::vector<MemberAction> actions =
        actions_on(*member, me.in_charge(), ignores_(member->name));
    const float height = static_cast<float>(actions.size() + 1) * action_pitch + 70;
    ui::dialog(form, member->name, {520, height}, [&](ui::Rect room) {
        for (const auto& [label, effect, intent] : actions) {
            ui::Rect row = room.cut_top(action_pitch - 6, 6);
            if (ui::button(form, row.cut_left(150, 12), label)) {
                intents.push_back(intent);
                chosen_.reset();
            }
            form.list().text(row, effect, {ui::type::small, ui::colours::muted});
        }
        form.suggest_focus("Cancel");
        ui::Rect foot = room.cut_bottom(ui::control_height);
        const ui::Rect cancel = foot.cut_right(120, ui::gap);
        if (me.in_charge() && !member->bot) {
            form.list().paragraph(foot,
                                  "A ban lasts, in later games too, until you lift it from the "
                                  "list of bans.",
                                  {{ui::Face::Bold, 14}, ui::colours::muted});
        }
        if (ui::button(form, cancel, "Cancel") || form.back()) {
            chosen_.reset();
        }
    });
}

} // namespace mazewars::screens

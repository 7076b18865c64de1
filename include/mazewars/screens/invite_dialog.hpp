#pragma once

#include "mazewars/online/reachability.hpp"
#include "mazewars/screens/field_error.hpp"
#include "mazewars/screens/intent.hpp"

#include <functional>

namespace mazewars::screens {

/// Gives nothing while the player's own server is offline.
using OnlineStatus = std::function<std::optional<online::Reachability>()>;

/// The host's Invite friends: the link, what has worked, and the rendezvous service to use.
class InviteDialog {
public:
    /// `settings` outlives it, and may be null if it is never opened.
    InviteDialog(OnlineStatus status, const profile::InternetFields* settings)
        : status_(std::move(status)), settings_(settings) {}

    /// It asks to go online, unless the server is already.
    void open(ui::Form& form, Intents& intents);
    /// Call it last, at every update.
    void update(ui::Form& form, Intents& intents);

private:
    void service_rows(ui::Form& form, ui::Rect rows, const online::OnlineOptions& in_use,
                      Intents& intents);
    /// Nothing if the address is wrong, which is then shown.
    [[nodiscard]] std::optional<online::OnlineOptions> typed_options(ui::Form& form);

    OnlineStatus status_;
    const profile::InternetFields* settings_;
    bool open_ = false;
    ui::TextField service_{{}, 300};
    bool listed_ = false;
    FieldError error_;
};

} // namespace mazewars::screens

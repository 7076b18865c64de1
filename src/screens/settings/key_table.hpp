#pragma once

#include "mazewars/profile/bindings.hpp"
#include "mazewars/ui/form.hpp"

#include <optional>
#include <variant>

namespace mazewars::screens {

/// Every action with its keys, and the dialogs that change them.
class KeyTable {
public:
    explicit KeyTable(profile::Bindings& bindings) : bindings_(&bindings) {}

    [[nodiscard]] static float height();

    void show(ui::Form& form, ui::Rect room);
    /// Call it last in each update.
    void show_dialog(ui::Form& form);

    /// The next press is to be bound, and so must do nothing else.
    [[nodiscard]] bool listening() const { return std::holds_alternative<Listening>(dialog_); }

private:
    /// One place in an action's row.
    struct Slot {
        profile::Action action{};
        bool gamepad = false;
        /// `None` if it is empty.
        ui::Key key = ui::Key::None;
    };
    struct Listening {
        Slot slot;
        Instant since;
    };
    /// The key that was pressed for a slot already serves another action.
    struct Clash {
        Slot slot;
        ui::Key wanted{};
        Slot rival;
    };
    /// The change would have left no way out of a match.
    struct MenuNeedsKey {};

    void show_slots(ui::Form& form, ui::Rect room, profile::Action action, bool gamepad);
    void listen(ui::Form& form, Listening listening);
    void choose(const Slot& slot, const ui::Press& press);
    void settle(ui::Form& form, Clash clash);
    /// Puts each key in its slot, or none of them if that would leave the menu with no key.
    void rebind(std::initializer_list<std::pair<Slot, ui::Key>> changes);

    profile::Bindings* bindings_;
    std::variant<std::monostate, Listening, Clash, MenuNeedsKey> dialog_;
};

} // namespace mazewars::screens

// The ladder of challenges, the result of an attempt at one, and the player's lifetime figures.
#pragma once

#include "mazewars/ladder/attempt.hpp"
#include "mazewars/ladder/catalogue.hpp"
#include "mazewars/ladder/progress.hpp"
#include "mazewars/screens/screen.hpp"
#include "mazewars/screens/thumbnail.hpp"

namespace mazewars::screens {

/// Every challenge, with the chosen one beside the list. None is locked.
class LadderScreen : public Screen {
public:
    /// Both references outlive it. With no key `chosen`, it opens at the first that has no medal.
    LadderScreen(const ui::Fonts& fonts, const ladder::Catalogue& catalogue,
                 const ladder::Progress& progress, std::string_view chosen = {});

    [[nodiscard]] std::string_view name() const override { return "challenges"; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void show_row(ui::Form& form, ui::Rect rect, std::size_t place, Intents& intents);
    void show_chosen(ui::Form& form, ui::Rect room, Intents& intents);

    const ladder::Catalogue* catalogue_;
    const ladder::Progress* progress_;
    std::size_t chosen_ = 0;
    Thumbnail thumbnail_;
};

/// The medal, the best, and the way on.
class AttemptScreen : public Screen {
public:
    /// `attempt` has an ending, and outlives the screen. `next` is the key of the next challenge,
    /// or empty.
    AttemptScreen(const ui::Fonts& fonts, const ladder::Attempt& attempt, std::string next)
        : Screen(fonts), attempt_(&attempt), next_(std::move(next)) {}

    [[nodiscard]] std::string_view name() const override { return "challenge result"; }

private:
    void respond(ui::Form& form, Intents& intents) override;
    void declare_buttons(ui::Form& form, ui::Rect row, Intents& intents) const;

    const ladder::Attempt* attempt_;
    std::string next_;
    std::optional<Instant> opened_;
};

class LifetimeScreen : public Screen {
public:
    /// `progress` outlives it.
    LifetimeScreen(const ui::Fonts& fonts, const ladder::Progress& progress)
        : Screen(fonts), progress_(&progress) {}

    [[nodiscard]] std::string_view name() const override { return "lifetime figures"; }

private:
    void respond(ui::Form& form, Intents& intents) override;

    const ladder::Progress* progress_;
};

} // namespace mazewars::screens

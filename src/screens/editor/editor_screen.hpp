#pragma once

#include "mazewars/base/random.hpp"
#include "mazewars/screens/level_editor.hpp"
#include "screens/editor/file_actions.hpp"
#include "screens/editor/grid_view.hpp"
#include "screens/editor/preview.hpp"
#include "screens/editor/sheets.hpp"
#include "screens/editor/toolbars.hpp"

namespace mazewars::screens::editing {

/// Lays the parts out, and carries out the commands that they and the keys give.
class EditorScreen final : public Screen {
public:
    EditorScreen(const ui::Fonts& fonts, const EditorSetup& setup);

    [[nodiscard]] std::string_view name() const override { return "level editor"; }
    [[nodiscard]] Needs needs() const override;

    [[nodiscard]] const editor::Project& project() const { return project_; }
    [[nodiscard]] const hud::MapView& view() const { return grid_.view(); }

private:
    struct Layout {
        ui::Rect file_bar;
        ui::Rect tool_box;
        ui::Rect grid;
        ui::Rect preview;
        ui::Rect report;
        ui::Rect status_bar;

        [[nodiscard]] static Layout of(ui::Rect window);
    };

    void respond(ui::Form& form, Intents& intents) override;
    void draw_scene(ui::DrawList& list) const override;

    void take_keys(ui::Form& form, Intents& intents);
    void take_window_events(const ui::Input& input);
    void escape();
    void carry_out(EditorCommand command, ui::Form& form, Intents& intents);
    void set_up_playtest();
    void playtest(Intents& intents);
    void repair();
    void offer_repair(ui::Form& form, Intents& intents);
    void paste(std::string_view text, Intents& intents);

    editor::Project project_;
    FileActions files_;
    editor::Brush brush_;
    GridView grid_;
    AnalysisCache cache_;
    Preview preview_;
    std::unique_ptr<Sheet> sheet_;
    profile::SoloFields playtest_{.bots = 0, .skill = Skill::Normal};
    /// The number of players that was last suggested. While it is kept, it follows the maze.
    int suggested_bots_ = 0;
    /// Where the pointer was when a playtest was asked for.
    std::optional<Cell> walk_from_;
    bool walking_alone_ = false;
    bool playtest_wanted_ = false;
    /// A playtest was asked for, but the maze has problems.
    bool offering_repair_ = false;
    Random seeds_{fresh_seed()};
};

} // namespace mazewars::screens::editing

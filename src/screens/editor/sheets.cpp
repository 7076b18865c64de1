#include "screens/editor/sheets.hpp"

#include "mazewars/base/random.hpp"
#include "mazewars/base/text.hpp"
#include "mazewars/hud/choices.hpp"
#include "mazewars/maze/formats.hpp"
#include "mazewars/maze/generator.hpp"
#include "mazewars/rules/player.hpp"
#include "mazewars/screens/level_picker.hpp"
#include "mazewars/screens/thumbnail.hpp"
#include "mazewars/ui/text_field.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/editor/commands.hpp"

namespace mazewars::screens::editing {
namespace {

using ui::Rect;

/// A dialog that shows the maze that its controls would make, and then makes it.
class ProposalSheet : public Sheet {
public:
    bool respond(ui::Form& form, editor::Workbench& bench) final {
        ui::Answer answer = ui::Answer::NotYet;
        ui::dialog(form, title_, {720, 400}, [&](Rect room) {
            Rect picture = room.cut_right(300, 24);
            Rect footer = room.cut_bottom(ui::control_height);
            const bool changed = controls(form, room);
            if (changed || brief_.empty()) {
                proposal_ = propose(bench.maze());
                thumbnail_.show(proposal_);
                brief_ = level_facts(proposal_, analyse(proposal_));
            }
            form.list().text(picture.cut_bottom(ui::control_height), brief_,
                             {ui::type::small, ui::colours::muted, ui::Align::Centre});
            thumbnail_.draw(form.list(), picture);
            answer = ui::yes_or_cancel(form, footer, verb_);
            // Enter that no control has used, as after typing a number.
            if (answer == ui::Answer::NotYet && !changed && form.in_front() &&
                form.input().pressed(ui::Key::Enter)) {
                answer = ui::Answer::Yes;
            }
        });
        if (answer == ui::Answer::Yes) {
            apply(std::move(proposal_), bench);
        }
        return answer == ui::Answer::NotYet;
    }

protected:
    ProposalSheet(std::string_view title, std::string_view verb) : title_(title), verb_(verb) {}

    static Rect next_row(Rect& room) { return room.cut_top(ui::control_height, ui::gap); }
    static void remark(ui::Form& form, Rect room, std::string_view words) {
        form.list().paragraph(room.inset(0, 6), words, {ui::type::small, ui::colours::muted});
    }

private:
    /// Gives true if any has changed.
    virtual bool controls(ui::Form& form, Rect room) = 0;
    [[nodiscard]] virtual Maze propose(const Maze& present) const = 0;
    virtual void apply(Maze maze, editor::Workbench& bench) { bench.replace_maze(std::move(maze)); }

    std::string_view title_;
    std::string_view verb_;
    Maze proposal_;
    Thumbnail thumbnail_;
    std::string brief_;
};

constexpr ui::Steps maze_sides{editor::min_maze_side, max_maze_side};

class NewSheet final : public ProposalSheet {
public:
    NewSheet(Cell size, std::function<void(Cell)> start)
        : ProposalSheet("New maze", "Create"), size_(size), start_(std::move(start)) {}

private:
    bool controls(ui::Form& form, Rect room) override {
        bool changed = ui::stepper(form, next_row(room), "Width", size_.x, maze_sides);
        changed |= ui::stepper(form, next_row(room), "Height", size_.y, maze_sides);
        remark(form, room,
               "Click a number and type. Odd sizes suit corridors one cell wide, and have a middle "
               "to turn about.");
        return changed;
    }

    [[nodiscard]] Maze propose(const Maze& /*present*/) const override {
        return editor::blank_maze(size_.x, size_.y);
    }
    void apply(Maze /*maze*/, editor::Workbench& /*bench*/) override { start_(size_); }

    Cell size_;
    std::function<void(Cell)> start_;
};

class PlaytestSheet final : public Sheet {
public:
    PlaytestSheet(profile::SoloFields& setup, std::function<void(bool)> play)
        : setup_(&setup), play_(std::move(play)) {}

    bool respond(ui::Form& form, editor::Workbench& /*bench*/) override {
        ui::Answer answer = ui::Answer::NotYet;
        bool alone = false;
        ui::dialog(form, "Playtest", {520, 258}, [&](Rect room) {
            const auto row = [&] { return room.cut_top(ui::control_height, ui::gap); };
            ui::Names modes;
            std::ranges::transform(mode_names, std::back_inserter(modes), hud::capitalised);
            ui::choice(form, row(), "Mode", setup_->mode, modes);
            int players = setup_->bots + 1;
            ui::stepper(form, row(), "Players", players,
                        {2, profile::SoloFields::bot_counts.high + 1});
            setup_->bots = players - 1;
            hud::choice_among(form, row(), "Skill", setup_->skill, skills);
            const std::string tooltip = tooltip_of(EditorCommand::Walk);
            alone = ui::button(form, Rect(room).cut_bottom(ui::control_height).cut_left(150),
                               "Walk alone", {.tooltip = tooltip});
            answer = ui::yes_or_cancel(form, room, "Play");
        });
        if (alone || answer == ui::Answer::Yes) {
            play_(alone);
        }
        return !alone && answer == ui::Answer::NotYet;
    }

private:
    profile::SoloFields* setup_;
    std::function<void(bool)> play_;
};

class GenerateSheet final : public ProposalSheet {
public:
    GenerateSheet(const Maze& maze, std::uint64_t seed)
        : ProposalSheet("Start from a generated maze", "Use it"),
          can_keep_size_(std::min(maze.width(), maze.height()) >= min_generated_side), seed_(seed) {
    }

private:
    bool controls(ui::Form& form, Rect room) override {
        bool changed =
            hud::choice_among(form, next_row(room), "Difficulty", difficulty_, difficulties);
        changed |= ui::stepper(form, next_row(room), "Players", players_, {1, max_players},
                               {.enabled = !keep_size_});
        changed |= ui::toggle(form, next_row(room), "Keep the present size", keep_size_,
                              {.enabled = can_keep_size_});
        if (ui::button(form, next_row(room), "Reroll")) {
            seed_ = Random(seed_).next();
            changed = true;
        }
        remark(form, room, "It replaces what is on the grid. Undo brings that back.");
        return changed;
    }

    [[nodiscard]] Maze propose(const Maze& present) const override {
        const MazeSize size =
            keep_size_ ? MazeSize{present.width(), present.height()} : size_for_players(players_);
        return generate_maze(difficulty_, size, seed_);
    }

    Difficulty difficulty_ = Difficulty::Normal;
    int players_ = 8;
    bool can_keep_size_;
    bool keep_size_ = false;
    std::uint64_t seed_;
};

class ResizeSheet final : public ProposalSheet {
public:
    explicit ResizeSheet(const Maze& maze)
        : ProposalSheet("Resize", "Apply"), width_(maze.width()), height_(maze.height()) {}

private:
    bool controls(ui::Form& form, Rect room) override {
        bool changed = ui::stepper(form, next_row(room), "Width", width_, maze_sides);
        changed |= ui::stepper(form, next_row(room), "Height", height_, maze_sides);
        changed |= ui::choice(form, next_row(room), "Keep the", anchor_, {"Top left", "Centre"});
        remark(form, room,
               fmt::format(
                   "Click a number and type, up to {}. The border moves, and new space is floor.",
                   max_maze_side));
        return changed;
    }

    [[nodiscard]] Maze propose(const Maze& present) const override {
        return editor::resized(present, width_, height_, anchor_);
    }

    int width_;
    int height_;
    editor::Anchor anchor_ = editor::Anchor::TopLeft;
};

class RenameSheet final : public Sheet {
public:
    explicit RenameSheet(const Level& level)
        : name_(level.name, max_level_name_bytes), author_(level.author, max_level_name_bytes) {
        name_.select_all();
    }

    bool respond(ui::Form& form, editor::Workbench& bench) override {
        ui::Answer answer = ui::Answer::NotYet;
        ui::dialog(form, "Name and author", {520, 204}, [&](Rect room) {
            form.suggest_focus("Name");
            const ui::FieldEvents name =
                ui::text_field(form, room.cut_top(ui::control_height, ui::gap), "Name", name_,
                               {.placeholder = "As the file is named"});
            const ui::FieldEvents author =
                ui::text_field(form, room.cut_top(ui::control_height), "Author", author_);
            answer = ui::yes_or_cancel(form, room, "OK");
            answer = name.submitted || author.submitted ? ui::Answer::Yes : answer;
        });
        if (answer == ui::Answer::Yes) {
            bench.rename(std::string(trimmed(name_.text())), std::string(trimmed(author_.text())));
        }
        return answer == ui::Answer::NotYet;
    }

private:
    ui::TextField name_;
    ui::TextField author_;
};

class HelpSheet final : public Sheet {
public:
    bool respond(ui::Form& form, editor::Workbench& /*bench*/) override {
        bool open = true;
        ui::dialog(form, "Keys and gestures", {880, 440}, [&](Rect room) {
            form.suggest_focus("Close");
            open = !ui::primary_button(form, room.cut_bottom(ui::control_height).cut_right(120),
                                       "Close") &&
                   !form.back();
            list_gestures(form.list(), room.cut_left(350, 24));
            list_commands(form.list(), room);
        });
        return open;
    }

private:
    static constexpr float row_height = 24;

    static void key_row(ui::DrawList& list, Rect row, float key_width, std::string_view key,
                        std::string_view meaning) {
        list.text(row.cut_left(key_width), key, {ui::type::small, ui::colours::accent});
        list.text(row, meaning, {ui::type::small});
    }

    static void list_gestures(ui::DrawList& list, Rect room) {
        constexpr auto gestures = std::to_array<std::pair<std::string_view, std::string_view>>({
            {"Left button", "Use the tool"},
            {"Right button", "Lay floor with the tool"},
            {"Shift", "Straight line; filled box"},
            {"Alt-click", "Pick a wall's colour"},
            {"Wheel", "Zoom"},
            {"Middle button", "Pan"},
            {"Space and drag", "Pan"},
            {"0 to 9", "Wall colour"},
            {"S or B, click", "Mark a spawn or a base"},
            {"Arrows", "Move cursor or selection"},
            {"Ctrl+arrows", "Eight cells at a time"},
            {"Enter", "Use the tool at the cursor"},
            {"Escape", "Cancel; deselect; leave"},
        });
        for (const auto& [gesture, meaning] : gestures) {
            key_row(list, room.cut_top(row_height), 140, gesture, meaning);
        }
    }

    /// The tools are left out: their keys are always in view.
    static void list_commands(ui::DrawList& list, Rect room) {
        constexpr int first = static_cast<int>(EditorCommand::New);
        constexpr int count = static_cast<int>(EditorCommand::Help) - first;
        constexpr int rows = (count + 1) / 2;
        for (int place = 0; place < count; ++place) {
            const auto command = static_cast<EditorCommand>(first + place);
            const Rect column = room.cut_top(0).column(place / rows, 2, 12);
            const int row = place % rows;
            key_row(
                list,
                {column.x, column.y + static_cast<float>(row) * row_height, column.w, row_height},
                112, shortcut_of(command), card_of(command).label);
        }
    }
};

} // namespace

std::unique_ptr<Sheet> new_sheet(Cell size, std::function<void(Cell)> start) {
    return std::make_unique<NewSheet>(size, std::move(start));
}

std::unique_ptr<Sheet> playtest_sheet(profile::SoloFields& setup, std::function<void(bool)> play) {
    return std::make_unique<PlaytestSheet>(setup, std::move(play));
}

std::unique_ptr<Sheet> generate_sheet(const Maze& maze, std::uint64_t seed) {
    return std::make_unique<GenerateSheet>(maze, seed);
}

std::unique_ptr<Sheet> resize_sheet(const Maze& maze) {
    return std::make_unique<ResizeSheet>(maze);
}

std::unique_ptr<Sheet> rename_sheet(const Level& level) {
    return std::make_unique<RenameSheet>(level);
}

std::unique_ptr<Sheet> help_sheet() {
    return std::make_unique<HelpSheet>();
}

} // namespace mazewars::screens::editing

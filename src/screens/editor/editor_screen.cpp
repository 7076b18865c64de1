#include "screens/editor/editor_screen.hpp"

#include "mazewars/maze/catalogue.hpp"
#include "mazewars/screens/field_error.hpp"
#include "mazewars/ui/widgets.hpp"
#include "screens/editor/report.hpp"

#include <limits>

namespace mazewars::screens {
namespace editing {
namespace {

using editor::Tool;
using editor::Turn;

/// By position, since some layouts need Shift for their digits.
std::optional<int> digit_pressed(const ui::Input& input) {
    if (!input.press || input.modifiers.ctrl || input.modifiers.alt ||
        input.press->key < ui::Key::Digit1 || input.press->key > ui::Key::Digit0) {
        return std::nullopt;
    }
    return (static_cast<int>(input.press->key) - static_cast<int>(ui::Key::Digit1) + 1) % 10;
}

/// An empty room in which nothing has been tried yet.
bool is_untouched(const editor::Workbench& bench, const Analysis& analysis) {
    const editor::Document& document = bench.document();
    return !document.can_undo() && !document.can_redo() && !bench.in_stroke() &&
           analysis.floor_cells == (bench.maze().width() - 2) * (bench.maze().height() - 2);
}

/// On the floor that is nearest to `place`.
Maze with_one_spawn(Maze maze, Cell place) {
    std::pair<int, Cell> nearest{std::numeric_limits<int>::max(), {}};
    for (const Cell cell : maze.cells()) {
        if (const Cell apart = cell - place; maze.is_floor(cell)) {
            maze.set(cell, Tile::Floor);
            nearest = std::min(nearest, {apart.x * apart.x + apart.y * apart.y, cell});
        }
    }
    maze.set(nearest.second, Tile::Spawn);
    return maze;
}

void draw_invitation(ui::DrawList& list, ui::Rect grid) {
    ui::Rect card = grid.centred(350, 84).moved({0, -90});
    list.fill(card, ui::colours::panel, ui::corner_radius);
    card = card.inset(12);
    list.text(card.cut_top(32), "Drag here to draw walls",
              {ui::type::heading, ui::colours::text, ui::Align::Centre});
    list.text(card, "or let Generate make a start for you",
              {ui::type::body, ui::colours::muted, ui::Align::Centre});
}

} // namespace

EditorScreen::Layout EditorScreen::Layout::of(ui::Rect window) {
    constexpr float margin = 10;
    constexpr float report_height = 345;
    Layout layout;
    layout.file_bar = window.cut_top(52).inset(margin, 9);
    layout.status_bar = window.cut_bottom(36).inset(margin, 5);
    const float side_width = std::clamp(window.w * 0.26F, 250.F, 420.F);
    layout.tool_box = window.cut_left(170).inset(margin, 0);
    ui::Rect side = window.cut_right(side_width).inset(margin + 2, 0);
    layout.preview = side.cut_top(std::min(side.w * 0.75F, side.h - report_height), margin);
    layout.report = side;
    layout.grid = window;
    return layout;
}

EditorScreen::EditorScreen(const ui::Fonts& fonts, const EditorSetup& setup)
    : Screen(fonts), project_(setup.data_folder, shipped_levels_folder()),
      files_(project_, setup.data_folder), preview_(setup.theme) {
    std::error_code unknown;
    if (setup.file && has_extension(*setup.file, maze_extension) &&
        !std::filesystem::exists(*setup.file, unknown) && !unknown) {
        project_.start_new(setup.file);
    } else if (setup.file) {
        files_.request(FileActions::OpenFile{*setup.file});
    }
}

Needs EditorScreen::needs() const {
    return {.backdrop = false, .unsaved_work = project_.unsaved()};
}

void EditorScreen::respond(ui::Form& form, Intents& intents) {
    const Layout layout = Layout::of(form.window());
    editor::Workbench& bench = project_.bench();
    take_window_events(form.input());
    grid_.respond(form, layout.grid, bench, brush_);
    if (form.in_front()) {
        take_keys(form, intents);
    }
    cache_.follow(bench);

    CommandButtons buttons(form);
    file_bar(buttons, layout.file_bar, project_);
    tool_box(buttons, layout.tool_box, bench, brush_);
    buttons.touch(layout.preview, EditorCommand::TurnPreview);
    report_panel(buttons, layout.report, bench.maze(), cache_);
    status_bar(buttons, layout.status_bar, card_of(command_for(brush_.tool)).help, grid_.cursor());
    if (buttons.clicked()) {
        carry_out(*buttons.clicked(), form, intents);
    }

    if (sheet_ && !sheet_->respond(form, bench)) {
        sheet_.reset();
    } else if (offering_repair_) {
        offer_repair(form, intents);
    }
    if (std::exchange(playtest_wanted_, false)) {
        playtest(intents);
    }
    files_.respond(form, intents);

    // Any of the above may have changed the maze that is about to be drawn.
    cache_.follow(bench);
    grid_.view().place(layout.grid, form.input().scale, bench.maze());
    preview_.follow(form, bench.document(), grid_.cursor());
}

void EditorScreen::draw_scene(ui::DrawList& list) const {
    const ui::Rect window = list.window();
    const Layout layout = Layout::of(window);
    const ui::Rect grid = layout.grid;
    const Colour surround = ui::colours::panel.with_alpha(255);
    list.fill({0, 0, window.w, grid.y}, surround);
    list.fill({0, grid.y, grid.x, grid.h}, surround);
    list.fill({grid.right(), grid.y, window.w - grid.right(), grid.h}, surround);
    list.fill({0, grid.bottom(), window.w, window.h - grid.bottom()}, surround);
    grid_.draw(list, project_.bench(), brush_, cache_);
    list.outline(grid, ui::colours::line);
    preview_.draw_eye(list, grid_.view());
    if (is_untouched(project_.bench(), cache_.analysis())) {
        draw_invitation(list, grid);
    }
    preview_.draw(list, layout.preview, project_.level().maze);
}

void EditorScreen::take_window_events(const ui::Input& input) {
    if (input.close_requested || input.dropped_file) {
        sheet_.reset();
        offering_repair_ = false;
    }
    if (input.close_requested) {
        files_.request(Quit{});
    } else if (input.dropped_file) {
        files_.request(FileActions::OpenFile{path_from(*input.dropped_file)});
    }
}

void EditorScreen::take_keys(ui::Form& form, Intents& intents) {
    if (form.back()) {
        escape();
    } else if (const auto colour = digit_pressed(form.input())) {
        brush_.colour = *colour;
    } else if (const auto command = command_pressed(form.input())) {
        carry_out(*command, form, intents);
    }
}

void EditorScreen::escape() {
    editor::Workbench& bench = project_.bench();
    if (bench.in_stroke()) {
        bench.cancel();
    } else if (bench.selection()) {
        bench.select(std::nullopt);
    } else {
        files_.request(Back{});
    }
}

void EditorScreen::carry_out(EditorCommand command, ui::Form& form, Intents& intents) {
    editor::Workbench& bench = project_.bench();
    hud::MapView& view = grid_.view();
    const ui::Vec zoom_centre =
        grid_.cursor() ? view.rect_of(*grid_.cursor()).centre() : view.rect().centre();
    const std::vector<Problem>& problems = cache_.analysis().problems;
    bench.release();
    switch (command) {
    case EditorCommand::Pencil:
    case EditorCommand::Eraser:
    case EditorCommand::Line:
    case EditorCommand::Rectangle:
    case EditorCommand::Fill:
    case EditorCommand::Spawn:
    case EditorCommand::Base:
    case EditorCommand::Colour: bench.select(std::nullopt); [[fallthrough]];
    case EditorCommand::Select: brush_.tool = *tool_of(command); break;
    case EditorCommand::Leave: files_.request(Back{}); break;
    case EditorCommand::New:
        sheet_ = new_sheet(editor::Project::usual_size,
                           [this](Cell size) { files_.request(FileActions::StartNew{size}); });
        break;
    case EditorCommand::Open: files_.browse(); break;
    case EditorCommand::Save: files_.save(); break;
    case EditorCommand::SaveAs: files_.save_as(); break;
    case EditorCommand::Undo: bench.undo(); break;
    case EditorCommand::Redo: bench.redo(); break;
    case EditorCommand::Generate: sheet_ = generate_sheet(bench.maze(), seeds_.next()); break;
    case EditorCommand::Resize: sheet_ = resize_sheet(bench.maze()); break;
    case EditorCommand::Rename: sheet_ = rename_sheet(project_.level()); break;
    case EditorCommand::Help: sheet_ = help_sheet(); break;
    case EditorCommand::Playtest: set_up_playtest(); break;
    case EditorCommand::Walk:
        walk_from_ = grid_.cursor();
        walking_alone_ = playtest_wanted_ = true;
        break;
    case EditorCommand::Repair: repair(); break;
    case EditorCommand::SelectAll:
        brush_.tool = Tool::Select;
        bench.select(editor::Area::of(bench.maze()));
        break;
    case EditorCommand::Cut: form.requests().copy = format_level({bench.copy()}); [[fallthrough]];
    case EditorCommand::Delete: bench.erase_selection(); break;
    case EditorCommand::Copy: form.requests().copy = format_level({bench.copy()}); break;
    case EditorCommand::Paste: paste(form.input().clipboard, intents); break;
    case EditorCommand::FlipLeftRight: bench.turn(Turn::FlipLeftRight); break;
    case EditorCommand::FlipTopBottom: bench.turn(Turn::FlipTopBottom); break;
    case EditorCommand::RotateRight: bench.turn(Turn::Clockwise); break;
    case EditorCommand::RotateLeft: bench.turn(Turn::Anticlockwise); break;
    case EditorCommand::NextSymmetry:
        brush_.symmetry = static_cast<editor::Symmetry>((static_cast<int>(brush_.symmetry) + 1) %
                                                        editor::symmetry_count);
        break;
    case EditorCommand::ZoomIn: view.zoom(1.5F, zoom_centre); break;
    case EditorCommand::ZoomOut: view.zoom(1 / 1.5F, zoom_centre); break;
    case EditorCommand::ZoomToFit: view.fit(); break;
    case EditorCommand::TurnPreview: preview_.turn(); break;
    case EditorCommand::ShowProblem:
        if (!problems.empty() && !problems.back().cells.empty()) {
            grid_.go_to(problems.back().cells.front());
        }
        break;
    }
}

void EditorScreen::repair() {
    editor::Workbench& bench = project_.bench();
    bench.replace_maze(editor::repaired_in_symmetry(bench.maze(), brush_.symmetry));
}

void EditorScreen::paste(std::string_view text, Intents& intents) {
    if (!text.empty()) {
        Result<LevelFile> piece = parse_level(bytes_of(text));
        if (!piece) {
            intents.emplace_back(
                Notify{"Cannot paste: " + piece.error().message, ui::Tone::Trouble});
            return;
        }
        for (const std::string& warning : piece->warnings) {
            intents.emplace_back(Notify{as_sentence(warning), ui::Tone::Trouble});
        }
        project_.bench().hold(std::move(piece->level.maze));
    }
    const hud::MapView& view = grid_.view();
    if (project_.bench().can_paste()) {
        brush_.tool = Tool::Select;
        project_.bench().paste(grid_.cursor().value_or(view.cell_under(view.rect().centre())));
    }
}

void EditorScreen::set_up_playtest() {
    const Analysis& analysis = cache_.analysis();
    const int players = analysis.spawns > 1
                            ? analysis.spawns
                            : (analysis.players.fewest + analysis.players.most + 1) / 2;
    const int bots = std::clamp(players - 1, 1, profile::SoloFields::bot_counts.high);
    if (playtest_.bots == std::exchange(suggested_bots_, bots)) {
        playtest_.bots = bots;
    }
    walk_from_ = grid_.cursor();
    sheet_ = playtest_sheet(playtest_, [this](bool alone) {
        walking_alone_ = alone;
        playtest_wanted_ = true;
    });
}

void EditorScreen::playtest(Intents& intents) {
    offering_repair_ = !check_playable(project_.level().maze);
    if (offering_repair_) {
        return;
    }
    // No update comes during the match, so no autosave would.
    if (const Status drafted = project_.write_draft(); !drafted) {
        intents.emplace_back(Notify{drafted.error().message, ui::Tone::Trouble});
    }
    Level level = project_.level();
    level.name = project_.title();
    if (walking_alone_ && walk_from_) {
        level.maze = with_one_spawn(std::move(level.maze), *walk_from_);
    }
    intents.emplace_back(
        Playtest{std::move(level), walking_alone_ ? profile::SoloFields{.bots = 0} : playtest_});
}

void EditorScreen::offer_repair(ui::Form& form, Intents& intents) {
    const bool repairable = can_be_repaired(cache_.analysis());
    std::string message;
    for (const Problem& problem : cache_.analysis().problems) {
        message += fmt::format("{}• {}", message.empty() ? "" : "\n", problem.words);
    }
    const auto answer =
        ui::ask(form, "The maze cannot be played yet", message,
                repairable ? ui::Names{"Repair and play", "Cancel"} : ui::Names{"OK"});
    offering_repair_ = !answer;
    if (answer == 0 && repairable) {
        repair();
        playtest(intents);
    }
}

} // namespace editing

std::unique_ptr<Screen> make_level_editor(const ui::Fonts& fonts, const EditorSetup& setup) {
    return std::make_unique<editing::EditorScreen>(fonts, setup);
}

} // namespace mazewars::screens

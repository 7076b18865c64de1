#include "mazewars/ui/text_field.hpp"
#include "mazewars/ui/toasts.hpp"
#include "mazewars/ui/widgets.hpp"
#include "support/catch.hpp"
#include "support/form_driver.hpp"

namespace mazewars::ui {
namespace {

/// A form whose controls a test declares.
class Bench final : public test::FormDriver {
public:
    explicit Bench(std::function<void(Form&)> declare) : declare_(std::move(declare)) { update(); }

    std::optional<std::string> copied;

    [[nodiscard]] const Form& form() const override { return form_; }

private:
    void run() override {
        form_.begin(input, now);
        declare_(form_);
        form_.end();
        copied = form_.requests().copy ? form_.requests().copy : copied;
    }

    test::BlockFonts fonts_;
    Form form_{fonts_};
    std::function<void(Form&)> declare_;
};

constexpr Rect first_row{100, 100, 400, 36};
constexpr Rect second_row{100, 150, 400, 36};
constexpr Rect third_row{100, 200, 400, 36};
constexpr Modifiers with_ctrl{.ctrl = true};
constexpr Modifiers with_shift{.shift = true};

TEST_CASE("every key's name leads back to it, however it is spelt") {
    int named = 0;
    for (int value = 0; value < key_count; ++value) {
        if (const auto key = static_cast<Key>(value); !name_of(key).empty()) {
            REQUIRE(key_named(name_of(key)) == key);
            ++named;
        }
    }
    CHECK(named == 133);
    CHECK(key_named("left_shift") == Key::LeftShift);
    CHECK(key_named("PAD right-trigger") == Key::PadRightTrigger);
    CHECK(name_of(Key::Digit0) == "0");
    CHECK(name_of(Key::Up) == "Up");
    CHECK(name_of(Key::StickRight) == "Stick Right");
    CHECK_FALSE(key_named(""));
}

TEST_CASE("the second half of a double click works only what the first half could have") {
    const auto click = [](Bench& bench, int count) {
        bench.point_at(first_row.centre());
        bench.input.press = Press{.key = Key::MouseLeft, .clicks = count};
        bench.input.down.set(static_cast<std::size_t>(Key::MouseLeft));
        bench.update();
        bench.let_go(Key::MouseLeft);
        bench.update();
    };
    int presses = 0;
    const auto quit = [&](Form& form) { presses += button(form, first_row, "Quit") ? 1 : 0; };

    SECTION("not a new screen, until the next single click") {
        Bench bench(quit);
        click(bench, 2);
        click(bench, 3);
        CHECK(presses == 0);
        click(bench, 1);
        click(bench, 2);
        CHECK(presses == 2);
    }
    SECTION("not a dialog, nor a control that has just appeared") {
        const bool as_dialog = GENERATE(true, false);
        bool opened = false;
        Bench bench([&](Form& form) {
            if (!opened) {
                opened = button(form, first_row, as_dialog ? "Quit" : "Open");
            } else if (as_dialog) {
                form.modal([&] { quit(form); });
            } else {
                quit(form);
            }
        });
        click(bench, 1);
        click(bench, 2);
        CHECK(opened);
        CHECK(presses == 0);
    }
}

TEST_CASE("a button acts when it is released under the pointer that pressed it") {
    int presses = 0;
    Bench bench([&](Form& form) { presses += button(form, first_row, "Go") ? 1 : 0; });
    bench.click("Go");
    CHECK(presses == 1);

    bench.hold(Key::MouseLeft);
    bench.point_at({0, 0});
    bench.let_go(Key::MouseLeft);
    bench.hold(Key::MouseLeft);
    bench.point_at(first_row.centre());
    bench.let_go(Key::MouseLeft);
    CHECK(presses == 1);
}

TEST_CASE("of two controls under the pointer, the later one takes the click") {
    std::string pressed;
    Bench bench([&](Form& form) {
        pressed += list_row(form, first_row, "Row").activated ? "row" : "";
        pressed += button(form, first_row.inset(4), "Over") ? "over" : "";
    });
    bench.click_at(first_row.centre());
    CHECK(pressed == "over");
}

TEST_CASE("keys and the gamepad move the focus past what is disabled") {
    std::string pressed;
    Bench bench([&](Form& form) {
        pressed += button(form, first_row, "A") ? "A" : "";
        pressed += button(form, second_row, "B", {.enabled = false}) ? "B" : "";
        pressed += button(form, third_row, "C") ? "C" : "";
        pressed += button(form, first_row.moved({420, 0}), "D") ? "D" : "";
    });
    for (const Key key : {Key::Tab, Key::Enter, Key::Down, Key::Space, Key::PadUp, Key::StickRight,
                          Key::PadA, Key::Tab, Key::KeypadEnter}) {
        bench.tap(key);
    }
    CHECK(pressed == "ACDA");
    bench.tap(Key::Tab, with_shift);
    CHECK(bench.form().focused() == "D");
    bench.click("B");
    CHECK(pressed == "ACDA");
}

TEST_CASE("a dialog takes all input, and gives the focus back when it closes") {
    bool open = false;
    int opened = 0;
    int backs = 0;
    std::optional<int> answer;
    Bench bench([&](Form& form) {
        backs += form.back() ? 1 : 0;
        if (button(form, {0, 0, 100, 30}, "Open")) {
            open = true;
            ++opened;
        }
        if (open) {
            answer = ask(form, "Sure?", "There is no undoing it.", {"Yes", "No"});
            open = !answer;
        }
    });
    bench.tap(Key::Tab);
    bench.tap(Key::Enter);
    REQUIRE(open);
    CHECK(bench.form().focused() == "Yes");
    bench.click_at({10, 10});
    CHECK(opened == 1);

    SECTION("Enter picks the first answer") {
        bench.tap(Key::Tab);
        bench.tap(Key::Tab, with_shift);
        bench.tap(Key::Left);
        bench.tap(Key::Enter);
        CHECK(answer == 0);
    }
    SECTION("Escape picks the last, and goes no further") {
        bench.tap(Key::Escape);
        CHECK(answer == 1);
        CHECK(backs == 0);
    }
    CHECK_FALSE(open);
    CHECK(bench.form().focused() == "Open");
}

TEST_CASE("a stepper steps, repeats, takes digits and keeps to its range") {
    int value = 25;
    Bench bench([&](Form& form) { stepper(form, first_row, "Score", value, {10, 500, 10}); });
    bench.click("Score");
    CHECK(value == 30);
    bench.tap(Key::Left);
    bench.tap(Key::Left);
    bench.tap(Key::Left);
    CHECK(value == 10);

    bench.tap(Key::Digit1, {}, '1');
    bench.tap(Key::Digit2, {}, '2');
    bench.tap(Key::Digit5, {}, '5');
    CHECK(value == 125);
    bench.tap(Key::Left);
    CHECK(value == 120);

    bench.hold(Key::MouseLeft);
    bench.update(300ms);
    CHECK(value == 130);
    for (int i = 0; i < 100; ++i) {
        bench.update(100ms);
    }
    CHECK(value == 500);
}

TEST_CASE("a choice goes round, a toggle flips and a slider follows a drag beyond its ends") {
    int index = 2;
    bool on = false;
    float level = 0.5F;
    Bench bench([&](Form& form) {
        choice(form, first_row, "Skill", index, {"Easy", "Normal", "Hard"});
        toggle(form, second_row, "Respawn", on);
        slider(form, third_row, "Volume", level, {}, "");
    });
    bench.click("Skill");
    CHECK(index == 0);
    bench.tap(Key::Left);
    CHECK(bench.shows("Hard"));
    bench.click("Respawn");
    CHECK(on);

    bench.click_at({third_row.x + 5, third_row.centre().y});
    CHECK(level == 0.5F);
    bench.tap(Key::Right);
    CHECK(level == Approx(0.55));
    bench.point_at(third_row.centre() + Vec{40, 0});
    bench.hold(Key::MouseLeft);
    bench.point_at({900, 0});
    CHECK(level == 1);
}

TEST_CASE("a list scrolls by the wheel and after the focus, and hidden rows take no clicks") {
    int chosen = -1;
    constexpr Rect view{100, 100, 300, 100};
    Bench bench([&](Form& form) {
        scroll_list(form, view, "Rows", 50, 20, [&](int i, Rect row) {
            chosen = list_row(form, row, std::to_string(i)).activated ? i : chosen;
        });
    });
    bench.click_at({150, view.bottom() + 5});
    CHECK(chosen == -1);

    for (int i = 0; i < 21; ++i) {
        bench.tap(Key::Down);
    }
    REQUIRE(bench.form().focused() == "20");
    CHECK(bench.control("20")->visible.h == 20);

    bench.point_at(view.centre());
    bench.input.wheel.y = -1000;
    bench.update();
    bench.click_at({150, view.bottom() - 5});
    CHECK(chosen == 49);
}

TEST_CASE("a tooltip waits for the pointer to rest") {
    Bench bench([](Form& form) { icon_button(form, first_row, icons::bin, "Delete"); });
    bench.point_at(first_row.centre());
    CHECK_FALSE(bench.shows("Delete"));
    bench.update(500ms);
    CHECK(bench.shows("Delete"));
}

TEST_CASE("a text field edits by the character that a reader sees") {
    TextField field("cafe\u0301 au lait");
    Bench bench([&](Form& form) { text_field(form, first_row, "Name", field); });
    bench.tap(Key::Tab);
    CHECK(field.selection() == field.text());

    bench.tap(Key::Home);
    bench.tap(Key::Right, with_ctrl);
    bench.tap(Key::Backspace);
    CHECK(field.text() == "caf au lait");
    bench.type("é日");
    bench.tap(Key::Left, with_shift);
    CHECK(field.selection() == "日");
    bench.tap(Key::Delete);
    bench.tap(Key::End);
    bench.tap(Key::Backspace, with_ctrl);
    CHECK(field.text() == "café au ");
    bench.shortcut('z', with_ctrl);
    CHECK(field.text() == "café au lait");
}

TEST_CASE("a text field cuts and pastes, and keeps to one clean line within its limit") {
    TextField field("one two", 12);
    Bench bench(
        [&](Form& form) { text_field(form, first_row, "Name", field, {.captioned = false}); });
    bench.click_at({first_row.x + 10 + 5 * 9, first_row.centre().y});
    bench.input.press = Press{.key = Key::MouseLeft, .clicks = 2};
    bench.update();
    bench.shortcut('x', with_ctrl);
    CHECK(bench.copied == "two");

    bench.input.clipboard = " a\tb日本語\n";
    bench.shortcut('v', with_ctrl);
    CHECK(field.text() == "one a b日");
}

TEST_CASE("a password is neither shown nor copied") {
    TextField field("sésame");
    Bench bench([&](Form& form) { text_field(form, first_row, "Key", field, {.password = true}); });
    CHECK(bench.text() == "Key •••••• ");
    bench.tap(Key::Tab);
    bench.shortcut('c', with_ctrl);
    CHECK(bench.text() == "Key •••••• ");
    CHECK_FALSE(bench.copied);
}

TEST_CASE("an input method's composition is shown, and keeps the keys until it is committed") {
    TextField field("ab");
    int submitted = 0;
    Bench bench([&](Form& form) {
        submitted += text_field(form, first_row, "Chat", field).submitted ? 1 : 0;
    });
    bench.click("Chat");
    bench.input.composition = "にほん";
    bench.tap(Key::Backspace);
    bench.tap(Key::Enter);
    CHECK(bench.shows("にほん"));
    CHECK(submitted == 0);

    bench.input.composition.clear();
    bench.type("日本");
    bench.tap(Key::Enter);
    CHECK(field.text() == "ab日本");
    CHECK(submitted == 1);
}

TEST_CASE("text typed just before Tab stays in its own field, and the caret stays in view") {
    TextField first;
    TextField second;
    Bench bench([&](Form& form) {
        text_field(form, first_row, "First", first);
        text_field(form, second_row, "Second", second);
    });
    bench.click("First");
    bench.input.text = "x";
    bench.tap(Key::Tab);
    bench.type(std::string(200, 'y'));
    CHECK(first.text() == "x");
    CHECK(second.text() == std::string(200, 'y'));
    CHECK(second_row.contains(bench.form().requests().caret->centre()));
}

TEST_CASE("toasts go by themselves, and only the latest few are kept") {
    const test::BlockFonts fonts;
    Toasts toasts;
    const Instant start{1h};
    for (const char* text : {"a", "b", "c", "d", "e", "c"}) {
        toasts.add(text, Tone::Plain, start);
    }
    const auto shown_after = [&](Duration time) {
        DrawList list(fonts);
        toasts.draw(list, start + time);
        return test::text_of(list);
    };
    CHECK(shown_after(1s) == "b d e c ");
    CHECK(shown_after(2s).empty());
}

} // namespace
} // namespace mazewars::ui

#include "profile/fields.hpp"

#include "mazewars/base/text.hpp"

namespace mazewars::profile {
namespace {

constexpr std::size_t max_text_bytes = 1024;

constexpr auto every_mode = [] {
    std::array<ModeId, mode_names.size()> all{};
    for (std::size_t place = 0; place < all.size(); ++place) {
        all[place] = static_cast<ModeId>(place);
    }
    return all;
}();

enum class Zero { OutOfRange, Allowed };

Field flag_field(std::string key, bool& target) {
    return {.key = std::move(key),
            .expected = "true or false",
            .get = [&target] { return Value(target); },
            .set =
                [&target](const Value& value) {
                    const bool* flag = std::get_if<bool>(&value);
                    target = flag != nullptr ? *flag : target;
                    return flag != nullptr;
                }};
}

std::optional<int> whole_in(const Value& value, Range range, Zero zero) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    const bool fits = whole != nullptr && ((*whole >= range.low && *whole <= range.high) ||
                                           (*whole == 0 && zero == Zero::Allowed));
    return fits ? std::optional(static_cast<int>(*whole)) : std::nullopt;
}

std::string describe(Range range, Zero zero) {
    return fmt::format("a whole number from {} to {}{}", range.low, range.high,
                       zero == Zero::Allowed ? ", or 0" : "");
}

Field whole_field(std::string key, int& target, Range range, Zero zero = Zero::OutOfRange) {
    return {.key = std::move(key),
            .expected = describe(range, zero),
            .get = [&target] { return Value(std::int64_t{target}); },
            .set =
                [&target, range, zero](const Value& value) {
                    const std::optional<int> whole = whole_in(value, range, zero);
                    target = whole.value_or(target);
                    return whole.has_value();
                }};
}

Value value_for(const OptionSpec& option, int number) {
    if (number == 0 && option.automatic != nullptr) {
        return std::string(OptionSpec::automatic_name);
    }
    switch (option.kind) {
    case OptionSpec::Kind::Number: break;
    case OptionSpec::Kind::Minutes: return std::int64_t{(number + 59) / 60};
    case OptionSpec::Kind::Switch: return number != 0;
    case OptionSpec::Kind::Choice: return std::string(option.names[number - option.low]);
    }
    return std::int64_t{number};
}

Field option_field(const OptionSpec& option, MatchSettings& game) {
    return {.key = std::string(option.profile_key.empty() ? option.key : option.profile_key),
            .expected =
                (option.kind == OptionSpec::Kind::Minutes ? "whole " : "") + option.expected(),
            .get = [&] { return value_for(option, game.get(option)); },
            .set =
                [&](const Value& value) {
                    // The menus have no fractions of a minute.
                    const Result<int> number = read_option(option, as_written(value));
                    if (!number || std::holds_alternative<double>(value)) {
                        return false;
                    }
                    game.set(option, *number);
                    return true;
                }};
}

Field text_field(std::string key, std::string& target) {
    return {.key = std::move(key),
            .expected = fmt::format("text in quotes, of at most {} bytes", max_text_bytes),
            .get = [&target] { return Value(target); },
            .set =
                [&target](const Value& value) {
                    const auto* text = std::get_if<std::string>(&value);
                    if (text == nullptr || text->size() > max_text_bytes || !is_utf8(*text)) {
                        return false;
                    }
                    target = *text;
                    return true;
                }};
}

template <typename Enum, std::size_t Count>
Field choice_field(std::string_view key, Enum& target, const std::array<Enum, Count>& choices) {
    std::string expected;
    for (const Enum choice : choices) {
        const char* separator = choice == choices.front()  ? ""
                                : choice == choices.back() ? " or "
                                                           : ", ";
        expected += fmt::format("{}\"{}\"", separator, name_of(choice));
    }
    return {.key = std::string(key),
            .expected = std::move(expected),
            .get = [&target] { return Value(std::string(name_of(target))); },
            .set =
                [&target, choices](const Value& value) {
                    const auto* text = std::get_if<std::string>(&value);
                    for (const Enum choice : choices) {
                        if (text != nullptr && fold_case(trimmed(*text)) == name_of(choice)) {
                            target = choice;
                            return true;
                        }
                    }
                    return false;
                }};
}

/// The same, or "auto" for none.
template <typename Enum, std::size_t Count>
Field wish_field(std::string_view key, std::optional<Enum>& target,
                 const std::array<Enum, Count>& choices) {
    constexpr std::string_view none = OptionSpec::automatic_name;
    Enum unused{};
    return {.key = std::string(key),
            .expected =
                fmt::format("\"{}\", {}", none, choice_field(key, unused, choices).expected),
            .get = [&target, none] { return Value(std::string(target ? name_of(*target) : none)); },
            .set =
                [&target, key, choices, none](const Value& value) {
                    const auto* text = std::get_if<std::string>(&value);
                    if (Enum choice{}; choice_field(key, choice, choices).set(value)) {
                        target = choice;
                    } else if (text != nullptr && fold_case(trimmed(*text)) == none) {
                        target.reset();
                    } else {
                        return false;
                    }
                    return true;
                }};
}

bool assign_named(Bindings& bindings, Action action, const Value& value) {
    const std::optional<StringList> names = key_names_in(value);
    if (!names || names->size() > Bindings::max_keys) {
        return false;
    }
    std::vector<Key> keys;
    for (const std::string& name : *names) {
        keys.push_back(key_named(name).value_or(Key::None));
        if (!can_bind(keys.back())) {
            return false;
        }
    }
    bindings.assign(action, keys);
    return true;
}

Field keys_field(Action action, Bindings& bindings) {
    return {.key = std::string(name_of(action)),
            .expected = fmt::format(R"(a list of up to {} names such as ["W", "Left Shift", )"
                                    R"("Mouse Right", "Pad A"])",
                                    Bindings::max_keys),
            .get =
                [&bindings, action] {
                    StringList names;
                    for (const Key key : bindings.keys(action)) {
                        names.emplace_back(name_of(key));
                    }
                    return Value(names);
                },
            .set = [&bindings,
                    action](const Value& value) { return assign_named(bindings, action, value); }};
}

std::vector<Field> host_fields(HostFields& host) {
    std::vector fields{text_field("server_name", host.server_name),
                       whole_field("port", host.port, ports), text_field("level", host.level),
                       flag_field("web", host.web)};
    for (const OptionSpec* option : all_options()) {
        fields.push_back(option_field(*option, host.game));
    }
    return fields;
}

} // namespace

std::optional<StringList> key_names_in(const Value& value) {
    if (const auto* name = std::get_if<std::string>(&value)) {
        return name->empty() ? StringList{} : StringList{*name};
    }
    const auto* names = std::get_if<StringList>(&value);
    return names != nullptr ? std::optional(*names) : std::nullopt;
}

std::vector<Field> fields_of(Settings& settings) {
    std::vector<Field> all;
    const auto table = [&all](std::string_view name, std::vector<Field> fields) {
        for (Field& field : fields) {
            field.table = name;
            all.push_back(std::move(field));
        }
    };
    auto& [video, volumes, controls, hints_seen, player, join, host, solo, internet] = settings;

    table("video", {choice_field("theme", video.theme, themes),
                    whole_field("field_of_view", video.field_of_view, Video::fields_of_view),
                    flag_field("full_screen", video.full_screen), flag_field("vsync", video.vsync),
                    whole_field("frame_cap", video.frame_cap, Video::frame_caps, Zero::Allowed),
                    whole_field("render_scale", video.render_scale, Video::render_scales),
                    whole_field("ui_scale", video.ui_scale, Video::ui_scales),
                    whole_field("minimap_size", video.minimap_size, Video::minimap_sizes),
                    flag_field("minimap_close_up", video.minimap_close_up),
                    flag_field("flashes_and_shake", video.flashes_and_shake),
                    flag_field("kill_cam", video.kill_cam)});
    table("volume", {whole_field("master", volumes.master, Volumes::range),
                     whole_field("effects", volumes.effects, Volumes::range),
                     whole_field("music", volumes.music, Volumes::range)});
    table("controls",
          {whole_field("mouse_sensitivity", controls.mouse_sensitivity, Controls::sensitivities),
           whole_field("stick_sensitivity", controls.stick_sensitivity, Controls::sensitivities),
           flag_field("right_click_orders", controls.right_click_orders),
           flag_field("edge_pan", controls.edge_pan)});
    for (const Action action : actions) {
        table(keys_table, {keys_field(action, controls.bindings)});
    }
    table("hints_seen",
          {flag_field("controls", hints_seen.controls), flag_field("sphere", hints_seen.sphere),
           flag_field("cube", hints_seen.cube), flag_field("siege", hints_seen.siege),
           flag_field("tutorial", hints_seen.tutorial)});
    table("player", {text_field("name", player.name), choice_field("role", player.role, roles),
                     wish_field("colour", player.badge.colour, hues),
                     wish_field("mark", player.badge.mark, marks)});
    table("join", {text_field("address", join.address), whole_field("port", join.port, ports)});
    table("host", host_fields(host));
    table("solo", {choice_field("mode", solo.mode, every_mode), text_field("level", solo.level),
                   whole_field("bots", solo.bots, SoloFields::bot_counts),
                   choice_field("skill", solo.skill, skills), flag_field("pickups", solo.pickups)});
    table("internet",
          {text_field("rendezvous", internet.rendezvous), flag_field("listed", internet.listed),
           text_field("directory", internet.directory)});
    return all;
}

} // namespace mazewars::profile

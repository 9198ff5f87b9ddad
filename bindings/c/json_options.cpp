#include "json_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "handles.hpp"

namespace cleave::c {
namespace {

using Type = Option::Type;

Json parse_options(const char* text) {
    // The library frees and prints nested values by recursion.
    const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > 8) throw BadArgument("`options` is nested too deeply");
        return true;
    };
    try {
        Json given = Json::parse(text, refuse_depth);
        if (!given.is_object()) throw BadArgument("`options` must be a JSON object");
        return given;
    } catch (const Json::exception& mistake) {
        throw BadArgument(fmt::format("`options` is not JSON: {}", mistake.what()));
    }
}

// As a user would type it.
std::string typed_value(const Option& option, const Json& value) {
    if (value.is_number_float()) return fmt::to_string(value.get<double>());
    if (value.is_number()) return value.dump();
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        if (text.find('\0') != std::string::npos) refuse_option(option.name, "the text has a NUL in it");
        return text;
    }
    if (value.is_boolean() && option.type == Type::flag) return value.dump();
    if (value.is_boolean() && std::ranges::count(option.choices, "on") > 0) return value.get<bool>() ? "on" : "off";
    refuse_option(option.name, fmt::format("cannot take {}", value.is_array() ? "a list" : text_of(value)));
}

void set_option(const Option& option, const Json& value) {
    // A path is the only text that is not made of parts.
    const bool has_parts = option.type == Type::text && option.in_settings == Option::InSettings::value;
    if (!value.is_array() || (option.type != Type::list && !has_parts)) return option.set(typed_value(option, value));
    // A script's filter that left no map must not pass for "every map".
    if (value.empty() && option.name == "map") refuse_option(option.name, "the list is empty");
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(typed_value(option, item));
    if (option.type == Type::list) {
        for (const std::string& item : items) option.set(item);
    } else if (!items.empty()) {
        option.set(fmt::to_string(fmt::join(items, option.placeholder == "WxH" ? "x" : ",")));
    }
}

[[noreturn]] void refuse_unknown_option(const std::vector<Option>& options, const std::string& name) {
    std::vector<std::string> known;
    for (const Option& option : options) known.emplace_back(option.name);
    refuse_option(name, "there is no such option" + suggestion(name, known));
}

}  // namespace

void refuse_option(std::string_view option, const std::string& problem) {
    throw Error(Error::Kind::bad_input,
                Diagnostic{.code = "bad-option", .message = problem, .option = std::string(option)});
}

std::vector<std::string> set_options(const std::vector<Option>& options, const char* text) {
    const Json given = text != nullptr ? parse_options(text) : Json::object();
    std::vector<std::string> names;
    for (const auto& item : given.items()) {
        const auto option = std::ranges::find(options, item.key(), &Option::name);
        if (option == options.end()) refuse_unknown_option(options, item.key());
        if (item.value().is_null()) continue;
        set_option(*option, item.value());
        names.push_back(item.key());
    }
    for (const Option& option : options) {
        if (option.is_required && std::ranges::count(names, option.name) == 0)
            refuse_option(option.name, "must be given");
    }
    return names;
}

Json schema_of(const std::vector<Option>& options) {
    constexpr std::array types = {"flag", "integer", "number", "choice", "text", "list"};
    Json schema = Json::array();
    for (const Option& option : options) {
        Json& entry = schema.emplace_back(Json{{"name", option.name},
                                               {"type", types.at(static_cast<std::size_t>(option.type))},
                                               {"help", option.help},
                                               {"placeholder", option.placeholder},
                                               {"group", option.group},
                                               {"default", option.initial},
                                               {"is_required", option.is_required},
                                               {"is_common", option.is_common},
                                               {"is_input", option.in_settings == Option::InSettings::input_path}});
        if (option.type == Type::choice) entry["choices"] = option.choices;
        if (option.type == Type::integer || option.type == Type::number) entry["range"] = {option.least, option.most};
    }
    return schema;
}

Option flag_option(std::string_view name, bool& value, std::string_view help) {
    return {.name = name, .type = Type::flag, .help = help, .set = [name, &value](std::string_view text) {
                if (text != "true" && text != "false")
                    refuse_option(name, fmt::format("\"{}\" is not true or false", text));
                value = text == "true";
            }};
}

Option text_option(std::string_view name, std::string_view placeholder, std::string& value, std::string_view help) {
    const auto set = [name, &value](std::string_view text) {
        if (text.empty()) refuse_option(name, "the value is empty");
        value = text;
    };
    return {.name = name,
            .help = help,
            .placeholder = placeholder,
            .initial = value,
            .set = set,
            .in_settings = Option::InSettings::refused};
}

Option choice_option(std::string_view name, const std::vector<std::string_view>& choices, std::string& value,
                     std::string_view help) {
    const auto set = [name, choices, &value](std::string_view text) {
        if (std::ranges::count(choices, text) == 0)
            refuse_option(name, fmt::format("\"{}\" is not {}", text, fmt::join(choices, " or ")));
        value = text;
    };
    value = choices.front();
    return {.name = name, .type = Type::choice, .help = help, .choices = choices, .initial = value, .set = set};
}

}  // namespace cleave::c

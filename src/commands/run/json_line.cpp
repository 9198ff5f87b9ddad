#include "commands/run/json_line.hpp"

#include <nlohmann/json.hpp>

namespace cleave::detail::inline commands {

using Json = nlohmann::ordered_json;

JsonLine::JsonLine() : fields_(std::make_shared<Json>(Json::object())) {}

JsonLine& JsonLine::text(const char* key, std::string_view value) {
    (*fields_)[key] = value;
    return *this;
}

JsonLine& JsonLine::integer(const char* key, std::int64_t value) {
    (*fields_)[key] = value;
    return *this;
}

JsonLine& JsonLine::integers(const char* key, const std::vector<std::uint32_t>& values) {
    (*fields_)[key] = values;
    return *this;
}

JsonLine& JsonLine::real(const char* key, double value) {
    (*fields_)[key] = value;
    return *this;
}

JsonLine& JsonLine::reals(const char* key, const std::vector<double>& values) {
    (*fields_)[key] = values;
    return *this;
}

JsonLine& JsonLine::flag(const char* key, bool value) {
    (*fields_)[key] = value;
    return *this;
}

JsonLine& JsonLine::object(const char* key, const JsonLine& value) {
    (*fields_)[key] = *value.fields_;
    return *this;
}

JsonLine& JsonLine::objects(const char* key, const std::vector<JsonLine>& values) {
    Json& list = (*fields_)[key] = Json::array();
    for (const JsonLine& value : values) list.push_back(*value.fields_);
    return *this;
}

std::string JsonLine::line() const {
    return fields_->dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

}  // namespace cleave::detail::inline commands
